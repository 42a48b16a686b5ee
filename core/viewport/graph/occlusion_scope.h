/* Finds the passes of a pruned graph that occlusion culling may thin out. */
#ifndef DRL_VIEWPORT_GRAPH_OCCLUSION_SCOPE_H
#define DRL_VIEWPORT_GRAPH_OCCLUSION_SCOPE_H

#include "core/viewport/graph/frame_graph.h"

/* Sets each image's `occluded_for` and `shades_for`. */
void drl_find_occlusion_scopes(const drl_frame_graph *graph);

/* After that: the `camera_index` of the operation's drl_pass. */
uint32_t drl_occlusion_camera_of(const drl_operation *operation, bool draws_casters);

#endif
