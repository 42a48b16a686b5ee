/* Measures how far down a visible set reaches. No shadow matters below that. */
#ifndef DRL_VIEWPORT_CULLING_MIN_Y_H
#define DRL_VIEWPORT_CULLING_MIN_Y_H

#include "core/viewport/culling/visible_set.h"
#include "core/viewport/proxies/render_scene.h"

/* As drl_graph_min_y. `skipped` may be NULL. */
float drl_visible_set_min_y(const drl_visible_set *set, const drl_render_scene *scene,
                            const drl_pathway_context *skipped);

#endif
