#ifndef DRL_ASSETS_MODEL_MODEL_ASSET_H
#define DRL_ASSETS_MODEL_MODEL_ASSET_H

#include "core/assets/store/file.h"
#include "core/assets/store/store.h"
#include "core/base/arena.h"

#include <drawlane/model.h>

/* The parent of a skinned mesh's entity. The pose cancels the entity's matrix, so that matrix must
 * be invertible. The viewport also reads from that matrix alone whether the faces are mirrored. */
typedef enum drl_skin_anchor {
    DRL_ANCHOR_NODE,
    DRL_ANCHOR_ROOT,
    DRL_ANCHOR_MIRRORED_ROOT,
} drl_skin_anchor;

/* A mesh, with the name and index of the last node that used it. */
typedef struct drl_mesh_use {
    const char *name;
    uint32_t node;
    drl_mesh mesh;
} drl_mesh_use;

typedef struct drl_model_asset {
    drl_asset asset;
    drl_model_data data;
    drl_model_node *nodes;   /* `data.nodes`, writable */
    drl_material *materials; /* likewise */
    drl_variant_part *variant_parts;
    drl_skin_anchor *anchors;       /* by node */
    DRL_ARRAY(drl_mesh_use) spares; /* old meshes, kept for entities spawned before a reload */
    drl_arena memory;
} drl_model_asset;

static inline drl_model_asset *drl_model_find(const drl_assets *assets, drl_model model) {
    return (drl_model_asset *)drl_asset_find(assets, DRL_ASSET_ID(DRL_ASSET_MODEL, model));
}

#endif
