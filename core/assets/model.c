#include "core/assets/model.h"

#include "core/assets/box.h"
#include "core/assets/gltf/gltf.h"
#include "core/assets/store.h"

#include <cglm/struct.h>
#include <stdalign.h>

typedef struct model_asset {
    drl_asset asset;
    drl_model_data data;
    drl_model_node *nodes; /* followed by their names */
} model_asset;

static void dispose(drl_assets *assets, drl_asset *asset) {
    model_asset *model = (model_asset *)asset;
    for (uint32_t i = 0; i < model->data.node_count; i++) {
        drl_asset_drop(assets, DRL_ASSET_ID(DRL_ASSET_MESH, model->nodes[i].mesh));
    }
    drl_free(model->nodes);
}

static bool find_bounds(const drl_assets *assets, const drl_model_node *nodes, uint32_t count,
                        drl_box *bounds) {
    mat4s *matrices = drl_resize(NULL, 0, count * sizeof(mat4s), alignof(mat4s));
    if (!matrices) {
        return false;
    }
    drl_box box = drl_box_empty();
    for (uint32_t i = 0; i < count; i++) {
        const drl_model_node *node = &nodes[i];
        const mat4s parent =
            node->parent == DRL_NO_NODE ? glms_mat4_identity() : matrices[node->parent];
        matrices[i] = glms_scale(glms_quat_rotate(glms_translate(parent, node->position),
                                                  drl_rotation_to_versor(node->rotation)),
                                 node->scale);
        const drl_mesh_data *mesh = drl_mesh_get(assets, node->mesh);
        if (mesh && mesh->part_count > 0) {
            vec3s corners[2] = {mesh->bounds.min, mesh->bounds.max};
            vec3s placed[2];
            glms_aabb_transform(corners, matrices[i], placed);
            drl_box_add_box(&box, (drl_box){placed[0], placed[1]});
        }
    }
    drl_free(matrices);
    *bounds = drl_box_or_zeros(box);
    return true;
}

drl_model drl_model_create(drl_assets *assets, const drl_model_node *nodes, uint32_t count) {
    size_t size = count * sizeof(*nodes);
    for (uint32_t i = 0; i < count; i++) {
        size += strlen(nodes[i].name) + 1;
    }
    model_asset *model = drl_allocate(1, sizeof(*model));
    drl_model_node *copies = drl_allocate(1, size);
    if (!model || !copies || !find_bounds(assets, nodes, count, &model->data.bounds)) {
        drl_free(model);
        drl_free(copies);
        return (drl_model){0};
    }
    char *names = (char *)(copies + count);
    for (uint32_t i = 0; i < count; i++) {
        const size_t name_size = strlen(nodes[i].name) + 1;
        copies[i] = nodes[i];
        copies[i].name = memcpy(names, nodes[i].name, name_size);
        names += name_size;
        drl_asset_hold(assets, DRL_ASSET_ID(DRL_ASSET_MESH, nodes[i].mesh));
    }
    model->asset.dispose = dispose;
    model->nodes = copies;
    model->data.nodes = copies;
    model->data.node_count = count;
    const drl_asset_id id = drl_asset_add(assets, DRL_ASSET_MODEL, &model->asset);
    return DRL_ASSET_HANDLE(drl_model, id);
}

drl_model drl_model_load(drl_assets *assets, const char *path) {
    drl_blob file = {0};
    drl_model model = {0};
    if (drl_file_read(path, &file) == DRL_OK) {
        model = drl_gltf_read(assets, path, drl_blob_bytes(file));
    }
    drl_free(file.data);
    if (!model.generation) {
        drl_file_blame(path);
    }
    return model;
}

drl_result drl_model_release(drl_assets *assets, drl_model model) {
    return drl_asset_release(assets, DRL_ASSET_ID(DRL_ASSET_MODEL, model));
}

const drl_model_data *drl_model_get(const drl_assets *assets, drl_model model) {
    const model_asset *found =
        (const model_asset *)drl_asset_find(assets, DRL_ASSET_ID(DRL_ASSET_MODEL, model));
    return found ? &found->data : NULL;
}
