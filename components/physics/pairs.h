/* Which shapes may meet. ODE's spaces are not used, as their order depends on their past. */
#ifndef DRL_PHYSICS_PAIRS_H
#define DRL_PHYSICS_PAIRS_H

#include "components/physics/snapshot.h"

typedef struct drl_shape_bounds {
    drl_dvec min;
    drl_dvec max;
    uint32_t shape;
} drl_shape_bounds;

typedef DRL_ARRAY(drl_shape_bounds) drl_bounds_list;

/* The owner of the first shape has the lower index. */
typedef struct drl_pair {
    uint32_t first;
    uint32_t second;
} drl_pair;

typedef struct drl_pairs {
    drl_bounds_list still; /* both by their least x */
    drl_bounds_list moving;
    DRL_ARRAY(drl_pair) found;
} drl_pairs;

/* The box around the shape, along the world's axes. */
drl_shape_bounds drl_shape_bound(const drl_shape *shape, double margin);

static inline bool drl_shape_bounds_meet(const drl_shape_bounds *a, const drl_shape_bounds *b) {
    for (int i = 0; i < 3; i++) {
        if (a->min.raw[i] > b->max.raw[i] || b->min.raw[i] > a->max.raw[i]) {
            return false;
        }
    }
    return true;
}

/* How fast any of the shape's surface can advance. */
double drl_shape_speed(const drl_snapshot *snapshot, const drl_shape *shape);

/* Once for a snapshot. */
drl_result drl_pairs_prepare(drl_pairs *pairs, const drl_snapshot *snapshot);

/* Finds those whose boxes meet now, or could within `seconds`. */
drl_result drl_pairs_find(drl_pairs *pairs, const drl_snapshot *snapshot, double seconds);

void drl_pairs_free(drl_pairs *pairs);

#endif
