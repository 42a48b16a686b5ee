/* A C++ program that links drawlane-ecs and drawlane sees one store: one of each type, one last
 * error and one allocator. */
#include <drawlane/drawlane.h>

#include "require.h"

int main() {
    drl_world *world = drl_world_create();
    const drl_entity entity = drl_create(world);
    REQUIRE(drl_add(world, entity, drl_camera));
    /* The library added this as required, by its own idea of the type's address. */
    REQUIRE(drl_has(world, entity, drl_transform));
    drl_edit(world, entity, drl_transform)->position = drl_vec3(1, 2, 3);
    REQUIRE(drl_transforms_update(world) == DRL_OK);
    REQUIRE(drl_affine_position(drl_world_matrix(world, entity)).raw[1] == 2);

    const uint64_t allocations = drl_allocation_count();
    drl_assets *assets = drl_assets_create();
    REQUIRE(drl_allocation_count() > allocations);

    drl_error_clear();
    drl_texture_load(assets, "absent.png");
    REQUIRE(drl_error_code() != DRL_OK);

    drl_assets_destroy(assets);
    drl_world_destroy(world);
    return 0;
}
