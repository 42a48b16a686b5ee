/* Which segments of a line strip are joined. */
#ifndef DRL_PATHWAYS_PACKET_STRIP_JOINS_H
#define DRL_PATHWAYS_PACKET_STRIP_JOINS_H

#include "pathways/packet/geometry.h"

#define DRL_NO_CORNER UINT32_MAX

/* The corners of a segment's triangles. */
enum {
    DRL_PLAIN_SEGMENT_CORNERS = 6,
    DRL_JOINED_SEGMENT_CORNERS = 24,
};

/* Whether the batch is of strips, and some are thick enough for joins to show. */
bool drl_batch_has_joins(const drl_pathway_context *context, const drl_batch *batch);

/* The corner to which the strip goes on from one end of a segment, or DRL_NO_CORNER. Repeated
 * points are skipped, and a strip that ends where it starts is a loop. A segment of no length gets
 * some corner, unless it is the first of a strip that is all one point: it is then drawn as that.
 */
uint32_t drl_strip_neighbor(const drl_mesh_part *part, uint32_t segment, uint32_t end);

#endif
