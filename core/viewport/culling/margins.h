/* Culls what reaches past the bounds that the spatial index knows. A draw list whose material moves
 * vertices tests each proxy's grown bounds by itself. Thick lines get a wider frustum. */
#ifndef DRL_VIEWPORT_CULLING_MARGINS_H
#define DRL_VIEWPORT_CULLING_MARGINS_H

#include "core/viewport/culling/view_setup.h"
#include "core/viewport/proxies/kind.h"

/* The bounds of an entry of a cell, grown by `margin`, times its entity's scale if that is above 1.
 */
drl_sphere drl_bounds_with_margin(const drl_kind_state *kind, uint32_t cell, uint32_t lane,
                                  float margin);

/* Of a cell's entries that have a bit in `lanes`, returns those whose grown bounds touch the
 * frustum. */
uint64_t drl_cull_with_margin(const drl_kind_state *kind, uint32_t cell, uint64_t lanes,
                              float margin, const drl_frustum *frustum);

/* The view's frustum, widened by the kind's `pixel_margin`. On the screen, it is in pixels. */
drl_frustum drl_frustum_for_kind(const drl_kind_state *kind, const drl_view_setup *setup,
                                 bool is_on_screen);

#endif
