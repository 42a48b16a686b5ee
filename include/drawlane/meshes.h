/* Meshes that are lit by their materials. */
#ifndef DRAWLANE_MESHES_H
#define DRAWLANE_MESHES_H

#include <drawlane/model.h>
#include <drawlane/transform.h>
#include <drawlane/visibility.h>

DRL_BEGIN_API

/* A mesh that seldom changes. It stays on the device, and all that look alike are drawn at once. */
typedef struct drl_static_mesh {
    drl_mesh mesh;
    drl_material material; /* if set, it stands in for the materials of all parts */
    drl_color tint;        /* its alpha shows only where the material is blended or cut out */
    drl_visibility visibility;
} drl_static_mesh;

#define DRL_MESH_DEFAULTS                                                                          \
    DRL_WHITE_DEFAULTS(tint), DRL_VISIBILITY_DEFAULTS, .visibility.casts_shadow = true
#define DRL_DEFAULTS_drl_static_mesh DRL_DEFAULTS(DRL_MESH_DEFAULTS)
DRL_COMPONENT_DECLARE(drl_static_mesh);

/* The same, for a mesh that drl_mesh_replace or drl_mesh_write changes in frame after frame. While
 * it keeps changing, it is streamed, so the CPU never waits for an earlier frame to finish with it.
 */
typedef drl_static_mesh drl_dynamic_mesh;

#define DRL_DEFAULTS_drl_dynamic_mesh DRL_DEFAULTS(DRL_MESH_DEFAULTS)
DRL_COMPONENT_DECLARE(drl_dynamic_mesh);

/* A new entity with the nodes of the model's default scene under it, and their meshes and lights.
 * A node's camera is on its child "camera", which is switched off. If the model has clips, the new
 * entity has a drl_animation, at rest. The entities do not hold the model: release it when they are
 * gone. A world takes its models from one store, which must last while the world advances. */
drl_entity drl_model_spawn(drl_world *world, const drl_assets *assets, drl_model model);

/* The same for any of the model's scenes, by its index. */
drl_entity drl_model_spawn_scene(drl_world *world, const drl_assets *assets, drl_model model,
                                 uint32_t scene);

/* What pathways of the kinds "static_mesh", "dynamic_mesh" and "skeletal_mesh" get. */
typedef struct drl_mesh_parameters {
    drl_color tint;
} drl_mesh_parameters;

DRL_END_API

#endif
