#include "core/viewport/proxies/world_spheres.h"

#include "core/ecs/reader.h"
#include "core/math/affine.h"

/* Finds each slot's local sphere. Returns a bit for each slot whose sphere is already in world
 * space. */
static uint64_t find_spheres(const drl_kind_state *kind, const drl_placed_batch *batch,
                             const float **spheres) {
    const drl_own_bounds *all_own = kind->own_bounds.items;
    const uint32_t own_count = kind->own_bounds.count;
    const bool draws_meshes = kind->desc.draws_meshes;
    if (own_count == 0 && batch->cell && !batch->cell->is_mixed) {
        const drl_sphere *shared = &drl_kind_look_of(kind, batch->cell->keys[0])->mesh_bounds;
        for (uint32_t i = 0; i < DRL_KERNEL_BATCH; i++) {
            spheres[i] = (const float *)shared;
        }
        return 0;
    }
    uint64_t is_in_world = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t slot = batch->slots[i];
        if (slot < own_count && (!draws_meshes || all_own[slot].sphere.radius != 0)) {
            spheres[i] = (const float *)&all_own[slot].sphere;
        } else {
            const drl_entry_key key =
                batch->cell ? batch->cell->keys[i] : drl_index_key(&kind->index, slot);
            spheres[i] = (const float *)&drl_kind_look_of(kind, key)->mesh_bounds;
        }
    }
    for (uint32_t i = 0; kind->has_bounds_in_world && i < batch->count; i++) {
        is_in_world |=
            (uint64_t)(batch->slots[i] < own_count && all_own[batch->slots[i]].is_in_world) << i;
    }
    return is_in_world;
}

/* A shader moves a mesh's vertices before the entity's scale applies, and a sprite's after. The
 * larger of the two distances covers both. */
static void add_margins(const drl_kind_state *kind, const drl_sphere_transforms *placing,
                        drl_placed_batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        const drl_sphere margin = {.radius =
                                       drl_kind_look_at(kind, batch->slots[i])->bounds_margin};
        if (margin.radius > 0) {
            const float scaled = drl_sphere_place(margin, placing->placements[i]).radius;
            batch->spheres[3][i] += fmaxf(margin.radius, scaled);
        }
    }
}

/* The kernels turn an infinite radius into NaN. This restores it, if the centre is finite.
 */
static void restore_unbounded(const drl_sphere_transforms *placing, drl_placed_batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        const drl_sphere own = *(const drl_sphere *)placing->spheres[i];
        if (own.radius == INFINITY &&
            !isnan(drl_sphere_place((drl_sphere){own.center, 1}, placing->placements[i]).radius)) {
            batch->spheres[3][i] = INFINITY;
        }
    }
}

/* The loop has a fixed length and no branch, so that it is vectorised. */
static bool has_bad_bounds(const drl_placed_batch *batch) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < DRL_KERNEL_BATCH; i++) {
        found |= (uint32_t)(i < batch->count) & (uint32_t)(isnan(batch->spheres[3][i]) != 0);
    }
    return found != 0;
}

bool drl_compute_world_spheres(const drl_kind_state *kind, drl_placed_batch *batch) {
    drl_sphere_transforms placing;
    placing.count = batch->count;
    uint64_t is_in_world = find_spheres(kind, batch, placing.spheres);
    const drl_kernels *kernels = drl_kernels_at(0);
    if (!batch->run || kind->has_unbounded || kind->looks.has_margins) {
        drl_registry_matrices(&kind->registry, kind->context->matrices->pool, batch->slots,
                              batch->count, placing.placements);
    }
    batch->mirrors = batch->run
                         ? kernels->compose_and_place(batch->run->transforms, batch->run->matrices,
                                                      placing.spheres, batch->spheres)
                         : kernels->place(&placing, batch->spheres);
    while (is_in_world) {
        const uint32_t i = drl_bits_take(&is_in_world);
        drl_sphere_put(batch->spheres, i,
                       drl_sphere_place(*(const drl_sphere *)placing.spheres[i], &drl_at_origin));
    }
    if (kind->has_unbounded) {
        restore_unbounded(&placing, batch);
    }
    if (kind->looks.has_margins) {
        add_margins(kind, &placing, batch);
    }
    return !has_bad_bounds(batch);
}
