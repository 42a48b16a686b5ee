/* The components that a model's nodes become. */
#include "core/scene/spawn.h"
#include "components/animation/animation.h"

#include "core/base/try.h"

#include <drawlane/animation.h>
#include <drawlane/camera.h>
#include <drawlane/hierarchy.h>
#include <drawlane/light.h>
#include <drawlane/skeletal_mesh.h>

typedef struct furnishing {
    const drl_spawned_tree *tree;
    DRL_ARRAY(drl_joint) joints; /* of the node at hand */
    DRL_ARRAY(drl_animation_target) targets;
} furnishing;

static drl_result add_target(furnishing *job, drl_animation_target target) {
    if (job->tree->model->data.clip_count == 0) {
        return DRL_OK;
    }
    drl_animation_target *added = DRL_ARRAY_PUSH(&job->targets);
    if (!added) {
        return DRL_ERROR_MEMORY;
    }
    *added = target;
    added->name_hash = drl_animation_hash(job->tree->model->nodes[target.node].name);
    return DRL_OK;
}

static drl_result put_mesh(furnishing *job, const drl_model_node *node, drl_entity entity) {
    drl_world *world = job->tree->world;
    if (node->joint_count == 0 && node->morph_count == 0) {
        return drl_set(world, entity, drl_static_mesh, .mesh = node->mesh);
    }
    float *weights = drl_allocate(node->morph_count, sizeof(*weights));
    if (!weights || !DRL_ARRAY_EXTEND(&job->joints, node->joint_count)) {
        drl_free(weights);
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < node->morph_count; i++) {
        weights[i] = node->morph_weights[i];
    }
    for (uint32_t i = 0; i < node->joint_count; i++) {
        job->joints.items[i] =
            (drl_joint){job->tree->entities[node->joints[i]], node->inverse_binds[i]};
    }
    const drl_result result = drl_set(world, entity, drl_skeletal_mesh, .mesh = node->mesh,
                                      .joints = job->joints.items, .joint_count = node->joint_count,
                                      .morph_weights = weights, .morph_count = node->morph_count);
    drl_free(weights);
    return result;
}

/* An entity of its own for the mesh of a node. */
static drl_result add_carrier(furnishing *job, uint32_t index, drl_entity parent,
                              drl_transform transform) {
    const drl_model_node *node = &job->tree->model->nodes[index];
    drl_animation_target target = {.node = index, .only_morphs = true};
    DRL_TRY(drl_spawn_child(job->tree->world, parent, NULL, transform, &target.entity));
    DRL_TRY(put_mesh(job, node, target.entity));
    return node->morph_count > 0 ? add_target(job, target) : DRL_OK;
}

static drl_result add_meshes(furnishing *job, uint32_t index) {
    const drl_spawned_tree *tree = job->tree;
    const drl_model_node *node = &tree->model->nodes[index];
    const drl_skin_anchor anchor = tree->model->anchors[index];
    if (anchor != DRL_ANCHOR_NODE) {
        const float side = anchor == DRL_ANCHOR_MIRRORED_ROOT ? -1 : 1;
        return add_carrier(job, index, tree->root, DRL_MAKE(drl_transform, .scale.x = side));
    }
    for (uint32_t i = 0; i < node->instance_count; i++) {
        const drl_model_instance *place = &node->instances[i];
        DRL_TRY(add_carrier(job, index, tree->entities[index],
                            (drl_transform){place->position, place->rotation, place->scale}));
    }
    return node->instance_count > 0 ? DRL_OK : put_mesh(job, node, tree->entities[index]);
}

/* On a child, so that it can be off while the rest of the node's tree is on. */
static drl_result add_camera(drl_world *world, drl_entity owner, const drl_model_camera *lens) {
    drl_entity entity = DRL_NO_ENTITY;
    const drl_transform in_place = DRL_MAKE(drl_transform, .scale.x = 1);
    DRL_TRY(drl_spawn_child(world, owner, "camera", in_place, &entity));
    DRL_TRY(drl_set_active(world, entity, false));
    drl_camera camera =
        DRL_MAKE(drl_camera, .near_plane = lens->near_plane, .far_plane = lens->far_plane);
    if (lens->is_orthographic) {
        camera.projection = DRL_ORTHOGRAPHIC;
        camera.height = lens->height;
    } else {
        camera.field_of_view = lens->field_of_view;
    }
    return drl_put(world, entity, drl_camera, &camera);
}

static drl_result put_light(drl_world *world, drl_entity entity, const drl_model_light *light) {
    switch (light->type) {
    case DRL_MODEL_LIGHT_DIRECTIONAL:
        return drl_set(world, entity, drl_directional_light, .color = light->color,
                       .intensity = light->intensity);
    case DRL_MODEL_LIGHT_POINT:
        return drl_set(world, entity, drl_point_light, .color = light->color,
                       .intensity = light->intensity, .range = light->range);
    default:
        return drl_set(world, entity, drl_spot_light, .color = light->color,
                       .intensity = light->intensity, .range = light->range,
                       .inner_angle = light->inner_angle, .outer_angle = light->outer_angle);
    }
}

static drl_result furnish_node(furnishing *job, uint32_t index) {
    const drl_spawned_tree *tree = job->tree;
    const drl_model_node *node = &tree->model->nodes[index];
    const drl_entity entity = tree->entities[index];
    DRL_TRY(add_target(job, (drl_animation_target){.entity = entity, .node = index}));
    if (tree->roles[index] != DRL_NODE_SHOWN) {
        return DRL_OK;
    }
    if (node->mesh.generation) {
        DRL_TRY(add_meshes(job, index));
    }
    if (node->camera) {
        DRL_TRY(add_camera(tree->world, entity, node->camera));
    }
    return node->light ? put_light(tree->world, entity, node->light) : DRL_OK;
}

static drl_result furnish(const drl_spawned_tree *tree) {
    furnishing job = {.tree = tree};
    drl_result result = DRL_OK;
    for (uint32_t i = 0; result == DRL_OK && i < tree->model->data.node_count; i++) {
        result = tree->roles[i] == DRL_NODE_ABSENT ? DRL_OK : furnish_node(&job, i);
    }
    if (result == DRL_OK && tree->model->data.clip_count > 0) {
        result = drl_set(tree->world, tree->root, drl_animation, .model = tree->handle,
                         .targets = job.targets.items, .target_count = job.targets.count);
    }
    DRL_ARRAY_FREE(&job.joints);
    DRL_ARRAY_FREE(&job.targets);
    return result;
}

drl_entity drl_model_spawn_scene(drl_world *world, const drl_assets *assets, drl_model model,
                                 uint32_t scene) {
    return drl_model_spawn_with(world, assets, model, scene, furnish);
}

drl_entity drl_model_spawn(drl_world *world, const drl_assets *assets, drl_model model) {
    const drl_model_data *data = drl_model_get(assets, model);
    return drl_model_spawn_scene(world, assets, model, data ? data->default_scene : 0);
}
