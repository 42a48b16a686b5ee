#include "components/physics/faults.h"

#include <float.h>

static bool is_between(float value, float low, float high) {
    return value >= low && value <= high;
}

/* A zero quaternion gives a valid-looking matrix, so the local transform is checked as well as the
 * matrix. */
static bool is_nearly_unit(drl_rotation q) {
    return is_between(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 0.8f, 1.25f);
}

const char *drl_placement_read(const drl_world *world, drl_entity entity,
                               drl_placement *placement) {
    const drl_transform *local = drl_get(world, entity, drl_transform);
    if (!local || drl_world_matrix_compute(world, entity, &placement->matrix) != DRL_OK) {
        return "it has no transform";
    }
    if (!is_nearly_unit(local->rotation)) {
        return "its rotation is not a unit quaternion";
    }
    const drl_transform placed = drl_transform_from_affine(&placement->matrix);
    placement->pose = (drl_dpose){drl_dvec_from(placed.position), drl_dquat_from(placed.rotation)};
    placement->scale = drl_dvec_from(placed.scale);
    if (!drl_dvec_is_between(drl_dvec_abs(placement->scale), 1e-6, 1e6) ||
        !is_nearly_unit(placed.rotation)) {
        return "its scale in the world is not from 1e-6 to 1e6";
    }
    if (!drl_dvec_is_within(placement->pose.position, DRL_MAX_COORDINATE)) {
        return "its position is not within 1e6 of the origin";
    }
    return NULL;
}

const char *drl_body_fault(const drl_body *body) {
    if ((uint32_t)body->type > DRL_BODY_STATIC) {
        return "its body's type is unknown";
    }
    if (body->type == DRL_BODY_STATIC) {
        return NULL;
    }
    if (!drl_dvec_is_within(drl_dvec_from(body->velocity), DRL_MAX_SPEED) ||
        !drl_dvec_is_within(drl_dvec_from(body->angular_velocity), DRL_MAX_SPEED)) {
        return "its velocity or angular velocity is not within 1e4";
    }
    if (body->type == DRL_BODY_KINEMATIC) {
        return NULL;
    }
    if (!is_between(body->mass, 1e-6f, 1e9f)) {
        return "its mass is not from 1e-6 to 1e9";
    }
    if (!drl_dvec_is_within(drl_dvec_from(body->force), DRL_MAX_FORCE) ||
        !drl_dvec_is_within(drl_dvec_from(body->torque), DRL_MAX_FORCE)) {
        return "its force or torque is not within 1e20";
    }
    if (!is_between(body->gravity_scale, -1e6f, 1e6f)) {
        return "its gravity scale is not within 1e6";
    }
    if (!is_between(body->damping, 0, FLT_MAX) || !is_between(body->angular_damping, 0, FLT_MAX)) {
        return "its damping is negative or not finite";
    }
    return NULL;
}

static bool is_size(float value) {
    return is_between(value, 0, FLT_MAX);
}

static bool is_within(vec3s vector, double limit) {
    return drl_dvec_is_within(drl_dvec_from(vector), limit);
}

const char *drl_collider_fault(const drl_collider *collider) {
    if ((uint32_t)collider->shape > DRL_COLLIDER_HEIGHT_FIELD) {
        return "its collider's shape is unknown";
    }
    if (!is_between(collider->friction, 0, 1e3f) || !is_between(collider->bounce, 0, 1)) {
        return "its friction is not from 0 to 1000, or its bounce from 0 to 1";
    }
    return NULL;
}

const char *drl_joint_fault(const drl_physics_joint *joint) {
    if ((uint32_t)joint->type > DRL_JOINT_DISTANCE) {
        return "its joint's type is unknown";
    }
    if (!is_within(joint->anchor, DRL_MAX_COORDINATE) ||
        !is_within(joint->other_anchor, DRL_MAX_COORDINATE) ||
        !is_within(joint->offset, DRL_MAX_COORDINATE) || !is_within(joint->turn, 2 * M_PI)) {
        return "an anchor of its joint is not within 1e6";
    }
    if (!is_within(joint->axis, DRL_MAX_COORDINATE) || is_within(joint->axis, 0)) {
        return "its joint's axis is zero or not within 1e6";
    }
    if (!is_between(joint->position, -1e7f, 1e7f) ||
        !is_between(joint->lower, -1e6f, joint->upper) || !(joint->upper <= 1e6f)) {
        return "its joint's limits are not in order, or they or its position are not within 1e6";
    }
    if (!is_between(joint->motor_speed, -1e4f, 1e4f)) {
        return "its joint's motor speed is not within 1e4";
    }
    if (!(joint->swing >= 0 && joint->motor_force >= 0 && joint->break_force >= 0 &&
          joint->break_torque >= 0)) {
        return "a force or the swing of its joint is negative or not a number";
    }
    return NULL;
}

const char *drl_character_fault(const drl_character *character) {
    if (!is_within(character->walk_velocity, DRL_MAX_SPEED) ||
        !is_within(character->air_velocity, DRL_MAX_SPEED) ||
        !is_within(character->ground_velocity, DRL_MAX_SPEED)) {
        return "a velocity of its character is not within 1e4";
    }
    if (!is_between(character->height, 2 * character->radius, FLT_MAX) ||
        !is_between(character->step_height, 0, character->height)) {
        return "its character's height is less than its width or its step height";
    }
    if (!is_between(character->max_slope, 0, 1.55f)) {
        return "its character's steepest slope is not from 0 to 1.55 radians";
    }
    if (!is_between(character->gravity_scale, -1e6f, 1e6f) || !is_size(character->mass) ||
        !is_size(character->push_force)) {
        return "its character's gravity scale, mass or push force is out of range";
    }
    return NULL;
}
