/* The public calls that start physics and set it up. */
#include "components/physics/lifetime.h"
#include "components/physics/saving.h"
#include "core/base/try.h"
#include "core/ecs/world.h"

drl_result drl_physics_start(drl_world *world, const drl_assets *assets,
                             const drl_physics_desc *desc) {
    const drl_physics_desc plain = {0};
    desc = desc ? desc : &plain;
    DRL_TRY(drl_require_no_deferral(world, "start physics"));
    if (desc->substeps > DRL_MAX_SUBSTEPS) {
        return drl_fail(DRL_ERROR_LIMIT, "cannot start physics with %u substeps: the most is %d",
                        desc->substeps, DRL_MAX_SUBSTEPS);
    }
    if (drl_physics_find(world)) {
        return drl_fail(DRL_ERROR_CONFLICT, "cannot start physics twice in one world");
    }
    DRL_TRY(drl_type_register(world, DRL_TYPE(drl_body)));
    DRL_TRY(drl_type_register(world, DRL_TYPE(drl_collider)));
    DRL_TRY(drl_type_register(world, DRL_TYPE(drl_interpolation)));
    DRL_TRY(drl_type_register(world, DRL_TYPE(drl_physics_joint_broke)));
    DRL_TRY(drl_physics_add_sections(world));
    return drl_physics_attach(world, assets, desc);
}

drl_result drl_physics_set_gravity(drl_world *world, vec3s gravity) {
    DRL_TRY(drl_require_no_stage(world, "set gravity"));
    DRL_TRY(drl_gravity_check(gravity));
    drl_physics *physics = drl_physics_require(world, "set gravity");
    if (!physics) {
        return DRL_ERROR_CONFLICT;
    }
    drl_physics_change_gravity(physics, gravity);
    return DRL_OK;
}

drl_result drl_physics_set_debug_draw(drl_world *world, drl_debug_draw *debug) {
    DRL_TRY(drl_require_no_stage(world, "switch the debug lines of physics"));
    drl_physics *physics = drl_physics_require(world, "switch the debug lines of physics");
    if (!physics) {
        return DRL_ERROR_CONFLICT;
    }
    physics->debug = debug;
    return DRL_OK;
}
