#include "pathways/common/pathways.h"

#include <drawlane/effect.h>

#include <shaders/tone_mapping.h>

static bool configure(const drl_view *view, void *uniforms, void *user) {
    (void)user;
    *(float *)uniforms = view->exposure;
    return view->tone_mapping;
}

drl_result drl_tone_mapping_add(drl_viewport *viewport) {
    return drl_effect_add(viewport, &(drl_effect_desc){.code = &tone_mapping_code,
                                                       .order = DRL_TONE_MAPPING_ORDER,
                                                       .uniform_size = sizeof(float),
                                                       .configure = configure});
}
