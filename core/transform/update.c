/* drl_transforms_update: finds the entities that moved, and has their matrices recomputed. */
#include "core/ecs/adoption.h"
#include "core/ecs/reader.h"
#include "core/ecs/tree.h"
#include "core/ecs/types.h"
#include "core/ecs/values.h"
#include "core/transform/interpolation.h"
#include "core/transform/matrices.h"
#include "core/transform/order.h"
#include "core/transform/recompute.h"
#include "core/transform/unordered_update.h"
#include "core/transform/updater.h"

enum {
    MIN_CHANGES_TO_REORDER = 1024
};

static void free_updater(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    drl_updater *updater = value;
    DRL_ARRAY_FREE(&updater->order.links);
    DRL_ARRAY_FREE(&updater->dirty_rows.words);
}

DRL_COMPONENT_DEFINE(drl_updater, .destroy = free_updater, .is_private = true);

static bool ensure_reader(drl_world *world, drl_reader **reader, drl_type *type) {
    *reader = *reader ? *reader : drl_lossy_reader_create(world, type);
    return *reader != NULL;
}

/* Returns the updater, with all the memory that an update needs, so that an update never consumes a
 * change and then fails. */
static drl_updater *prepare_updater(drl_world *world) {
    drl_pool *pool = drl_pool_ensure(world, DRL_TYPE(drl_updater));
    if (!pool || (pool->count == 0 && drl_put_now(world, DRL_SINGLETONS, pool, NULL) != DRL_OK)) {
        return NULL;
    }
    drl_updater *updater = drl_pool_value(pool, 0);
    const bool interpolates = drl_pool_find(world, DRL_TYPE(drl_interpolation)) != NULL;
    if (!ensure_reader(world, &updater->transforms, DRL_TYPE(drl_transform)) ||
        !ensure_reader(world, &updater->nodes, DRL_TYPE(drl_node)) ||
        (interpolates &&
         !ensure_reader(world, &updater->interpolations, DRL_TYPE(drl_interpolation)))) {
        return NULL;
    }
    updater->matrices = drl_pool_find(world, DRL_TYPE(drl_matrix));
    if (!DRL_ARRAY_RESERVE(&updater->order.links, updater->nodes->pool->count + 1) ||
        !drl_dirty_set_reserve(&updater->dirty_rows, updater->matrices->count)) {
        return NULL;
    }
    return updater;
}

static void mark_entity(drl_updater *updater, uint32_t index) {
    const uint32_t row = drl_pool_row(updater->matrices, index);
    if (row < drl_pool_active_count(updater->matrices)) {
        drl_dirty_set_add(&updater->dirty_rows, row);
    }
}

static void invalidate_order(drl_updater *updater) {
    updater->is_order_stale = true;
    updater->order.row_count = 0;
    updater->nodes_visited = 0;
}

/* Marks the entities that are new in the hierarchy or have a new parent. Returns their count. */
static uint32_t mark_reparented(drl_updater *updater, const drl_world *world) {
    drl_changes changes = drl_reader_look(updater->nodes);
    if (changes.lost_count > 0) {
        invalidate_order(updater);
    }
    uint32_t count = 0;
    while (drl_changes_next(&changes)) {
        invalidate_order(updater);
        count += changes.count;
        for (uint32_t i = 0; i < changes.count; i++) {
            drl_mark_nearest_matrices(updater, world, changes.indices[i]);
        }
    }
    return count;
}

static void mark_run(drl_updater *updater, const uint32_t *indices, uint32_t count) {
    const drl_pool *matrices = updater->matrices;
    /* Consecutive transform rows often have consecutive matrix rows, which are marked as
     * one range. */
    const uint32_t first =
        count == drl_pool_active_count(matrices) ? 0 : matrices->rows[indices[0]];
    if (count == drl_pool_active_count(matrices) ||
        (count >= 64 && first + count <= matrices->count &&
         memcmp(matrices->indices + first, indices, count * sizeof(*indices)) == 0)) {
        drl_dirty_set_add_range(&updater->dirty_rows, first, first + count);
        return;
    }
    uint32_t rows[256];
    for (uint32_t done = 0; done < count; done += DRL_COUNT_OF(rows)) {
        const uint32_t size = count - done < DRL_COUNT_OF(rows) ? count - done : DRL_COUNT_OF(rows);
        for (uint32_t i = 0; i < size; i++) {
            rows[i] = matrices->rows[indices[done + i]];
        }
        drl_dirty_set_add_listed(&updater->dirty_rows, rows, size);
    }
}

static void mark_moved(drl_updater *updater, const drl_world *world) {
    const drl_pool *nodes = updater->nodes->pool;
    drl_changes changes = drl_reader_look(updater->transforms);
    for (uint32_t i = 0; i < changes.lost_count; i++) {
        if (drl_pool_has(nodes, changes.lost[i].index)) {
            invalidate_order(updater);
            drl_mark_nearest_matrices(updater, world, changes.lost[i].index);
        }
    }
    while (drl_changes_next(&changes)) {
        for (uint32_t i = 0; changes.is_new && nodes->count > 0 && i < changes.count; i++) {
            if (drl_pool_has(nodes, changes.indices[i])) {
                invalidate_order(updater);
            }
        }
        mark_run(updater, changes.indices, changes.count);
    }
}

static void mark_interpolated(drl_updater *updater, float fraction) {
    drl_changes changes = drl_reader_look(updater->interpolations);
    for (uint32_t i = 0; i < changes.lost_count; i++) {
        mark_entity(updater, changes.lost[i].index);
    }
    while (drl_changes_next(&changes)) {
        for (uint32_t i = 0; i < changes.count; i++) {
            mark_entity(updater, changes.indices[i]);
        }
    }
    const drl_pool *pool = updater->interpolations->pool;
    for (uint32_t row = 0; fraction != updater->fraction && row < drl_pool_active_count(pool);
         row++) {
        if (drl_interpolation_is_moving(drl_pool_value(pool, row))) {
            mark_entity(updater, pool->indices[row]);
        }
    }
    updater->fraction = fraction;
}

static void rebuild_order(drl_updater *updater, const drl_world *world) {
    drl_matrix_order_build(&updater->order, world, updater->matrices);
    updater->is_order_stale = false;
}

/* Returns whether the reader's list of losses overflowed, and clears that flag. */
static bool take_overflow(drl_reader *reader) {
    const bool had = reader && reader->has_overflowed;
    if (had) {
        reader->has_overflowed = false;
    }
    return had;
}

static void recover_from_overflow(drl_updater *updater) {
    if (take_overflow(updater->nodes)) {
        invalidate_order(updater);
    }
    /* A removed transform affects only its descendants, and each of those has a node. */
    if (take_overflow(updater->transforms)) {
        const drl_pool *nodes = updater->nodes->pool;
        invalidate_order(updater);
        for (uint32_t row = 0; row < nodes->count; row++) {
            mark_entity(updater, nodes->indices[row]);
        }
    }
    if (take_overflow(updater->interpolations)) {
        drl_dirty_set_add_range(&updater->dirty_rows, 0, drl_pool_active_count(updater->matrices));
    }
}

/* Rebuilding the order moves rows, so it happens either with no row marked, or just before marking
 * every row. */
static void update(drl_updater *updater, drl_world *world, const drl_matrix_claimer *claimer) {
    recover_from_overflow(updater);
    const uint32_t reparented_count = mark_reparented(updater, world);
    const bool is_mostly_new = reparented_count >= MIN_CHANGES_TO_REORDER &&
                               reparented_count >= updater->matrices->count / 2;
    mark_moved(updater, world);
    if (updater->interpolations) {
        mark_interpolated(updater, world->loop.step_fraction);
    }
    if (is_mostly_new ||
        (updater->is_order_stale && !drl_matrices_update_unordered(updater, world))) {
        rebuild_order(updater, world);
        drl_dirty_set_add_range(&updater->dirty_rows, 0, drl_pool_active_count(updater->matrices));
    }
    drl_matrices_recompute(updater, world, claimer);
    if (updater->is_order_stale &&
        updater->nodes_visited > 3 * (uint64_t)updater->nodes->pool->count) {
        rebuild_order(updater, world);
    }
}

drl_result drl_transforms_update_with(drl_world *world, drl_matrix_claimer *claimer) {
    if (drl_require_no_stage(world, "update transforms") != DRL_OK) {
        return DRL_ERROR_CONFLICT;
    }
    drl_adopt_recheck_all(world);
    drl_updater *updater = prepare_updater(world);
    if (!updater) {
        return drl_error_code();
    }
    update(updater, world, claimer);
    const uint64_t recompute_count = updater->recompute_count;
    const drl_result result = drl_emit_untyped(world, DRL_TYPE(drl_matrices_updated), NULL);
    if (claimer) {
        claimer->is_outdated = updater->recompute_count != recompute_count;
    }
    return result;
}

drl_result drl_transforms_update(drl_world *world) {
    return drl_transforms_update_with(world, NULL);
}
