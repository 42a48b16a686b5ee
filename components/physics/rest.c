#include "components/physics/rest.h"

#include "components/physics/broad_phase.h"

/* A body comes to rest after staying below `resting_speed` for `time_to_rest` seconds. One that
 * has been woken rests again at once, unless it accelerates by more than `waking_acceleration`. */
static const double resting_speed = 0.03;
static const float time_to_rest = 0.5f;
static const double waking_acceleration = 0.5;

static drl_motion motion_of(const drl_body *body) {
    return (drl_motion){drl_dvec_from(body->velocity), drl_dvec_from(body->angular_velocity)};
}

void drl_body_begin_step(drl_mover *mover) {
    mover->motion = motion_of(&mover->body);
    if (mover->body.locks_rotation) {
        mover->motion.spin = drl_dvec_all(0);
    }
}

static bool is_still(const drl_physics *physics, const drl_mover *mover, double seconds) {
    const drl_body *body = &mover->body;
    const drl_motion before = motion_of(body);
    const bool stood_still = drl_motion_is_zero(&before);
    const bool is_weightless = body->gravity_scale == 0 || drl_dvec_is_zero(physics->gravity);
    const bool is_slowing =
        mover->is_supported || (is_weightless && (body->damping > 0 || stood_still));
    if (!is_slowing || mover->is_driven || (mover->is_nudged && !stood_still)) {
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
           (was_resting ? waking_acceleration * seconds : resting_speed);
}

drl_result drl_bodies_find_resting(drl_physics *physics, double seconds) {
    const drl_mover_list *awake = &physics->awake;
    physics->restless_islands.count = 0;
    if (awake->count > 0 && !DRL_ARRAY_EXTEND(&physics->restless_islands, awake->count)) {
        return DRL_ERROR_MEMORY;
    }
    bool *is_restless = physics->restless_islands.items;
    for (uint32_t i = 0; i < awake->count; i++) {
        drl_mover *mover = awake->items[i];
        if (drl_mover_is_dynamic(mover) && mover->island >= physics->first_island) {
            const float so_far = fmaxf(mover->body.rest_time, 0) + (float)seconds;
            mover->body.rest_time =
                is_still(physics, mover, seconds) ? fminf(so_far, time_to_rest) : 0;
            is_restless[mover->island - physics->first_island] |=
                mover->body.rest_time < time_to_rest;
        }
    }
    for (uint32_t i = 0; i < awake->count; i++) {
        drl_mover *mover = awake->items[i];
        if (drl_mover_is_dynamic(mover) && mover->island >= physics->first_island &&
            !is_restless[mover->island - physics->first_island]) {
            mover->may_sleep = true;
            mover->motion = (drl_motion){0};
            mover->origin = mover->start;
            drl_mover_place_shapes(physics, mover, &mover->origin);
        }
    }
    return DRL_OK;
}
