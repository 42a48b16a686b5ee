/* Applies a camera's exposure and its tone mapper. */
#include "pathways/features/bad_settings.h"
#include "pathways/features/features.h"

#include <drawlane/drawing.h>
#include <drawlane/effect.h>

#include <shaders/tone_mapping.h>
#include <shaders/tone_mapping_samples.h>

#include <math.h>

/* As in tone_curves.glsl. The two bits below this one hold the drl_tone_mapper. */
enum {
    VARIANT_ROLLS_OFF = 4 * DRL_VARIANT_OWN
};

/* MSAA needs an offscreen image, which exists only while an effect runs. So `msaa` enables this. */
static bool is_enabled(const drl_view *view, void *user) {
    (void)user;
    return view->tone_mapping || view->tone_mapper != DRL_TONE_MAPPER_DEFAULT || view->msaa ||
           view->exposure != 1;
}

static const char *fault_in(const drl_view *view) {
    if ((unsigned)view->tone_mapper > DRL_TONE_MAPPER_ACES) {
        return "its tone_mapper is not a drl_tone_mapper";
    }
    return isfinite(view->exposure) ? NULL : "its exposure is not finite";
}

static uint32_t variant_of(const drl_view *view) {
    if (view->tone_mapper != DRL_TONE_MAPPER_DEFAULT) {
        return (uint32_t)view->tone_mapper * DRL_VARIANT_OWN;
    }
    return view->tone_mapping ? VARIANT_ROLLS_OFF : 0;
}

static void build(drl_graph *graph, const drl_view *view, void *user) {
    (void)user;
    if (!drl_check_effect_settings(graph, "tone mapping", fault_in(view))) {
        return;
    }
    const float exposure = fmaxf(view->exposure, 0);
    drl_graph_pass_desc pass = {.name = "tone_mapping",
                                .code = &tone_mapping_code,
                                .variant = variant_of(view),
                                .uniforms = &exposure,
                                .uniform_size = sizeof(exposure)};
    if (view->msaa && (drl_graph_device(graph)->capabilities & DRL_CAN_READ_SAMPLES)) {
        pass.code = &tone_mapping_samples_code;
        pass.reads[1] = drl_graph_find(graph, "scene");
    }
    drl_graph_effect(graph, &pass);
}

const drl_feature_desc drl_tone_mapping_feature = {
    .name = "tone_mapping",
    .stage = DRL_AT_EFFECTS,
    .order = DRL_TONE_MAPPING_ORDER,
    .needs = DRL_CAN_RUN_PACKETS,
    .state_size = sizeof(drl_settings_state),
    .is_enabled = is_enabled,
    .build = build,
};
