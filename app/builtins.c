#include <drawlane/builtins.h>

#include "components/components.h"
#include "pathways/common/pathways.h"

static drl_result add_null_pathways(drl_viewport *viewport) {
    static const drl_pathway_entry entries[] = {DRL_PACKET_PATHWAYS("null")};
    return drl_pathways_add(viewport, "null", entries, DRL_COUNT_OF(entries));
}

drl_result drl_builtins_add(drl_viewport *viewport) {
    static drl_result (*const steps[])(drl_viewport *) = {
        drl_cameras_register,
        drl_lights_register,
        drl_rooms_register,
        drl_meshes_register,
        drl_skeletal_meshes_register,
        drl_triangles_register,
        drl_sprites_register,
        drl_particles_register,
        drl_lines_register,
        drl_text_register,
        drl_sky_register,
        drl_vulkan_pathways_add,
        drl_opengl_pathways_add,
        drl_portable_pathways_add,
        add_null_pathways,
        drl_tone_mapping_add,
    };
    for (uint32_t i = 0; i < DRL_COUNT_OF(steps); i++) {
        DRL_TRY(steps[i](viewport));
    }
    return DRL_OK;
}
