/* The looks that proxies have, each kept once and checked against the assets only when those
 * change. Looks are hashed when a component registers, never when a frame is drawn. */
#ifndef DRL_VIEWPORT_PROXIES_LOOKS_H
#define DRL_VIEWPORT_PROXIES_LOOKS_H

#include "core/assets/store/asset_users.h"
#include "core/base/dirty_set.h"
#include "core/base/hash_map.h"
#include "core/base/slot_pool.h"
#include "core/viewport/proxies/look_shape.h"

#include <drawlane/kind.h>

#define DRL_NO_LOOK 0 /* a slot pool never uses this index */

typedef struct drl_look_part {
    drl_material material;
    drl_blend blend;
    float bounds_margin; /* of the material */
    float min_size;      /* as in drl_mesh_part, but INFINITY for no upper limit */
    float max_size;
    float alpha;  /* of the material's colour; 1 with no material */
    vec3s center; /* of the mesh part's box, if the look's `measured_revision` is set */
    bool is_transmissive;
    bool casts_shadow; /* it may be solid somewhere, and is not transmissive all over */
} drl_look_part;

static inline bool drl_look_part_shows_at(const drl_look_part *part, float size) {
    return !(size < part->min_size || size >= part->max_size);
}

typedef DRL_ARRAY(drl_look_part) drl_look_parts;

/* Materials that stand in for those of a mesh's parts. A part with none, or past the end, keeps its
 * own. */
typedef DRL_ARRAY(drl_material) drl_part_materials;

typedef DRL_ARRAY(uint32_t) drl_slot_list;

typedef struct drl_shared_look {
    drl_look look;
    drl_visibility visibility;
    const char *given_fault;
    drl_part_materials replaced;
    uint32_t users; /* zero when the entry is free */
    /* The proxies that have this look. Listing very many would take too much memory, so those
     * are found by searching the `groups` of DRL_SLOTS_IN_GROUP slots that have held one. */
    drl_slot_list slots;
    drl_dirty_set groups;
    uint32_t first_link; /* in `asset_users` */
    bool is_listed;      /* in `changed` */

    /* Worked out from the assets. */
    const char *fault; /* why it cannot be drawn, or NULL */
    bool fault_reported;
    bool has_opaque_parts;
    bool has_transparent_parts;
    bool has_casting_parts;
    bool has_levels;     /* of detail */
    bool bounds_changed; /* since drl_looks_accept */
    bool is_flat;        /* the mesh's box has no thickness */
    /* The mesh's revision when its parts' centres were found. Zero unless it has several parts, and
     * some are transparent. */
    uint32_t measured_revision;
    bool shape_changed;    /* since drl_looks_accept */
    bool material_changed; /* likewise, in any way */
    drl_look_shape shape;
    drl_sphere mesh_bounds;
    float bounds_margin; /* the largest of its parts */
    drl_look_parts parts;
    const drl_mesh_part *geometry; /* the mesh's parts, as of the looks' `assets_revision` */
} drl_shared_look;

/* All that culling needs to know of most looks. A scene may have so many that reading their
 * drl_shared_look would miss the cache for each proxy. */
typedef struct drl_look_summary {
    drl_layers layers; /* none if it is hidden, or cannot be drawn */
    bool is_simple;    /* all its parts are opaque, and it has no levels of detail */
    bool casts_shadow;
    bool has_animated_shadow;
    bool is_popular; /* it has DRL_POPULAR_USERS or more */
} drl_look_summary;

enum {
    /* Culling fewer proxies of one look on the device costs more than it saves. */
    DRL_POPULAR_USERS = 256,
    DRL_SLOTS_IN_GROUP = 64,
};

/* The looks of one kind. */
typedef struct drl_looks {
    const drl_assets *assets;
    bool need_meshes;
    bool has_margins;        /* some look has, or has had, a bounds margin */
    bool has_alpha_blending; /* the same, for a part with DRL_BLEND_ALPHA */
    DRL_SLOT_POOL(drl_shared_look) entries;
    DRL_ARRAY(drl_look_summary) summaries; /* beside `entries` */
    drl_dirty_set unloaded;                /* the looks that the pathway has yet to preload */
    drl_hash_map by_key;
    drl_asset_users asset_users;
    drl_slot_list changed;    /* the looks whose assets have changed since `assets_revision` */
    uint64_t assets_revision; /* at the last drl_looks_accept */
} drl_looks;

void drl_looks_free(drl_looks *looks);

/* The index of the proxy's look, with one more user, or DRL_NO_LOOK when memory runs out.
 * `likely` is tried before hashing, and may be DRL_NO_LOOK. */
uint32_t drl_looks_acquire(drl_looks *looks, const drl_proxy *proxy,
                           const drl_part_materials *replaced, uint32_t likely);
void drl_looks_release(drl_looks *looks, uint32_t index);

/* Whether the proxy, with no replaced materials, has that look. */
bool drl_look_matches(const drl_shared_look *shared, const drl_proxy *proxy);

/* Keep a look's `slots`. Adding returns false when memory runs out. */
bool drl_look_add_slot(drl_shared_look *shared, uint32_t slot);
void drl_look_remove_slot(drl_shared_look *shared, uint32_t slot);

/* Follows changes to the assets, and lists the looks that they concern in `changed`. */
drl_result drl_looks_refresh(drl_looks *looks);

/* Call it after the proxies' bounds are updated. Until then, each refresh finds the same changes
 * again. */
void drl_looks_accept(drl_looks *looks);

/* Why a look cannot be drawn, or NULL. */
const char *drl_look_fault(const drl_assets *assets, const drl_look *look, bool needs_mesh);

/* `mesh_part` is NULL for a kind that draws no meshes. */
drl_look_part drl_look_part_of(const drl_assets *assets, const drl_look *look,
                               const drl_mesh_part *mesh_part);

bool drl_looks_are_alike(const drl_look *first, const drl_look *second);

static inline bool drl_blend_is_opaque(drl_blend blend) {
    return blend == DRL_BLEND_OPAQUE || blend == DRL_BLEND_CUTOUT;
}

static inline bool drl_look_part_is_opaque(const drl_look_part *part) {
    return drl_blend_is_opaque(part->blend) && !part->is_transmissive;
}

static inline bool drl_look_is_seen(const drl_shared_look *shared, drl_layers layers) {
    return !shared->fault && !shared->visibility.is_hidden && (shared->visibility.layers & layers);
}

#endif
