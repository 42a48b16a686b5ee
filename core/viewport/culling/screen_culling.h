/* Culls the screen-space proxies, and keeps their drawing order. */
#ifndef DRL_VIEWPORT_CULLING_SCREEN_CULLING_H
#define DRL_VIEWPORT_CULLING_SCREEN_CULLING_H

#include "core/viewport/culling/screen_order.h"

/* Fills an empty set with the proxies that its query selects. */
drl_result drl_cull_screen(const drl_render_scene *scene, const drl_screen_order *order,
                           drl_visible_set *set, drl_cull_counts *counts);

#endif
