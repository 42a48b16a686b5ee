#include "core/viewport/culling/sorter.h"

#include "core/base/try.h"

static drl_result sort_into(drl_sorter *sorter, const drl_item *items, drl_item *sorted,
                            uint32_t count) {
    uint32_t ordered = 1;
    while (ordered < count && items[ordered - 1].key <= items[ordered].key) {
        ordered++;
    }
    if (ordered >= count) {
        if (sorted != items) {
            memcpy(sorted, items, count * sizeof(*items));
        }
        return DRL_OK;
    }
    if (count > sorter->spare.capacity && !DRL_ARRAY_RESERVE(&sorter->spare, 2 * (size_t)count)) {
        return DRL_ERROR_MEMORY;
    }
    drl_sort_items(items, sorted, sorter->spare.items, count);
    sorter->sorted_count += count;
    return DRL_OK;
}

drl_result drl_sorter_sort(drl_sorter *sorter, drl_item *items, uint32_t count) {
    return sort_into(sorter, items, items, count);
}

static drl_result break_ties(drl_sorter *sorter, drl_item_list *list) {
    for (uint32_t first = 0, end = 1; first < list->count; first = end++) {
        while (end < list->count && list->items[end].key == list->items[first].key) {
            end++;
        }
        if (end - first == 1) {
            continue;
        }
        for (uint32_t i = first; i < end; i++) {
            drl_item *item = &list->items[i];
            item->key =
                drl_kind_rank(sorter->scene->kinds.items[drl_item_kind(item)], item->slot).sequence;
        }
        DRL_TRY(drl_sorter_sort(sorter, list->items + first, end - first));
    }
    return DRL_OK;
}

drl_result drl_sorter_sort_with_ties(drl_sorter *sorter, drl_item_list *list) {
    DRL_TRY(drl_sorter_sort(sorter, list->items, list->count));
    return break_ties(sorter, list);
}

drl_result drl_sorter_sort_by_depth(drl_sorter *sorter, drl_visible_set *set) {
    const uint64_t sequence = sorter->scene->context.last_sequence;
    const drl_item_list *items = &set->items;
    if (items->count == 0) {
        set->last_items.count = 0;
        set->sorted_items.count = 0;
        return DRL_OK;
    }
    if (set->last_sequence == sequence && set->last_items.count == items->count &&
        memcmp(set->last_items.items, items->items, items->count * sizeof(drl_item)) == 0) {
        return DRL_OK;
    }
    set->last_items.count = 0;
    set->last_sequence = sequence;
    if (!DRL_ARRAY_RESERVE(&set->sorted_items, items->capacity) ||
        !DRL_ARRAY_RESERVE(&set->last_items, items->capacity)) {
        return DRL_ERROR_MEMORY;
    }
    set->sorted_items.count = items->count;
    DRL_TRY(sort_into(sorter, items->items, set->sorted_items.items, items->count));
    DRL_TRY(break_ties(sorter, &set->sorted_items));
    memcpy(set->last_items.items, items->items, items->count * sizeof(drl_item));
    set->last_items.count = items->count;
    return DRL_OK;
}
