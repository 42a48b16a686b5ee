/* Recomputing world matrices in batches, in the order of their rows. */
#ifndef DRL_TRANSFORM_RECOMPUTE_H
#define DRL_TRANSFORM_RECOMPUTE_H

#include "core/transform/pending.h"
#include "core/transform/updater.h"

/* Recomputes the dirty rows and their descendants in the order, and empties the dirty set. */
void drl_matrices_recompute(drl_updater *updater, drl_world *world,
                            const drl_matrix_claimer *claimer);

/* Returns the transform to draw. For an interpolated entity, fills in and returns `blended`. */
const drl_transform *drl_drawn_transform(const drl_updater *updater, uint32_t index,
                                         drl_transform *blended);

#endif
