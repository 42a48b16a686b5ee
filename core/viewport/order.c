/* The order of drawing. Nothing is sorted whose order is already known. */
#include "core/viewport/state.h"

drl_result drl_plan_sort(drl_viewport *viewport, drl_item *items, uint32_t count) {
    uint32_t ordered = 1;
    while (ordered < count && items[ordered - 1].key <= items[ordered].key) {
        ordered++;
    }
    if (ordered >= count) {
        return DRL_OK;
    }
    if (count > viewport->plan.spare.capacity &&
        !DRL_ARRAY_RESERVE(&viewport->plan.spare, 2 * (size_t)count)) {
        return DRL_ERROR_MEMORY;
    }
    drl_sort_items(items, viewport->plan.spare.items, count);
    viewport->report.items_sorted += count;
    return DRL_OK;
}

drl_result drl_plan_break_ties(drl_viewport *viewport, drl_item_list *list) {
    for (uint32_t first = 0, end = 1; first < list->count; first = end++) {
        while (end < list->count && list->items[end].key == list->items[first].key) {
            end++;
        }
        for (uint32_t i = first; end - first > 1 && i < end; i++) {
            drl_item *item = &list->items[i];
            item->key = drl_kind_rank(viewport->kinds.items[item->kind], item->slot).sequence;
        }
        DRL_TRY(drl_plan_sort(viewport, list->items + first, end - first));
    }
    return DRL_OK;
}

static bool copy_list(drl_item_list *to, const drl_item_list *from) {
    if (!DRL_ARRAY_RESERVE(to, from->capacity)) {
        return false;
    }
    memcpy(to->items, from->items, from->count * sizeof(drl_item));
    to->count = from->count;
    return true;
}

const drl_item_list *drl_plan_order_blended(drl_viewport *viewport, uint32_t view) {
    drl_plan *plan = &viewport->plan;
    if (!DRL_ARRAY_EXTEND(&plan->blend_orders, view + 1)) {
        return NULL;
    }
    drl_blend_order *last = &plan->blend_orders.items[view];
    if (last->last_sequence == viewport->last_sequence &&
        last->gathered.count == plan->blended.count &&
        memcmp(last->gathered.items, plan->blended.items, plan->blended.count * sizeof(drl_item)) ==
            0) {
        return &last->sorted;
    }
    last->gathered.count = 0;
    last->last_sequence = viewport->last_sequence;
    const bool is_sorted =
        copy_list(&last->sorted, &plan->blended) &&
        drl_plan_sort(viewport, last->sorted.items, last->sorted.count) == DRL_OK &&
        drl_plan_break_ties(viewport, &last->sorted) == DRL_OK &&
        copy_list(&last->gathered, &plan->blended);
    return is_sorted ? &last->sorted : NULL;
}
