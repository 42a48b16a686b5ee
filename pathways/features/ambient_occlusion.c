/* Screen-space ambient occlusion. The opaque pass applies it to indirect light alone, so it must be
 * ready before that pass, and the opaque drawables are first drawn into a depth image of its own.
 */
#include "pathways/features/bad_settings.h"
#include "pathways/features/features.h"

#include <drawlane/drawing.h>

#include <shaders/ambient_occlusion.h>
#include <shaders/ambient_occlusion_blur.h>

#include <math.h>

/* As in ambient_occlusion_blur.glsl. */
enum {
    VARIANT_BLURS_DOWN = DRL_VARIANT_OWN
};

typedef struct occlusion_uniforms {
    float radius;
    float strength;
} occlusion_uniforms;

static bool is_enabled(const drl_view *view, void *user) {
    (void)user;
    return view->ambient_occlusion && view->ambient_occlusion_radius != 0 &&
           view->ambient_occlusion_strength != 0;
}

static const char *fault_in(const drl_view *view) {
    if (!(view->ambient_occlusion_radius >= 0 && isfinite(view->ambient_occlusion_radius))) {
        return "its ambient_occlusion_radius is negative or not finite";
    }
    if (!(view->ambient_occlusion_strength >= 0 && isfinite(view->ambient_occlusion_strength))) {
        return "its ambient_occlusion_strength is negative or not finite";
    }
    return NULL;
}

static drl_image draw_depth(drl_graph *graph) {
    const char *name = "ambient_occlusion.depth";
    const drl_image depth =
        drl_graph_image(graph, &(drl_image_desc){.name = name, .format = DRL_FORMAT_DEPTH});
    const drl_draw_list opaque =
        drl_graph_draw_list(graph, &(drl_draw_list_desc){.filter = DRL_DRAW_OPAQUE});
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = name, .depth = depth, .draws = opaque});
    return depth;
}

/* Draws the pass into a new image of the same name. The image is cleared to "fully visible", which
 * is what remains if the driver refuses the code. */
static drl_image draw_visibility(drl_graph *graph, drl_graph_pass_desc *pass, drl_format format) {
    pass->colors[0] = drl_graph_image(
        graph, &(drl_image_desc){.name = pass->name, .format = format, .clear_color = {.r = 1}});
    drl_graph_pass(graph, pass);
    return pass->colors[0];
}

static void build(drl_graph *graph, const drl_view *view, void *user) {
    (void)user;
    if (!drl_check_effect_settings(graph, "ambient occlusion", fault_in(view))) {
        return;
    }
    const occlusion_uniforms uniforms = {view->ambient_occlusion_radius,
                                         view->ambient_occlusion_strength};
    drl_graph_pass_desc pass = {.name = "ambient_occlusion.horizons",
                                .code = &ambient_occlusion_code,
                                .reads = {draw_depth(graph)},
                                .uniforms = &uniforms,
                                .uniform_size = sizeof(uniforms)};
    pass.reads[1] = draw_visibility(graph, &pass, DRL_FORMAT_R8);

    pass.name = "ambient_occlusion.blur";
    pass.code = &ambient_occlusion_blur_code;
    pass.reads[1] = draw_visibility(graph, &pass, DRL_FORMAT_R8);

    pass.name = "ambient_occlusion";
    pass.variant = VARIANT_BLURS_DOWN;
    drl_graph_set_lighting_image(graph, DRL_LIGHTING_AMBIENT_OCCLUSION,
                                 draw_visibility(graph, &pass, DRL_FORMAT_RG16F));
}

const drl_feature_desc drl_ambient_occlusion_feature = {
    .name = "ambient_occlusion",
    .stage = DRL_BEFORE_OPAQUE,
    .needs = DRL_CAN_RUN_ANY_PASS,
    .state_size = sizeof(drl_settings_state),
    .is_enabled = is_enabled,
    .build = build,
};
