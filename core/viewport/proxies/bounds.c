#include "core/viewport/proxies/bounds.h"

#include "core/base/try.h"
#include "core/ecs/reader.h"
#include "core/ecs/threads.h"
#include "core/ecs/world.h"
#include "core/math/affine.h"
#include "core/viewport/proxies/index/rebuild.h"

#include <stdatomic.h>

enum {
    /* Slots per job. With fewer than two jobs, waking a worker costs more than it saves. */
    SLOTS_IN_JOB = 8192
};

typedef struct bounds_job {
    drl_kind_state *kind;
    const drl_pool *matrices;
    /* Several threads are at work. Each writes bounds in place, and leaves marked the slots whose
     * entries must move. */
    bool is_shared;
    bool has_run_out;
    atomic_bool has_moved;      /* some bounds differ, and were not only written again */
    atomic_bool has_bad_bounds; /* some bounds are not finite */
} bounds_job;

typedef struct placed_batch {
    uint32_t slots[DRL_KERNEL_BATCH];
    uint32_t count;
    drl_sphere_batch spheres;
    uint64_t mirrors;
} placed_batch;

/* Finds each slot's local sphere. Returns a bit for each slot whose sphere is already in world
 * space. */
static uint64_t find_spheres(const drl_kind_state *kind, const placed_batch *batch,
                             const float **spheres) {
    const drl_own_bounds *all_own = kind->own_bounds.items;
    const uint32_t own_count = kind->own_bounds.count;
    const bool draws_meshes = kind->desc.draws_meshes;
    uint64_t is_in_world = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t slot = batch->slots[i];
        if (slot < own_count && (!draws_meshes || all_own[slot].sphere.radius != 0)) {
            spheres[i] = (const float *)&all_own[slot].sphere;
        } else {
            spheres[i] = (const float *)&drl_kind_look_at(kind, slot)->mesh_bounds;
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
                        placed_batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        const drl_sphere margin = {.radius =
                                       drl_kind_look_at(kind, batch->slots[i])->bounds_margin};
        if (margin.radius > 0) {
            const float scaled = drl_sphere_place(margin, placing->placements[i]).radius;
            batch->spheres[3][i] += fmaxf(margin.radius, scaled);
        }
    }
}

/* The kernels take an infinite radius for a fault. Here only the rest of the sphere must be finite.
 */
static void restore_unbounded(const drl_sphere_transforms *placing, placed_batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        const drl_sphere own = *(const drl_sphere *)placing->spheres[i];
        if (own.radius == INFINITY &&
            !isnan(drl_sphere_place((drl_sphere){own.center, 1}, placing->placements[i]).radius)) {
            batch->spheres[3][i] = INFINITY;
        }
    }
}

static void place(const bounds_job *job, placed_batch *batch) {
    const drl_kind_state *kind = job->kind;
    drl_sphere_transforms placing;
    placing.count = batch->count;
    drl_registry_matrices(&kind->registry, job->matrices, batch->slots, batch->count,
                          placing.placements);
    uint64_t is_in_world = find_spheres(kind, batch, placing.spheres);
    batch->mirrors = drl_kernels_at(0)->place(&placing, batch->spheres);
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
}

static bool is_unchanged(const drl_index *index, uint32_t slot, drl_sphere bounds) {
    const drl_sphere kept = drl_index_entry(index, index->places.items[slot]).bounds;
    return kept.radius == bounds.radius && kept.center.x == bounds.center.x &&
           kept.center.y == bounds.center.y && kept.center.z == bounds.center.z;
}

/* Sets `has_moved` at the first bounds that differ, so that a frame with many movers compares only
 * a few. */
static void look_for_move(bounds_job *job, const placed_batch *batch) {
    for (uint32_t i = 0; i < batch->count && !job->has_moved; i++) {
        const drl_sphere bounds = drl_sphere_at(batch->spheres, i);
        if (!isnan(bounds.radius) && !is_unchanged(&job->kind->index, batch->slots[i], bounds)) {
            job->has_moved = true;
        }
    }
}

/* The loop has a fixed length and no branch, so that it is vectorised. */
static bool has_bad_bounds(const placed_batch *batch) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < DRL_KERNEL_BATCH; i++) {
        found |= (uint32_t)(i < batch->count) & (uint32_t)(isnan(batch->spheres[3][i]) != 0);
    }
    return found != 0;
}

/* Reports the kind's first proxy that would be drawn if its bounds were finite. */
static void report_bad_bounds(drl_kind_state *kind) {
    for (uint32_t slot = 0; slot < kind->registry.owners.count && !kind->has_reported_bad_bounds;
         slot++) {
        if (drl_registry_is_used(&kind->registry, slot) &&
            drl_look_is_seen(drl_kind_look_at(kind, slot), DRL_ALL_LAYERS) &&
            isnan(drl_index_entry(&kind->index, kind->index.places.items[slot]).bounds.radius)) {
            kind->has_reported_bad_bounds = true;
            drl_kind_report(kind, slot, "its transform or its size is not finite");
        }
    }
}

/* For an entry that lies in a block, or whose mirroring has changed. */
static bool restructure(drl_kind_state *kind, uint32_t slot, drl_sphere bounds, bool is_mirrored) {
    drl_index *index = &kind->index;
    const uint32_t home = drl_index_home(index, slot);
    if (home < DRL_HOME_SCREEN && !is_unchanged(index, slot, bounds) &&
        !drl_index_move_to_list(index, slot, false)) {
        return false;
    }
    const drl_entry entry = {bounds, slot, (*drl_index_key(index, slot) & ~1u) | is_mirrored};
    drl_index_put(index, index->places.items[slot], &entry);
    if (home == DRL_HOME_SCREEN) {
        drl_kind_note_screen_change(kind, slot);
    }
    return true;
}

/* How many entries from the `first` on lie one after another in one cell, as most that move do. */
static uint32_t count_neighbours(const drl_index *index, const placed_batch *batch,
                                 uint32_t first) {
    const uint32_t *places = index->places.items;
    const uint32_t place = places[batch->slots[first]];
    const uint32_t room = DRL_CELL_SIZE - place % DRL_CELL_SIZE;
    const uint32_t most = batch->count - first < room ? batch->count - first : room;
    uint32_t count = 1;
    while (count < most && places[batch->slots[first + count]] == place + count) {
        count++;
    }
    return count;
}

/* Writes bounds in place where it can. Returns a bit for each slot whose entry must be restructured
 * instead. */
static uint64_t write_bounds(const drl_index *index, const placed_batch *batch) {
    uint64_t left = 0;
    for (uint32_t first = 0, count = 0; first < batch->count; first += count) {
        const uint32_t place = index->places.items[batch->slots[first]];
        const drl_cell_info *info = &index->info.items[place / DRL_CELL_SIZE];
        const uint32_t lane = place % DRL_CELL_SIZE;
        count = count_neighbours(index, batch, first);
        const uint64_t these = drl_bits_head(first, first + count);
        if (info->home < DRL_HOME_SCREEN) {
            left |= these;
            continue;
        }
        for (int part = 0; part < 4; part++) {
            memcpy(&index->cells.items[place / DRL_CELL_SIZE].spheres[part][lane],
                   &batch->spheres[part][first], count * sizeof(float));
        }
        drl_entry_key any = 0;
        for (uint32_t i = 0; i < count; i++) {
            any |= info->keys[lane + i];
        }
        for (uint32_t i = 0; (any % 2 || (batch->mirrors & these)) && i < count; i++) {
            left |= (uint64_t)(info->keys[lane + i] % 2 != (batch->mirrors >> (first + i) & 1))
                    << (first + i);
        }
    }
    return left;
}

static void unmark(drl_dirty_set *moved, const placed_batch *batch, uint64_t left) {
    const uint32_t first = batch->slots[0];
    drl_bits_remove_range(moved->words.items, first, batch->slots[batch->count - 1] + 1);
    while (left) {
        drl_bits_add(moved->words.items, batch->slots[drl_bits_take(&left)]);
    }
}

static void update_slots(uint32_t first, uint32_t end, void *user) {
    bounds_job *job = user;
    drl_kind_state *kind = job->kind;
    placed_batch batch;
    memset(batch.spheres[3], 0, sizeof(batch.spheres[3]));
    const placed_batch *placed = &batch;
    while ((batch.count = drl_dirty_set_list(&kind->registry.moved, &first, end, batch.slots,
                                             DRL_KERNEL_BATCH))) {
        place(job, &batch);
        look_for_move(job, placed);
        if (has_bad_bounds(placed)) {
            job->has_bad_bounds = true;
        }
        uint64_t left = write_bounds(&kind->index, placed);
        if (job->is_shared) {
            unmark(&kind->registry.moved, placed, left);
            continue;
        }
        while (left && !job->has_run_out) {
            const uint32_t i = drl_bits_take(&left);
            job->has_run_out = !restructure(kind, batch.slots[i], drl_sphere_at(placed->spheres, i),
                                            batch.mirrors >> i & 1);
        }
    }
}

static drl_result move_proxies(drl_kind_state *kind, const drl_pool *matrices, bool *has_moved) {
    drl_dirty_set *moved = &kind->registry.moved;
    const uint32_t count = drl_dirty_set_count(moved);
    drl_jobs *jobs = drl_world_jobs_for(kind->registry.world, count, SLOTS_IN_JOB);
    bounds_job job = {kind, matrices, .is_shared = true};
    kind->context->updated_count += count;
    if (jobs) {
        drl_jobs_parallel_for(jobs, drl_dirty_set_start(moved), drl_dirty_set_end(moved),
                              SLOTS_IN_JOB, update_slots, &job);
    }
    job.is_shared = false;
    update_slots(drl_dirty_set_start(moved), drl_dirty_set_end(moved), &job);
    for (uint32_t i = 0; i < kind->index.moving.count; i++) {
        drl_dirty_set_add(&kind->index.unsent, kind->index.moving.items[i]);
    }
    if (job.has_bad_bounds && !job.has_run_out) {
        report_bad_bounds(kind);
    }
    *has_moved = job.has_moved;
    return job.has_run_out ? DRL_ERROR_MEMORY : DRL_OK;
}

/* A caster that moves changes the shadows at its old place and at its new one. */
static void note_old_places(const drl_kind_state *kind) {
    drl_caster_changes *casters = &kind->context->casters;
    const drl_dirty_set *moved = &kind->registry.moved;
    casters->moving_slots.count = 0;
    for (uint32_t slot = drl_dirty_set_find(moved, 0, true);
         slot < drl_dirty_set_end(moved) && drl_caster_changes_are_listed(casters);
         slot = drl_dirty_set_find(moved, slot + 1, true)) {
        if (drl_kind_note_caster(kind, slot)) {
            drl_caster_changes_add_mover(casters, slot);
        }
    }
}

static void note_new_places(const drl_kind_state *kind) {
    const drl_caster_changes *casters = &kind->context->casters;
    for (uint32_t i = 0; i < casters->moving_slots.count; i++) {
        drl_kind_note_caster(kind, casters->moving_slots.items[i]);
    }
}

drl_result drl_kind_update_bounds(drl_kind_state *kind, bool has_view_moved) {
    const drl_pool *matrices = kind->context->matrices->pool;
    drl_registry *registry = &kind->registry;
    const bool has_changed = !drl_dirty_set_is_empty(&registry->moved);
    bool has_moved = false;
    if (has_changed) {
        drl_dirty_set_add_all(&kind->changes[DRL_SLOT_DESCRIBED].unsent, &registry->described);
        drl_dirty_set_add_all(&kind->changes[DRL_SLOT_MOVED].unsent, &registry->moved);
        drl_index_note_moves(&kind->index, &registry->moved);
        note_old_places(kind);
        DRL_TRY(move_proxies(kind, matrices, &has_moved));
        note_new_places(kind);
        drl_dirty_set_clear(&registry->described);
        drl_dirty_set_clear(&registry->moved);
    }
    /* A rebuild changes the order of drawing, and so which surface wins a tie in depth. It waits
     * for a frame in which the picture changes anyway. */
    if (!has_moved && !has_view_moved) {
        return DRL_OK;
    }
    return drl_index_rebuild(&kind->index, has_changed) ? DRL_OK : DRL_ERROR_MEMORY;
}
