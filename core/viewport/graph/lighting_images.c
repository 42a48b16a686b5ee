#include "core/viewport/graph/lighting_images.h"

#include "core/device/formats.h"

#include <drawlane/drawing.h>

static const struct {
    drl_image_type type;
    bool is_depth;
    bool suits_any_view; /* the other images are fitted to the camera */
    uint32_t variant;
} roles[DRL_LIGHTING_IMAGE_COUNT] = {
    [DRL_LIGHTING_SUN_SHADOWS] = {DRL_IMAGE_ARRAY, true, false, DRL_VARIANT_SHADOW_MAP},
    [DRL_LIGHTING_LOCAL_SHADOWS] = {DRL_IMAGE_ARRAY, true, true, DRL_VARIANT_LOCAL_SHADOWS},
    [DRL_LIGHTING_PROBES] = {DRL_IMAGE_ARRAY, false, true, DRL_VARIANT_PROBES},
    [DRL_LIGHTING_AMBIENT_OCCLUSION] = {DRL_IMAGE_2D, false, false, DRL_VARIANT_AMBIENT_OCCLUSION},
    [DRL_LIGHTING_BACKGROUND] = {DRL_IMAGE_2D, false, false, DRL_VARIANT_BACKGROUND},
};

drl_result drl_lighting_images_set(drl_lighting_images *images, drl_lighting_image role,
                                   drl_image_node *image) {
    if ((unsigned)role >= DRL_LIGHTING_IMAGE_COUNT) {
        return drl_fail(DRL_ERROR_ARGUMENT, "its role is not a drl_lighting_image");
    }
    const drl_image_desc *desc = &image->desc;
    if (desc->type != roles[role].type || desc->format == DRL_FORMAT_R32UI ||
        drl_format_is_depth(desc->format) != roles[role].is_depth ||
        drl_image_written_level_count(image, 0) == 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it must be %s of %s, with every layer written",
                        roles[role].type == DRL_IMAGE_ARRAY ? "a DRL_IMAGE_ARRAY"
                                                            : "a DRL_IMAGE_2D",
                        roles[role].is_depth ? "depths" : "colours");
    }
    images->by_role[role] = image;
    return DRL_OK;
}

void drl_lighting_images_leave_camera(drl_lighting_images *images) {
    for (drl_lighting_image role = 0; role < DRL_LIGHTING_IMAGE_COUNT; role++) {
        images->by_role[role] = roles[role].suits_any_view ? images->by_role[role] : NULL;
    }
}

static bool applies_to(drl_lighting_image role, const drl_pass_work *pass) {
    if (pass->list && pass->list->uniforms) {
        return roles[role].suits_any_view;
    }
    return role != DRL_LIGHTING_AMBIENT_OCCLUSION || pass->type != DRL_PASS_TRANSPARENT;
}

uint32_t drl_lighting_images_bind(const drl_lighting_images *images, drl_operation *operation) {
    uint32_t variant = 0;
    for (drl_lighting_image role = 0; role < DRL_LIGHTING_IMAGE_COUNT; role++) {
        drl_image_node *image = images->by_role[role];
        if (image && !operation->images[DRL_FIRST_LIGHTING + role].image &&
            applies_to(role, &operation->pass)) {
            operation->images[DRL_FIRST_LIGHTING + role] = (drl_image_use){
                .image = image, .levels = {0, drl_image_written_level_count(image, 0)}};
            variant |= roles[role].variant;
        }
    }
    return variant;
}
