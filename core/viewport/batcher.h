/* Joins neighbouring runs of slots into batches, for the last pass. */
#ifndef DRL_VIEWPORT_BATCHER_H
#define DRL_VIEWPORT_BATCHER_H

#include "core/viewport/kinds.h"

typedef struct drl_batcher {
    drl_viewport *viewport;
    /* The caller writes each run's slots here, one run after another. Both last for the frame. */
    uint32_t *slots;
    uint32_t *items; /* beside the slots; NULL until textures are mixed */
    uint32_t capacity;

    /* The batch that is growing. */
    drl_kind_state *kind;
    uint32_t part;
    drl_range range;
    drl_entry_key keys[DRL_PACKET_TEXTURES];
    uint32_t key_count;
} drl_batcher;

drl_result drl_batcher_open(drl_batcher *batcher, drl_viewport *viewport, uint32_t capacity);

/* `run` is within `slots`. */
drl_result drl_batcher_add(drl_batcher *batcher, drl_kind_state *kind, drl_entry_key key,
                           uint32_t part, drl_range run);
drl_result drl_batcher_flush(drl_batcher *batcher);

/* All but its proxies. */
drl_batch drl_batch_of(const drl_kind_state *kind, drl_entry_key key, uint32_t part);

#endif
