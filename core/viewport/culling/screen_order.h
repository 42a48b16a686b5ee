/* The drawing order of the screen-space proxies, which all views and frames share. It is a sorted
 * list in chunks, so that adding, removing or reordering one proxy moves only part of one chunk. */
#ifndef DRL_VIEWPORT_CULLING_SCREEN_ORDER_H
#define DRL_VIEWPORT_CULLING_SCREEN_ORDER_H

#include "core/viewport/culling/sorter.h"

enum {
    DRL_SCREEN_CHUNK_SIZE = 256
};

/* Entries are sorted by `order`, then `sequence`, then `kind`. */
typedef struct drl_screen_entry {
    uint64_t sequence;
    int32_t order;
    uint32_t kind;
    drl_entry_key key;
} drl_screen_entry;

typedef struct drl_screen_chunk {
    uint32_t count;
    uint32_t
        run_count; /* of neighbours with one kind and key; 0 while the chunk is being changed */
    uint16_t run_ends[DRL_SCREEN_CHUNK_SIZE];
    uint32_t slots[DRL_SCREEN_CHUNK_SIZE];
    drl_screen_entry entries[DRL_SCREEN_CHUNK_SIZE];
} drl_screen_chunk;

/* Zeroed, it is empty. */
typedef struct drl_screen_order {
    DRL_ARRAY(drl_screen_chunk *)
    chunks; /* those in use, none of them empty, and then spare ones */
    uint32_t used_count;
    uint32_t run_count;  /* in all chunks */
    drl_item_list items; /* for sorting all proxies */
} drl_screen_order;

/* Takes in the scene's `screen_changes`. */
drl_result drl_screen_order_update(drl_screen_order *order, drl_render_scene *scene,
                                   drl_sorter *sorter);

void drl_screen_order_free(drl_screen_order *order);

#endif
