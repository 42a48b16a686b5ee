/* Fills in drl_proxies, a pathway's view of its kind's proxies and their changes. */
#ifndef DRL_VIEWPORT_PROXIES_CHANGES_H
#define DRL_VIEWPORT_PROXIES_CHANGES_H

#include "core/viewport/proxies/kind.h"

/* Points the kind's `proxies` at its arrays, which may have moved. The kind must have a pathway. */
void drl_kind_publish(drl_kind_state *kind);

/* Lists the unsent and the emitted slots as ranges, and publishes. */
drl_result drl_kind_list_changes(drl_kind_state *kind);

/* Once the pathway has prepared. */
void drl_kind_clear_changes(drl_kind_state *kind);

/* For a new pathway, to which every proxy is new. */
void drl_kind_resend_all(drl_kind_state *kind);

/* How many slots fit one of the device's buffers. The kind must have a pathway. */
uint32_t drl_kind_page_size(const drl_kind_state *kind);

enum {
    DRL_PLACEMENT_CHUNK = 256
};

/* Gives the placements of up to `*count` slots as one array, and lowers `*count` to its length. It
 * points into the world's matrices where those are in order, and is copied to `chunk` otherwise. */
const drl_affine *drl_kind_placements(const drl_kind_state *kind, uint32_t slot, uint32_t *count,
                                      drl_affine chunk[DRL_PLACEMENT_CHUNK]);

/* As drl_proxy_placement and drl_proxy_data. */
const drl_affine *drl_kind_placement(const drl_kind_state *kind, uint32_t slot);
const void *drl_kind_data(const drl_kind_state *kind, uint32_t slot);

#endif
