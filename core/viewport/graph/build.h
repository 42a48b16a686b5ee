/* Builds a frame graph: sets up the images that each camera starts with, and calls the features in
 * their order. */
#ifndef DRL_VIEWPORT_GRAPH_BUILD_H
#define DRL_VIEWPORT_GRAPH_BUILD_H

#include "core/viewport/graph/build_input.h"

/* `graph` must be empty. */
drl_result drl_frame_graph_build(drl_frame_graph *graph, const drl_build_input *input);

#endif
