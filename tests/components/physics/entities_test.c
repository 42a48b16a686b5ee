/* Bodies and colliders as components: edits, trees, copies and the loop. */
#include "tests/components/physics/fixture.h"

YARD_SUITE(physics_entities);

Test(physics_entities, starting_names_the_types_and_refuses_what_cannot_work) {
    cr_assert_eq(drl_type_find(yard.world, "drl_body"), DRL_TYPE(drl_body));
    cr_assert_eq(drl_type_find(yard.world, "drl_collider"), DRL_TYPE(drl_collider));
    cr_assert_eq(drl_physics_start(yard.world, NULL, NULL), DRL_ERROR_CONFLICT);
    cr_assert_eq(drl_physics_set_gravity(yard.world, drl_vec3(0, NAN, 0)), DRL_ERROR_ARGUMENT);

    drl_world *world = drl_world_create();
    cr_assert_not(drl_ray_cast(world, (drl_ray){.direction = DRL_UP}, INFINITY, NULL, NULL));
    assert_failure(DRL_ERROR_CONFLICT, "before drl_physics_start");
    cr_assert_eq(drl_physics_start(world, NULL, &(drl_physics_desc){.substeps = 17}),
                 DRL_ERROR_LIMIT);
    assert_ok(drl_physics_start(world, NULL, NULL));
    assert_ok(drl_physics_set_gravity(world, drl_vec3(0, 0, 0)));
    const drl_entity stone = drl_create_with(world, DRL_VALUE_DEFAULT(drl_body));
    assert_ok(drl_world_advance(world, 0.1));
    assert_vector(drl_get(world, stone, drl_transform)->position, 0, 0, 0, 0);
    drl_world_destroy(world);
}

Test(physics_entities, forgetting_to_start_is_warned_of_once) {
    drl_create_with(yard.world, DRL_VALUE_DEFAULT(drl_body), DRL_VALUE_DEFAULT(drl_collider));
    assert_ok(drl_world_advance(yard.world, 0.1));
    drl_world *world = drl_world_create();
    assert_ok(drl_type_register(world, DRL_TYPE(drl_body)));
    assert_ok(drl_world_advance(world, 0.1));
    cr_assert_eq(test_log_count(""), 0);

    drl_create_with(world, DRL_VALUE_DEFAULT(drl_body), DRL_VALUE_DEFAULT(drl_collider));
    assert_ok(drl_world_advance(world, 0.1));
    cr_assert_eq(test_log_count("drl_body does nothing until drl_physics_start"), 1);
    cr_assert_eq(test_log_count("drl_collider does nothing until drl_physics_start"), 1);
    drl_world_destroy(world);
}

static void drive(drl_span *span, const drl_tick *tick) {
    (void)tick;
    drl_body *bodies = drl_write(span, drl_body);
    for (uint32_t i = 0; i < span->count; i++) {
        bodies[i].velocity = drl_vec3(60, 0, 0);
    }
}

Test(physics_entities, the_step_follows_later_systems_and_is_interpolated_from_the_first) {
    yard_remove_gravity();
    const drl_entity wall = yard_drop(DRL_COLLIDER_BOX, 0, 9, 0);
    const drl_entity runner = yard_drop(DRL_COLLIDER_SPHERE, 0, 0, 0);
    body_of(wall)->type = DRL_BODY_STATIC;
    drl_system_add(yard.world, &(drl_system_desc){.phase = DRL_PHASE_FIXED_UPDATE,
                                                  .writes = DRL_TYPES(drl_body),
                                                  .run = drive});
    for (int step = 0; step < 2; step++) {
        assert_ok(drl_world_advance(yard.world, (step ? 1 : 1.25) / 60));
        assert_ok(drl_transforms_update(yard.world));
        assert_about(position_of(runner).x, step + 1, 1e-5);
        assert_about(drl_affine_position(drl_world_matrix(yard.world, runner)).x, step + 0.25,
                     1e-5);
    }
    assert_vector(position_of(wall), 0, 9, 0, 0);
    cr_assert_not(drl_has(yard.world, wall, drl_interpolation));
}

Test(physics_entities, edits_reach_a_body_at_rest_in_the_next_step) {
    const drl_entity floor = yard_floor();
    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 0, 0.5f, 0);
    yard_run(60);
    collider_of(ball)->radius = 1;
    yard_run(60);
    assert_about(position_of(ball).y, 1, 0.003);
    transform_of(ball)->scale.z = 2;
    collider_of(ball)->offset.y = -1;
    yard_run(60);
    assert_about(position_of(ball).y, 3, 0.003);
    transform_of(floor)->position.y -= 1;
    yard_run(90);
    assert_about(position_of(ball).y, 2, 0.003);

    transform_of(ball)->position = drl_vec3(7, 20, 0);
    yard_run(1);
    assert_vector(position_of(ball), 7, 20, 0, 0.003);
    body_of(ball)->type = DRL_BODY_STATIC;
    yard_run(30);
    assert_vector(position_of(ball), 7, 20, 0, 0.003);
    body_of(ball)->type = DRL_BODY_DYNAMIC;
    collider_of(floor)->is_trigger = true;
    yard_run(180);
    cr_assert_lt(position_of(ball).y, -20);
}

Test(physics_entities, what_is_switched_off_or_loses_its_body_stands_still) {
    const drl_entity root = drl_create(yard.world);
    const drl_entity stone = yard_drop(DRL_COLLIDER_BOX, 0, 0, 0);
    drl_set_parent(yard.world, stone, root);
    drl_set_active(yard.world, root, false);
    yard_run(10);
    assert_about(position_of(stone).y, 0, 0);
    drl_set_active(yard.world, root, true);
    yard_run(10);
    const float height = position_of(stone).y;
    cr_assert_lt(height, -0.1);

    drl_remove(yard.world, stone, drl_body);
    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 0, 2, 0);
    yard_run(90);
    assert_about(position_of(stone).y, height, 0);
    assert_about(position_of(ball).y, height + 1, 0.003);
}

Test(physics_entities, a_body_moves_in_the_world_under_a_turned_scaled_or_mirrored_parent) {
    yard_remove_gravity();
    for (int mirrors = 0; mirrors < 3; mirrors++) {
        const drl_entity parent = drl_create(yard.world);
        drl_set(yard.world, parent, drl_transform, .position.y = (float)(20 * mirrors),
                .rotation = drl_rotation_about(drl_vec3(1, 2, 3), 1),
                .scale = drl_vec3(2, mirrors ? -2 : 2, mirrors == 2 ? -2 : 2));
        const drl_entity child = yard_drop(DRL_COLLIDER_BOX, 1, 0, 0);
        drl_set_parent(yard.world, child, parent);
        body_of(child)->velocity = drl_vec3(1, 2, 3);
        body_of(child)->angular_velocity.y = M_PI_2;
        drl_affine before;
        drl_affine after;
        drl_world_matrix_compute(yard.world, child, &before);
        yard_run(60);
        drl_world_matrix_compute(yard.world, child, &after);
        const vec3s start = drl_affine_position(&before);
        assert_vector(drl_affine_position(&after), start.x + 1, start.y + 2, start.z + 3, 1e-3);
        for (int i = 0; i < 3; i++) {
            const vec3s axis = drl_affine_column(&before, i);
            assert_vector(drl_affine_column(&after, i), axis.z, axis.y, -axis.x, 1e-3);
        }
        drl_destroy(yard.world, parent);
    }
}

Test(physics_entities, a_dynamic_child_is_its_own_body_and_a_kinematic_one_follows) {
    yard_remove_gravity();
    const drl_entity loose = yard_drop(DRL_COLLIDER_SPHERE, 0, 3, 0);
    const drl_entity blade = yard_drop(DRL_COLLIDER_BOX, 0, 6, 0);
    const drl_entity parent = yard_drop(DRL_COLLIDER_SPHERE, 0, 0, 0);
    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 1.5f, 6, 0);
    drl_set_parent(yard.world, loose, parent);
    drl_set_parent(yard.world, blade, parent);
    body_of(blade)->type = DRL_BODY_KINEMATIC;
    body_of(parent)->velocity.x = 2;
    body_of(loose)->velocity.z = 1;
    yard_run(60);
    assert_vector(position_of(loose), 0, 3, 1, 1e-4);
    assert_vector(position_of(blade), 2, 6, 0, 1e-4);
    assert_about(velocity_of(ball).x, 2, 0.01);
}

Test(physics_entities, colliders_on_descendants_make_one_body_that_turns_about_its_centre) {
    const drl_entity floor = yard_floor();
    const drl_entity bench = drl_create(yard.world);
    drl_set(yard.world, bench, drl_transform, .position.y = 3);
    drl_add(yard.world, bench, drl_body);
    const drl_entity legs = drl_attach(yard.world, bench, "legs");
    drl_set_parent(yard.world, yard_place(DRL_COLLIDER_BOX, 1, -1, 0), legs);
    drl_set_parent(yard.world, yard_place(DRL_COLLIDER_BOX, 5, -1, 0), legs);
    yard_run(120);
    assert_vector(position_of(bench), 0, 1.5, 0, 0.004);
    cr_assert_eq(yard.event_count, 1);
    cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, bench, floor), 1);

    drl_destroy(yard.world, floor);
    drl_set(yard.world, bench, drl_body, .angular_velocity.y = M_PI, .angular_damping = 0,
            .gravity_scale = 0);
    yard_run(60);
    assert_vector(position_of(bench), 6, 1.5, 0, 0.01);
}

Test(physics_entities, a_prefab_is_not_simulated_and_its_copies_are) {
    yard_floor();
    const drl_entity prefab = drl_prefab_create(yard.world, DRL_NO_ENTITY);
    drl_add(yard.world, prefab, drl_body);
    drl_set(yard.world, drl_attach(yard.world, prefab, "hull"), drl_collider, .radius = 0.25f);
    transform_of(prefab)->position.y = 2;
    const drl_entity one = drl_instantiate(yard.world, prefab, DRL_NO_ENTITY);
    yard_run(10);
    const drl_entity two = drl_clone(yard.world, one);
    transform_of(two)->position.x = 3;
    yard_run(10);
    assert_about(position_of(two).y, position_of(one).y, 0);
    yard_run(90);
    assert_vector(position_of(two), 3, 0.25, 0, 0.003);
    assert_about(position_of(prefab).y, 2, 0);
}

Test(physics_entities, a_mesh_collider_follows_changes_and_ends_with_its_mesh) {
    vec3s corners[] = {{{-9, 0, 9}}, {{9, 0, 9}}, {{0, 0, -9}}};
    const drl_mesh_part part = {.vertex_count = 3, .positions = corners};
    const drl_mesh mesh = drl_mesh_create(yard.assets, &part, 1);
    const drl_entity ground = yard_place(DRL_COLLIDER_MESH, 0, 0, 0);
    collider_of(ground)->mesh = mesh;
    transform_of(ground)->scale.z = -1;
    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 0, 1, 0);
    yard_run(90);
    assert_about(position_of(ball).y, 0.5, 0.003);
    for (int i = 0; i < 3; i++) {
        corners[i].y = -1;
    }
    assert_ok(drl_mesh_write(yard.assets, mesh, 0, 0, 0, &part));
    yard_run(90);
    assert_about(position_of(ball).y, -0.5, 0.003);
    assert_ok(drl_mesh_release(yard.assets, mesh));
    yard_run(60);
    cr_assert_lt(position_of(ball).y, -5);
    cr_assert_eq(yard_count(DRL_COLLISION_ENDED, ball, ground), 2);
    cr_assert_eq(test_log_count("missing or released"), 1);
}
