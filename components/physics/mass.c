#include "components/physics/mass.h"

#include <stdlib.h>

/* A flat mesh counts as a box of the least thickness. */
static drl_dvec half_size_of(const drl_convex *convex) {
    const drl_dvec half = drl_dvec_abs(convex->half_size);
    return drl_dvec_make(fmax(half.x, DRL_MIN_HALF_SIZE), fmax(half.y, DRL_MIN_HALF_SIZE),
                         fmax(half.z, DRL_MIN_HALF_SIZE));
}

static double volume_of(const drl_shape *shape) {
    const drl_convex *convex = &shape->convex;
    const drl_dvec half = half_size_of(convex);
    if (shape->collider.is_trigger) {
        return 0;
    }
    switch (convex->type) {
    case DRL_CONVEX_ROUND:
        return M_PI * convex->radius * convex->radius *
               (2 * convex->half_size.y + 4 * convex->radius / 3);
    case DRL_CONVEX_CYLINDER:
        return 2 * M_PI * half.x * half.y * half.z;
    case DRL_CONVEX_HULL:
        return shape->geometry->solid.volume * half.x * half.y * half.z;
    default:
        return 8 * half.x * half.y * half.z;
    }
}

/* The mean square of each coordinate. A sphere is a capsule with no shaft. */
static drl_dvec variances_of(const drl_convex *convex) {
    const drl_dvec half = half_size_of(convex);
    const drl_dvec squares = drl_dvec_mul(half, half);
    if (convex->type == DRL_CONVEX_BOX) {
        return drl_dvec_scale(squares, 1.0 / 3);
    }
    if (convex->type == DRL_CONVEX_CYLINDER) {
        return drl_dvec_divide(squares, drl_dvec_make(4, 3, 4));
    }
    const double radius = convex->radius;
    const double end = convex->half_size.y;
    const double shaft = end / (end + 2 * radius / 3);
    const double across = (shaft / 4 + (1 - shaft) / 5) * radius * radius;
    const double along = shaft * end * end / 3 +
                         (1 - shaft) * (end * end + 0.75 * end * radius + radius * radius / 5);
    return drl_dvec_make(across, along, across);
}

/* Adds the shape's covariance about `center`, in the mover's axes. */
static void add_covariance(drl_dvec sum[3], const drl_shape *shape, drl_dvec center,
                           double weight) {
    drl_convex own = shape->convex;
    drl_convex_set_rotation(&own, shape->pose_in_mover.rotation);
    drl_add_outer_product(sum, drl_dvec_sub(shape->pose_in_mover.position, center), weight);
    for (int i = 0; i < 3; i++) {
        const drl_dvec row =
            own.type == DRL_CONVEX_HULL
                ? drl_dvec_scale(drl_dvec_mul(shape->geometry->solid.covariance[i], own.half_size),
                                 own.half_size.raw[i])
                : drl_dvec_mul(variances_of(&own), drl_dvec_unit(i));
        for (int j = 0; j < 3; j++) {
            sum[j] = drl_dvec_add_scaled(sum[j], drl_dvec_from_axes(own.axes, row),
                                         weight * own.axes[i].raw[j]);
        }
    }
}

static void find_inertia(drl_mover *mover) {
    drl_shape *const *shapes = mover->shapes.items;
    double volume = 0;
    drl_dvec moment = drl_dvec_all(0);
    for (uint32_t i = 0; i < mover->shapes.count; i++) {
        volume += volume_of(shapes[i]);
        moment =
            drl_dvec_add_scaled(moment, shapes[i]->pose_in_mover.position, volume_of(shapes[i]));
    }
    /* A body with only triggers, or no collider, spins like a ball one unit across. */
    drl_dvec moments = drl_dvec_all(0.1);
    if (volume > 0) {
        mover->inertial.position = drl_dvec_scale(moment, 1 / volume);
        drl_dvec covariance[3] = {0};
        for (uint32_t i = 0; i < mover->shapes.count; i++) {
            add_covariance(covariance, shapes[i], mover->inertial.position,
                           volume_of(shapes[i]) / volume);
        }
        drl_dvec variances;
        drl_engine_diagonalize(covariance, &mover->inertial.rotation, &variances);
        /* A small extra moment about every axis keeps a thin body's inertia invertible. */
        const double sum = (variances.x + variances.y + variances.z) * (1 + 2e-6);
        moments = drl_dvec_sub(drl_dvec_all(sum), variances);
    }
    if (!mover->body.locks_rotation) {
        mover->inverse_moments =
            drl_dvec_divide(drl_dvec_all(1 / (double)mover->body.mass), moments);
    }
}

static int compare_shapes(const void *first, const void *second) {
    return drl_compare_entity_indices(&(*(drl_shape *const *)first)->entity,
                                      &(*(drl_shape *const *)second)->entity);
}

void drl_mover_assemble(drl_mover *mover) {
    /* The sums must not depend on the order in which the shapes came. */
    if (mover->shapes.count > 1) {
        qsort(mover->shapes.items, mover->shapes.count, sizeof(drl_shape *), compare_shapes);
    }
    mover->needs_assembly = false;
    mover->inertial = (drl_dpose){.rotation.w = 1};
    mover->inverse_moments = drl_dvec_all(0);
    if (drl_mover_is_dynamic(mover)) {
        find_inertia(mover);
    }
    mover->reach = 0;
    mover->thickness = HUGE_VAL;
    for (uint32_t i = 0; i < mover->shapes.count; i++) {
        const drl_shape *shape = mover->shapes.items[i];
        const double distance =
            drl_dvec_length(drl_dvec_sub(shape->pose_in_mover.position, mover->inertial.position));
        mover->reach = fmax(mover->reach, distance + drl_dvec_length(shape->convex.half_size) +
                                              shape->convex.radius);
        mover->thickness = fmin(mover->thickness, shape->thickness);
    }
}

drl_dvec drl_mover_spin_from(const drl_mover *mover, drl_dvec angular_impulse) {
    const drl_dquat axes = drl_dquat_mul(mover->origin.rotation, mover->inertial.rotation);
    const drl_dvec local = drl_dquat_rotate(drl_dquat_invert(axes), angular_impulse);
    return drl_dquat_rotate(axes, drl_dvec_mul(local, mover->inverse_moments));
}
