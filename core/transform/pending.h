/* Lets one caller of an update compose some of the matrices itself, so that it can go on to use
 * each while it is still in registers. The viewport does that for the bounds of what moves. */
#ifndef DRL_TRANSFORM_PENDING_H
#define DRL_TRANSFORM_PENDING_H

#include "core/math/kernels/kernels.h"

#include <drawlane/world.h>

/* The matrices that an update has yet to compute. */
typedef struct drl_updater drl_pending_matrices;

/* A whole batch of entities that are in no hierarchy, and whose matrices are consecutive. */
typedef struct drl_matrix_run {
    const drl_transform *transforms[DRL_KERNEL_BATCH];
    drl_affine *matrices;
    drl_transform
        blended[DRL_KERNEL_BATCH]; /* `transforms` points here for interpolated entities */
} drl_matrix_run;

bool drl_pending_has(const drl_pending_matrices *pending, uint32_t entity_index);

/* Takes the matrices of those DRL_KERNEL_BATCH entities, if they form a run and all are pending.
 * The caller must then compose them. Several threads may claim different entities at once. */
bool drl_pending_claim(drl_pending_matrices *pending, const uint32_t *indices, drl_matrix_run *run);

typedef struct drl_matrix_claimer {
    /* Called only if many matrices are pending. It may not change the world. */
    void (*claim)(drl_pending_matrices *pending, void *user);
    void *user;
    /* Set by the update: listeners to drl_matrices_updated have changed matrices again since. */
    bool is_outdated;
} drl_matrix_claimer;

/* drl_transforms_update, with a claimer or NULL. */
drl_result drl_transforms_update_with(drl_world *world, drl_matrix_claimer *claimer);

#endif
