/* Transforms, bounds and culling, shared among threads. */
#include "tests/support/swarm.h"

#include <stdio.h>

enum {
    MEMBER_COUNT = 80000
};

static drl_entity members[MEMBER_COUNT];
static drl_mesh cube;

static void dress(test_swarm *swarm, uint32_t number) {
    drl_set(swarm->world, swarm->members[number], drl_static_mesh, .mesh = cube);
}

/* A sum of what was visible, or 0 after a failure. */
static uint64_t run(uint32_t thread_count) {
    drl_world *world = drl_world_create();
    drl_assets *assets = drl_assets_create();
    drl_viewport *viewport = drl_viewport_create(
        &(drl_viewport_desc){.world = world,
                             .assets = assets,
                             .backends = (const drl_backend *[]){drl_null_backend()},
                             .backend_count = 1,
                             .backend = "null",
                             .size = {64, 64}});
    bool is_well = viewport && drl_builtins_add(viewport) == DRL_OK &&
                   drl_world_set_threads(world, thread_count) == DRL_OK;
    cube = drl_mesh_cube(assets);
    test_swarm swarm = {world, drl_create(world), {7}, members, MEMBER_COUNT, 200, dress};
    test_swarm_fill(&swarm);
    /* Half of them under one parent, which makes a level wide enough to be shared. */
    const drl_entity root = drl_create_with(world, DRL_VALUE_DEFAULT(drl_transform));
    for (uint32_t i = 0; i < MEMBER_COUNT / 2; i++) {
        drl_set_parent(world, members[i], root);
    }
    uint64_t sum = 0;
    for (uint32_t frame = 0; is_well && frame < 8; frame++) {
        drl_edit(world, root, drl_transform)->position.x = (float)frame;
        test_swarm_stir(&swarm, frame < 6 ? 50 : 40);
        is_well = drl_viewport_draw(viewport) == DRL_OK;
        sum = sum * 31 + drl_viewport_report(viewport).visible;
    }
    drl_viewport_destroy(viewport);
    drl_world_destroy(world);
    drl_assets_destroy(assets);
    return is_well ? sum : 0;
}

int main(void) {
    const uint64_t alone = run(1);
    if (alone == 0 || run(3) != alone) {
        fprintf(stderr, "threads: frames fail, or differ between 1 thread and 3: %s\n",
                drl_error_message());
        return 1;
    }
    puts("threads: the same frames on 1 and 3");
    return 0;
}
