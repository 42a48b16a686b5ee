/* Quaternion arithmetic on drl_rotation, by way of cglm. */
#ifndef DRL_MATH_ROTATIONS_H
#define DRL_MATH_ROTATIONS_H

#include <drawlane/math.h>

#include <cglm/struct.h>

#define DRL_NO_ROTATION ((drl_rotation){{0, 0, 0, 1}})

static inline float drl_rotation_dot(drl_rotation first, drl_rotation second) {
    return first.x * second.x + first.y * second.y + first.z * second.z + first.w * second.w;
}

/* The rotation by `inner`, and then by `outer`. */
static inline drl_rotation drl_rotation_multiply(drl_rotation outer, drl_rotation inner) {
    return drl_rotation_from_versor(glms_quat_normalize(
        glms_quat_mul(drl_rotation_to_versor(outer), drl_rotation_to_versor(inner))));
}

static inline drl_rotation drl_rotation_inverse(drl_rotation rotation) {
    return (drl_rotation){{-rotation.x, -rotation.y, -rotation.z, rotation.w}};
}

static inline vec3s drl_rotate(drl_rotation rotation, vec3s vector) {
    return glms_quat_rotatev(drl_rotation_to_versor(rotation), vector);
}

/* A rotation vector is the axis times the angle in radians. */
static inline drl_rotation drl_rotation_from_vector(vec3s vector) {
    const float angle = glms_vec3_norm(vector);
    const float scale = angle > 0 ? sinf(angle / 2) / angle : 0;
    return (drl_rotation){{vector.x * scale, vector.y * scale, vector.z * scale, cosf(angle / 2)}};
}

/* The angle is at most pi. */
static inline vec3s drl_rotation_to_vector(drl_rotation rotation) {
    const vec3s axis = drl_vec3(rotation.x, rotation.y, rotation.z);
    const float sine = glms_vec3_norm(axis);
    const float angle = copysignf(2 * atan2f(sine, fabsf(rotation.w)), rotation.w);
    return glms_vec3_scale(axis, sine > 0 ? angle / sine : 0);
}

/* The rotation vector of the shortest turn from one direction to another. It is zero if they are
 * parallel or opposite, or if either is zero. */
static inline vec3s drl_turn_between(vec3s from, vec3s to) {
    const vec3s axis = glms_vec3_cross(from, to);
    const float sine = glms_vec3_norm(axis);
    return glms_vec3_scale(axis, sine > 0 ? atan2f(sine, glms_vec3_dot(from, to)) / sine : 0);
}

#endif
