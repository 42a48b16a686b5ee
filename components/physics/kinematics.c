#include "components/physics/kinematics.h"

#include "components/physics/broad_phase.h"
#include "core/ecs/world_state.h"

/* In units a second. A faster move counts as a teleport, which must not hurl away the bodies at its
 * destination. */
static const double max_travel_speed = 100;

/* Frame times are floats, so their sums miss whole steps by about this many seconds. */
static const double time_tolerance = 1e-7;

static drl_motion motion_between(const drl_dpose *from, const drl_dpose *to, double seconds) {
    return (drl_motion){
        drl_dvec_scale(drl_dvec_sub(to->position, from->position), 1 / seconds),
        drl_dvec_scale(drl_rotation_vector_between(from->rotation, to->rotation), 1 / seconds)};
}

/* Turning counts at an arm of at most a few units, as the rim of a wide platform is fast by nature.
 */
static double speed_of(const drl_mover *mover, const drl_motion *motion) {
    return drl_dvec_length(motion->velocity) +
           drl_dvec_length(motion->spin) * drl_least(mover->reach, 3);
}

static void teleport(drl_mover *mover) {
    mover->origin = mover->placed.pose;
    mover->trip = (drl_trip){.target = mover->placed.pose};
}

/* Besides any move that is too fast, a sudden long one is a jump, as when a clip loops. */
static bool is_jump(const drl_mover *mover, double old_speed, double seconds, double step) {
    const double speed = speed_of(mover, &mover->trip.pace);
    const bool is_long = speed * drl_greatest(seconds / step, 1) > max_travel_speed;
    const bool breaks_stride =
        mover->trip.frames_moved == 2 && speed > max_travel_speed / 8 && speed > 6 * old_speed;
    return speed > max_travel_speed || (is_long && speed > 2 * old_speed) || breaks_stride;
}

/* Heads for the transform, which took `seconds` to get there. */
static void retarget(drl_mover *mover, double seconds, double step) {
    drl_trip *trip = &mover->trip;
    const double old_speed = speed_of(mover, &trip->pace);
    const drl_motion pace = motion_between(&trip->target, &mover->placed.pose, seconds);
    trip->pace = pace;
    trip->target = mover->placed.pose;
    trip->seconds_left += seconds;
    mover->is_moved = false;
    if (is_jump(mover, old_speed, seconds, step)) {
        teleport(mover);
        trip->pace = pace;
    }
}

void drl_kinematic_resume(drl_mover *mover, const drl_dpose *pose, double seconds) {
    mover->origin = *pose;
    mover->trip = (drl_trip){.target = *pose, .frames_moved = 1};
    retarget(mover, seconds, seconds);
}

static double choose_duration(drl_mover *mover, const double durations[2]) {
    const double memory = 0.95;
    drl_trip *trip = &mover->trip;
    const drl_motion move = motion_between(&trip->target, &mover->placed.pose, 1);
    for (int i = 0; i < 2; i++) {
        const double speed = speed_of(mover, &move) / durations[i];
        trip->unevenness[i] = memory * trip->unevenness[i] +
                              (trip->frames_moved > 0 ? fabs(speed - trip->speeds[i]) : 0);
        trip->speeds[i] = speed;
    }
    return durations[trip->unevenness[1] < trip->unevenness[0]];
}

void drl_kinematics_sample(drl_physics *physics, const double durations[2]) {
    for (uint32_t i = 0; i < physics->awake.count; i++) {
        drl_mover *mover = physics->awake.items[i];
        drl_trip *trip = &mover->trip;
        if (!mover->is_moved) {
            trip->frames_moved = 0;
            trip->pace = (drl_motion){0};
            continue;
        }
        const double seconds = choose_duration(mover, durations);
        trip->frames_moved = trip->frames_moved > 0 ? 2 : 1;
        retarget(mover, seconds, physics->world->loop.fixed_step);
    }
}

drl_motion drl_kinematic_own_motion(const drl_mover *mover) {
    const drl_body *body = &mover->body;
    if (body->has_measured_velocity && !mover->has_new_velocity) {
        return (drl_motion){0};
    }
    return (drl_motion){drl_dvec_from(body->velocity), body->locks_rotation
                                                           ? drl_dvec_all(0)
                                                           : drl_dvec_from(body->angular_velocity)};
}

/* Returns this step's part of the trip, as velocities. */
static drl_motion travel(drl_mover *mover, double seconds) {
    drl_trip *trip = &mover->trip;
    drl_dpose goal = trip->target;
    const double duration = drl_greatest(trip->seconds_left, seconds);
    if (trip->frames_moved < 2 && trip->seconds_left < 0) {
        mover->origin = goal;
    }
    trip->seconds_left -= seconds;
    if (trip->frames_moved == 2 && trip->seconds_left < -time_tolerance) {
        /* A long frame has outrun a target that is on the move, so the body keeps its pace. */
        drl_dpose_advance(&goal, trip->pace.velocity, trip->pace.spin, -trip->seconds_left);
    } else if (trip->seconds_left < time_tolerance) {
        trip->seconds_left = 0;
    }
    return motion_between(&mover->origin, &goal, duration);
}

void drl_kinematic_begin_step(drl_physics *physics, drl_mover *mover, double seconds) {
    if (mover->is_moved) {
        mover->trip.seconds_left = 0;
        mover->trip.frames_moved = 0;
        retarget(mover, seconds, seconds);
    }
    const drl_interpolation *blend = drl_get(physics->world, mover->entity, drl_interpolation);
    if (blend && !blend->is_blending) {
        teleport(mover);
    }
    const drl_motion own = drl_kinematic_own_motion(mover);
    const drl_motion trip = travel(mover, seconds);
    mover->motion =
        (drl_motion){drl_dvec_add(own.velocity, trip.velocity), drl_dvec_add(own.spin, trip.spin)};
    drl_dpose_advance(&mover->trip.target, own.velocity, own.spin, seconds);
    drl_mover_place_shapes(physics, mover, &mover->origin);
}

void drl_kinematic_end_step(drl_physics *physics, drl_mover *mover) {
    drl_trip *trip = &mover->trip;
    if (!mover->is_moved) {
        /* The position stays in doubles, since far from the origin a slow move is lost in floats.
         */
        trip->target.rotation = mover->placed.pose.rotation;
        mover->origin = trip->seconds_left == 0 ? trip->target : mover->origin;
    }
    mover->may_sleep = drl_motion_is_zero(&mover->motion) && !mover->is_moved &&
                       trip->seconds_left == 0 && trip->frames_moved == 0;
    drl_mover_place_shapes(physics, mover, &mover->placed.pose);
}
