#include "core/transform/recompute.h"

#include "core/ecs/pool_rows.h"
#include "core/ecs/threads.h"
#include "core/math/affine.h"
#include "core/math/kernels/kernels.h"
#include "core/transform/interpolation.h"

enum {
    /* With fewer than two jobs of this size, waking a worker costs more than it saves. */
    ROWS_PER_JOB = 8192,
    FEWEST_ROWS_TO_OFFER = 1024, /* to a claimer */
};

const drl_transform *drl_drawn_transform(const drl_updater *updater, uint32_t index,
                                         drl_transform *blended) {
    const drl_pool *transforms = updater->transforms->pool;
    const drl_transform *transform = drl_pool_value(transforms, transforms->rows[index]);
    const drl_pool *steps = updater->interpolations ? updater->interpolations->pool : NULL;
    if (!steps || !drl_pool_has(steps, index)) {
        return transform;
    }
    *blended = drl_interpolation_blend(drl_pool_value(steps, steps->rows[index]), transform,
                                       updater->fraction);
    return blended;
}

static void find_drawn_transforms(const drl_updater *updater, const uint32_t *indices,
                                  uint32_t count, drl_matrix_run *run) {
    const uint32_t *rows = updater->transforms->pool->rows;
    const drl_transform *transforms = drl_pool_value(updater->transforms->pool, 0);
    for (uint32_t i = 0; i < count; i++) {
        run->transforms[i] = &transforms[rows[indices[i]]];
    }
    for (uint32_t i = 0; updater->interpolations && i < count; i++) {
        run->transforms[i] = drl_drawn_transform(updater, indices[i], &run->blended[i]);
    }
}

bool drl_pending_has(const drl_pending_matrices *pending, uint32_t entity_index) {
    const uint32_t row = drl_pool_row(pending->matrices, entity_index);
    return row != DRL_NO_ROW && drl_bits_has(pending->dirty_rows.words.items, row);
}

bool drl_pending_claim(drl_pending_matrices *pending, const uint32_t *indices,
                       drl_matrix_run *run) {
    const drl_pool *matrices = pending->matrices;
    const uint32_t row = drl_pool_row(matrices, indices[0]);
    if (row == DRL_NO_ROW || row < pending->order.row_count ||
        row + DRL_KERNEL_BATCH > matrices->count ||
        memcmp(indices, matrices->indices + row, DRL_KERNEL_BATCH * sizeof(*indices)) != 0 ||
        drl_bits_load_shared(pending->dirty_rows.words.items, row) != UINT64_MAX) {
        return false;
    }
    drl_bits_flip_shared(pending->dirty_rows.words.items, row, UINT64_MAX);
    run->matrices = drl_pool_value(matrices, row);
    find_drawn_transforms(pending, indices, DRL_KERNEL_BATCH, run);
    return true;
}

/* `rows` is in ascending order, so each parent is computed before its children. */
static void recompute_batch(const drl_updater *updater, const uint32_t *rows, uint32_t count) {
    drl_affine *matrices = drl_pool_value(updater->matrices, 0);
    uint32_t indices[DRL_KERNEL_BATCH];
    drl_affine *to[DRL_KERNEL_BATCH];
    for (uint32_t i = 0; i < count; i++) {
        indices[i] = updater->matrices->indices[rows[i]];
        to[i] = &matrices[rows[i]];
    }
    drl_matrix_run run;
    find_drawn_transforms(updater, indices, count, &run);
    drl_kernels_at(0)->compose(run.transforms, to, count);
    const drl_matrix_link *links = updater->order.links.items;
    const uint32_t ordered_count = updater->order.row_count;
    for (uint32_t i = 0; i < count && rows[i] < ordered_count; i++) {
        if (links[rows[i]].parent_row != DRL_NO_ROW) {
            *to[i] = drl_affine_multiply(&matrices[links[rows[i]].parent_row], to[i]);
        }
    }
}

static void recompute_rows(uint32_t first, uint32_t end, void *user) {
    const drl_updater *updater = user;
    uint32_t rows[DRL_KERNEL_BATCH];
    for (uint32_t count = 0;
         (count = drl_dirty_set_list(&updater->dirty_rows, &first, end, rows, DRL_KERNEL_BATCH));) {
        recompute_batch(updater, rows, count);
    }
}

static void mark_descendants(drl_updater *updater) {
    drl_dirty_set *dirty = &updater->dirty_rows;
    const drl_matrix_link *links = updater->order.links.items;
    const uint32_t limit = updater->order.row_count;
    for (uint32_t first = drl_dirty_set_find(dirty, 0, true);
         first < limit && first < drl_dirty_set_end(dirty);) {
        const uint32_t end = drl_bits_find(dirty->words.items, first, limit, false);
        drl_dirty_set_add_range(dirty, links[first].first_child_row, links[end].first_child_row);
        first = drl_dirty_set_find(dirty, end, true);
    }
}

/* The rows of one level of the hierarchy are independent, so each wide level is split into jobs. */
static void recompute_by_level(drl_updater *updater, drl_jobs *jobs) {
    const drl_matrix_order *order = &updater->order;
    uint32_t done = 0;
    for (uint32_t level = 0; level < order->row_count;
         level = order->links.items[level].first_child_row) {
        const uint32_t end = order->links.items[level].first_child_row;
        if (end - level >= 2 * ROWS_PER_JOB) {
            recompute_rows(done, level, updater);
            drl_jobs_parallel_for(jobs, level, end, ROWS_PER_JOB, recompute_rows, updater);
            done = end;
        }
    }
    recompute_rows(done, order->row_count, updater);
    drl_jobs_parallel_for(jobs, order->row_count, drl_dirty_set_end(&updater->dirty_rows),
                          ROWS_PER_JOB, recompute_rows, updater);
}

void drl_matrices_recompute(drl_updater *updater, drl_world *world,
                            const drl_matrix_claimer *claimer) {
    drl_dirty_set *dirty = &updater->dirty_rows;
    updater->recompute_count += !drl_dirty_set_is_empty(dirty);
    mark_descendants(updater);
    drl_readers_mark_all(updater->matrices, dirty);
    if (claimer && drl_dirty_set_count(dirty) >= FEWEST_ROWS_TO_OFFER) {
        claimer->claim(updater, claimer->user);
    }
    drl_jobs *jobs = drl_world_jobs_for(world, drl_dirty_set_count(dirty), ROWS_PER_JOB);
    if (jobs) {
        recompute_by_level(updater, jobs);
    } else {
        recompute_rows(drl_dirty_set_start(dirty), drl_dirty_set_end(dirty), updater);
    }
    drl_dirty_set_clear(dirty);
}
