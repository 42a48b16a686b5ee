/* Impulses, forces and torques. */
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

static vec3s limited_sum(vec3s old, drl_dvec change, double factor, double limit) {
    const drl_dvec sum = drl_dvec_add_scaled(drl_dvec_from(old), change, factor);
    return drl_dvec_round(drl_dvec_clamp_magnitude(sum, limit));
}

static bool is_finite(vec3s vector) {
    return drl_dvec_is_within(drl_dvec_from(vector), (double)FLT_MAX);
}

/* `mover` is NULL if the push gives no spin, or the body cannot be simulated. */
static void push_body(const drl_world *world, drl_body *body, const drl_mover *mover,
                      const push *given) {
    const drl_dvec linear = drl_dvec_from(given->linear);
    drl_dvec angular = drl_dvec_from(given->angular);
    if (mover && given->point) {
        const drl_dvec arm = drl_dvec_sub(drl_dvec_from(*given->point), drl_mover_center(mover));
        angular = drl_dvec_add(angular, drl_dvec_cross(arm, linear));
    }
    if (given->is_force && !world->is_stepping) {
        body->force = limited_sum(body->force, linear, 1, DRL_MAX_FORCE / 2);
        body->torque = limited_sum(body->torque, angular, 1, DRL_MAX_FORCE / 2);
        return;
    }
    const double seconds = given->is_force ? world->loop.fixed_step : 1;
    body->velocity =
        limited_sum(body->velocity, linear, seconds / (double)body->mass, DRL_MAX_SPEED);
    if (mover) {
        body->angular_velocity = limited_sum(
            body->angular_velocity, drl_mover_spin_from(mover, angular), seconds, DRL_MAX_SPEED);
    }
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
    push_body(world, drl_edit(world, entity, drl_body),
              spins ? drl_mover_of(physics, entity) : NULL, &given);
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
