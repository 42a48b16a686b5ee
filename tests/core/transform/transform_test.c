#include "tests/core/ecs/fixture.h"
#include "tests/support/random.h"

#include <drawlane/transform.h>

#include <math.h>

STORE_SUITE(transform);

static drl_entity create_at(float x, drl_entity parent) {
    const drl_entity entity = drl_create(world);
    assert_ok(drl_set(world, entity, drl_transform, .position.x = x));
    assert_ok(drl_set_parent(world, entity, parent));
    return entity;
}

static float drawn_x(drl_entity entity) {
    assert_ok(drl_transforms_update(world));
    return drl_world_matrix(world, entity)->rows[0][3];
}

static uint32_t count_changes(drl_reader *reader) {
    assert_ok(drl_transforms_update(world));
    uint32_t count = 0;
    for (drl_changes changes = drl_reader_look(reader); drl_changes_next(&changes);) {
        count += changes.count;
    }
    return count;
}

Test(transform, setting_one_part_keeps_the_defaults_of_the_others) {
    const drl_transform made = DRL_MAKE(drl_transform, .scale.y = 2);
    assert_floats(&made, 0, 0, 0, 0, 0, 0, 1, 1, 2, 1);
}

Test(transform, a_detached_child_keeps_its_offset_or_its_place) {
    const drl_entity parent = create_at(10, DRL_NO_ENTITY);
    const drl_entity first = create_at(1, parent);
    const drl_entity second = create_at(1, parent);
    cr_assert_eq(drawn_x(first), 11);
    assert_ok(drl_set_parent(world, first, DRL_NO_ENTITY));
    assert_ok(drl_set_parent_in_place(world, second, DRL_NO_ENTITY));
    cr_assert_eq(drawn_x(first), 1);
    cr_assert_eq(drawn_x(second), 11);
}

Test(transform, reparenting_in_place_undoes_turns_scales_and_mirrors) {
    const drl_entity parent = drl_create(world);
    drl_set(world, parent, drl_transform, .position = {{1, 2, 3}}, .scale = {{-2, 2, 2}},
            .rotation = drl_rotation_about(drl_vec3(1, 1, 0), 1));
    const drl_entity child = create_at(5, DRL_NO_ENTITY);
    assert_ok(drl_set_parent_in_place(world, child, parent));
    drl_transforms_update(world);
    assert_floats(drl_world_matrix(world, child), 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0);

    const drl_entity flat = drl_create(world);
    drl_set(world, flat, drl_transform, .scale.y = 0);
    cr_assert_eq(drl_set_parent_in_place(world, child, flat), DRL_ERROR_ARGUMENT);
    assert_same(drl_parent(world, child), parent);
}

Test(transform, moving_a_root_moves_grandchildren_at_once_and_nothing_else) {
    const drl_entity root = create_at(1, DRL_NO_ENTITY);
    const drl_entity grandchild = create_at(100, create_at(10, root));
    create_at(7, create_at(7, DRL_NO_ENTITY));
    drl_reader *reader = drl_world_matrix_reader_create(world);
    cr_assert_eq(count_changes(reader), 5);
    cr_assert_eq(count_changes(reader), 0);
    drl_edit(world, root, drl_transform)->position.x = 2;
    cr_assert_eq(drawn_x(grandchild), 112);
    cr_assert_eq(count_changes(reader), 3);
    create_at(0, root);
    cr_assert_eq(count_changes(reader), 1);
}

Test(transform, a_chain_100000_deep_is_updated_copied_switched_and_destroyed) {
    const drl_entity root = create_at(1, DRL_NO_ENTITY);
    drl_entity leaf = root;
    for (int i = 1; i < 100000; i++) {
        const drl_entity child = drl_create(world);
        drl_set(world, child, drl_transform, .position.x = 1);
        drl_set_parent(world, child, leaf);
        leaf = child;
    }
    cr_assert_eq(drawn_x(leaf), 100000);
    const drl_entity copy = drl_clone(world, root);
    assert_ok(drl_set_active(world, root, false));
    cr_assert_not(drl_is_active(world, leaf));
    assert_ok(drl_destroy(world, root));
    cr_assert_eq(drl_entity_count(world), 100000);
    assert_ok(drl_destroy(world, copy));
    cr_assert_eq(drl_entity_count(world), 0);
}

static void change_at_random(test_random *generator, drl_entity *entities, uint32_t count) {
    drl_entity *entity = &entities[test_random_below(generator, count)];
    const drl_entity other = entities[test_random_below(generator, count)];
    const uint32_t roll = test_random_below(generator, 20);
    if (!drl_is_alive(world, *entity)) {
        *entity = drl_create(world);
    }
    if (roll < 11) {
        drl_set(world, *entity, drl_transform, .position.x = test_random_between(generator, -1, 1),
                .rotation = drl_rotation_about(DRL_UP, test_random_between(generator, 0, 6)));
    } else if (roll < 13) {
        drl_remove(world, *entity, drl_transform);
    } else if (roll < 17) {
        drl_set_parent(world, *entity, roll == 13 ? DRL_NO_ENTITY : other);
    } else if (roll < 19) {
        drl_set_active(world, *entity, test_random_below(generator, 4) > 0);
    } else {
        drl_destroy(world, *entity);
    }
}

Test(transform, cached_matrices_equal_fresh_ones_under_any_churn) {
    test_random generator = {7};
    drl_entity entities[40] = {{0}};
    for (int round = 0; round < 20000; round++) {
        for (uint32_t left = test_random_below(&generator, 4); left > 0; left--) {
            change_at_random(&generator, entities, DRL_COUNT_OF(entities));
        }
        drl_transforms_update(world);
        for (size_t i = 0; i < DRL_COUNT_OF(entities); i++) {
            drl_affine fresh;
            const drl_affine *cached = drl_world_matrix(world, entities[i]);
            if ((cached != NULL) != drl_has(world, entities[i], drl_transform)) {
                cr_assert_fail("round %d: a matrix must come and go with its transform", round);
            }
            if (cached && drl_is_active(world, entities[i]) &&
                drl_world_matrix_compute(world, entities[i], &fresh) == DRL_OK &&
                fabsf(cached->rows[0][3] - fresh.rows[0][3]) > 1e-4f) {
                cr_assert_fail("round %d: entity %zu is out of date", round, i);
            }
        }
    }
    cr_assert_gt(drl_entity_count(world), 10);
}

Test(transform, looking_straight_down_is_finite) {
    drl_transform eye = DRL_MAKE(drl_transform, .position.y = 5);
    drl_transform_look_at(&eye, drl_vec3(0, 0, 0), DRL_UP);
    const vec3s forward = drl_transform_direction(&eye, DRL_FORWARD);
    const vec3s up = drl_transform_direction(&eye, DRL_UP);
    assert_floats(forward.raw, 0, -1, 0);
    assert_floats(up.raw, 0, 0, -1);
}

static void step_right(drl_span *span, const drl_tick *tick) {
    if (*(const bool *)tick->user) {
        drl_write(span, drl_transform)->position.x += 8;
    }
}

Test(transform, fixed_steps_are_drawn_interpolated) {
    bool is_moving = true;
    const drl_entity mover = create_at(0, DRL_NO_ENTITY);
    const drl_entity rider = create_at(100, mover);
    drl_add(world, mover, drl_interpolation);
    drl_world_set_fixed_step(world, 1, 4);
    drl_system_add(world, &(drl_system_desc){.phase = DRL_PHASE_FIXED_UPDATE,
                                             .writes = DRL_TYPES(drl_transform),
                                             .with = DRL_TYPES(drl_interpolation),
                                             .run = step_right,
                                             .user = &is_moving});
    drl_world_advance(world, 0.25);
    drl_world_advance(world, 1);
    cr_assert_eq(drawn_x(rider), 102);
    drl_world_advance(world, 0.5);
    cr_assert_eq(drawn_x(rider), 106);
    cr_assert_eq(drl_get(world, mover, drl_transform)->position.x, 8);

    is_moving = false;
    drl_world_advance(world, 0.5);
    cr_assert_eq(drawn_x(mover), 8);
    drl_reader *reader = drl_world_matrix_reader_create(world);
    count_changes(reader);
    drl_world_advance(world, 1.5);
    cr_assert_eq(count_changes(reader), 0, "an entity at rest costs nothing");

    is_moving = true;
    drl_world_advance(world, 0.5);
    drl_edit(world, mover, drl_transform)->position.x = -50;
    cr_assert_eq(drawn_x(mover), -50, "a jump outside the step is not blended");
}

Test(transform, a_reader_is_given_the_new_matrices) {
    const drl_entity child = create_at(1, create_at(10, DRL_NO_ENTITY));
    drl_reader *reader = drl_world_matrix_reader_create(world);
    cr_assert_eq(count_changes(reader), 2);
    drl_edit(world, child, drl_transform)->position.x = 2;
    assert_ok(drl_transforms_update(world));
    drl_changes changes = drl_reader_look(reader);
    cr_assert(drl_changes_next(&changes) && changes.count == 1);
    cr_assert_eq(drl_affine_position(drl_changes_matrices(&changes)).x, 12);
}
