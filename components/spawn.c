/* Gives the entities of a spawned model their meshes, cameras, lights and animation. */
#include "core/scene/spawn.h"
#include "components/animation/remap.h"

#include "core/assets/model/track.h"
#include "core/base/try.h"
#include "core/scene/material_pose.h"
#include "core/viewport/proxies/visibility.h"

#include <drawlane/animation.h>
#include <drawlane/camera.h>
#include <drawlane/hierarchy.h>
#include <drawlane/light.h>
#include <drawlane/skeletal_mesh.h>
#include <drawlane/variant.h>

typedef struct spawn_job {
    const drl_spawned_tree *tree;
    DRL_ARRAY(drl_joint) joints; /* scratch space for one node's joints */
    DRL_ARRAY(drl_animation_target) targets;
} spawn_job;

static drl_result add_target(spawn_job *job, drl_animation_target target) {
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

static drl_result put_mesh(spawn_job *job, const drl_model_node *node, drl_entity entity) {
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

/* Puts a node's mesh on a new child of `parent`: for a skinned mesh that hangs from the model's
 * root, or for one instance of the node. */
static drl_result add_mesh_entity(spawn_job *job, uint32_t index, drl_entity parent,
                                  drl_transform transform) {
    const drl_model_node *node = &job->tree->model->nodes[index];
    drl_animation_target target = {.node = index, .only_morphs = true};
    DRL_TRY(drl_spawn_child(job->tree->world, parent, NULL, transform, &target.entity));
    DRL_TRY(put_mesh(job, node, target.entity));
    const drl_entity own = job->tree->entities[index];
    if (parent.index != own.index) {
        DRL_TRY(drl_set(job->tree->world, target.entity, drl_hidden_with, .entity = own));
    }
    return node->morph_count > 0 ? add_target(job, target) : DRL_OK;
}

static drl_result add_meshes(spawn_job *job, uint32_t index) {
    const drl_spawned_tree *tree = job->tree;
    const drl_model_node *node = &tree->model->nodes[index];
    const drl_skin_anchor anchor = tree->model->anchors[index];
    if (anchor != DRL_ANCHOR_NODE) {
        const float side = anchor == DRL_ANCHOR_MIRRORED_ROOT ? -1 : 1;
        return add_mesh_entity(job, index, tree->root, DRL_MAKE(drl_transform, .scale.x = side));
    }
    for (uint32_t i = 0; i < node->instance_count; i++) {
        const drl_model_instance *instance = &node->instances[i];
        DRL_TRY(add_mesh_entity(
            job, index, tree->entities[index],
            (drl_transform){instance->position, instance->rotation, instance->scale}));
    }
    return node->instance_count > 0 ? DRL_OK : put_mesh(job, node, tree->entities[index]);
}

/* The camera goes on a child entity, so that it can be inactive while the node's other children are
 * active. */
static drl_result add_camera(spawn_job *job, uint32_t index) {
    drl_world *world = job->tree->world;
    const drl_model_camera *source = job->tree->model->nodes[index].camera;
    drl_entity entity = DRL_NO_ENTITY;
    const drl_transform identity = DRL_MAKE(drl_transform, .scale.x = 1);
    DRL_TRY(drl_spawn_child(world, job->tree->entities[index], "camera", identity, &entity));
    DRL_TRY(add_target(
        job, (drl_animation_target){.entity = entity, .node = index, .only_morphs = true}));
    DRL_TRY(drl_set_active(world, entity, false));
    drl_camera camera =
        DRL_MAKE(drl_camera, .near_plane = source->near_plane, .far_plane = source->far_plane);
    if (source->is_orthographic) {
        camera.projection = DRL_ORTHOGRAPHIC;
        camera.height = source->height;
    } else {
        camera.field_of_view = source->field_of_view;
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

static drl_result add_node_components(spawn_job *job, uint32_t index) {
    const drl_spawned_tree *tree = job->tree;
    const drl_model_node *node = &tree->model->nodes[index];
    const drl_entity entity = tree->entities[index];
    DRL_TRY(add_target(job, (drl_animation_target){.entity = entity, .node = index}));
    if (node->is_hidden) {
        DRL_TRY(drl_add_tag(tree->world, entity, drl_hidden));
    }
    if (tree->roles[index] != DRL_NODE_SHOWN) {
        return DRL_OK;
    }
    if (node->mesh.generation) {
        DRL_TRY(add_meshes(job, index));
    }
    if (node->camera) {
        DRL_TRY(add_camera(job, index));
    }
    return node->light ? put_light(tree->world, entity, node->light) : DRL_OK;
}

/* A root has these from the start, so that it takes neither from another spawn of its model that it
 * may be attached to. */
static drl_result add_material_components(const drl_spawned_tree *tree) {
    if (tree->model->data.variant_count > 0) {
        DRL_TRY(drl_set(tree->world, tree->root, drl_material_variant, .model = tree->handle));
    }
    return drl_model_animates_materials(&tree->model->data)
               ? drl_set(tree->world, tree->root, drl_material_pose, .model = tree->handle)
               : DRL_OK;
}

static drl_result add_components(const drl_spawned_tree *tree) {
    spawn_job job = {.tree = tree};
    drl_result result = add_material_components(tree);
    for (uint32_t i = 0; result == DRL_OK && i < tree->model->data.node_count; i++) {
        result = tree->roles[i] == DRL_NODE_ABSENT ? DRL_OK : add_node_components(&job, i);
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
    return drl_model_spawn_with(world, assets, model, scene, add_components);
}

drl_entity drl_model_spawn(drl_world *world, const drl_assets *assets, drl_model model) {
    const drl_model_data *data = drl_model_get(assets, model);
    return drl_model_spawn_scene(world, assets, model, data ? data->default_scene : 0);
}
