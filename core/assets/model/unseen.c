#include "core/assets/model/unseen.h"

#include "core/assets/material/opacity.h"
#include "core/assets/model/rest_pose.h"

#include <drawlane/log.h>

/* A mesh or a material that many nodes share is searched only where it is first used. */
static bool is_first_use(const drl_assets *assets, drl_asset_id id, uint32_t node, uint32_t part) {
    const drl_asset *asset = drl_asset_find(assets, id);
    return asset && asset->origin.node == node && asset->origin.part == part;
}

static const char *why_mesh_is_unseen(const drl_assets *assets, drl_mesh handle, uint32_t node) {
    if (!is_first_use(assets, DRL_ASSET_ID(DRL_ASSET_MESH, handle), node, 0)) {
        return NULL;
    }
    const drl_mesh_data *mesh = drl_mesh_get(assets, handle);
    bool has_vertices = false;
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        const drl_mesh_part *part = &mesh->parts[i];
        const drl_material_desc *material = drl_material_get(assets, part->material);
        drl_alpha_sources alpha = {material->blend, material->cutoff, material->color.a, {0}, part};
        if (is_first_use(assets, DRL_ASSET_ID(DRL_ASSET_MATERIAL, part->material), node, i)) {
            alpha.texture = material->color_map.texture;
        }
        const char *reason = part->vertex_count > 0 ? drl_why_alpha_hides(assets, &alpha) : NULL;
        if (reason) {
            return reason;
        }
        has_vertices |= part->vertex_count > 0;
    }
    return has_vertices ? NULL : "it has no vertices";
}

/* A clip may scale a node up, and a skin ignores its node. */
static const char *why_node_is_unseen(const drl_assets *assets, const drl_model_data *model,
                                      uint32_t index) {
    const drl_model_node *node = &model->nodes[index];
    const int zeros = (node->scale.x == 0) + (node->scale.y == 0) + (node->scale.z == 0);
    const bool is_parent = index + 1 < model->node_count && node[1].parent == index;
    if (zeros >= 2 && model->clip_count == 0 && node->joint_count == 0 &&
        (node->mesh.generation || is_parent)) {
        return "its scale is 0";
    }
    return why_mesh_is_unseen(assets, node->mesh, index);
}

drl_result drl_model_warn_of_unseen(const drl_assets *assets, const drl_model_data *model,
                                    const char *path) {
    drl_node_role *roles = drl_model_roles(model, model->default_scene);
    if (!roles) {
        return DRL_ERROR_MEMORY;
    }
    path = path ? path : "(memory)";
    const char *reason = NULL;
    bool shows_something = false;
    for (uint32_t i = 0; i < model->node_count && !reason; i++) {
        const drl_model_node *node = &model->nodes[i];
        if (roles[i] != DRL_NODE_SHOWN) {
            continue;
        }
        shows_something |= node->mesh.generation || node->light || node->camera;
        reason = why_node_is_unseen(assets, model, i);
        if (reason) {
            drl_log(DRL_LOG_WARNING, "%s: node %u (\"%.100s\") has a part that is invisible, as %s",
                    path, i, node->name, reason);
        }
    }
    drl_free(roles);
    if (!reason && !shows_something && model->clip_count == 0) {
        drl_log(DRL_LOG_WARNING, "%s: it shows nothing, as its default scene has no mesh", path);
    }
    return DRL_OK;
}
