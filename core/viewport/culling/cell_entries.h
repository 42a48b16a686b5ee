/* Adds the entries of one cell that have passed culling to a visible set, as runs and items. */
#ifndef DRL_VIEWPORT_CULLING_CELL_ENTRIES_H
#define DRL_VIEWPORT_CULLING_CELL_ENTRIES_H

#include "core/viewport/culling/rooms.h"
#include "core/viewport/culling/visible_set.h"
#include "core/viewport/proxies/kind.h"

typedef struct drl_set_filler {
    const drl_cull_query *query;
    const drl_rooms *rooms;
    drl_visible_set *set;
    drl_cull_counts *counts;
    vec3s depth_origin;
    vec3s depth_axis;
    float depth_bias;

    /* The kind and the cell that are being culled. */
    drl_kind_state *kind;
    drl_frustum frustum;
    uint32_t excluded_places[2]; /* in the kind's index */
    uint32_t excluded_count;
    bool takes_candidates; /* the kind's pathway culls looks with many users on the GPU */
    bool is_simple;        /* the query needs nothing more of an entry than its look's summary */
    uint32_t cell;
    const drl_sphere *cell_bounds; /* NULL for a cell of moving entries */
} drl_set_filler;

drl_set_filler drl_set_filler_make(drl_visible_set *set, const drl_rooms *rooms,
                                   drl_cull_counts *counts);

/* The kind must have a pathway. */
void drl_set_filler_start_kind(drl_set_filler *filler, drl_kind_state *kind);

/* `touching` has a bit for each entry that touches the frustum or, with a margin, is yet to be
 * tested. False when memory runs out. */
bool drl_set_filler_add_cell(drl_set_filler *filler, uint32_t cell, uint64_t touching);

#endif
