#include "core/viewport/culling/margins.h"

#include "core/ecs/reader.h"

drl_sphere drl_bounds_with_margin(const drl_kind_state *kind, uint32_t cell, uint32_t lane,
                                  float margin) {
    drl_entry entry = drl_index_entry(&kind->index, cell * DRL_CELL_SIZE + lane);
    if (margin > 0) {
        const drl_affine *placement =
            drl_registry_matrix(&kind->registry, kind->context->matrices->pool, entry.slot);
        entry.bounds.radius +=
            fmaxf(margin, drl_sphere_place((drl_sphere){.radius = margin}, placement).radius);
    }
    return entry.bounds;
}

uint64_t drl_cull_with_margin(const drl_kind_state *kind, uint32_t cell, uint64_t lanes,
                              float margin, const drl_frustum *frustum) {
    uint64_t touching = 0;
    while (lanes) {
        const uint32_t lane = drl_bits_take(&lanes);
        const drl_sphere bounds = drl_bounds_with_margin(kind, cell, lane, margin);
        touching |= (uint64_t)drl_frustum_touches(frustum, &bounds) << lane;
    }
    return touching;
}
