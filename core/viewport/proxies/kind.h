/* One kind's proxies: the viewport's own copies of that kind's components. */
#ifndef DRL_VIEWPORT_PROXIES_KIND_H
#define DRL_VIEWPORT_PROXIES_KIND_H

#include "core/base/kept_text.h"
#include "core/viewport/proxies/caster_changes.h"
#include "core/viewport/proxies/index/index.h"
#include "core/viewport/proxies/looks.h"
#include "core/viewport/proxies/model_materials.h"
#include "core/viewport/proxies/registry.h"
#include "core/viewport/proxies/screen_changes.h"

/* The state that all of a viewport's kinds share. */
typedef struct drl_kind_context {
    drl_world *world;
    drl_assets *assets;
    drl_reader *matrices; /* of the world matrices */
    drl_kept_texts texts;
    uint64_t last_sequence; /* see drl_rank */
    drl_screen_changes screen_changes;
    uint32_t updated_count;                    /* of proxies, in this frame */
    const drl_registry *instances;             /* its payloads are the world's drl_instance_data */
    const drl_instance_data *emitted_instance; /* for the proxies now being emitted, or NULL */
    drl_inheritance inheritance;
    drl_model_materials model_materials;
    drl_caster_changes casters;
} drl_kind_context;

/* The memory behind drl_proxy_reserve. */
typedef struct drl_proxy_store {
    DRL_ARRAY(unsigned char) bytes;
    bool has_failed;
} drl_proxy_store;

typedef struct drl_own_bounds {
    drl_sphere sphere;
    bool is_in_world;
} drl_own_bounds;

/* Slots or cells that have changed since the pathway last prepared. */
typedef struct drl_change_tracker {
    drl_dirty_set unsent;
    DRL_ARRAY(drl_range) ranges; /* `unsent` as ranges, for the pathway */
} drl_change_tracker;

typedef enum drl_slot_change {
    DRL_SLOT_MOVED,
    DRL_SLOT_DESCRIBED,
    DRL_SLOT_ADDED,
    DRL_SLOT_REMOVED,
    DRL_SLOT_CHANGE_COUNT,
} drl_slot_change;

typedef struct drl_pathway {
    drl_pathway_desc desc;
    drl_pathway_context context;
    bool is_from_template; /* its name was given with a `*` */
    bool has_failed;       /* to start, on this device */
    char failure[512];
} drl_pathway;

typedef struct drl_kind_state {
    /* First, so that a pointer to it is one to the kind. Its payloads are the parameters. */
    drl_registry registry;
    drl_kind_context *context;
    drl_kind handle;
    drl_kind_desc desc;
    drl_looks looks;
    uint32_t last_look;
    drl_proxy
        blank_proxy; /* each `describe` starts from a copy, which is faster than clearing one */
    drl_dirty_set affected; /* slots whose assets have changed, while those changes are followed */
    drl_index index;
    /* Slots that have moved, and whose bounds were updated together with their matrices. */
    drl_dirty_set placed;
    bool has_placed_moved;    /* the bounds of some of those differ */
    float pixel_margin;       /* the largest that any proxy has, or has had */
    bool has_bounds_in_world; /* some proxy has, or has had */
    bool has_unbounded;       /* the same, for a radius of INFINITY */

    /* By slot, up to the last slot that needs an entry; opaque meshes need none. Placements are not
     * copied but read from the world's matrices, which saves a sixth of a scene's memory. */
    DRL_ARRAY(drl_own_bounds) own_bounds;
    DRL_ARRAY(drl_rank) ranks;
    DRL_ARRAY(drl_proxy_store) stores;
    DRL_ARRAY(drl_instance_data) instances;

    drl_change_tracker changes[DRL_SLOT_CHANGE_COUNT];
    drl_change_tracker cell_changes; /* its `unsent` is unused, as the index keeps that */

    drl_pathway *pathway; /* NULL if none can run */
    drl_pathway *forced;
    bool needs_choice;
    bool has_reported_no_pathway;
    bool has_reported_emit_fault;
    bool has_reported_no_materials;
    bool has_reported_bad_bounds;

    /* For this frame. Emitted proxies have the slots after those of the registry. */
    DRL_ARRAY(drl_affine) emitted; /* their placements */
    bool is_all_on_screen;         /* of the view that is being culled */
    DRL_ARRAY(drl_batch) batches;
    bool computes;
    drl_proxies proxies;
} drl_kind_state;

typedef DRL_ARRAY(drl_kind_state *) drl_kind_list;

/* The descriptor must be complete, and its name must last. NULL when memory runs out. */
drl_kind_state *drl_kind_create(drl_kind_context *context, const drl_kind_desc *desc,
                                drl_kind handle);
void drl_kind_free(drl_kind_state *kind);

/* Describes anew the proxies whose assets have changed their bounds. */
drl_result drl_kind_follow_assets(drl_kind_state *kind);

/* Fills in the parameters and the data of a slot, which may be an emitted one. */
drl_result drl_kind_describe(drl_kind_state *kind, uint32_t slot, const void *component,
                             drl_proxy *proxy);

/* Has the slot's bounds worked out again in this frame. */
static inline void drl_kind_outdate_bounds(drl_kind_state *kind, uint32_t slot) {
    drl_dirty_set_add(&kind->registry.moved, slot);
    drl_bits_assign(kind->placed.words.items, slot, false);
}

/* Logs a warning that the slot's entity is not drawn, for that reason. */
void drl_kind_report(const drl_kind_state *kind, uint32_t slot, const char *reason);

/* If changes to such a proxy as the slot's are being listed, adds its bounds as they are now.
 * Returns whether it did. */
bool drl_kind_note_caster(const drl_kind_state *kind, uint32_t slot);

/* Call it before a proxy enters or leaves the screen, or changes its rank or its key there. */
void drl_kind_note_screen_change(const drl_kind_state *kind, uint32_t slot);

/* `data` is NULL for zeros, which take no room. False when memory runs out. */
bool drl_kind_set_instance(drl_kind_state *kind, uint32_t slot, const drl_instance_data *data);

static inline const drl_shared_look *drl_kind_look_of(const drl_kind_state *kind,
                                                      drl_entry_key key) {
    return &kind->looks.entries.items[drl_key_look(key)];
}

static inline const drl_shared_look *drl_kind_look_at(const drl_kind_state *kind, uint32_t slot) {
    return drl_kind_look_of(kind, drl_index_key(&kind->index, slot));
}

/* A proxy that was opaque when it registered has no sequence number. It ranks by its slot, before
 * all that have one. */
static inline drl_rank drl_kind_rank(const drl_kind_state *kind, uint32_t slot) {
    const drl_rank rank = slot < kind->ranks.count ? kind->ranks.items[slot] : (drl_rank){0};
    return (drl_rank){rank.sequence ? rank.sequence + UINT32_MAX : slot, rank.order};
}

#endif
