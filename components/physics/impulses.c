/* Impulses, forces and torques, which all change a body's velocities at once. */
#include "components/physics/lifetime.h"
#include "components/physics/mass.h"
#include "core/ecs/entities.h"
#include "core/ecs/pool_rows.h"
#include "core/ecs/task.h"

#include <float.h>

typedef struct push {
    vec3s linear;
    vec3s angular;
    const vec3s *point; /* where `linear` acts; NULL for the centre of mass */
    bool is_force;
} push;

/* Between frames, the next frame is taken to be as long as the last. */
static double duration_of_force(const drl_physics *physics) {
    const drl_world *world = physics->world;
    if (world->is_stepping || (!world->frame_tick && physics->sampled_frame == 0)) {
        return world->loop.fixed_step;
    }
    return world->frame_tick ? (double)world->frame_tick->dt : physics->frame_seconds;
}

static vec3s limited_sum(vec3s velocity, drl_dvec change, double factor) {
    const drl_dvec sum = drl_dvec_add_scaled(drl_dvec_from(velocity), change, factor);
    return drl_dvec_round(drl_dvec_clamp_magnitude(sum, DRL_MAX_SPEED));
}

static bool is_finite(vec3s vector) {
    return drl_dvec_is_within(drl_dvec_from(vector), (double)FLT_MAX);
}

/* The change of spin, which is zero for a body that cannot be simulated. */
static drl_dvec spin_from(const drl_physics *physics, drl_entity entity, const push *given) {
    const drl_mover *mover = drl_mover_of(physics, entity);
    if (!drl_mover_is_dynamic(mover)) {
        return drl_dvec_all(0);
    }
    const drl_dvec arm = given->point
                             ? drl_dvec_sub(drl_dvec_from(*given->point), drl_mover_center(mover))
                             : drl_dvec_all(0);
    return drl_mover_spin_from(mover,
                               drl_dvec_add(drl_dvec_from(given->angular),
                                            drl_dvec_cross(arm, drl_dvec_from(given->linear))));
}

static drl_result apply(drl_world *world, drl_entity entity, push given) {
    const char *action = given.is_force ? "apply a force" : "apply an impulse";
    if (!is_finite(given.linear) || !is_finite(given.angular) ||
        (given.point && !is_finite(*given.point))) {
        return drl_fail(DRL_ERROR_ARGUMENT, "cannot %s to entity %u: it or its point is not finite",
                        action, entity.index);
    }
    if (!drl_lives(world, entity)) {
        return drl_fail_stale(entity, action, NULL);
    }
    /* Only a push that spins the body needs its shapes. */
    const bool spins = given.point || !drl_vectors_equal(given.angular, drl_vec3(0, 0, 0));
    const drl_physics *physics =
        spins ? drl_physics_for_query(world, action) : drl_physics_require(world, action);
    if (!physics || !drl_task_may_access(world, DRL_TYPE(drl_body), DRL_WRITE)) {
        return drl_error_code();
    }
    const drl_body *old = drl_get(world, entity, drl_body);
    /* Report this, or an impulse on an entity that was just spawned would be lost silently. */
    if (!old && drl_is_deferring(world) && !drl_has(world, entity, drl_collider) &&
        !drl_pool_has(drl_pool_find(world, DRL_TYPE(drl_character)), entity.index)) {
        drl_fail(DRL_ERROR_CONFLICT,
                 "cannot %s, as entity %u has no body yet: if it is new, set "
                 "drl_add(world, entity, drl_body)->velocity",
                 action, entity.index);
        drl_log_failure();
        return DRL_ERROR_CONFLICT;
    }
    if (!old || old->type != DRL_BODY_DYNAMIC || drl_body_fault(old)) {
        return DRL_OK;
    }
    const double factor = given.is_force ? duration_of_force(physics) : 1;
    drl_body *body = drl_edit(world, entity, drl_body);
    body->velocity =
        limited_sum(body->velocity, drl_dvec_from(given.linear), factor / (double)body->mass);
    if (spins) {
        body->angular_velocity =
            limited_sum(body->angular_velocity, spin_from(physics, entity, &given), factor);
    }
    return DRL_OK;
}

drl_result drl_body_apply_impulse(drl_world *world, drl_entity entity, vec3s impulse) {
    return apply(world, entity, (push){.linear = impulse});
}

drl_result drl_body_apply_impulse_at(drl_world *world, drl_entity entity, vec3s impulse,
                                     vec3s point) {
    return apply(world, entity, (push){.linear = impulse, .point = &point});
}

drl_result drl_body_apply_force(drl_world *world, drl_entity entity, vec3s force) {
    return apply(world, entity, (push){.linear = force, .is_force = true});
}

drl_result drl_body_apply_force_at(drl_world *world, drl_entity entity, vec3s force, vec3s point) {
    return apply(world, entity, (push){.linear = force, .point = &point, .is_force = true});
}

drl_result drl_body_apply_torque(drl_world *world, drl_entity entity, vec3s torque) {
    return apply(world, entity, (push){.angular = torque, .is_force = true});
}
