/* The same calls give the same bits. */
#include "tests/components/physics/fixture.h"

#include "tests/support/files.h"
#include "tests/support/random.h"

#include <drawlane/scene.h>

#include <pthread.h>

YARD_SUITE(physics_determinism);

enum {
    THING_COUNT = 40,
    STEP_COUNT = 150
};

typedef struct heap {
    drl_world *world;
    drl_entity things[THING_COUNT];
    uint64_t event_hash;
} heap;

static uint64_t mix(uint64_t hash, const void *data, size_t size) {
    const unsigned char *bytes = data;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

static void hash_event(const drl_event *event, void *user) {
    heap *pile = user;
    const drl_collision *collision = drl_event_read(event, drl_collision);
    pile->event_hash = mix(pile->event_hash, &collision->entity, sizeof(drl_entity));
    pile->event_hash = mix(pile->event_hash, &collision->other, sizeof(drl_entity));
    pile->event_hash = mix(pile->event_hash, &collision->point, sizeof(vec3s));
}

/* Every shape, falling into one heap. */
static void build(heap *pile) {
    test_random random = {7};
    drl_world *world = drl_world_create();
    *pile = (heap){.world = world};
    assert_ok(drl_physics_start(world, yard.assets, NULL));
    drl_listener_add(world, &(drl_listener_desc){
                                .type = DRL_TYPE(drl_collision), .call = hash_event, .user = pile});
    drl_set(world, drl_create(world), drl_collider, .shape = DRL_COLLIDER_BOX,
            .size = drl_vec3(99, 1, 99));
    for (int i = 0; i < THING_COUNT; i++) {
        const drl_entity thing = pile->things[i] = drl_create(world);
        drl_set(world, thing, drl_collider, .shape = (drl_collider_shape)(i % 6), .bounce = 0.2f,
                .mesh = drl_mesh_cube(yard.assets));
        drl_set(world, thing, drl_body, .mass = test_random_between(&random, 1, 5));
        drl_transform *transform = drl_edit(world, thing, drl_transform);
        transform->position.x = test_random_between(&random, -2, 2);
        transform->position.y = 2 + 0.4f * (float)i;
        transform->position.z = test_random_between(&random, -2, 2);
    }
}

static void *run_all(void *user) {
    const heap *pile = user;
    for (int i = 0; i < STEP_COUNT; i++) {
        drl_world_advance(pile->world, 1.0 / 60);
    }
    return NULL;
}

/* Destroys the world. */
static uint64_t finish(heap *pile) {
    uint64_t hash = 0;
    for (int i = 0; i < THING_COUNT; i++) {
        const drl_transform *transform = drl_get(pile->world, pile->things[i], drl_transform);
        cr_assert(transform->position.y > 0.9f && transform->position.y < 9, "thing %d is at %g", i,
                  transform->position.y);
        hash = mix(hash, transform, sizeof(*transform));
    }
    drl_world_destroy(pile->world);
    return hash;
}

Test(physics_determinism, worlds_agree_alone_interleaved_queried_and_on_two_threads) {
    heap piles[5];
    for (int i = 0; i < 5; i++) {
        build(&piles[i]);
    }
    run_all(&piles[0]);
    assert_ok(drl_world_set_threads(piles[2].world, 2));
    for (int i = 0; i < STEP_COUNT; i++) {
        assert_ok(drl_world_advance(piles[1].world, 1.0 / 60));
        cr_assert_gt(drl_overlap_sphere(piles[2].world, (drl_sphere){.radius = 3}, NULL, NULL, 0),
                     0);
        assert_ok(drl_world_advance(piles[2].world, 1.0 / 60));
    }
    pthread_t thread;
    cr_assert_eq(pthread_create(&thread, NULL, run_all, &piles[3]), 0);
    run_all(&piles[4]);
    pthread_join(thread, NULL);

    const uint64_t expected = finish(&piles[0]);
    cr_assert_neq(piles[0].event_hash, 0);
    for (int i = 1; i < 5; i++) {
        cr_assert_eq(finish(&piles[i]), expected, "world %d", i);
        cr_assert_eq(piles[i].event_hash, piles[0].event_hash, "world %d", i);
    }
}

static heap load_heap(const char *path) {
    heap loaded = {.world = drl_world_create()};
    assert_ok(drl_physics_start(loaded.world, yard.assets, NULL));
    const drl_scene scene = drl_scene_load(loaded.world, yard.assets, path, NULL);
    cr_assert_neq(scene.generation, 0, "%s", drl_error_message());
    /* The floor comes first. */
    memcpy(loaded.things, drl_scene_get(yard.assets, scene)->roots + 1, sizeof(loaded.things));
    return loaded;
}

Test(physics_determinism, every_load_of_a_save_goes_on_with_the_same_bits) {
    heap original;
    build(&original);
    run_all(&original);
    const test_path path = test_scratch_path("heap.json");
    uint32_t loss_count = 1;
    assert_ok(drl_scene_save(original.world, yard.assets, path.text,
                             &(drl_scene_save_desc){.loss_count = &loss_count}));
    cr_assert_eq(loss_count, 0);
    heap loads[3];
    for (int i = 0; i < 3; i++) {
        loads[i] = load_heap(path.text);
    }
    cr_assert_eq(finish(&loads[0]), finish(&original));
    run_all(&loads[1]);
    run_all(&loads[2]);
    cr_assert_eq(finish(&loads[1]), finish(&loads[2]));
}
