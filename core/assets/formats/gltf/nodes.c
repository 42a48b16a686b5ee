
#include "core/assets/formats/gltf/nodes.h"

#include "core/assets/formats/gltf/cameras.h"
#include "core/assets/formats/gltf/lights.h"
#include "core/assets/formats/gltf/members.h"
#include "core/assets/formats/gltf/node_index.h"
#include "core/assets/formats/gltf/node_mesh.h"
#include "core/math/decompose.h"

#include <cglm/struct.h>

/* The node hierarchy. `nodes`, `sources` and `is_in_scene` are indexed in the model's order. */
typedef struct tree {
    drl_model_node *nodes;
    uint32_t *sources; /* each node's index in the file */
    bool *is_in_scene;
    bool *is_child; /* by index in the file */
    uint32_t count;
} tree;

static drl_result mark_children(const drl_gltf *gltf, const drl_json_value *object, tree *all) {
    const drl_json_value *children = NULL;
    DRL_TRY(drl_gltf_member(object, "children", DRL_JSON_ARRAY, &children));
    for (size_t i = 0; i < drl_json_length(children); i++) {
        uint32_t child = 0;
        DRL_TRY(drl_gltf_node_index(gltf, drl_json_element(children, i), &child));
        if (all->is_child[child]) {
            return drl_fail(DRL_ERROR_FORMAT, "nodes[%u] has two parents", child);
        }
        all->is_child[child] = true;
    }
    return DRL_OK;
}

static void list_node(drl_gltf *gltf, tree *all, uint32_t index, uint32_t parent) {
    gltf->node_indices[index] = all->count;
    all->sources[all->count] = index;
    all->nodes[all->count++] = (drl_model_node){.name = "", .parent = parent};
}

static drl_result list_nodes(drl_gltf *gltf, tree *all) {
    const uint32_t count = drl_gltf_count(gltf, "nodes");
    const drl_json_value *object = NULL;
    for (uint32_t i = 0; i < count; i++) {
        gltf->node_indices[i] = DRL_NO_NODE;
        DRL_TRY(drl_gltf_element(gltf, "nodes", i, &object));
        DRL_TRY(drl_gltf_within(mark_children(gltf, object, all), "nodes", i));
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!all->is_child[i]) {
            list_node(gltf, all, i, DRL_NO_NODE);
        }
    }
    for (uint32_t model_index = 0; model_index < all->count; model_index++) {
        DRL_TRY(drl_gltf_element(gltf, "nodes", all->sources[model_index], &object));
        const drl_json_value *children = drl_json_member(object, "children");
        for (size_t i = 0; i < drl_json_length(children); i++) {
            list_node(gltf, all, (uint32_t)drl_json_number(drl_json_element(children, i)),
                      model_index);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (gltf->node_indices[i] == DRL_NO_NODE) {
            return drl_fail(DRL_ERROR_FORMAT, "nodes[%u], or one above it, is its own ancestor", i);
        }
    }
    return DRL_OK;
}

static drl_result read_scene(drl_gltf *gltf, const drl_json_value *object, tree *all,
                             drl_model_scene *scene) {
    const drl_json_value *indices = NULL;
    DRL_TRY(drl_gltf_member(object, "nodes", DRL_JSON_ARRAY, &indices));
    const uint32_t count = (uint32_t)drl_json_length(indices);
    uint32_t *roots = DRL_ARENA_NEW(&gltf->model_arena, uint32_t, count);
    if (!roots) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        DRL_TRY(drl_gltf_model_node_index(gltf, drl_json_element(indices, i), &roots[i]));
        all->is_in_scene[roots[i]] = true;
    }
    *scene = (drl_model_scene){.roots = roots, .root_count = count};
    return drl_gltf_text(object, "name", &scene->name);
}

static drl_result read_scenes(drl_gltf *gltf, tree *all, drl_model_data *model) {
    const uint32_t count = drl_gltf_count(gltf, "scenes");
    const drl_json_value *object = NULL;
    drl_model_scene *scenes = DRL_ARENA_NEW(&gltf->model_arena, drl_model_scene, count);
    if (!scenes) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        DRL_TRY(drl_gltf_element(gltf, "scenes", i, &object));
        DRL_TRY(drl_gltf_within(read_scene(gltf, object, all, &scenes[i]), "scenes", i));
    }
    uint32_t chosen = DRL_GLTF_ABSENT;
    DRL_TRY(drl_gltf_number(gltf->root, "scene", &chosen));
    if (chosen != DRL_GLTF_ABSENT) {
        DRL_TRY(drl_gltf_element(gltf, "scenes", chosen, &object));
        model->default_scene = chosen;
    }
    model->scenes = scenes;
    model->scene_count = count;
    return DRL_OK;
}

static drl_result read_placement(const drl_json_value *object, drl_model_node *node) {
    float elements[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    DRL_TRY(drl_gltf_floats(object, "matrix", elements, 16));
    drl_affine matrix;
    for (int i = 0; i < 12; i++) {
        matrix.rows[i / 4][i % 4] = elements[i % 4 * 4 + i / 4];
    }
    node->position = drl_affine_position(&matrix);
    drl_affine_decompose(&matrix, &node->rotation, &node->scale);
    DRL_TRY(drl_gltf_floats(object, "translation", node->position.raw, 3));
    DRL_TRY(drl_gltf_floats(object, "rotation", node->rotation.raw, 4));
    DRL_TRY(drl_gltf_floats(object, "scale", node->scale.raw, 3));
    node->rotation =
        drl_rotation_from_versor(glms_quat_normalize(drl_rotation_to_versor(node->rotation)));
    return DRL_OK;
}

static drl_result read_node(drl_gltf *gltf, const drl_json_value *object, bool is_in_scene,
                            drl_model_node *node) {
    DRL_TRY(drl_gltf_text(object, "name", &node->name));
    DRL_TRY(read_placement(object, node));
    bool is_visible = true;
    DRL_TRY(
        drl_gltf_flag(drl_gltf_extension(object, "KHR_node_visibility"), "visible", &is_visible));
    node->is_hidden = !is_visible;
    if (!is_in_scene) {
        return DRL_OK;
    }
    DRL_TRY(drl_gltf_node_mesh(gltf, object, node));
    DRL_TRY(drl_gltf_node_camera(gltf, object, node));
    return drl_gltf_node_light(gltf, object, node);
}

drl_result drl_gltf_nodes(drl_gltf *gltf, drl_model_data *model) {
    const drl_json_value *objects = NULL;
    DRL_TRY(drl_gltf_member(gltf->root, "nodes", DRL_JSON_ARRAY, &objects));
    const size_t count = drl_json_length(objects);
    tree all = {0};
    all.nodes = DRL_ARENA_NEW(&gltf->model_arena, drl_model_node, count);
    all.sources = DRL_ARENA_NEW(&gltf->model_arena, uint32_t, count);
    all.is_in_scene = DRL_ARENA_NEW(&gltf->model_arena, bool, count);
    all.is_child = DRL_ARENA_NEW(&gltf->model_arena, bool, count);
    gltf->node_indices = DRL_ARENA_NEW(&gltf->model_arena, uint32_t, count);
    if (!all.nodes || !all.sources || !all.is_in_scene || !all.is_child || !gltf->node_indices) {
        return DRL_ERROR_MEMORY;
    }
    memset(all.is_in_scene, 0, count * sizeof(bool));
    memset(all.is_child, 0, count * sizeof(bool));
    DRL_TRY(list_nodes(gltf, &all));
    DRL_TRY(read_scenes(gltf, &all, model));
    for (uint32_t model_index = 0; model_index < all.count; model_index++) {
        drl_model_node *node = &all.nodes[model_index];
        const uint32_t index = all.sources[model_index];
        /* If the file has no scenes, every node is shown. */
        all.is_in_scene[model_index] |=
            node->parent == DRL_NO_NODE ? model->scene_count == 0 : all.is_in_scene[node->parent];
        DRL_TRY(drl_gltf_within(
            read_node(gltf, drl_json_element(objects, index), all.is_in_scene[model_index], node),
            "nodes", index));
    }
    model->nodes = all.nodes;
    model->node_count = all.count;
    return DRL_OK;
}
