#include "core/scene/spawn.h"

#include <drawlane/hierarchy.h>
#include <drawlane/memory.h>

static drl_result spawn_node(drl_world *world, const drl_model_node *node, drl_entity parent,
                             drl_entity *entity) {
    const drl_transform transform = {node->position, node->rotation, node->scale};
    *entity = drl_create_with(world, DRL_VALUE(drl_transform, &transform));
    if (drl_entity_is_none(*entity)) {
        return drl_error_code();
    }
    if (drl_set_parent(world, *entity, parent) != DRL_OK) {
        drl_destroy(world, *entity);
        return drl_error_code();
    }
    return drl_set_name(world, *entity, node->name);
}

drl_entity drl_model_spawn_with(drl_world *world, const drl_assets *assets, drl_model model,
                                drl_node_furnisher *furnish, void *user) {
    const drl_model_data *data = drl_model_get(assets, model);
    if (!data) {
        drl_fail(DRL_ERROR_STALE, "cannot spawn a model that is none, or has been released");
        return DRL_NO_ENTITY;
    }
    drl_entity *entities = drl_allocate(data->node_count, sizeof(*entities));
    drl_entity root =
        entities ? drl_create_with(world, DRL_VALUE_DEFAULT(drl_transform)) : DRL_NO_ENTITY;
    for (uint32_t i = 0; entities && !drl_entity_is_none(root) && i < data->node_count; i++) {
        const drl_model_node *node = &data->nodes[i];
        const drl_entity parent = node->parent == DRL_NO_NODE ? root : entities[node->parent];
        if (spawn_node(world, node, parent, &entities[i]) != DRL_OK ||
            furnish(world, entities[i], node, user) != DRL_OK) {
            drl_destroy(world, root);
            root = DRL_NO_ENTITY;
        }
    }
    drl_free(entities);
    return root;
}
