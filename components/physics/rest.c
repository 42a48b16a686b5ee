#include "components/physics/rest.h"

#include "components/physics/broad_phase.h"
#include "components/physics/mass.h"

/* A body comes to rest after staying below `resting_speed` for `time_to_rest` seconds. One that
 * has been woken rests again at once, unless it accelerates by more than `waking_share` of gravity.
 */
static const double resting_speed = 0.03;
static const float time_to_rest = 0.5f;
static const double waking_share = 0.01;

static drl_motion motion_of(const drl_body *body) {
    return (drl_motion){drl_dvec_from(body->velocity), drl_dvec_from(body->angular_velocity)};
}

void drl_body_begin_step(drl_mover *mover) {
    mover->motion = motion_of(&mover->body);
    if (mover->body.locks_rotation) {
        mover->motion.spin = drl_dvec_all(0);
    }
}

void drl_bodies_take_forces(const drl_physics *physics, uint64_t frame_count) {
    for (uint32_t i = 0; i < physics->awake.count; i++) {
        drl_mover *mover = physics->awake.items[i];
        const drl_body *body = &mover->body;
        const double share = 1 / (double)frame_count;
        mover->frame_load = (drl_motion){0};
        if (!drl_mover_is_dynamic(mover) || !drl_body_has_forces(body)) {
            continue;
        }
        mover->frame_load = (drl_motion){
            drl_dvec_scale(drl_dvec_from(body->force), share / (double)body->mass),
            drl_mover_spin_from(mover, drl_dvec_scale(drl_dvec_from(body->torque), share))};
        drl_body *stored = drl_edit(physics->world, mover->entity, drl_body);
        stored->force = drl_vec3(0, 0, 0);
        stored->torque = drl_vec3(0, 0, 0);
    }
}

static double gravity_on(const drl_physics *physics, const drl_mover *mover) {
    return drl_dvec_length(physics->gravity) * fabs((double)mover->body.gravity_scale);
}

static bool is_still(const drl_physics *physics, const drl_mover *mover, double seconds) {
    const drl_body *body = &mover->body;
    const drl_motion before = motion_of(body);
    const bool stood_still = drl_motion_is_zero(&before);
    const double gravity = gravity_on(physics, mover);
    const bool is_weightless = gravity == 0;
    const bool is_slowing =
        mover->is_supported || (is_weightless && (body->damping > 0 || stood_still));
    if (!is_slowing || mover->is_driven || !drl_motion_is_zero(&mover->frame_load) ||
        (mover->has_new_velocity && !stood_still)) {
        return false;
    }
    const double arm = mover->reach > 0 ? mover->reach : 1;
    const drl_dvec turn =
        drl_rotation_vector_between(mover->start.rotation, mover->origin.rotation);
    const drl_dvec shift = drl_dvec_sub(drl_mover_center(mover),
                                        drl_dpose_point(&mover->start, mover->inertial.position));
    const double speed =
        drl_dvec_length(mover->motion.velocity) + drl_dvec_length(mover->motion.spin) * arm;
    const double travel = drl_dvec_length(shift) + drl_dvec_length(turn) * arm;
    const bool was_resting = stood_still && body->rest_time >= time_to_rest;
    return drl_greatest(speed, travel / seconds) <
           (was_resting ? drl_least(waking_share * gravity * seconds + 1e-6, resting_speed)
                        : resting_speed);
}

/* Returns NULL for a mover that the last substep did not solve. */
static drl_island_rest *island_of(const drl_physics *physics, const drl_mover *mover) {
    return drl_mover_is_dynamic(mover) && mover->island >= physics->first_island
               ? &physics->island_rests.items[mover->island - physics->first_island]
               : NULL;
}

drl_result drl_bodies_find_resting(drl_physics *physics, double seconds) {
    const drl_mover_list *awake = &physics->awake;
    physics->island_rests.count = 0;
    if (awake->count > 0 && !DRL_ARRAY_EXTEND(&physics->island_rests, awake->count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < awake->count; i++) {
        drl_mover *mover = awake->items[i];
        drl_island_rest *island = island_of(physics, mover);
        if (island) {
            const float so_far = fmaxf(mover->body.rest_time, 0) + (float)seconds;
            mover->body.rest_time =
                is_still(physics, mover, seconds) ? fminf(so_far, time_to_rest) : 0;
            island->is_restless |= mover->body.rest_time < time_to_rest;
            island->has_weight |= gravity_on(physics, mover) > 0;
            island->is_anchored |= mover->is_anchored;
        }
    }
    for (uint32_t i = 0; i < awake->count; i++) {
        drl_mover *mover = awake->items[i];
        const drl_island_rest *island = island_of(physics, mover);
        if (island && !island->is_restless && (island->is_anchored || !island->has_weight)) {
            mover->may_sleep = true;
            mover->motion = (drl_motion){0};
            mover->origin = mover->start;
            drl_mover_place_shapes(physics, mover, &mover->origin);
        }
    }
    return DRL_OK;
}
