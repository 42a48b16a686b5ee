/* Measures how far down a visible set reaches. No shadow matters below that. */
#ifndef DRL_VIEWPORT_CULLING_LOWEST_H
#define DRL_VIEWPORT_CULLING_LOWEST_H

#include "core/viewport/culling/visible_set.h"
#include "core/viewport/proxies/render_scene.h"

/* As drl_graph_lowest. `skipped` may be NULL. */
float drl_visible_set_lowest(const drl_visible_set *set, const drl_render_scene *scene,
                             const drl_pathway_context *skipped);

#endif
