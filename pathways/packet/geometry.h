/* The colours and the line segments of a batch's geometry. */
#ifndef DRL_PATHWAYS_PACKET_GEOMETRY_H
#define DRL_PATHWAYS_PACKET_GEOMETRY_H

#include "core/assets/mesh/corners.h"

#include <drawlane/lines.h>
#include <drawlane/pathway.h>

static inline drl_color drl_vertex_color(const drl_mesh_part *part, uint32_t vertex) {
    return part->colors ? part->colors[vertex] : (drl_color){1, 1, 1, 1};
}

static inline drl_color drl_color_times(drl_color first, drl_color second) {
    return (drl_color){first.r * second.r, first.g * second.g, first.b * second.b,
                       first.a * second.a};
}

/* How many line segments a batch of lines or points has. A point counts as a segment of no length.
 */
static inline uint32_t drl_segment_count(const drl_batch *batch) {
    const uint32_t corners = drl_corner_count(batch->geometry);
    if (batch->look.variant == DRL_STROKE_PAIRS) {
        return corners / 2;
    }
    return batch->look.variant == DRL_STROKE_STRIP && corners > 0 ? corners - 1 : corners;
}

/* The vertex at a segment's start, if `end` is 0, or at its end, if `end` is 1. */
static inline uint32_t drl_segment_vertex(const drl_batch *batch, uint32_t segment, uint32_t end) {
    const uint32_t first = batch->look.variant == DRL_STROKE_PAIRS ? 2 * segment : segment;
    return drl_corner_vertex(batch->geometry,
                             first + (batch->look.variant == DRL_STROKE_POINTS ? 0 : end));
}

/* How far a segment extends past an end that has no join, in half widths. Transparent lines do not,
 * since they would overlap where they meet. */
static inline float drl_segment_cap(const drl_look *look) {
    const bool is_blended = look->blend == DRL_BLEND_ALPHA || look->blend == DRL_BLEND_ADDITIVE;
    return look->variant == DRL_STROKE_POINTS || !is_blended ? 1 : 0;
}

#endif
