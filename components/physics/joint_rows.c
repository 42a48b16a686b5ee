#include "components/physics/joint_rows.h"

#include "components/physics/mass.h"

/* Each row keeps its place, so that its force carries over. */
enum {
    LINEAR_ROWS = 0,
    ANGULAR_ROWS = 3,
    LOWER_ROW = 6,
    UPPER_ROW,
    MOTOR_ROW,
};

/* The share of an error that one substep corrects, and the greatest speed at which it does. */
static const double correction_share = 0.5;
static const double most_correction_speed = 20;

typedef struct joint_state {
    drl_joint_link *link;
    double seconds;
    uint32_t used_rows;
    drl_dpose frames[2];
    drl_dvec axes[3]; /* of the other side's frame */
    drl_dvec own_axis;
    drl_dvec offset; /* from the other side's anchor to this one's */
} joint_state;

drl_dpose drl_joint_frame(const drl_joint_link *link, int side) {
    const drl_mover *mover = link->movers[side];
    return mover ? drl_dpose_compose(&mover->origin, &link->frames[side]) : link->frames[side];
}

static joint_state state_of(drl_joint_link *link, double seconds) {
    joint_state state = {link, seconds,
                         .frames = {drl_joint_frame(link, 0), drl_joint_frame(link, 1)}};
    for (int i = 0; i < 3; i++) {
        state.axes[i] = drl_dquat_rotate(state.frames[1].rotation, drl_dvec_unit(i));
    }
    state.own_axis = drl_dquat_rotate(state.frames[0].rotation, drl_dvec_unit(0));
    state.offset = drl_dvec_sub(state.frames[0].position, state.frames[1].position);
    return state;
}

/* The coordinate that limits and the motor act on. An angle with limits counts on from the last
 * one, so that they may lie more than a turn apart. */
static double position_of(const joint_state *state) {
    const drl_physics_joint *joint = &state->link->joint;
    if (joint->type == DRL_JOINT_DISTANCE) {
        return drl_dvec_length(state->offset);
    }
    if (joint->type == DRL_JOINT_SLIDER) {
        return drl_dvec_dot(state->offset, state->axes[0]);
    }
    const drl_dquat turn =
        drl_dquat_mul(drl_dquat_invert(state->frames[1].rotation), state->frames[0].rotation);
    const double last =
        joint->lower < joint->upper ? (double)joint->position : (double)joint->lower;
    return last + remainder(2 * atan2(turn.axis.x, turn.w) - last, 2 * M_PI);
}

/* A row for the motion of this side's anchor along a direction. Both bodies are pushed at that
 * anchor, which keeps their angular momentum. */
static drl_joint_row linear_row(const joint_state *state, drl_dvec direction) {
    drl_joint_row row = {.linear = direction};
    for (int side = 0; side < 2; side++) {
        const drl_mover *mover = state->link->movers[side];
        if (mover) {
            const drl_dvec arm = drl_dvec_sub(state->frames[0].position, drl_mover_center(mover));
            row.angular[side] = drl_dvec_scale(drl_dvec_cross(arm, direction), side == 0 ? 1 : -1);
        }
    }
    return row;
}

static drl_joint_row angular_row(drl_dvec axis) {
    return (drl_joint_row){.angular = {axis, drl_dvec_negate(axis)}};
}

static void set_row(joint_state *state, int place, drl_joint_row row, double speed, double least,
                    double greatest) {
    row.speed = speed;
    row.is_motor = place == MOTOR_ROW;
    row.least_force = least;
    row.greatest_force = greatest;
    row.force = state->link->rows[place].force;
    state->link->rows[place] = row;
    state->used_rows |= 1u << place;
}

static double correction_for(const joint_state *state, double error) {
    const double speed = fabs(error) * correction_share / state->seconds;
    return -copysign(drl_least(speed, most_correction_speed), error);
}

static void lock(joint_state *state, int place, drl_joint_row row, double error) {
    row.push_speed = correction_for(state, error);
    set_row(state, place, row, 0, -HUGE_VAL, HUGE_VAL);
}

/* `room` is how far the coordinate is from its stop, and `sign` is 1 for a lower stop and -1 for an
 * upper one. The row lets the joint move up to the stop, and no further. */
static void stop(joint_state *state, int place, drl_joint_row row, double room, double sign) {
    row.linear = drl_dvec_scale(row.linear, sign);
    row.angular[0] = drl_dvec_scale(row.angular[0], sign);
    row.angular[1] = drl_dvec_scale(row.angular[1], sign);
    const double speed = -drl_greatest(room, 0) / state->seconds;
    row.push_speed = room > 0 ? speed : correction_for(state, room);
    set_row(state, place, row, speed, 0, HUGE_VAL);
}

static void lock_translation(joint_state *state, int first_axis) {
    for (int i = first_axis; i < 3; i++) {
        lock(state, LINEAR_ROWS + i, linear_row(state, state->axes[i]),
             drl_dvec_dot(state->offset, state->axes[i]));
    }
}

/* `error` is a rotation vector. */
static void lock_rotation(joint_state *state, int first_axis, drl_dvec error) {
    for (int i = first_axis; i < 3; i++) {
        lock(state, ANGULAR_ROWS + i, angular_row(state->axes[i]),
             drl_dvec_dot(error, state->axes[i]));
    }
}

static void limit_swing(joint_state *state) {
    const double limit = (double)state->link->joint.swing;
    const drl_dvec across = drl_dvec_cross(state->axes[0], state->own_axis);
    const double angle =
        atan2(drl_dvec_length(across), drl_dvec_dot(state->axes[0], state->own_axis));
    if (limit > 0) {
        stop(state, ANGULAR_ROWS + 1, angular_row(drl_dvec_direction(across, state->axes[1])),
             limit - angle, -1);
    }
}

static void limit_and_drive(joint_state *state, drl_joint_row row) {
    const drl_physics_joint *joint = &state->link->joint;
    const double position = position_of(state);
    const double most_force = (double)joint->motor_force;
    if (most_force > 0) {
        set_row(state, MOTOR_ROW, row, (double)joint->motor_speed, -most_force, most_force);
    }
    if (joint->lower < joint->upper) {
        stop(state, LOWER_ROW, row, position - (double)joint->lower, 1);
        stop(state, UPPER_ROW, row, (double)joint->upper - position, -1);
    } else if (joint->lower != 0 || joint->type == DRL_JOINT_DISTANCE) {
        lock(state, LOWER_ROW, row, position - (double)joint->lower);
    }
}

/* How much a unit of force along one row changes the speed of another. */
static double coupling(const drl_joint_link *link, const drl_joint_row *first,
                       const drl_joint_row *second) {
    double sum = 0;
    for (int side = 0; side < 2; side++) {
        const drl_mover *mover = link->movers[side];
        if (drl_mover_is_dynamic(mover)) {
            sum += drl_dvec_dot(first->linear, second->linear) / (double)mover->body.mass +
                   drl_dvec_dot(first->angular[side],
                                drl_mover_spin_from(mover, second->angular[side]));
        }
    }
    return sum;
}

/* Subtracts the locked rows from each later one until the two are not coupled (Gram-Schmidt). The
 * equations stay the same, and the solver meets those of one joint in a single pass. A row that can
 * move nothing, as on a body that cannot turn, is dropped. */
static void decouple(joint_state *state) {
    drl_joint_row *rows = state->link->rows;
    double norms[DRL_JOINT_ROWS] = {0}; /* of the locked rows */
    for (int i = 0; i < DRL_JOINT_ROWS; i++) {
        drl_joint_row *row = &rows[i];
        const double before = state->used_rows >> i & 1 ? coupling(state->link, row, row) : 0;
        for (int j = 0; before > 0 && j < i; j++) {
            const double share =
                norms[j] > 0 ? -coupling(state->link, row, &rows[j]) / norms[j] : 0;
            row->linear = drl_dvec_add_scaled(row->linear, rows[j].linear, share);
            row->angular[0] = drl_dvec_add_scaled(row->angular[0], rows[j].angular[0], share);
            row->angular[1] = drl_dvec_add_scaled(row->angular[1], rows[j].angular[1], share);
            row->push_speed += rows[j].push_speed * share;
        }
        const double after = before > 0 ? coupling(state->link, row, row) : 0;
        if (after <= 1e-10 * before) {
            state->used_rows &= ~(1u << i);
            *row = (drl_joint_row){0};
        } else if (row->least_force == -HUGE_VAL && row->greatest_force == HUGE_VAL &&
                   !row->is_motor) {
            norms[i] = after;
        }
    }
}

uint32_t drl_joint_prepare_rows(drl_joint_link *link, double seconds) {
    joint_state state = state_of(link, seconds);
    const drl_dvec turn =
        drl_rotation_vector_between(state.frames[1].rotation, state.frames[0].rotation);
    switch (link->joint.type) {
    case DRL_JOINT_FIXED:
        lock_translation(&state, 0);
        lock_rotation(&state, 0, turn);
        break;
    case DRL_JOINT_HINGE:
        lock_translation(&state, 0);
        lock_rotation(&state, 1, drl_dvec_cross(state.axes[0], state.own_axis));
        limit_and_drive(&state, angular_row(state.axes[0]));
        break;
    case DRL_JOINT_SLIDER:
        lock_translation(&state, 1);
        lock_rotation(&state, 0, turn);
        limit_and_drive(&state, linear_row(&state, state.axes[0]));
        break;
    case DRL_JOINT_BALL:
        lock_translation(&state, 0);
        limit_swing(&state);
        limit_and_drive(&state, angular_row(drl_dvec_direction(
                                    drl_dvec_add(state.axes[0], state.own_axis), state.own_axis)));
        break;
    case DRL_JOINT_DISTANCE:
        limit_and_drive(&state,
                        linear_row(&state, drl_dvec_direction(state.offset, state.own_axis)));
        break;
    }
    decouple(&state);
    return state.used_rows;
}

/* From the centre of one side's mover to the anchor. */
static drl_dvec arm_of(const drl_joint_link *link, int side) {
    const drl_mover *mover = link->movers[side];
    return mover ? drl_dvec_sub(drl_joint_frame(link, 0).position, drl_mover_center(mover))
                 : drl_dvec_all(0);
}

double drl_joints_rocking_rate(const drl_mover *mover) {
    double square = 0;
    for (uint32_t i = 0; i < mover->joints.count; i++) {
        const drl_joint_link *link = mover->joints.items[i];
        square += link->tension * drl_dvec_length(arm_of(link, link->movers[1] == mover));
    }
    return sqrt(square * drl_dvec_max_component(mover->inverse_moments));
}

void drl_joint_check_load(drl_joint_link *link) {
    drl_dvec force = drl_dvec_all(0);
    drl_dvec torque = drl_dvec_all(0);
    for (const drl_joint_row *row = link->rows; row < link->rows + DRL_JOINT_ROWS; row++) {
        force = drl_dvec_add_scaled(force, row->linear, row->mean_force);
        torque = drl_dvec_add_scaled(torque, row->angular[0], row->mean_force);
    }
    torque = drl_dvec_sub(torque, drl_dvec_cross(arm_of(link, 0), force));
    link->tension = drl_dvec_length(force);
    drl_physics_joint *joint = &link->joint;
    joint->is_broken |=
        (joint->break_force > 0 && drl_dvec_length(force) > (double)joint->break_force) ||
        (joint->break_torque > 0 && drl_dvec_length(torque) > (double)joint->break_torque);
}

void drl_joint_measure(drl_joint_link *link) {
    const joint_state state = state_of(link, 0);
    const drl_dpose relative = drl_dpose_relative(&state.frames[1], &state.frames[0]);
    link->joint.position = (float)position_of(&state);
    link->joint.offset =
        drl_dvec_round(drl_dvec_clamp_magnitude(relative.position, DRL_MAX_COORDINATE));
    link->joint.turn =
        drl_dvec_round(drl_rotation_vector_between((drl_dquat){.w = 1}, relative.rotation));
}
