/* Culling the proxies that are in the world, through each kind's index. */
#ifndef DRL_VIEWPORT_CULLING_WORLD_CULLING_H
#define DRL_VIEWPORT_CULLING_WORLD_CULLING_H

#include "core/viewport/culling/rooms.h"
#include "core/viewport/culling/visible_set.h"
#include "core/viewport/proxies/render_scene.h"

/* Fills an empty set with the proxies that its query selects, and leaves the runs unsorted. If the
 * query uses rooms, call drl_rooms_find_visible with the query's view first. */
drl_result drl_cull_world(const drl_render_scene *scene, const drl_rooms *rooms,
                          drl_visible_set *set, drl_cull_counts *counts);

/* For drl_viewport_prepare: adds a proxy of each look from outside the query's frustum. */
drl_result drl_add_every_look(const drl_render_scene *scene, drl_visible_set *set);

#endif
