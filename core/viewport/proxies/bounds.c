#include "core/viewport/proxies/bounds.h"

#include "core/base/try.h"
#include "core/ecs/threads.h"
#include "core/viewport/proxies/index/rebuild.h"
#include "core/viewport/proxies/world_spheres.h"

#include <stdatomic.h>

enum {
    /* Slots per job. With fewer than two jobs, waking a worker costs more than it saves. */
    SLOTS_IN_JOB = 8192
};

/* The jobs write bounds in place and unmark those slots. They leave marked the slots whose entries
 * must move, which one thread then sees to. */
typedef struct bounds_job {
    drl_kind_state *kind;
    const drl_cell_list *list;     /* that update_cells goes through */
    drl_pending_matrices *pending; /* for place_with_matrices */
    bool is_shared;                /* several threads are at work */
    bool is_out_of_memory;
    atomic_bool has_moved;      /* some bounds differ, and were not only written again */
    atomic_bool has_bad_bounds; /* some bounds are not finite */
} bounds_job;

static bool is_unchanged(const drl_index *index, uint32_t slot, drl_sphere bounds) {
    return drl_spheres_are_equal(drl_index_entry(index, index->places.items[slot]).bounds, bounds);
}

static drl_sphere sphere_at(const drl_placed_batch *batch, uint32_t i) {
    return drl_sphere_at((const float(*)[DRL_KERNEL_BATCH])batch->spheres, i);
}

/* Sets `has_moved` at the first bounds that differ, so that a frame with many movers compares only
 * a few. */
static void place(bounds_job *job, drl_placed_batch *batch) {
    if (!drl_compute_world_spheres(job->kind, batch)) {
        job->has_bad_bounds = true;
    }
    for (uint32_t i = 0; i < batch->count && !job->has_moved; i++) {
        const drl_sphere bounds = sphere_at(batch, i);
        if (!isnan(bounds.radius) && !is_unchanged(&job->kind->index, batch->slots[i], bounds)) {
            job->has_moved = true;
        }
    }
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
    const drl_entry entry = {bounds, slot, (drl_index_key(index, slot) & ~1u) | is_mirrored};
    drl_index_put(index, index->places.items[slot], &entry);
    if (home == DRL_HOME_SCREEN) {
        drl_kind_note_screen_change(kind, slot);
    }
    return true;
}

/* Writes bounds in place where it can. Returns a bit for each slot whose entry must be restructured
 * instead. */
static uint64_t write_bounds(const drl_index *index, const drl_placed_batch *batch) {
    uint64_t left = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t place = index->places.items[batch->slots[i]];
        const drl_cell_info *info = &index->info.items[place / DRL_CELL_SIZE];
        const bool is_mirrored = drl_key_is_mirrored(drl_index_key(index, batch->slots[i]));
        if (info->home < DRL_HOME_SCREEN || is_mirrored != (batch->mirrors >> i & 1)) {
            left |= UINT64_C(1) << i;
        } else {
            drl_sphere_put(index->cells.items[place / DRL_CELL_SIZE].spheres, place % DRL_CELL_SIZE,
                           sphere_at(batch, i));
        }
    }
    return left;
}

static void update_slots(uint32_t first, uint32_t end, void *user) {
    bounds_job *job = user;
    drl_kind_state *kind = job->kind;
    drl_dirty_set *moved = &kind->registry.moved;
    uint32_t slots[DRL_KERNEL_BATCH];
    drl_sphere_batch spheres = {{0}};
    drl_placed_batch batch = {.slots = slots, .spheres = spheres};
    while ((batch.count = drl_dirty_set_list(moved, &first, end, slots, DRL_KERNEL_BATCH))) {
        place(job, &batch);
        uint64_t left = write_bounds(&kind->index, &batch);
        if (job->is_shared) {
            drl_bits_remove_range(moved->words.items, slots[0], slots[batch.count - 1] + 1);
        }
        while (left && !job->is_out_of_memory) {
            const uint32_t i = drl_bits_take(&left);
            if (job->is_shared) {
                drl_bits_add(moved->words.items, slots[i]);
            } else {
                job->is_out_of_memory =
                    !restructure(kind, slots[i], sphere_at(&batch, i), batch.mirrors >> i & 1);
            }
        }
    }
}

static uint64_t mirrors_in(const drl_cell_info *info) {
    if (!info->is_mixed) {
        return drl_key_is_mirrored(info->keys[0]) ? drl_bits_head(0, info->count) : 0;
    }
    uint64_t mirrors = 0;
    for (uint32_t lane = 0; lane < info->count; lane++) {
        mirrors |= (uint64_t)drl_key_is_mirrored(info->keys[lane]) << lane;
    }
    return mirrors;
}

/* Neighbouring slots may lie in the cells of different threads. */
static void unmark_bits(const bounds_job *job, uint32_t word, uint64_t bits) {
    uint64_t *marks = &job->kind->registry.moved.words.items[word];
    if (job->is_shared) {
        __atomic_fetch_and(marks, ~bits, __ATOMIC_RELAXED);
    } else {
        *marks &= ~bits;
    }
}

static void unmark_lanes(const bounds_job *job, const drl_placed_batch *batch, uint64_t lanes) {
    const uint32_t first = batch->slots[0];
    if (drl_are_consecutive(batch->slots, batch->count)) {
        const uint64_t spilled = first % 64 ? lanes >> (64 - first % 64) : 0;
        unmark_bits(job, first / 64, lanes << first % 64);
        if (spilled) {
            unmark_bits(job, first / 64 + 1, spilled);
        }
        return;
    }
    while (lanes) {
        const uint32_t slot = batch->slots[drl_bits_take(&lanes)];
        unmark_bits(job, slot / 64, UINT64_C(1) << slot % 64);
    }
}

/* Places every entry of a cell, moved or not. That needs no lookups by slot, and the kernel writes
 * straight into the cell. Returns a bit for each entry that is done, as its mirroring is the same.
 */
static uint64_t place_cell(bounds_job *job, uint32_t number, const drl_matrix_run *run) {
    const drl_index *index = &job->kind->index;
    drl_cell *cell = &index->cells.items[number];
    const drl_cell_info *info = &index->info.items[number];
    drl_placed_batch batch = {.slots = cell->slots,
                              .count = info->count,
                              .cell = info,
                              .run = run,
                              .spheres = cell->spheres};
    if (job->has_moved) {
        place(job, &batch);
    } else {
        drl_sphere_batch compared = {{0}};
        batch.spheres = compared;
        place(job, &batch);
        memcpy(cell->spheres, compared, sizeof(compared));
    }
    return drl_bits_head(0, info->count) & ~(batch.mirrors ^ mirrors_in(info));
}

static void update_cells(uint32_t first, uint32_t end, void *user) {
    bounds_job *job = user;
    const drl_index *index = &job->kind->index;
    for (uint32_t i = first; i < end; i++) {
        const uint32_t cell = job->list->items[i];
        const drl_placed_batch batch = {.slots = index->cells.items[cell].slots,
                                        .count = index->info.items[cell].count};
        /* Few marks are left in a cell that was placed with its matrices. */
        if (!drl_bits_has(job->kind->placed.words.items, batch.slots[0])) {
            unmark_lanes(job, &batch, place_cell(job, cell, NULL));
        }
    }
}

/* Only cells of consecutive slots and rows gain by this. For others, two passes are faster, as the
 * first goes through memory in order. */
static void place_cells_with_matrices(uint32_t first, uint32_t end, void *user) {
    bounds_job *job = user;
    drl_kind_state *kind = job->kind;
    for (uint32_t i = first; i < end; i++) {
        const uint32_t cell = job->list->items[i];
        const uint32_t *slots = kind->index.cells.items[cell].slots;
        drl_matrix_run run;
        if (kind->index.info.items[cell].count == DRL_CELL_SIZE &&
            drl_are_consecutive(slots, DRL_CELL_SIZE) &&
            drl_pending_claim(job->pending, kind->registry.owners.items + slots[0], &run)) {
            drl_bits_flip_shared(kind->placed.words.items, slots[0], place_cell(job, cell, &run));
        }
    }
}

static void run_on_list(bounds_job *job, const drl_cell_list *list, drl_range_job *update) {
    drl_jobs *jobs =
        drl_world_jobs_for(job->kind->registry.world, list->count * DRL_CELL_SIZE, SLOTS_IN_JOB);
    job->list = list;
    job->is_shared = jobs != NULL;
    drl_jobs_parallel_for(jobs, 0, list->count, SLOTS_IN_JOB / DRL_CELL_SIZE, update, job);
}

static void update_list(bounds_job *job, const drl_cell_list *list, uint32_t moved_count) {
    if (list->count > 0 && moved_count >= list->count * DRL_CELL_SIZE / 3) {
        run_on_list(job, list, update_cells);
    }
}

/* Kept shadow maps need the place that a caster leaves, which is about to be overwritten. */
static void note_places_in_list(const drl_kind_state *kind, const drl_pending_matrices *pending) {
    const drl_index *index = &kind->index;
    for (uint32_t i = 0;
         i < index->moving.count && drl_caster_changes_are_listed(&kind->context->casters); i++) {
        const uint32_t cell = index->moving.items[i];
        const uint32_t *slots = index->cells.items[cell].slots;
        for (uint32_t lane = 0; lane < index->info.items[cell].count; lane++) {
            if (drl_pending_has(pending, kind->registry.owners.items[slots[lane]])) {
                drl_kind_note_caster(kind, slots[lane]);
            }
        }
    }
}

void drl_kind_place_with_matrices(drl_kind_state *kind, drl_pending_matrices *pending) {
    if (kind->index.moving.count + kind->index.screen.count == 0) {
        return;
    }
    bounds_job job = {.kind = kind, .pending = pending};
    note_places_in_list(kind, pending);
    drl_dirty_set_widen(&kind->placed, 0, (uint32_t)drl_bits_words(kind->registry.owners.count));
    run_on_list(&job, &kind->index.moving, place_cells_with_matrices);
    run_on_list(&job, &kind->index.screen, place_cells_with_matrices);
    kind->has_placed_moved |= job.has_moved;
    /* The usual pass reports bad bounds, once the proxies are up to date. */
    if (job.has_bad_bounds && !kind->has_reported_bad_bounds) {
        drl_dirty_set_clear(&kind->placed);
    }
}

static drl_result move_proxies(drl_kind_state *kind, bool *has_moved) {
    drl_dirty_set *moved = &kind->registry.moved;
    drl_dirty_set_remove_all(moved, &kind->placed);
    const uint32_t count = drl_dirty_set_count(moved);
    bounds_job job = {.kind = kind, .has_moved = kind->has_placed_moved};
    update_list(&job, &kind->index.moving, count);
    update_list(&job, &kind->index.screen, count);
    drl_jobs *jobs =
        count < SLOTS_IN_JOB
            ? NULL
            : drl_world_jobs_for(kind->registry.world, drl_dirty_set_count(moved), SLOTS_IN_JOB);
    if (jobs) {
        job.is_shared = true;
        drl_jobs_parallel_for(jobs, drl_dirty_set_start(moved), drl_dirty_set_end(moved),
                              SLOTS_IN_JOB, update_slots, &job);
    }
    job.is_shared = false;
    update_slots(drl_dirty_set_start(moved), drl_dirty_set_end(moved), &job);
    for (uint32_t i = 0; i < kind->index.moving.count; i++) {
        drl_dirty_set_add(&kind->index.unsent, kind->index.moving.items[i]);
    }
    if (job.has_bad_bounds && !job.is_out_of_memory) {
        report_bad_bounds(kind);
    }
    *has_moved = job.has_moved;
    return job.is_out_of_memory ? DRL_ERROR_MEMORY : DRL_OK;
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
    drl_registry *registry = &kind->registry;
    const bool has_changed = !drl_dirty_set_is_empty(&registry->moved);
    drl_dirty_set_add_all(&kind->changes[DRL_SLOT_DESCRIBED].unsent, &registry->described);
    kind->context->updated_count +=
        drl_dirty_set_count_either(&registry->described, &registry->moved);
    drl_dirty_set_clear(&registry->described);
    bool has_moved = false;
    if (has_changed) {
        drl_dirty_set_add_all(&kind->changes[DRL_SLOT_MOVED].unsent, &registry->moved);
        drl_index_note_moves(&kind->index, &registry->moved);
        note_old_places(kind);
        DRL_TRY(move_proxies(kind, &has_moved));
        note_new_places(kind);
        drl_dirty_set_clear(&registry->moved);
    }
    kind->has_placed_moved = false;
    /* A rebuild changes the order of drawing, and so which surface wins a tie in depth. It waits
     * for a frame in which the picture changes anyway. */
    if (!has_moved && !has_view_moved) {
        return DRL_OK;
    }
    return drl_index_rebuild(&kind->index, has_changed) ? DRL_OK : DRL_ERROR_MEMORY;
}
