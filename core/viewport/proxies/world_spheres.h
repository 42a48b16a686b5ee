/* Works out the bounding spheres, in the world, of up to 64 proxies at a time. */
#ifndef DRL_VIEWPORT_PROXIES_WORLD_SPHERES_H
#define DRL_VIEWPORT_PROXIES_WORLD_SPHERES_H

#include "core/transform/pending.h"
#include "core/viewport/proxies/kind.h"

typedef struct drl_placed_batch {
    const uint32_t *slots;
    uint32_t count;
    const drl_cell_info *cell;          /* optional: the cell whose entries these are, in order */
    const drl_matrix_run *run;          /* optional: their matrices, which are yet to be composed */
    float (*spheres)[DRL_KERNEL_BATCH]; /* a drl_sphere_batch, to fill */
    uint64_t mirrors;                   /* gets a bit for each placement that mirrors */
} drl_placed_batch;

/* Returns false if some bounds are not finite. It only reads the kind, so threads may share one. */
bool drl_compute_world_spheres(const drl_kind_state *kind, drl_placed_batch *batch);

#endif
