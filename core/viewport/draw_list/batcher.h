/* Joins neighbouring runs of slots into batches. */
#ifndef DRL_VIEWPORT_DRAW_LIST_BATCHER_H
#define DRL_VIEWPORT_DRAW_LIST_BATCHER_H

#include "core/viewport/draw_list/steps.h"

enum {
    DRL_MOST_MIXED_TEXTURES = 6
};

/* Start it zeroed, but for the first four members. */
typedef struct drl_batcher {
    const drl_batch_sink *sink;
    const uint32_t *slots; /* of all the runs, one after another; they must last for the frame */
    uint32_t capacity;     /* of `slots` */
    bool is_unordered;     /* as in drl_batch */
    uint32_t *items;       /* beside the slots; NULL until textures are mixed */

    /* The batch that is growing. */
    drl_kind_state *kind;
    uint32_t part;
    drl_alpha_split split;
    drl_range range;
    drl_entry_key keys[DRL_MOST_MIXED_TEXTURES];
    uint32_t key_count;
} drl_batcher;

/* `run` is a range of `slots`. */
drl_result drl_batcher_add(drl_batcher *batcher, drl_kind_state *kind, drl_entry_key key,
                           uint32_t part, drl_range run);
drl_result drl_batcher_flush(drl_batcher *batcher);

/* Holds for the runs that are added next. */
drl_result drl_batcher_set_split(drl_batcher *batcher, drl_alpha_split split);

/* A batch with its look and its geometry, and no proxies yet. */
drl_batch drl_batch_of(const drl_kind_state *kind, drl_entry_key key, uint32_t part);

#endif
