#include "core/scene/matrices.h"

#include "core/ecs/entities.h"
#include "core/ecs/reader.h"
#include "core/ecs/tree.h"
#include "core/ecs/values.h"
#include "core/scene/affine.h"
#include "core/scene/interpolation.h"

#define DRL_DEFAULTS_drl_matrix DRL_DEFAULTS(.rows[0][0] = 1, .rows[1][1] = 1, .rows[2][2] = 1)
DRL_COMPONENT_DEFINE(drl_matrix, .is_private = true);

DRL_TAG_DEFINE(drl_matrices_updated, .is_private = true);

const drl_field drl_transform_fields[] = {
    DRL_FIELD_AS(drl_transform, position, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_transform, rotation, DRL_AS_QUATERNION),
    DRL_FIELD_AS(drl_transform, scale, DRL_AS_VECTOR),
    {0},
};

DRL_COMPONENT_DEFINE(drl_transform, .name = "transform", .required = DRL_TYPES(drl_matrix),
                     .fields = drl_transform_fields);

/* A private singleton. */
typedef struct drl_updater {
    drl_reader *transforms;
    drl_reader *nodes;
    drl_reader *interpolations;
    drl_pool *matrices;
    drl_matrix_order order;
    DRL_ARRAY(uint64_t) dirty_rows;
    float fraction;
} drl_updater;

static void free_updater(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    drl_updater *updater = value;
    DRL_ARRAY_FREE(&updater->order.links);
    DRL_ARRAY_FREE(&updater->dirty_rows);
}

DRL_COMPONENT_DEFINE(drl_updater, .destroy = free_updater, .is_private = true);

static bool ensure_reader(drl_world *world, drl_reader **reader, drl_type *type) {
    *reader = *reader ? *reader : drl_reader_create(world, type);
    return *reader != NULL;
}

/* With all the room that an update needs, so that it never takes a change and then fails. */
static drl_updater *prepare_updater(drl_world *world) {
    drl_pool *pool = drl_pool_for(world, DRL_TYPE(drl_updater));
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
        !DRL_ARRAY_EXTEND(&updater->dirty_rows, drl_bits_words(updater->matrices->count))) {
        return NULL;
    }
    return updater;
}

static void mark_entity(drl_updater *updater, uint32_t index) {
    const uint32_t row = drl_pool_row(updater->matrices, index);
    if (row < drl_pool_active_count(updater->matrices)) {
        drl_bits_add(updater->dirty_rows.items, row);
    }
}

/* Whether a transform has come to or gone from an entity in a hierarchy. Takes nothing. */
static bool has_hierarchy_gained_or_lost(const drl_updater *updater) {
    const drl_reader *reader = updater->transforms;
    const drl_pool *nodes = updater->nodes->pool;
    if (nodes->count == 0 || reader->pool->version == reader->version_at_look) {
        return false;
    }
    for (uint32_t i = 0; i < reader->lost_count; i++) {
        if (drl_pool_has(nodes, reader->lost[i].index)) {
            return true;
        }
    }
    const uint32_t limit = drl_pool_active_count(reader->pool);
    for (uint32_t row = drl_bits_find(reader->shown, 0, limit, false); row < limit;
         row = drl_bits_find(reader->shown, row + 1, limit, false)) {
        if (drl_pool_has(nodes, reader->pool->indices[row])) {
            return true;
        }
    }
    return false;
}

static void mark_moved(drl_updater *updater) {
    const uint32_t active_count = drl_pool_active_count(updater->matrices);
    const uint32_t *rows = updater->matrices->rows;
    uint64_t *dirty = updater->dirty_rows.items;
    drl_changes changes = drl_reader_look(updater->transforms);
    while (drl_changes_next(&changes)) {
        if (changes.count == active_count) {
            drl_bits_add_range(dirty, 0, active_count);
            continue;
        }
        for (uint32_t i = 0; i < changes.count; i++) {
            drl_bits_add(dirty, rows[changes.indices[i]]);
        }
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

/* The arrays that the loops below read, gathered so that they stay in registers. */
typedef struct sources {
    const uint32_t *indices;
    const uint32_t *transform_rows;
    const drl_transform *transforms;
    const drl_matrix_link *links;
    const drl_pool *interpolations; /* NULL if there are none */
    drl_affine *matrices;
    float fraction;
} sources;

static sources gather_sources(const drl_updater *updater) {
    const drl_pool *transforms = updater->transforms->pool;
    const drl_pool *interpolations = updater->interpolations ? updater->interpolations->pool : NULL;
    return (sources){
        .indices = updater->matrices->indices,
        .transform_rows = transforms->rows,
        .transforms = drl_pool_value(transforms, 0),
        .links = updater->order.links.items,
        .interpolations = interpolations && interpolations->count ? interpolations : NULL,
        .matrices = drl_pool_value(updater->matrices, 0),
        .fraction = updater->fraction,
    };
}

DRL_INLINE drl_affine local_matrix(const sources *from, uint32_t row) {
    const uint32_t index = from->indices[row];
    const drl_transform *transform = &from->transforms[from->transform_rows[index]];
    drl_transform blended;
    if (DRL_UNLIKELY(from->interpolations && drl_pool_has(from->interpolations, index))) {
        blended = drl_interpolation_blend(
            drl_pool_value(from->interpolations, from->interpolations->rows[index]), transform,
            from->fraction);
        transform = &blended;
    }
    return drl_affine_compose(transform);
}

DRL_INLINE drl_affine ordered_matrix(const sources *from, uint32_t row) {
    const drl_affine local = local_matrix(from, row);
    const uint32_t parent = from->links[row].parent_row;
    return parent == DRL_NO_ROW ? local : drl_affine_multiply(&from->matrices[parent], &local);
}

/* After a new order: any row may have a new parent, so each is compared with what it was. */
static void mark_reparented(drl_updater *updater) {
    const sources from = gather_sources(updater);
    for (uint32_t row = 0; row < updater->order.row_count; row++) {
        const drl_affine matrix = ordered_matrix(&from, row);
        if (!drl_affine_equal(&matrix, &from.matrices[row])) {
            drl_bits_add(updater->dirty_rows.items, row);
        }
    }
}

static void recompute(drl_updater *updater) {
    const sources from = gather_sources(updater);
    const uint32_t ordered_count = updater->order.row_count;
    const uint32_t active_count = drl_pool_active_count(updater->matrices);
    uint64_t *dirty = updater->dirty_rows.items;
    for (uint32_t end = 0; end < active_count;) {
        const uint32_t first = drl_bits_find(dirty, end, active_count, true);
        const bool is_ordered = first < ordered_count;
        end = drl_bits_find(dirty, first, is_ordered ? ordered_count : active_count, false);
        if (is_ordered) {
            for (uint32_t row = first; row < end; row++) {
                from.matrices[row] = ordered_matrix(&from, row);
            }
            drl_bits_add_range(dirty, from.links[first].first_child_row,
                               from.links[end].first_child_row);
        } else {
            for (uint32_t row = first; row < end; row++) {
                from.matrices[row] = local_matrix(&from, row);
            }
        }
        drl_bits_remove_range(dirty, first, end);
        if (updater->matrices->readers) {
            drl_readers_mark(updater->matrices, first, end - first, NULL);
        }
    }
}

static void update(drl_updater *updater, const drl_world *world) {
    const bool has_new_parents = drl_reader_catch_up(updater->nodes);
    const bool needs_order = has_new_parents || has_hierarchy_gained_or_lost(updater);
    if (needs_order) {
        drl_matrix_order_build(&updater->order, world, updater->matrices);
    }
    mark_moved(updater);
    if (updater->interpolations) {
        mark_interpolated(updater, world->loop.step_fraction);
    }
    if (drl_pool_active_count(updater->matrices) == 0) {
        return;
    }
    if (needs_order) {
        mark_reparented(updater);
    }
    recompute(updater);
}

drl_result drl_transforms_update(drl_world *world) {
    if (drl_require_no_stage(world, "update transforms") != DRL_OK) {
        return DRL_ERROR_CONFLICT;
    }
    drl_updater *updater = prepare_updater(world);
    if (!updater) {
        return drl_error_code();
    }
    update(updater, world);
    return drl_emit_untyped(world, DRL_TYPE(drl_matrices_updated), NULL);
}

const drl_affine *drl_world_matrix(const drl_world *world, drl_entity entity) {
    if (!drl_lives(world, entity)) {
        drl_fail_stale(entity, "get a world matrix", NULL);
        return NULL;
    }
    /* No stage writes matrices, so any system may read them. */
    const drl_pool *pool = drl_pool_find(world, DRL_TYPE(drl_matrix));
    const uint32_t row = pool ? drl_pool_row(pool, entity.index) : DRL_NO_ROW;
    return row == DRL_NO_ROW ? NULL : drl_pool_value(pool, row);
}

drl_reader *drl_world_matrix_reader_create(drl_world *world) {
    return drl_reader_create(world, DRL_TYPE(drl_matrix));
}

const drl_affine *drl_changes_matrices(const drl_changes *changes) {
    return drl_changes_read(changes, drl_matrix);
}
