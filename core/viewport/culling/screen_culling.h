/* Culls the screen-space proxies. All views and frames share one drawing order, which is sorted
 * again only when such a proxy is added or removed, or changes its look or its `order`. */
#ifndef DRL_VIEWPORT_CULLING_SCREEN_CULLING_H
#define DRL_VIEWPORT_CULLING_SCREEN_CULLING_H

#include "core/viewport/culling/sorter.h"

typedef struct drl_screen_order {
    DRL_ARRAY(uint32_t) slots;
    drl_item_list runs; /* like drl_visible_set's runs, but each key is a plain drl_entry_key */
} drl_screen_order;

/* Sorts the screen-space proxies again, if the scene has marked their order as stale. */
drl_result drl_screen_order_update(drl_screen_order *order, drl_render_scene *scene,
                                   drl_sorter *sorter);

/* Fills an empty set with the proxies that its query selects. */
drl_result drl_cull_screen(const drl_render_scene *scene, const drl_screen_order *order,
                           drl_visible_set *set, drl_cull_counts *counts);

#endif
