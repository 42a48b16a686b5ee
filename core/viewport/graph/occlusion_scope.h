/* Finds the passes of a pruned graph that occlusion culling may thin out. */
#ifndef DRL_VIEWPORT_GRAPH_OCCLUSION_SCOPE_H
#define DRL_VIEWPORT_GRAPH_OCCLUSION_SCOPE_H

#include "core/viewport/graph/frame_graph.h"

/* Sets each image's `opaque_depth_camera` and `only_reader_camera`. */
void drl_find_occlusion_scopes(const drl_frame_graph *graph);

/* Returns the camera whose occlusion culling applies to the operation, or 0. Call
 * drl_find_occlusion_scopes first. */
uint32_t drl_occlusion_camera_of(const drl_operation *operation, bool draws_casters);

#endif
