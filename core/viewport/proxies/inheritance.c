#include "core/viewport/proxies/inheritance.h"

#include "core/base/try.h"
#include "core/ecs/entities.h"
#include "core/ecs/pool.h"
#include "core/ecs/tree.h"
#include "core/ecs/types.h"
#include "core/scene/material_pose.h"
#include "core/viewport/proxies/visibility.h"

#include <drawlane/variant.h>

/* How many of the first types of `watched` are passed down to descendants, and are saved. */
enum {
    PASSED_DOWN_COUNT = 3,
    SAVED_COUNT = 4,
};

static drl_type *const watched[DRL_INHERITANCE_READERS] = {
    DRL_TYPE(drl_hidden), DRL_TYPE(drl_material_variant), DRL_TYPE(drl_material_pose),
    DRL_TYPE(drl_hidden_with), DRL_TYPE(drl_node)};

drl_result drl_inheritance_init(drl_inheritance *inheritance, drl_world *world) {
    *inheritance = (drl_inheritance){.world = world};
    for (uint32_t i = 0; i < SAVED_COUNT; i++) {
        DRL_TRY(drl_type_register_lazily(world, watched[i]));
    }
    return DRL_OK;
}

void drl_inheritance_free(drl_inheritance *inheritance) {
    for (uint32_t i = 0; i < DRL_INHERITANCE_READERS; i++) {
        drl_reader_destroy(inheritance->readers[i]);
    }
    DRL_ARRAY_FREE(&inheritance->entities);
    DRL_ARRAY_FREE(&inheritance->changed.words);
}

static bool is_needed(const drl_inheritance *inheritance) {
    bool has_any = inheritance->readers[0] != NULL;
    for (uint32_t i = 0; i < PASSED_DOWN_COUNT; i++) {
        const drl_pool *pool = drl_pool_find(inheritance->world, watched[i]);
        has_any = has_any || (pool && pool->count > 0);
    }
    return has_any;
}

/* Readers report no change to an inactive entity, so one inherits and passes on nothing. */
static drl_inherited work_out(const drl_inheritance *inheritance, uint32_t index) {
    const drl_world *world = inheritance->world;
    const drl_entity entity = drl_handle_at(world, index);
    if (!drl_is_active_at(world, index)) {
        return (drl_inherited){.generation = entity.generation};
    }
    drl_inherited state = drl_inherited_at(inheritance, drl_node_at(world, index).parent);
    const drl_hidden_with *link = drl_get(world, entity, drl_hidden_with);
    state.generation = entity.generation;
    state.variant_root = drl_has(world, entity, drl_material_variant) ? index : state.variant_root;
    state.pose_root = drl_has(world, entity, drl_material_pose) ? index : state.pose_root;
    state.is_hidden |= drl_has(world, entity, drl_hidden);
    state.is_hidden |= link && drl_lives(world, link->entity) &&
                       drl_inherited_at(inheritance, link->entity.index).is_hidden;
    return state;
}

/* Goes down only as far as something changes, so entities may be updated in any order. */
static void update_tree(drl_inheritance *inheritance, uint32_t root) {
    for (uint32_t index = root; index != 0;) {
        const drl_inherited before = drl_inherited_at(inheritance, index);
        const drl_inherited now = work_out(inheritance, index);
        const bool differs = now.is_hidden != before.is_hidden ||
                             now.variant_root != before.variant_root ||
                             now.pose_root != before.pose_root;
        if (differs) {
            inheritance->entities.items[index] = now;
            drl_dirty_set_add(&inheritance->changed, index);
        }
        index = drl_tree_next(inheritance->world, root, index, differs);
    }
}

static void take_changes(drl_inheritance *inheritance, drl_reader *reader) {
    drl_changes changes = drl_reader_look(reader);
    for (uint32_t i = 0; i < changes.lost_count; i++) {
        if (drl_lives(inheritance->world, changes.lost[i])) {
            update_tree(inheritance, changes.lost[i].index);
        }
    }
    while (drl_changes_next(&changes)) {
        for (uint32_t i = 0; i < changes.count; i++) {
            update_tree(inheritance, changes.indices[i]);
        }
    }
}

drl_result drl_inheritance_sync(drl_inheritance *inheritance) {
    if (!is_needed(inheritance)) {
        return DRL_OK;
    }
    const uint32_t entity_count = inheritance->world->store.slot_count;
    if (!DRL_ARRAY_EXTEND(&inheritance->entities, entity_count) ||
        !drl_dirty_set_reserve(&inheritance->changed, entity_count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < DRL_INHERITANCE_READERS; i++) {
        drl_reader **reader = &inheritance->readers[i];
        *reader = *reader ? *reader : drl_reader_create(inheritance->world, watched[i]);
        if (!*reader) {
            return drl_error_code();
        }
        take_changes(inheritance, *reader);
    }
    /* No entity knows which others are hidden with it, and such others are few. */
    const drl_pool *links = drl_pool_find(inheritance->world, DRL_TYPE(drl_hidden_with));
    for (uint32_t row = 0; row < links->count && !drl_dirty_set_is_empty(&inheritance->changed);
         row++) {
        update_tree(inheritance, links->indices[row]);
    }
    return DRL_OK;
}

void drl_inheritance_touch_tree(drl_inheritance *inheritance, uint32_t root) {
    for (uint32_t index = root; index != 0;
         index = drl_tree_next(inheritance->world, root, index, true)) {
        drl_dirty_set_add(&inheritance->changed, index);
    }
}
