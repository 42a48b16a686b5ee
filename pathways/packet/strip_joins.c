#include "pathways/packet/strip_joins.h"

#include <cglm/struct.h>

bool drl_batch_has_joins(const drl_pathway_context *context, const drl_batch *batch) {
    for (uint32_t i = 0; batch->look.variant == DRL_STROKE_STRIP && i < batch->count; i++) {
        const drl_stroke_parameters *stroke =
            drl_proxy_parameters(context->proxies, batch->slots[i]);
        if (stroke->width > 1) {
            return true;
        }
    }
    return false;
}

static float distance_between(const drl_mesh_part *part, uint32_t first, uint32_t second) {
    return glms_vec3_distance(part->positions[drl_corner_vertex(part, first)],
                              part->positions[drl_corner_vertex(part, second)]);
}

/* The tolerance is for circles, whose last point is the first only up to rounding. */
static bool is_loop(const drl_mesh_part *part, uint32_t last) {
    return last > 2 &&
           distance_between(part, 0, last) <=
               1e-3f * (distance_between(part, 0, 1) + distance_between(part, last - 1, last));
}

uint32_t drl_strip_neighbor(const drl_mesh_part *part, uint32_t segment, uint32_t end) {
    if (segment > 0 && distance_between(part, segment, segment + 1) == 0) {
        return segment;
    }
    const uint32_t last = drl_corner_count(part) - 1;
    uint32_t corner = segment + end;
    for (uint32_t steps = 1; steps < last; steps++) {
        if (corner == (end ? last : 0)) {
            if (!is_loop(part, last)) {
                break;
            }
            corner = last - corner;
        }
        const uint32_t next = end ? corner + 1 : corner - 1;
        if (distance_between(part, corner, next) > 0) {
            return next;
        }
        corner = next;
    }
    return DRL_NO_CORNER;
}
