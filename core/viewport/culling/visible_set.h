/* The result of culling: the proxies that one view sees through one filter. */
#ifndef DRL_VIEWPORT_CULLING_VISIBLE_SET_H
#define DRL_VIEWPORT_CULLING_VISIBLE_SET_H

#include "core/viewport/culling/view_setup.h"
#include "core/viewport/proxies/index/index.h"
#include "core/viewport/proxies/sort.h"

typedef struct drl_cull_query {
    const drl_view_setup *setup; /* the view, for depths and levels of detail */
    drl_layers layers;
    drl_frustum frustum; /* not used on the screen */
    bool has_volume;     /* the frustum is not the view's own */
    float margin;        /* the bounds_margin of the draw list's material, or 0 */
    bool only_casters;
    vec3s to_light;
    drl_entity excluded[2];
    bool uses_rooms;
    bool sorts_all; /* opaque parts become items too, to be sorted by depth */
    bool is_on_screen;
    bool is_over_cameras;
    bool is_counted; /* the result counts towards the frame report's `visible` */
} drl_cull_query;

/* A set's arrays are reused from frame to frame. */
typedef struct drl_visible_set {
    drl_cull_query query;
    /* Runs of proxies that share a key, in drawing order. A run's `slot` is its first index in
     * `slots`, and its `part` is its length. In a DRL_RUN_CANDIDATES run, both count entries of the
     * kind's spatial index instead. */
    drl_item_list runs;
    DRL_ARRAY(uint32_t) slots;
    /* The parts that are sorted by depth, in the order in which they were found. */
    drl_item_list items;
    bool are_items_alike;        /* all have the kind, the entry key and the part of `item_key` */
    uint64_t item_key;           /* as a run's */
    uint32_t transmissive_count; /* of the items */
    float reach;                 /* the shadow casters' greatest extent along `to_light` */
    bool is_animated;            /* as drl_graph_is_animated */

    /* The input and output of the last sort of `items`. An equal input is not sorted again. */
    drl_item_list last_items;
    drl_item_list sorted_items;
    uint64_t last_sequence;
} drl_visible_set;

/* A run's key, which sorts opaque batches by their state:
 *
 *     63       54 53                  23 22           0
 *     |   kind   |  look and mirroring  |    parts     |
 *
 * "parts" is DRL_RUN_ALL_PARTS, DRL_RUN_CANDIDATES, or one more than the only part to draw. */
enum {
    DRL_RUN_ALL_PARTS = 0,
    DRL_RUN_CANDIDATES = (1 << 23) - 1, /* all parts, for a pathway that culls for itself */
};

static inline uint64_t drl_run_key(uint32_t kind, drl_entry_key key, uint32_t parts) {
    return (uint64_t)kind << 54 | (uint64_t)key << 23 | parts;
}

static inline drl_entry_key drl_run_entry_key(uint64_t key) {
    return (drl_entry_key)(key >> 23) & INT32_MAX;
}

static inline uint32_t drl_run_parts(uint64_t key) {
    return (uint32_t)key & DRL_RUN_CANDIDATES;
}

/* A run is stored as a drl_item, so that the same sort serves both. This gives its positions. */
static inline drl_range drl_run_range(const drl_item *run) {
    return (drl_range){run->slot, drl_item_part(run)};
}

typedef struct drl_cull_counts {
    uint32_t visible;
    uint32_t bounds_tested;
} drl_cull_counts;

#endif
