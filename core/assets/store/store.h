/* The asset store: generational slots and reference counts for every kind of asset. Each asset is a
 * separate allocation, so it never moves. */
#ifndef DRL_ASSETS_STORE_STORE_H
#define DRL_ASSETS_STORE_STORE_H

#include <drawlane/font.h>
#include <drawlane/mesh.h>

#include "core/base/array.h"
#include "core/base/slot_pool.h"

/* An asset may hold only assets of later kinds. */
typedef enum drl_asset_kind {
    DRL_ASSET_SCENE,
    DRL_ASSET_UNKNOWN, /* a placeholder for a scene file's asset of an unknown kind */
    DRL_ASSET_LOADING,
    DRL_ASSET_MODEL,
    DRL_ASSET_FONT,
    DRL_ASSET_MESH,
    DRL_ASSET_MATERIAL,
    DRL_ASSET_TEXTURE,
    DRL_ASSET_SOUND_CLIP,
    DRL_ASSET_SHADER,
    DRL_ASSET_KIND_COUNT,
} drl_asset_kind;

/* A handle of any kind. */
typedef struct drl_asset_id {
    drl_asset_kind kind;
    uint32_t index;
    uint32_t generation;
} drl_asset_id;

#define DRL_ASSET_ID(kind, handle) ((drl_asset_id){(kind), (handle).index, (handle).generation})
#define DRL_ASSET_HANDLE(type, id) ((type){(id).index, (id).generation})

struct drl_transfer_plan;

/* The first use of a mesh, material or texture within the model file that it came from. */
typedef struct drl_asset_origin {
    uint64_t load_id; /* unique to one load of one model; 0 for none */
    uint32_t node;
    uint32_t part;
    uint32_t map; /* a drl_map_role */
} drl_asset_origin;

/* The first member of each kind's own struct. */
typedef struct drl_asset {
    /* Drops the asset's holds and frees its buffers, but not the asset's own struct. */
    void (*dispose)(drl_assets *assets, struct drl_asset *asset);
    /* Called after the asset has moved in from a staging store. Translates the handles that it
     * holds, and continues from the revision of `old`, the asset that it replaces or NULL. Needed
     * only by kinds that a model file can contain. */
    void (*move)(const struct drl_transfer_plan *plan, struct drl_asset *asset,
                 const struct drl_asset *old);
    struct drl_source_file *source; /* NULL unless the asset has a file of its own */
    uint64_t holds;                 /* references from other assets */
    uint32_t counts;                /* reference count: creates and loads not yet released */
    bool built_in;                  /* lives as long as the store */
    bool is_part;                   /* came from a model's file, so a reload may replace it */
    bool is_changed;                /* edited since creation, so it no longer matches any file */
    drl_asset_origin origin;
} drl_asset;

typedef DRL_SLOT_POOL(drl_asset *) drl_asset_table;

enum {
    DRL_LOGGED_CHANGES = 1024
};

struct drl_assets {
    drl_asset_table tables[DRL_ASSET_KIND_COUNT];
    uint64_t revision;
    drl_asset_id changes[DRL_LOGGED_CHANGES]; /* a ring, indexed by the revision before each */
    drl_font default_font;                    /* these four are created on first use */
    drl_mesh cube;
    drl_mesh sphere;
    drl_mesh plane;
    struct drl_loader *loader;                         /* created by the first background load */
    void (*destroy_loader)(struct drl_loader *loader); /* set with `loader` */
    struct drl_progress *progress; /* set only in a background load's staging store */
    /* By shader slot. Each outlives its shader, so that a stale pointer to code is harmless. */
    DRL_ARRAY(struct drl_program_code *) shader_codes;
    uint32_t holder_count;
    drl_assets *self; /* a writable pointer, for holding a const store */
    char *root;       /* the asset root (see root.h), or NULL for the default */
    bool is_reading_model;
    const struct drl_source_file *model_source; /* set while a model's file is being read */
};

/* Keeps the store alive for an object that points to it, such as a viewport, so that the two may be
 * destroyed in either order. The store is freed once it is destroyed and every hold has ended. Both
 * functions accept NULL. */
void drl_assets_hold(const drl_assets *assets);
void drl_assets_end_hold(const drl_assets *assets);

/* Call it whenever an asset is changed or freed. change_log.h reads these notes. */
static inline void drl_assets_note_change(drl_assets *assets, drl_asset_id id) {
    assets->changes[assets->revision++ % DRL_LOGGED_CHANGES] = id;
}

/* Fails if `assets` is NULL, as after a failed drl_assets_create. */
drl_result drl_assets_require(const drl_assets *assets);

static inline bool drl_asset_is_none(drl_asset_id id) {
    return id.index == 0 && id.generation == 0;
}

/* Takes ownership of an asset from drl_allocate, and gives it a reference count of one. When memory
 * runs out, frees the asset and returns none. */
drl_asset_id drl_asset_add(drl_assets *assets, drl_asset_kind kind, drl_asset *asset);

/* Disposes of and frees an asset that is not in a slot. */
void drl_asset_free(drl_assets *assets, drl_asset *asset);

/* The id of the asset in a slot that is in use. */
static inline drl_asset_id drl_asset_id_at(const drl_assets *assets, drl_asset_kind kind,
                                           uint32_t index) {
    return (drl_asset_id){kind, index,
                          drl_slot_pool_generation(&assets->tables[kind].slots, index)};
}

/* Returns NULL for none or a stale id, and records no error. */
static inline drl_asset *drl_asset_find(const drl_assets *assets, drl_asset_id id) {
    drl_asset *const *slot = assets ? DRL_SLOT_POOL_FIND(&assets->tables[id.kind], id) : NULL;
    return slot ? *slot : NULL;
}

/* Like drl_asset_find, but records DRL_ERROR_STALE. */
drl_asset *drl_asset_require(const drl_assets *assets, drl_asset_id id);

/* Whether `id` is none or a live asset. Records DRL_ERROR_STALE otherwise. */
bool drl_asset_can_hold(const drl_assets *assets, drl_asset_id id);

/* Hold and drop change `holds`; release decrements `counts`. The asset is freed when both are zero.
 * All three ignore none. */
void drl_asset_hold(drl_assets *assets, drl_asset_id id);
void drl_asset_drop(drl_assets *assets, drl_asset_id id);
drl_result drl_asset_release(drl_assets *assets, drl_asset_id id);

#endif
