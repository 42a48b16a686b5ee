/* drl_add_colliders. */
#include "components/physics/lifetime.h"
#include "core/base/try.h"
#include "core/ecs/commands.h"
#include "core/ecs/entities.h"
#include "core/ecs/world.h"

#include <drawlane/meshes.h>

#include <cglm/struct.h>

/* Carries the call to the sync point, by which a model that is being spawned has its entities. */
typedef struct drl_pending_colliders {
    drl_collider collider;
    bool chooses_shape;
} drl_pending_colliders;

DRL_COMPONENT_DEFINE(drl_pending_colliders, .is_private = true);

static bool has_triangles(const drl_mesh_data *mesh) {
    bool has_any = false;
    for (uint32_t i = 0; mesh && i < mesh->part_count; i++) {
        has_any |= mesh->parts[i].topology == DRL_TRIANGLES && mesh->parts[i].vertex_count > 0;
    }
    return has_any;
}

static drl_collider fit(drl_collider collider, drl_mesh mesh, drl_box bounds) {
    const vec3s size = glms_vec3_sub(bounds.max, bounds.min);
    /* A flat mesh has no hull, so it gets a thin box. */
    const float least_side = 1e-3f * glms_vec3_max(size);
    if (collider.shape == DRL_COLLIDER_HULL && glms_vec3_min(size) < least_side) {
        collider.shape = DRL_COLLIDER_BOX;
    }
    if (collider.shape == DRL_COLLIDER_BOX) {
        collider.size = glms_vec3_maxv(size, glms_vec3_broadcast(fmaxf(least_side, 1e-3f)));
        collider.offset = glms_vec3_center(bounds.min, bounds.max);
    } else {
        collider.mesh = mesh;
    }
    return collider;
}

static drl_result add_to_tree(drl_world *world, drl_entity root, drl_pending_colliders request) {
    const drl_assets *assets = drl_physics_find(world)->geometries.assets;
    const drl_body *body = drl_get(world, root, drl_body);
    if (request.chooses_shape) {
        request.collider.shape =
            body && body->type == DRL_BODY_DYNAMIC ? DRL_COLLIDER_HULL : DRL_COLLIDER_MESH;
    }
    drl_result result = DRL_OK;
    drl_defer_begin(world);
    for (drl_entity entity = root; result == DRL_OK && !drl_entity_is_none(entity);
         entity = drl_next_in_tree(world, root, entity)) {
        const drl_static_mesh *drawn = drl_get(world, entity, drl_static_mesh);
        const drl_mesh_data *mesh = drawn ? drl_mesh_get(assets, drawn->mesh) : NULL;
        if (has_triangles(mesh) && !drl_has(world, entity, drl_collider)) {
            const drl_collider collider = fit(request.collider, drawn->mesh, mesh->bounds);
            result = drl_put(world, entity, drl_collider, &collider);
        }
    }
    return drl_first_failure(result, drl_defer_end(world));
}

static drl_result apply_pending(drl_world *world, drl_entity root, drl_entity unused) {
    (void)unused;
    const drl_pending_colliders *pending = drl_get(world, root, drl_pending_colliders);
    if (!pending) {
        return DRL_OK;
    }
    const drl_pending_colliders request = *pending;
    drl_remove(world, root, drl_pending_colliders);
    return add_to_tree(world, root, request);
}

drl_result drl_add_colliders(drl_world *world, drl_entity root, const drl_collider *collider) {
    DRL_TRY(drl_require_entity(world, root, "add colliders"));
    const drl_physics *physics = drl_physics_require(world, "add colliders");
    if (!physics) {
        return drl_error_code();
    }
    if (!physics->geometries.assets) {
        return drl_fail(DRL_ERROR_CONFLICT,
                        "cannot add colliders: physics was started without assets");
    }
    if (collider && collider->shape != DRL_COLLIDER_MESH && collider->shape != DRL_COLLIDER_HULL &&
        collider->shape != DRL_COLLIDER_BOX) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "cannot add colliders: their shape must be a mesh, a hull or a box");
    }
    const drl_pending_colliders request = {
        collider ? *collider : DRL_MAKE(drl_collider, .bounce = 0), !collider};
    if (!drl_is_deferring(world)) {
        return add_to_tree(world, root, request);
    }
    DRL_TRY(drl_put(world, root, drl_pending_colliders, &request));
    return drl_command_run(
        world, &(drl_command){.kind = DRL_COMMAND_CALL, .entity = root, .call = apply_pending});
}
