#include "core/viewport/proxies/saved_order.h"

#include "core/base/try.h"
#include "core/ecs/entities.h"
#include "core/ecs/types.h"
#include "core/scene/draw_order.h"
#include "core/viewport/proxies/sort.h"

/* Opaque meshes are left out: they are many, and the depth test orders them. */
static bool has_visible_order(const drl_kind_state *kind, uint32_t slot) {
    const drl_shared_look *shared = drl_kind_look_at(kind, slot);
    return !kind->desc.draws_meshes || shared->look.is_on_screen || shared->has_transparent_parts;
}

/* Each item's `slot` is an entity index here, as a new component has no slot yet. New components
 * get the highest key, and so keep the order in which the next frame will register them. */
static drl_result list_kind(const drl_render_scene *scene, uint32_t kind_index, bool includes_new,
                            drl_item_list *items) {
    const drl_kind_state *kind = scene->kinds.items[kind_index];
    const drl_pool *pool = drl_pool_find(scene->context.world, kind->registry.type);
    for (uint32_t row = 0; pool && row < drl_pool_active_count(pool); row++) {
        const uint32_t index = pool->indices[row];
        const uint32_t slot = drl_registry_slot(&kind->registry, index);
        const bool is_new =
            !drl_registry_knows(&kind->registry, drl_handle_at(scene->context.world, index));
        if (is_new ? !includes_new || kind->desc.draws_meshes : !has_visible_order(kind, slot)) {
            continue;
        }
        drl_item *item = DRL_ARRAY_PUSH(items);
        if (!item) {
            return DRL_ERROR_MEMORY;
        }
        const uint64_t key = is_new ? UINT64_MAX : drl_kind_rank(kind, slot).sequence;
        *item = drl_item_make(key, index, kind_index, 0);
    }
    return DRL_OK;
}

/* Stable. The list's spare room serves the sort. */
static drl_result sort_items(drl_item_list *items) {
    if (items->count < 2) {
        return DRL_OK;
    }
    if (!DRL_ARRAY_RESERVE(items, 2 * (size_t)items->count)) {
        return DRL_ERROR_MEMORY;
    }
    drl_sort_items(items->items, items->items, items->items + items->count, items->count);
    return DRL_OK;
}

static drl_result list_sorted(const drl_render_scene *scene, bool includes_new,
                              drl_item_list *items, drl_drawable_list *list) {
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        DRL_TRY(list_kind(scene, i, includes_new, items));
    }
    DRL_TRY(sort_items(items));
    if (!DRL_ARRAY_RESERVE(list, (size_t)list->count + items->count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < items->count; i++) {
        const drl_item item = items->items[i];
        list->items[list->count++] = (drl_drawable){
            .entity = drl_handle_at(scene->context.world, item.slot),
            .type = scene->kinds.items[drl_item_kind(&item)]->registry.type,
        };
    }
    return DRL_OK;
}

static drl_result list_drawables(const drl_render_scene *scene, bool includes_new,
                                 drl_drawable_list *list) {
    drl_item_list items = {0};
    const drl_result result = list_sorted(scene, includes_new, &items, list);
    DRL_ARRAY_FREE(&items);
    return result;
}

/* NULL if the drawable is gone, or is a mesh that has no place in the order. */
static drl_rank *rank_of(const drl_render_scene *scene, drl_drawable drawable) {
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        const drl_kind_state *kind = scene->kinds.items[i];
        if (kind->registry.type != drawable.type ||
            !drl_lives(scene->context.world, drawable.entity)) {
            continue;
        }
        const uint32_t slot = drl_registry_slot(&kind->registry, drawable.entity.index);
        return slot < kind->ranks.count ? &kind->ranks.items[slot] : NULL;
    }
    return NULL;
}

/* The loaded proxies trade sequence numbers among themselves, so all others keep their places. */
static drl_result reorder(drl_render_scene *scene, const drl_drawable_list *loaded) {
    /* Marks a rank whose number has been taken, as a file may list a drawable twice. */
    const uint64_t taken = UINT64_MAX;
    if (loaded->count == 0) {
        return DRL_OK;
    }
    drl_item_list sequences = {0};
    if (!DRL_ARRAY_RESERVE(&sequences, 2 * (size_t)loaded->count) || !sequences.items) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < loaded->count; i++) {
        drl_rank *rank = rank_of(scene, loaded->items[i]);
        if (rank && rank->sequence != taken) {
            sequences.items[sequences.count++] = (drl_item){.key = rank->sequence};
            rank->sequence = taken;
        }
    }
    const drl_result result = sort_items(&sequences);
    uint32_t next = 0;
    for (uint32_t i = 0; i < loaded->count && next < sequences.count; i++) {
        drl_rank *rank = rank_of(scene, loaded->items[i]);
        if (rank && rank->sequence == taken) {
            rank->sequence = sequences.items[next++].key;
        }
    }
    DRL_ARRAY_FREE(&sequences);
    scene->context.screen_changes.is_everything = true;
    scene->context.last_sequence++;
    return result;
}

drl_result drl_saved_order_follow(drl_render_scene *scene) {
    drl_draw_order *order = drl_add(scene->context.world, DRL_SINGLETONS, drl_draw_order);
    if (!order) {
        return drl_error_code();
    }
    order->scene = scene;
    order->list = list_drawables;
    if (scene->ordered_load_count != order->load_count) {
        DRL_TRY(reorder(scene, &order->loaded));
        scene->ordered_load_count = order->load_count;
        order->is_pending = false;
    }
    return DRL_OK;
}

void drl_saved_order_leave(const drl_render_scene *scene) {
    const drl_pool *pool = drl_pool_find(scene->context.world, DRL_TYPE(drl_draw_order));
    drl_draw_order *order = pool && pool->count > 0 ? drl_pool_value(pool, 0) : NULL;
    if (order && order->scene == scene) {
        order->scene = NULL;
    }
}
