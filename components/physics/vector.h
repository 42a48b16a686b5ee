/* Vectors and rotations in doubles, which cglm does not have. */
#ifndef DRL_PHYSICS_VECTOR_H
#define DRL_PHYSICS_VECTOR_H

#include "components/physics/pose.h"

#include <drawlane/math.h>

#include <math.h>

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double drl_least(double a, double b) {
    return a < b ? a : b;
}

static inline double drl_greatest(double a, double b) {
    return a > b ? a : b;
}

static inline drl_dvec drl_dvec_make(double x, double y, double z) {
    return (drl_dvec){.raw = {x, y, z}};
}

static inline drl_dvec drl_dvec_all(double value) {
    return drl_dvec_make(value, value, value);
}

static inline drl_dvec drl_dvec_unit(int axis) {
    return drl_dvec_make(axis == 0, axis == 1, axis == 2);
}

static inline drl_dvec drl_dvec_from(vec3s v) {
    return drl_dvec_make((double)v.x, (double)v.y, (double)v.z);
}

static inline vec3s drl_dvec_round(drl_dvec v) {
    return drl_vec3((float)v.x, (float)v.y, (float)v.z);
}

static inline bool drl_vectors_equal(vec3s a, vec3s b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline drl_dvec drl_dvec_add(drl_dvec a, drl_dvec b) {
    return drl_dvec_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline drl_dvec drl_dvec_sub(drl_dvec a, drl_dvec b) {
    return drl_dvec_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline drl_dvec drl_dvec_mul(drl_dvec a, drl_dvec b) {
    return drl_dvec_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline drl_dvec drl_dvec_scale(drl_dvec v, double factor) {
    return drl_dvec_mul(v, drl_dvec_all(factor));
}

static inline drl_dvec drl_dvec_add_scaled(drl_dvec a, drl_dvec b, double factor) {
    return drl_dvec_add(a, drl_dvec_scale(b, factor));
}

static inline drl_dvec drl_dvec_abs(drl_dvec v) {
    return drl_dvec_make(fabs(v.x), fabs(v.y), fabs(v.z));
}

static inline double drl_dvec_dot(drl_dvec a, drl_dvec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline drl_dvec drl_dvec_cross(drl_dvec a, drl_dvec b) {
    return drl_dvec_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double drl_dvec_length(drl_dvec v) {
    return sqrt(drl_dvec_dot(v, v));
}

static inline drl_dvec drl_dvec_negate(drl_dvec v) {
    return drl_dvec_scale(v, -1);
}

static inline drl_dvec drl_dvec_divide(drl_dvec a, drl_dvec b) {
    return drl_dvec_make(a.x / b.x, a.y / b.y, a.z / b.z);
}

/* Returns `fallback` for a vector that is too short to have a direction. */
static inline drl_dvec drl_dvec_direction(drl_dvec v, drl_dvec fallback) {
    const double length = drl_dvec_length(v);
    return length > 1e-100 ? drl_dvec_scale(v, 1 / length) : fallback;
}

/* Returns the part of `v` that is perpendicular to a unit vector. */
static inline drl_dvec drl_dvec_flatten(drl_dvec v, drl_dvec normal) {
    return drl_dvec_add_scaled(v, normal, -drl_dvec_dot(v, normal));
}

/* Returns some unit vector that is perpendicular to a unit vector. */
static inline drl_dvec drl_dvec_perpendicular(drl_dvec v) {
    const drl_dvec across = drl_dvec_flatten(drl_dvec_unit(fabs(v.x) < 0.8 ? 0 : 1), v);
    return drl_dvec_scale(across, 1 / drl_dvec_length(across));
}

/* Returns the sum of three axes, each times its coordinate of `v`. */
static inline drl_dvec drl_dvec_from_axes(const drl_dvec axes[3], drl_dvec v) {
    return drl_dvec_add_scaled(drl_dvec_add_scaled(drl_dvec_scale(axes[0], v.x), axes[1], v.y),
                               axes[2], v.z);
}

static inline drl_dvec drl_dvec_to_axes(const drl_dvec axes[3], drl_dvec v) {
    return drl_dvec_make(drl_dvec_dot(axes[0], v), drl_dvec_dot(axes[1], v),
                         drl_dvec_dot(axes[2], v));
}

/* Adds weight * v * transposed v to a matrix of three rows. */
static inline void drl_add_outer_product(drl_dvec rows[3], drl_dvec v, double weight) {
    for (int row = 0; row < 3; row++) {
        rows[row] = drl_dvec_add_scaled(rows[row], v, weight * v.raw[row]);
    }
}

static inline double drl_dvec_min_component(drl_dvec v) {
    return drl_least(v.x, drl_least(v.y, v.z));
}

static inline double drl_dvec_max_component(drl_dvec v) {
    return drl_greatest(v.x, drl_greatest(v.y, v.z));
}

static inline bool drl_dvec_is_zero(drl_dvec v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/* Returns false for NaN. */
static inline bool drl_is_between(double value, double low, double high) {
    return value >= low && value <= high;
}

static inline bool drl_dvec_is_between(drl_dvec v, double low, double high) {
    return drl_is_between(v.x, low, high) && drl_is_between(v.y, low, high) &&
           drl_is_between(v.z, low, high);
}

static inline bool drl_dvec_is_within(drl_dvec v, double limit) {
    return drl_dvec_is_between(v, -limit, limit);
}

/* Scales the vector down until no component's magnitude exceeds the limit. */
static inline drl_dvec drl_dvec_clamp_magnitude(drl_dvec v, double limit) {
    const double greatest = drl_dvec_max_component(drl_dvec_abs(v));
    return greatest > limit ? drl_dvec_scale(v, limit / greatest) : v;
}

static inline drl_dquat drl_dquat_normalise(drl_dquat q) {
    const double length = sqrt(drl_dvec_dot(q.axis, q.axis) + q.w * q.w);
    return (drl_dquat){drl_dvec_scale(q.axis, 1 / length), q.w / length};
}

static inline drl_dquat drl_dquat_from(drl_rotation q) {
    const drl_dvec axis = drl_dvec_from(drl_vec3(q.x, q.y, q.z));
    return drl_dquat_normalise((drl_dquat){axis, (double)q.w});
}

static inline drl_rotation drl_dquat_round(drl_dquat q) {
    return (drl_rotation){{(float)q.axis.x, (float)q.axis.y, (float)q.axis.z, (float)q.w}};
}

static inline drl_dquat drl_dquat_invert(drl_dquat q) {
    return (drl_dquat){drl_dvec_scale(q.axis, -1), q.w};
}

/* Returns the rotation by `inner` followed by `outer`. */
static inline drl_dquat drl_dquat_mul(drl_dquat outer, drl_dquat inner) {
    const drl_dvec sum =
        drl_dvec_add_scaled(drl_dvec_scale(inner.axis, outer.w), outer.axis, inner.w);
    return (drl_dquat){drl_dvec_add(sum, drl_dvec_cross(outer.axis, inner.axis)),
                       outer.w * inner.w - drl_dvec_dot(outer.axis, inner.axis)};
}

static inline drl_dvec drl_dquat_rotate(drl_dquat q, drl_dvec v) {
    const drl_dvec twice = drl_dvec_scale(drl_dvec_cross(q.axis, v), 2);
    return drl_dvec_add(drl_dvec_add_scaled(v, twice, q.w), drl_dvec_cross(q.axis, twice));
}

/* A rotation vector is an axis times an angle in radians. */
static inline drl_dquat drl_dquat_from_rotation_vector(drl_dvec turn) {
    const double angle = drl_dvec_length(turn);
    return (drl_dquat){drl_dvec_scale(turn, angle > 0 ? sin(angle / 2) / angle : 0),
                       cos(angle / 2)};
}

/* Returns the shortest rotation vector that takes `from` to `to`. */
static inline drl_dvec drl_rotation_vector_between(drl_dquat from, drl_dquat to) {
    const drl_dquat change = drl_dquat_mul(to, drl_dquat_invert(from));
    const double sine = drl_dvec_length(change.axis);
    const double angle = copysign(2 * atan2(sine, fabs(change.w)), change.w);
    return drl_dvec_scale(change.axis, sine > 1e-12 ? angle / sine : 0);
}

/* Moves the pose, and rotates it about its own position. */
static inline void drl_dpose_advance(drl_dpose *pose, drl_dvec velocity, drl_dvec spin,
                                     double seconds) {
    pose->position = drl_dvec_add_scaled(pose->position, velocity, seconds);
    if (!drl_dvec_is_zero(spin)) {
        const drl_dquat turn = drl_dquat_from_rotation_vector(drl_dvec_scale(spin, seconds));
        pose->rotation = drl_dquat_normalise(drl_dquat_mul(turn, pose->rotation));
    }
}

static inline drl_dpose drl_dpose_compose(const drl_dpose *outer, const drl_dpose *inner) {
    const drl_dvec offset = drl_dquat_rotate(outer->rotation, inner->position);
    return (drl_dpose){drl_dvec_add(outer->position, offset),
                       drl_dquat_mul(outer->rotation, inner->rotation)};
}

/* Returns `pose` in the coordinates of `frame`. */
static inline drl_dpose drl_dpose_relative(const drl_dpose *frame, const drl_dpose *pose) {
    const drl_dquat back = drl_dquat_invert(frame->rotation);
    return (drl_dpose){drl_dquat_rotate(back, drl_dvec_sub(pose->position, frame->position)),
                       drl_dquat_mul(back, pose->rotation)};
}

static inline bool drl_dpose_equal(const drl_dpose *first, const drl_dpose *second) {
    return drl_dvec_is_zero(drl_dvec_sub(first->position, second->position)) &&
           drl_dvec_is_zero(drl_dvec_sub(first->rotation.axis, second->rotation.axis)) &&
           first->rotation.w == second->rotation.w;
}

static inline drl_dvec drl_dpose_point(const drl_dpose *pose, drl_dvec local) {
    return drl_dvec_add(pose->position, drl_dquat_rotate(pose->rotation, local));
}

static inline drl_dbox drl_dbox_around(drl_dvec center, drl_dvec half_size) {
    return (drl_dbox){drl_dvec_sub(center, half_size), drl_dvec_add(center, half_size)};
}

static inline drl_dvec drl_dbox_center(const drl_dbox *box) {
    return drl_dvec_scale(drl_dvec_add(box->min, box->max), 0.5);
}

static inline drl_dvec drl_dbox_half_size(const drl_dbox *box) {
    return drl_dvec_scale(drl_dvec_sub(box->max, box->min), 0.5);
}

static inline drl_dbox drl_dbox_grow(drl_dbox box, double margin) {
    return (drl_dbox){drl_dvec_sub(box.min, drl_dvec_all(margin)),
                      drl_dvec_add(box.max, drl_dvec_all(margin))};
}

static inline drl_dbox drl_dbox_join(drl_dbox box, drl_dbox other) {
    for (int axis = 0; axis < 3; axis++) {
        box.min.raw[axis] = drl_least(box.min.raw[axis], other.min.raw[axis]);
        box.max.raw[axis] = drl_greatest(box.max.raw[axis], other.max.raw[axis]);
    }
    return box;
}

/* Returns the box around all the places that `box` passes as it moves. */
static inline drl_dbox drl_dbox_sweep(drl_dbox box, drl_dvec motion) {
    return drl_dbox_join(box,
                         (drl_dbox){drl_dvec_add(box.min, motion), drl_dvec_add(box.max, motion)});
}

static inline bool drl_dbox_overlaps(const drl_dbox *a, const drl_dbox *b) {
    return a->min.x <= b->max.x && a->min.y <= b->max.y && a->min.z <= b->max.z &&
           b->min.x <= a->max.x && b->min.y <= a->max.y && b->min.z <= a->max.z;
}

static inline bool drl_dbox_contains(const drl_dbox *outer, const drl_dbox *inner) {
    return outer->min.x <= inner->min.x && outer->min.y <= inner->min.y &&
           outer->min.z <= inner->min.z && inner->max.x <= outer->max.x &&
           inner->max.y <= outer->max.y && inner->max.z <= outer->max.z;
}

#endif
