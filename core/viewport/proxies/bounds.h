/* Proxies' bounds follow their entities. */
#ifndef DRL_VIEWPORT_PROXIES_BOUNDS_H
#define DRL_VIEWPORT_PROXIES_BOUNDS_H

#include "core/transform/pending.h"
#include "core/viewport/proxies/kind.h"

/* Composes the matrices of moving proxies and updates their bounds, in one pass over memory. It
 * runs before the proxies are described anew, and fills the kind's `placed`, which must be empty.
 */
void drl_kind_place_with_matrices(drl_kind_state *kind, drl_pending_matrices *pending);

/* Brings the bounds of the slots that have moved, and are not in `placed`, up to date, and the
 * index with them. */
drl_result drl_kind_update_bounds(drl_kind_state *kind, bool has_view_moved);

#endif
