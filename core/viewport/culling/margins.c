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

drl_frustum drl_frustum_for_kind(const drl_kind_state *kind, const drl_view_setup *setup,
                                 bool is_on_screen) {
    const float margin = kind->pixel_margin;
    const float width = (float)setup->rect.width;
    const float height = (float)setup->rect.height;
    if (is_on_screen) {
        return (drl_frustum){{{1, 0, 0, margin},
                              {0, 1, 0, margin},
                              {-1, 0, 0, width + margin},
                              {0, -1, 0, height + margin}}};
    }
    mat4s widened = setup->offset_to_clip;
    for (int column = 0; column < 4; column++) {
        widened.col[column].x *= width / (width + 2 * margin);
        widened.col[column].y *= height / (height + 2 * margin);
    }
    return drl_frustum_at(drl_affine_position(&setup->eye), widened);
}
