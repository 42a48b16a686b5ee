/* Model files, read into meshes, materials and a tree of nodes. drl_model_spawn turns the tree
 * into entities. */
#ifndef DRAWLANE_MODEL_H
#define DRAWLANE_MODEL_H

#include <drawlane/mesh.h>

DRL_BEGIN_API

typedef struct drl_model {
    uint32_t index;
    uint32_t generation;
} drl_model;

#define DRL_NO_NODE UINT32_MAX

typedef struct drl_model_node {
    const char *name; /* "" if it has none */
    uint32_t parent;  /* an earlier node, or DRL_NO_NODE */
    vec3s position;   /* these three are relative to the parent */
    drl_rotation rotation;
    vec3s scale;
    drl_mesh mesh; /* may be none */
} drl_model_node;

typedef struct drl_model_data {
    const drl_model_node *nodes; /* of the file's default scene */
    uint32_t node_count;
    drl_box bounds; /* holds every mesh where its nodes put it; all zeros when there is none */
} drl_model_data;

/* Reads glTF 2.0, as .gltf or .glb. A failure names the file, the place in it and the cause, and
 * leaves the store as it was. */
drl_model drl_model_load(drl_assets *assets, const char *path);

drl_result drl_model_release(drl_assets *assets, drl_model model);

/* NULL, with no failure recorded, for none or a stale handle. Valid until the model is freed. */
const drl_model_data *drl_model_get(const drl_assets *assets, drl_model model);

DRL_END_API

#endif
