/* Builds a depth pyramid: an image whose every texel, at every level, has the farthest of the
 * depths that it covers. */
#ifndef DRL_PATHWAYS_PACKET_MERGING_DEPTH_PYRAMID_H
#define DRL_PATHWAYS_PACKET_MERGING_DEPTH_PYRAMID_H

#include <drawlane/graph.h>

enum {
    DRL_PYRAMID_TEXEL_SIZE = 4 /* in pixels, at level 0 */
};

/* The pyramid's sides are powers of two, so that each level has exactly half the last one's texels.
 * The picture takes its top left part. */
drl_image drl_add_depth_pyramid(drl_graph *graph, drl_image depth);

#endif
