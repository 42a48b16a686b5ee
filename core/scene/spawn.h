#ifndef DRL_SCENE_SPAWN_H
#define DRL_SCENE_SPAWN_H

#include <drawlane/model.h>
#include <drawlane/transform.h>

/* Gives a node's entity the components that draw it. */
typedef drl_result drl_node_furnisher(drl_world *world, drl_entity entity,
                                      const drl_model_node *node, void *user);

/* A new entity, with a named descendant and a transform for each of the model's nodes. On failure
 * nothing is left. */
drl_entity drl_model_spawn_with(drl_world *world, const drl_assets *assets, drl_model model,
                                drl_node_furnisher *furnish, void *user);

#endif
