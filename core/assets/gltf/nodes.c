/* The default scene, as a list in which parents come first. */
#include "core/assets/gltf/reader.h"

#include "core/assets/decompose.h"
#include "core/assets/model.h"

#include <cglm/struct.h>

typedef struct walk {
    drl_gltf *gltf;
    DRL_ARRAY(drl_model_node) nodes;
    DRL_ARRAY(uint32_t) sources; /* the index in the file of each of those */
    bool *is_listed;             /* by index in the file */
} walk;

static drl_result list_node(walk *scene, uint32_t index, uint32_t parent) {
    const json_t *object = NULL;
    DRL_TRY(drl_gltf_element(scene->gltf, "nodes", index, &object));
    if (scene->is_listed[index]) {
        return drl_fail(DRL_ERROR_FORMAT, "nodes[%u] has two parents, or is its own ancestor",
                        index);
    }
    const uint32_t position = scene->nodes.count;
    if (!DRL_ARRAY_EXTEND(&scene->sources, position + 1) ||
        !DRL_ARRAY_EXTEND(&scene->nodes, position + 1)) {
        return DRL_ERROR_MEMORY;
    }
    scene->is_listed[index] = true;
    scene->sources.items[position] = index;
    scene->nodes.items[position].parent = parent;
    return DRL_OK;
}

static drl_result list_nodes(walk *scene, const json_t *owner, const char *key, uint32_t parent) {
    const json_t *indices = NULL;
    DRL_TRY(drl_gltf_member(owner, key, JSON_ARRAY, &indices));
    for (size_t i = 0; i < json_array_size(indices); i++) {
        uint32_t index = 0;
        DRL_TRY(drl_gltf_as_number(json_array_get(indices, i), "each node", &index));
        DRL_TRY(list_node(scene, index, parent));
    }
    return DRL_OK;
}

/* A file with no scene is a library of things: all that has no parent is shown. */
static drl_result list_orphans(walk *scene) {
    const json_t *nodes = json_object_get(scene->gltf->root, "nodes");
    for (uint32_t i = 0; i < json_array_size(nodes); i++) {
        DRL_TRY(drl_gltf_within(list_nodes(scene, json_array_get(nodes, i), "children", 0), "nodes",
                                i));
    }
    scene->nodes.count = 0;
    for (uint32_t i = 0; i < json_array_size(nodes); i++) {
        if (scene->is_listed[i]) {
            scene->is_listed[i] = false;
        } else {
            DRL_TRY(list_node(scene, i, DRL_NO_NODE));
        }
    }
    return DRL_OK;
}

static drl_result list_roots(walk *scene) {
    const drl_gltf *gltf = scene->gltf;
    uint32_t index = DRL_GLTF_ABSENT;
    const json_t *object = NULL;
    DRL_TRY(drl_gltf_number(gltf->root, "scene", &index));
    if (index == DRL_GLTF_ABSENT && json_array_size(json_object_get(gltf->root, "scenes")) == 0) {
        return list_orphans(scene);
    }
    index = index == DRL_GLTF_ABSENT ? 0 : index;
    DRL_TRY(drl_gltf_element(gltf, "scenes", index, &object));
    return drl_gltf_within(list_nodes(scene, object, "nodes", DRL_NO_NODE), "scenes", index);
}

static drl_result read_placement(const json_t *object, drl_model_node *node) {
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

static drl_result read_node(walk *scene, const json_t *object, uint32_t position) {
    drl_model_node *node = &scene->nodes.items[position];
    uint32_t mesh = DRL_GLTF_ABSENT;
    node->name = "";
    DRL_TRY(drl_gltf_text(object, "name", &node->name));
    DRL_TRY(read_placement(object, node));
    DRL_TRY(drl_gltf_number(object, "mesh", &mesh));
    if (mesh != DRL_GLTF_ABSENT) {
        DRL_TRY(drl_gltf_mesh_at(scene->gltf, mesh, &node->mesh));
    }
    return list_nodes(scene, object, "children", position);
}

static drl_result read_nodes(walk *scene) {
    const json_t *nodes = json_object_get(scene->gltf->root, "nodes");
    DRL_TRY(list_roots(scene));
    for (uint32_t position = 0; position < scene->nodes.count; position++) {
        const uint32_t index = scene->sources.items[position];
        DRL_TRY(drl_gltf_within(read_node(scene, json_array_get(nodes, index), position), "nodes",
                                index));
    }
    return DRL_OK;
}

drl_result drl_gltf_scene(drl_gltf *gltf, drl_model *model) {
    walk scene = {.gltf = gltf};
    scene.is_listed =
        drl_allocate(json_array_size(json_object_get(gltf->root, "nodes")), sizeof(bool));
    drl_result result = scene.is_listed ? read_nodes(&scene) : DRL_ERROR_MEMORY;
    if (result == DRL_OK) {
        *model = drl_model_create(gltf->assets, &(drl_model_data){.nodes = scene.nodes.items,
                                                                  .node_count = scene.nodes.count});
        result = model->generation ? DRL_OK : drl_error_code();
    }
    drl_free(scene.is_listed);
    DRL_ARRAY_FREE(&scene.nodes);
    DRL_ARRAY_FREE(&scene.sources);
    return result;
}
