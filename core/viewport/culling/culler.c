#include "core/viewport/culling/culler.h"

#include "core/base/try.h"
#include "core/viewport/culling/world_culling.h"

void drl_culler_begin_frame(drl_culler *culler) {
    culler->used_count = 0;
    culler->counts = (drl_cull_counts){0};
    culler->sorter.sorted_count = 0;
}

static bool are_same_frustums(const drl_frustum *first, const drl_frustum *second) {
    bool are_same = true;
    for (int plane = 0; plane < DRL_FRUSTUM_PLANES; plane++) {
        for (int i = 0; i < 4; i++) {
            are_same = are_same && first->planes[plane][i] == second->planes[plane][i];
        }
    }
    return are_same;
}

static bool are_same_queries(const drl_cull_query *first, const drl_cull_query *second) {
    return first->setup == second->setup &&
           memcmp(first->excluded, second->excluded, sizeof(first->excluded)) == 0 &&
           first->layers == second->layers && first->margin == second->margin &&
           first->only_casters == second->only_casters && first->to_light.x == second->to_light.x &&
           first->to_light.y == second->to_light.y && first->to_light.z == second->to_light.z &&
           first->uses_rooms == second->uses_rooms && first->sorts_all == second->sorts_all &&
           first->is_on_screen == second->is_on_screen &&
           are_same_frustums(&first->frustum, &second->frustum);
}

static drl_result fill(drl_culler *culler, drl_visible_set *set) {
    if (set->query.is_on_screen) {
        DRL_TRY(drl_screen_order_update(&culler->screen_order, culler->scene, &culler->sorter));
        return drl_cull_screen(culler->scene, &culler->screen_order, set, &culler->counts);
    }
    if (set->query.uses_rooms) {
        drl_rooms_find_visible(&culler->rooms, set->query.setup);
    }
    DRL_TRY(drl_cull_world(culler->scene, &culler->rooms, set, &culler->counts));
    DRL_TRY(culler->adds_every_look ? drl_add_every_look(culler->scene, set) : DRL_OK);
    return drl_sorter_sort(&culler->sorter, set->runs.items, set->runs.count);
}

drl_result drl_culler_cull(drl_culler *culler, const drl_cull_query *query, uint32_t *set) {
    for (*set = 0; *set < culler->used_count; ++*set) {
        if (are_same_queries(&culler->sets.items[*set].query, query)) {
            return DRL_OK;
        }
    }
    if (!DRL_ARRAY_EXTEND(&culler->sets, *set + 1)) {
        return DRL_ERROR_MEMORY;
    }
    drl_visible_set *filled = &culler->sets.items[culler->used_count++];
    filled->query = *query;
    filled->runs.count = 0;
    filled->slots.count = 0;
    filled->items.count = 0;
    filled->transmissive_count = 0;
    filled->reach = -INFINITY;
    filled->is_animated = false;
    return fill(culler, filled);
}

void drl_culler_free(drl_culler *culler) {
    for (uint32_t i = 0; i < culler->sets.count; i++) {
        drl_visible_set *set = &culler->sets.items[i];
        DRL_ARRAY_FREE(&set->runs);
        DRL_ARRAY_FREE(&set->slots);
        DRL_ARRAY_FREE(&set->items);
        DRL_ARRAY_FREE(&set->last_items);
        DRL_ARRAY_FREE(&set->sorted_items);
    }
    DRL_ARRAY_FREE(&culler->sets);
    drl_screen_order_free(&culler->screen_order);
    DRL_ARRAY_FREE(&culler->sorter.spare);
    drl_rooms_free(&culler->rooms);
}
