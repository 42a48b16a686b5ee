/* Bloom. A share of each pixel's light is moved into a sum of blurs, an octave apart, which come
 * from halving the picture again and again and then enlarging it step by step. Each camera has
 * images of its own size, so that no light crosses a split screen. */
#include "pathways/features/bad_settings.h"
#include "pathways/features/features.h"

#include <drawlane/drawing.h>
#include <drawlane/effect.h>

#include <shaders/bloom.h>
#include <shaders/bloom_blur.h>

#include <math.h>

/* As in bloom_blur.glsl. */
typedef enum blur_step {
    STEP_EXTRACT,
    STEP_DOWNSAMPLE,
    STEP_UPSAMPLE,
} blur_step;

typedef struct bloom_uniforms {
    float exposure;
    float threshold;
    float share; /* of the pass's result that comes from the smaller image */
} bloom_uniforms;

/* Level 0 is the coarsest, and each level has twice the rows of the one before, whatever the
 * picture's size. Levels finer than the first BLUR_COUNT only resample, and add no blur. */
enum {
    COARSEST_ROWS = 8,
    BLUR_COUNT = 6,
    MAX_LEVELS = 12,
};

static bool is_enabled(const drl_view *view, void *user) {
    (void)user;
    return view->bloom && view->bloom_intensity != 0;
}

static const char *fault_in(const drl_view *view) {
    if (!(view->bloom_intensity >= 0 && view->bloom_intensity <= 1)) {
        return "its bloom_intensity is not from 0 to 1";
    }
    if (!(view->bloom_threshold >= 0 && isfinite(view->bloom_threshold))) {
        return "its bloom_threshold is negative or not finite";
    }
    return isfinite(view->exposure) ? NULL : "its exposure is not finite";
}

static drl_graph_pass_desc blur_pass(blur_step step, const bloom_uniforms *uniforms) {
    static const char *const names[] = {"bloom.extract", "bloom.down", "bloom.up"};
    return (drl_graph_pass_desc){.name = names[step],
                                 .code = &bloom_blur_code,
                                 .variant = (uint32_t)step * DRL_VARIANT_OWN,
                                 .uniforms = uniforms,
                                 .uniform_size = sizeof(*uniforms)};
}

/* Returns the number of levels, which is 0 for a picture of a few rows. */
static uint32_t add_levels(drl_graph *graph, drl_image levels[MAX_LEVELS]) {
    const drl_image_desc whole = drl_graph_describe(graph, drl_graph_find(graph, "color"));
    const drl_rect part = drl_graph_uniforms(graph)->camera_rect;
    const float rows = roundf((float)whole.height * part.height);
    const float aspect = (float)whole.width * part.width / fmaxf(rows, 1);
    drl_image_desc desc = {.name = "bloom.level",
                           .format = DRL_FORMAT_RGBA16F,
                           .width = (uint32_t)fmaxf(roundf(COARSEST_ROWS * aspect), 1),
                           .height = COARSEST_ROWS};
    uint32_t count = 0;
    while (count < MAX_LEVELS && 2 * desc.height <= (uint32_t)rows) {
        levels[count++] = drl_graph_image(graph, &desc);
        desc.width *= 2;
        desc.height *= 2;
    }
    return count;
}

static void downsample(drl_graph *graph, const drl_image *levels, uint32_t count,
                       const bloom_uniforms *uniforms) {
    for (uint32_t i = count; i-- > 0;) {
        const bool is_finest = i + 1 == count;
        drl_graph_pass_desc pass = blur_pass(is_finest ? STEP_EXTRACT : STEP_DOWNSAMPLE, uniforms);
        pass.reads[0] = is_finest ? drl_graph_find(graph, "color") : levels[i + 1];
        pass.colors[0] = levels[i];
        drl_graph_pass(graph, &pass);
    }
}

/* Leaves the mean of the blurs in the finest level. */
static void upsample(drl_graph *graph, const drl_image *levels, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const bloom_uniforms uniforms = {.share = i < BLUR_COUNT ? (float)i / (float)(i + 1) : 1};
        drl_graph_pass_desc pass = blur_pass(STEP_UPSAMPLE, &uniforms);
        pass.reads[0] = levels[i - 1];
        pass.colors[0] = levels[i];
        pass.blends = true;
        drl_graph_pass(graph, &pass);
    }
}

static void build(drl_graph *graph, const drl_view *view, void *user) {
    (void)user;
    if (!drl_check_effect_settings(graph, "bloom", fault_in(view))) {
        return;
    }
    drl_image levels[MAX_LEVELS];
    const uint32_t count = add_levels(graph, levels);
    if (count == 0) {
        return;
    }
    /* A small picture lacks the finest blurs, and their light stays where it is. */
    const float scattered = fminf((float)count / BLUR_COUNT, 1);
    const bloom_uniforms uniforms = {view->exposure, view->bloom_threshold,
                                     view->bloom_intensity * scattered};
    downsample(graph, levels, count, &uniforms);
    upsample(graph, levels, count);
    drl_graph_effect(graph, &(drl_graph_pass_desc){.name = "bloom",
                                                   .code = &bloom_code,
                                                   .reads[1] = levels[count - 1],
                                                   .uniforms = &uniforms,
                                                   .uniform_size = sizeof(uniforms)});
}

const drl_feature_desc drl_bloom_feature = {
    .name = "bloom",
    .stage = DRL_AT_EFFECTS,
    .order = DRL_BLOOM_ORDER,
    .needs = DRL_CAN_RUN_ANY_PASS,
    .state_size = sizeof(drl_settings_state),
    .is_enabled = is_enabled,
    .build = build,
};
