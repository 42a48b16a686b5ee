/* Calls the chosen pathways during a frame, and names the pathway in the message of a failure. */
#ifndef DRL_VIEWPORT_DRAW_LIST_PATHWAY_CALLS_H
#define DRL_VIEWPORT_DRAW_LIST_PATHWAY_CALLS_H

#include "core/viewport/draw_list/steps.h"

/* Before any batch of a frame is made. */
void drl_batches_clear(const drl_render_scene *scene);

/* These three follow batching, in this order. The first decides which pathways compute, and returns
 * whether any does. With `preloads`, a pathway also prepares if it has looks to preload. */
bool drl_pathways_plan_compute(const drl_render_scene *scene);
drl_result drl_pathways_prepare(const drl_render_scene *scene, bool preloads);
drl_result drl_pathways_compute(const drl_render_scene *scene);

drl_result drl_step_draw(const drl_step *step, const drl_pass *pass);

#endif
