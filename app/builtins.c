#include <drawlane/builtins.h>

#include "components/components.h"
#include "core/base/array.h"
#include "core/base/try.h"
#include "core/ecs/types.h"
#include "core/viewport/viewport.h"
#include "pathways/features/features.h"
#include "pathways/opengl/pathways.h"
#include "pathways/packet/pathways.h"
#include "pathways/portable/pathways.h"
#include "pathways/vulkan/pathways.h"

#include <drawlane/animation.h>
#include <drawlane/camera.h>
#include <drawlane/ik.h>
#include <drawlane/script.h>
#include <drawlane/sprite.h>
#include <drawlane/timer.h>

/* Nothing draws these, but scene files must find them by name. */
static drl_result announce_behaviours(drl_viewport *viewport) {
    drl_world *world = drl_viewport_world(viewport);
    DRL_TRY(drl_type_register_lazily(world, DRL_TYPE(drl_animation)));
    DRL_TRY(drl_type_register_lazily(world, DRL_TYPE(drl_animation_layer)));
    DRL_TRY(drl_type_register_lazily(world, DRL_TYPE(drl_root_motion)));
    DRL_TRY(drl_type_register_lazily(world, DRL_TYPE(drl_look_at)));
    DRL_TRY(drl_type_register_lazily(world, DRL_TYPE(drl_two_bone_ik)));
    DRL_TRY(drl_type_register_lazily(world, DRL_TYPE(drl_follow_camera)));
    DRL_TRY(drl_type_register_lazily(world, DRL_TYPE(drl_flipbook)));
    DRL_TRY(drl_type_register_lazily(world, DRL_TYPE(drl_script)));
    return drl_type_register_lazily(world, DRL_TYPE(drl_timer));
}

static drl_result add_camera_effects(drl_viewport *viewport) {
    DRL_TRY(drl_feature_add(viewport, &drl_ambient_occlusion_feature));
    DRL_TRY(drl_feature_add(viewport, &drl_bloom_feature));
    DRL_TRY(drl_feature_add(viewport, &drl_tone_mapping_feature));
    return drl_feature_add(viewport, &drl_fxaa_feature);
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
        drl_packet_pathways_add,
        drl_portable_pathways_add,
        add_camera_effects,
        drl_light_probes_add,
        announce_behaviours,
    };
    for (uint32_t i = 0; i < DRL_COUNT_OF(steps); i++) {
        DRL_TRY(steps[i](viewport));
    }
    return DRL_OK;
}
