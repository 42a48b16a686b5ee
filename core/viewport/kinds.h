/* A kind's proxies, and its share of the frame. */
#ifndef DRL_VIEWPORT_KINDS_H
#define DRL_VIEWPORT_KINDS_H

#include "core/viewport/looks.h"
#include "core/viewport/registry.h"

#include <drawlane/pathway.h>

typedef struct drl_proxy_store {
    DRL_ARRAY(unsigned char) bytes;
    bool has_failed;
} drl_proxy_store;

/* What the viewport alone knows of a proxy. */
typedef struct drl_proxy_facts {
    drl_sphere own_bounds;
    uint32_t look;
    int32_t order;
    uint64_t sequence : 62; /* of registration, which breaks ties */
    uint64_t has_world_bounds : 1;
    uint64_t is_mirrored : 1;
} drl_proxy_facts;

typedef struct drl_kind_state {
    drl_registry registry; /* first, so that it leads back to the kind */
    drl_viewport *viewport;
    drl_kind handle;
    drl_kind_desc desc;
    drl_looks looks;
    uint32_t last_look;

    /* By slot. */
    DRL_ARRAY(drl_sphere) bounds; /* in the world */
    DRL_ARRAY(drl_proxy_facts) facts;
    DRL_ARRAY(drl_proxy_store) stores; /* only as far as slots that have data */
    DRL_ARRAY(uint64_t) unsent;        /* changed since the pathway last prepared */

    struct drl_pathway *pathway; /* NULL if none can run */
    struct drl_pathway *forced;
    bool needs_choice;
    bool has_reported_no_pathway;
    const char *reported_emit_fault;

    /* For this frame. Emitted proxies have the slots after those of the registry. */
    uint32_t emitted_count;
    DRL_ARRAY(drl_range) changes;
    DRL_ARRAY(drl_batch) batches;
    drl_proxies proxies;
} drl_kind_state;

void drl_kind_free(drl_kind_state *kind);

/* After the registry has synced and moved: follows the assets, and brings bounds up to date. */
drl_result drl_kind_settle(drl_kind_state *kind, uint32_t *updated_count);

/* Fills in the parameters and the data of a slot, which may be an emitted one. */
drl_result drl_kind_describe(drl_kind_state *kind, uint32_t slot, const void *component,
                             drl_proxy *proxy);

/* Points `proxies` at the records as they lie now. */
void drl_kind_publish(drl_kind_state *kind);

/* Lists the unsent and emitted slots as ranges, and publishes. */
drl_result drl_kind_list_changes(drl_kind_state *kind);
void drl_kind_set_unsent(drl_kind_state *kind, bool is_unsent);

static inline const drl_shared_look *drl_kind_look_at(const drl_kind_state *kind, uint32_t slot) {
    return &kind->looks.entries.items[kind->facts.items[slot].look];
}

#endif
