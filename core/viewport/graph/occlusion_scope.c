#include "core/viewport/graph/occlusion_scope.h"

static uint32_t opaque_camera_of(const drl_operation *operation) {
    const uint32_t camera = operation->pass.camera_index;
    return camera && operation->pass.list->filter <= DRL_DRAW_OPAQUE ? camera : 0;
}

static void note_depth(const drl_operation *operation) {
    const drl_image_use *depth = &operation->images[DRL_DEPTH_TARGET];
    const uint32_t camera = opaque_camera_of(operation);
    if (depth->image && (camera || depth->clears)) {
        depth->image->opaque_depth_camera = camera;
    }
}

/* A shadow map may lack hidden shadows only if all its readers shade one camera's drawables, and
 * test them against that camera's opaque depths. */
static void note_reads(const drl_operation *operation) {
    const drl_image_node *depth = operation->images[DRL_DEPTH_TARGET].image;
    const uint32_t camera = operation->pass.camera_index;
    const bool is_depth_tested = camera && depth->opaque_depth_camera == camera;
    for (uint32_t role = DRL_FIRST_READ; role < DRL_IMAGE_ROLE_COUNT; role++) {
        drl_image_node *image = operation->images[role].image;
        if (image) {
            const bool agrees = !image->only_reader_camera || image->only_reader_camera == camera;
            const bool is_shading = role == DRL_SHADOW_MAP && is_depth_tested && agrees;
            image->only_reader_camera = is_shading ? camera : DRL_OTHER_READERS;
        }
    }
}

void drl_find_occlusion_scopes(const drl_frame_graph *graph) {
    for (uint32_t i = 0; i < graph->operations.count; i++) {
        const drl_operation *operation = graph->operations.items[i];
        if (operation->is_live) {
            note_depth(operation);
            note_reads(operation);
        }
    }
}

uint32_t drl_occlusion_camera_of(const drl_operation *operation, bool draws_casters) {
    if (!draws_casters) {
        return opaque_camera_of(operation);
    }
    const drl_image_node *map = operation->images[DRL_DEPTH_TARGET].image;
    const bool is_for_one_camera = map && drl_image_is_transient(map) &&
                                   map->only_reader_camera != DRL_OTHER_READERS &&
                                   operation->pass.uniforms->is_orthographic;
    return is_for_one_camera ? map->only_reader_camera : 0;
}
