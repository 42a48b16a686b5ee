/* drl_viewport_create. It is here because the core names no feature. */
#include "core/viewport/viewport.h"

#include "core/base/array.h"
#include "pathways/features/features.h"

drl_viewport *drl_viewport_create(const drl_viewport_desc *desc) {
    static const drl_feature_desc *const features[] = {
        &drl_local_shadows_feature,
        &drl_shadows_feature,
        &drl_opaque_feature,
        &drl_transmission_feature,
        &drl_glass_behind_glass_feature,
        &drl_transparent_feature,
        &drl_output_feature,
        &drl_overlay_feature,
        &drl_picture_overlay_feature,
    };
    drl_viewport *viewport = drl_viewport_create_empty(desc);
    for (uint32_t i = 0; viewport && i < DRL_COUNT_OF(features); i++) {
        if (drl_feature_add(viewport, features[i]) != DRL_OK) {
            drl_viewport_destroy(viewport);
            return NULL;
        }
    }
    return viewport;
}
