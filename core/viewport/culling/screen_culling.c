#include "core/viewport/culling/screen_culling.h"

#include "core/base/try.h"
#include "core/ecs/world.h"
#include "core/viewport/culling/margins.h"

static bool list_all(const drl_render_scene *scene, drl_item_list *list) {
    list->count = 0;
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        const drl_kind_state *kind = scene->kinds.items[i];
        const drl_index *index = &kind->index;
        if (!DRL_ARRAY_RESERVE(list, list->count + (size_t)index->screen.count * DRL_CELL_SIZE)) {
            return false;
        }
        for (const uint32_t *cell = index->screen.items;
             cell && cell < index->screen.items + index->screen.count; cell++) {
            for (uint32_t lane = 0; lane < index->info.items[*cell].count; lane++) {
                const uint32_t slot = index->cells.items[*cell].slots[lane];
                list->items[list->count++] =
                    drl_item_make(drl_key_of_int(drl_kind_rank(kind, slot).order), slot, i, 0);
            }
        }
    }
    return true;
}

drl_result drl_screen_order_update(drl_screen_order *order, drl_render_scene *scene,
                                   drl_sorter *sorter) {
    drl_item_list *list = &order->runs;
    if (!scene->context.is_screen_order_stale) {
        return DRL_OK;
    }
    if (!list_all(scene, list) || !DRL_ARRAY_RESERVE(&order->slots, list->count)) {
        return DRL_ERROR_MEMORY;
    }
    DRL_TRY(drl_sorter_sort_with_ties(sorter, list));
    /* Merge neighbouring items into runs, in place. */
    order->slots.count = list->count;
    list->count = 0;
    for (uint32_t i = 0; i < order->slots.count; i++) {
        const drl_item item = list->items[i];
        const drl_entry_key key = *drl_index_key(&scene->kinds.items[item.kind]->index, item.slot);
        drl_item *last = list->count ? &list->items[list->count - 1] : NULL;
        order->slots.items[i] = item.slot;
        if (last && last->key == key && last->kind == item.kind &&
            last->part + 1u < 1u << DRL_PART_BITS) {
            last->part++;
        } else {
            list->items[list->count++] = drl_item_make(key, i, item.kind, 1);
        }
    }
    scene->context.is_screen_order_stale = false;
    return DRL_OK;
}

static void cull_kind(drl_kind_state *kind, const drl_cull_query *query, drl_cull_counts *counts) {
    const drl_frustum frustum = drl_frustum_for_kind(kind, query->setup, true);
    drl_index *index = &kind->index;
    drl_index_cull_list(index, &index->screen, &frustum, kind->context->world->schedule.jobs);
    kind->is_all_on_screen = true;
    for (uint32_t i = 0; i < index->screen.count; i++) {
        const uint32_t cell = index->screen.items[i];
        drl_cell_info *info = &index->info.items[cell];
        const uint64_t all = drl_bits_head(0, info->count);
        if (query->margin > 0) {
            info->seen |=
                drl_cull_with_margin(kind, cell, all & ~info->seen, query->margin, &frustum);
        }
        kind->is_all_on_screen &= info->seen == all;
        counts->bounds_tested += info->count;
    }
}

/* Copies the slots that passed the last cull_kind, and returns their number. */
static uint32_t copy_seen(const drl_kind_state *kind, const uint32_t *slots, uint32_t count,
                          uint32_t *seen) {
    if (kind->is_all_on_screen) {
        memcpy(seen, slots, count * sizeof(*slots));
        return count;
    }
    uint32_t seen_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = kind->index.places.items[slots[i]];
        seen[seen_count] = slots[i];
        seen_count +=
            kind->index.info.items[place / DRL_CELL_SIZE].seen >> place % DRL_CELL_SIZE & 1;
    }
    return seen_count;
}

static bool is_wanted(const drl_render_scene *scene, const drl_cull_query *query, drl_item run) {
    const drl_kind_state *kind = scene->kinds.items[run.kind];
    const drl_shared_look *shared = drl_kind_look_of(kind, (drl_entry_key)run.key);
    return kind->pathway && shared->look.is_over_cameras == query->is_over_cameras &&
           drl_look_is_seen(shared, query->layers);
}

drl_result drl_cull_screen(const drl_render_scene *scene, const drl_screen_order *order,
                           drl_visible_set *set, drl_cull_counts *counts) {
    const drl_item_list *runs = &order->runs;
    uint32_t first = 0;
    while (first < runs->count && !is_wanted(scene, &set->query, runs->items[first])) {
        first++;
    }
    if (first == runs->count) {
        return DRL_OK;
    }
    if (!DRL_ARRAY_RESERVE(&set->slots, order->slots.capacity) ||
        !DRL_ARRAY_RESERVE(&set->runs, runs->count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        cull_kind(scene->kinds.items[i], &set->query, counts);
    }
    for (uint32_t i = first; i < runs->count; i++) {
        const drl_item run = runs->items[i];
        if (!is_wanted(scene, &set->query, run)) {
            continue;
        }
        const uint32_t count =
            copy_seen(scene->kinds.items[run.kind], order->slots.items + run.slot, run.part,
                      set->slots.items + set->slots.count);
        if (count > 0) {
            set->runs.items[set->runs.count++] =
                drl_item_make(run.key, set->slots.count, run.kind, count);
            set->slots.count += count;
        }
    }
    counts->visible += set->query.is_counted ? set->slots.count : 0;
    return DRL_OK;
}
