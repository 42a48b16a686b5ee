/* Motion and contact, against the formulae. */
#include "tests/components/physics/fixture.h"

#include <drawlane/memory.h>

YARD_SUITE(physics_motion);

static const double g = 9.81;

Test(physics_motion, free_fall_follows_the_formula_whatever_the_mass) {
    const drl_entity light = yard_drop(DRL_COLLIDER_SPHERE, 0, 0, 0);
    const drl_entity heavy = yard_drop(DRL_COLLIDER_BOX, 5, 0, 0);
    const drl_entity balloon = yard_drop(DRL_COLLIDER_BOX, 10, 0, 0);
    body_of(heavy)->mass = 1000;
    body_of(heavy)->velocity.z = 3;
    body_of(balloon)->gravity_scale = -0.5f;
    yard_run(60);
    const double fall = g / 2 * (1 + 1.0 / 60); /* each step moves by its final velocity */
    assert_vector(position_of(light), 0, -fall, 0, 1e-4);
    assert_vector(velocity_of(light), 0, -g, 0, 1e-4);
    assert_vector(position_of(heavy), 5, -fall, 3, 1e-4);
    assert_vector(position_of(balloon), 10, fall / 2, 0, 1e-4);
}

Test(physics_motion, more_substeps_come_nearer_to_the_exact_fall) {
    drl_world *world = drl_world_create();
    assert_ok(drl_physics_start(world, NULL, &(drl_physics_desc){.substeps = 10}));
    assert_ok(drl_physics_set_gravity(world, drl_vec3(2, 0, 0)));
    const drl_entity stone = drl_create_with(world, DRL_VALUE_DEFAULT(drl_body));
    for (int i = 0; i < 60; i++) {
        assert_ok(drl_world_advance(world, 1.0 / 60));
    }
    assert_vector(drl_get(world, stone, drl_transform)->position, 1 + 1.0 / 600, 0, 0, 1e-5);
    drl_world_destroy(world);
}

Test(physics_motion, damping_is_exponential_and_ends_in_rest) {
    yard_remove_gravity();
    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 0, 0, 0);
    const drl_entity drifter = yard_drop(DRL_COLLIDER_SPHERE, 0, 9, 0);
    drl_set(yard.world, ball, drl_body, .velocity.x = 4, .angular_velocity.y = 2, .damping = 2,
            .angular_damping = 3);
    body_of(drifter)->velocity.x = 0.001f;
    yard_run(60);
    assert_about(velocity_of(ball).x, 4 * exp(-2), 1e-4);
    assert_about(body_of(ball)->angular_velocity.y, 2 * exp(-3), 1e-4);
    yard_run(240);
    assert_vector(velocity_of(ball), 0, 0, 0, 0);
    assert_about(position_of(drifter).x, 0.005, 1e-6);
}

Test(physics_motion, every_shape_comes_to_rest_at_its_height_on_boxes_and_on_meshes) {
    const drl_entity floor = yard_floor();
    const drl_entity sheet = yard_place(DRL_COLLIDER_MESH, 0, 10, 0);
    collider_of(sheet)->mesh = drl_mesh_plane(yard.assets);
    transform_of(sheet)->scale = drl_vec3(50, 1, 50);
    const float heights[] = {0.5f, 0.5f, 1, 0.5f, 0.5f};
    drl_entity things[2][5];
    for (int level = 0; level < 2; level++) {
        for (int i = 0; i < 5; i++) {
            things[level][i] = yard_drop(i < 4 ? (drl_collider_shape)i : DRL_COLLIDER_CAPSULE,
                                         (float)(4 * i), (float)(10 * level + 2), 1);
        }
        body_of(things[level][2])->locks_rotation = true;
        transform_of(things[level][4])->rotation = drl_rotation_about(DRL_RIGHT, M_PI_2);
    }
    yard_run(180);
    for (int level = 0; level < 2; level++) {
        for (int i = 0; i < 5; i++) {
            const drl_entity thing = things[level][i];
            assert_about(position_of(thing).y, 10.0 * level + heights[i], 0.004);
            assert_about(position_of(thing).x, 4 * i, 0.03);
            assert_vector(velocity_of(thing), 0, 0, 0, 0);
            cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, thing, level ? sheet : floor), 1,
                         "shape %d on level %d", i, level);
        }
    }
}

Test(physics_motion, what_rests_is_not_changed_and_a_step_allocates_nothing) {
    const drl_entity floor = yard_floor();
    drl_entity top = DRL_NO_ENTITY;
    for (int i = 0; i < 5; i++) {
        top = yard_drop(DRL_COLLIDER_BOX, 0.02f * (float)i, 0.5f + 1.01f * (float)i, 0);
    }
    body_of(yard_drop(DRL_COLLIDER_MESH, 9, 9, 9))->type = DRL_BODY_KINEMATIC;
    yard_run(240);
    assert_vector(position_of(top), 0.08, 4.5, 0, 0.03);
    drl_query *changed = drl_query_create(
        yard.world, &(drl_query_desc){.changed = DRL_TYPES(drl_transform, drl_body, drl_collider,
                                                           drl_interpolation)});
    drl_span span = drl_query_begin(changed);
    drl_span_end(&span);
    const uint64_t allocations = drl_allocation_count();
    yard_run(30);
    cr_assert_eq(drl_allocation_count(), allocations);
    span = drl_query_begin(changed);
    cr_assert_not(drl_span_next(&span));

    assert_ok(drl_destroy(yard.world, floor));
    yard_run(1);
    assert_about(velocity_of(top).y, -g / 60, 0.01);
}

Test(physics_motion, a_bounce_keeps_its_share_of_the_speed_and_no_bounce_keeps_none) {
    yard_remove_gravity();
    yard_floor();
    drl_entity balls[3];
    for (int i = 0; i < 3; i++) {
        balls[i] = yard_drop(DRL_COLLIDER_SPHERE, (float)(3 * i), 1.03f, 0);
        collider_of(balls[i])->bounce = 0.5f * (float)i;
        body_of(balls[i])->velocity.y = -10;
    }
    yard_run(30);
    for (int i = 0; i < 3; i++) {
        assert_vector(velocity_of(balls[i]), 0, 5 * i, 0, 1e-3);
    }
    assert_about(position_of(balls[0]).y, 0.5, 0.003);
}

Test(physics_motion, a_perfect_bounce_gains_no_height) {
    yard_floor();
    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 0, 3, 0);
    collider_of(ball)->bounce = 1;
    yard_run(1200);
    float highest = 0;
    for (int i = 0; i < 120; i++) {
        yard_run(1);
        highest = fmaxf(highest, position_of(ball).y);
    }
    assert_about(highest, 3, 0.1);
}

Test(physics_motion, momentum_is_kept_between_unequal_masses) {
    yard_remove_gravity();
    const drl_entity heavy = yard_drop(DRL_COLLIDER_SPHERE, 0, 0, 0);
    const drl_entity light = yard_drop(DRL_COLLIDER_SPHERE, 2, 0, 0);
    drl_set(yard.world, heavy, drl_body, .mass = 3, .velocity.x = 4);
    collider_of(light)->bounce = 1;
    yard_run(60);
    assert_vector(velocity_of(heavy), 2, 0, 0, 1e-3);
    assert_vector(velocity_of(light), 6, 0, 0, 1e-3);
}

Test(physics_motion, friction_stops_a_slide_at_the_same_distance_in_any_direction) {
    yard_floor();
    const drl_entity straight = yard_drop(DRL_COLLIDER_BOX, 0, 0.499f, -9);
    const drl_entity askew = yard_drop(DRL_COLLIDER_BOX, 0, 0.499f, 0);
    const drl_entity slick = yard_drop(DRL_COLLIDER_BOX, 0, 0.499f, 9);
    body_of(straight)->velocity.x = 5;
    body_of(askew)->velocity = drl_vec3(3, 0, 4);
    body_of(slick)->velocity.x = 5;
    collider_of(slick)->friction = 0;
    yard_run(120);
    const double distance = 25 / (2 * 0.5 * g);
    assert_vector(position_of(straight), distance, 0.5, -9, 0.06);
    assert_vector(position_of(askew), 0.6 * distance, 0.5, 0.8 * distance, 0.06);
    assert_about(position_of(slick).x, 10, 1e-3);
}

Test(physics_motion, a_ball_rolls_on_at_five_sevenths_also_over_the_edges_within_a_mesh) {
    yard_floor();
    const drl_entity sheet = yard_place(DRL_COLLIDER_MESH, 0, 10, 0);
    collider_of(sheet)->mesh = drl_mesh_plane(yard.assets);
    transform_of(sheet)->scale = drl_vec3(50, 1, 50);
    drl_entity balls[16];
    for (int i = 0; i < 16; i++) {
        balls[i] = yard_drop(DRL_COLLIDER_SPHERE, -9 - 0.011f * (float)i, i ? 10.498f : 0.498f,
                             1.1f * (float)(i - 8));
        body_of(balls[i])->velocity.x = 7;
    }
    yard_run(240);
    for (int i = 0; i < 16; i++) {
        assert_vector(velocity_of(balls[i]), 5, 0, 0, 0.02);
    }
    cr_assert_eq(yard.event_count, 16);
}

Test(physics_motion, a_driven_capsule_slides_along_a_wall_and_keeps_its_facing) {
    const drl_entity floor = yard_floor();
    const drl_entity wall = yard_place(DRL_COLLIDER_BOX, 2.25f, 1, 0);
    collider_of(wall)->size = drl_vec3(0.5f, 2, 100);
    collider_of(wall)->friction = 0;
    const drl_entity player = yard_drop(DRL_COLLIDER_CAPSULE, 0, 1, 0);
    const drl_rotation facing = drl_rotation_about(DRL_UP, 1);
    body_of(player)->locks_rotation = true;
    transform_of(player)->rotation = facing;
    for (int i = 0; i < 120; i++) {
        body_of(player)->velocity = drl_vec3(8, velocity_of(player).y, 6);
        yard_run(1);
    }
    assert_about(position_of(player).x, 1.5, 0.004);
    assert_about(position_of(player).y, 1, 0.004);
    assert_about(position_of(player).z, 2 * (6 - 0.5 * g / 60), 0.1);
    cr_assert_arr_eq(transform_of(player)->rotation.raw, facing.raw, sizeof(facing));
    cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, player, wall), 1);
    cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, player, floor), 1);
    cr_assert_eq(yard.event_count, 2);
}

Test(physics_motion, fast_small_things_meet_thin_walls_from_any_start) {
    yard_remove_gravity();
    for (int i = 0; i < 80; i++) {
        const float z = (float)(3 * i);
        const drl_entity wall = yard_place(i & 1 ? DRL_COLLIDER_BOX : DRL_COLLIDER_MESH, 0, 0, z);
        transform_of(wall)->scale = drl_vec3(0.01f, 2, 2);
        const drl_entity shot = yard_drop(DRL_COLLIDER_SPHERE, -3 - 0.031f * (float)i, 0, z + 0.3f);
        drl_set(yard.world, shot, drl_collider, .radius = 0.2f, .is_trigger = i & 2);
        body_of(shot)->velocity.x = i & 4 ? 30 : 150;
        yard.event_count = 0;
        yard_run(20);
        cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, shot, wall), 1, "shot %d", i);
        if (!(i & 2)) {
            assert_about(position_of(shot).x, -0.205, 0.004);
        }
        drl_destroy(yard.world, shot);
    }
}

Test(physics_motion, things_that_start_within_each_other_part_without_flying) {
    yard_floor();
    drl_entity sunk[3];
    for (int i = 0; i < 3; i++) {
        sunk[i] = yard_drop((drl_collider_shape)i, (float)(3 * i), i == 2 ? 0.3f : -0.2f, 0);
        body_of(sunk[i])->locks_rotation = true;
    }
    for (int step = 0; step < 60; step++) {
        yard_run(1);
        for (int i = 0; i < 3; i++) {
            cr_assert_lt(position_of(sunk[i]).y, i == 2 ? 1.001 : 0.501);
        }
    }
    for (int i = 0; i < 3; i++) {
        assert_vector(position_of(sunk[i]), 3 * i, i == 2 ? 1 : 0.5, 0, 0.004);
    }
}

Test(physics_motion, a_kinematic_body_pushes_and_carries_by_velocity_or_by_transform) {
    for (int by_transform = 0; by_transform < 2; by_transform++) {
        const float z = (float)(20 * by_transform);
        const drl_entity deck = yard_drop(DRL_COLLIDER_BOX, 0, -0.5f, z);
        collider_of(deck)->size = drl_vec3(6, 1, 6);
        const drl_entity cargo = yard_drop(DRL_COLLIDER_BOX, 0, 0.5f, z);
        const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 4, -0.5f, z);
        drl_set(yard.world, ball, drl_body, .gravity_scale = 0, .mass = 1000);
        body_of(deck)->type = DRL_BODY_KINEMATIC;
        yard_run(60);
        body_of(deck)->velocity.x = by_transform ? 0 : 2;
        for (int i = 0; i < 60; i++) {
            transform_of(deck)->position.x += by_transform ? 2.0f / 60 : 0;
            yard_run(1);
        }
        assert_vector(position_of(deck), 2, -0.5, z, 1e-4);
        assert_vector(velocity_of(cargo), 2, 0, 0, 0.01);
        assert_vector(velocity_of(ball), 2, 0, 0, 0.01);
        assert_about(position_of(ball).x, 5.5, 0.01);
    }
}

Test(physics_motion, a_turntable_turns_what_lies_on_it) {
    const drl_entity table = yard_drop(DRL_COLLIDER_BOX, 0, -0.5f, 0);
    collider_of(table)->size = drl_vec3(8, 1, 8);
    body_of(table)->type = DRL_BODY_KINEMATIC;
    const drl_entity cargo = yard_drop(DRL_COLLIDER_BOX, 2, 0.499f, 0);
    for (int i = 0; i < 180; i++) {
        drl_transform_rotate(transform_of(table), DRL_UP, M_PI_2 / 180);
        yard_run(1);
    }
    assert_vector(position_of(cargo), 0, 0.5, -2, 0.2);
    assert_about(hypotf(position_of(cargo).x, position_of(cargo).z), 2, 0.01);
    assert_about(body_of(cargo)->angular_velocity.y, M_PI_2 / 3, 0.01);
}

Test(physics_motion, a_kinematic_jump_hurls_nothing) {
    yard_remove_gravity();
    const drl_entity far = yard_drop(DRL_COLLIDER_BOX, -50, 0, 0);
    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 0, 0, 0);
    body_of(far)->type = DRL_BODY_KINEMATIC;
    yard_run(1);
    transform_of(far)->position.x = -0.8f;
    yard_run(30);
    assert_vector(velocity_of(ball), 0, 0, 0, 1e-6);
    assert_about(position_of(ball).x, 0.2, 0.003);
}

Test(physics_motion, round_things_glide_over_the_seams_of_tiles_and_of_meshes) {
    drl_entity gliders[4];
    for (int lane = 0; lane < 4; lane++) {
        const float z = (float)(5 * lane);
        for (int tile = 0; tile < 30; tile++) {
            const drl_entity slab =
                yard_place(lane < 2 ? DRL_COLLIDER_BOX : DRL_COLLIDER_MESH, (float)tile, -0.5f, z);
            transform_of(slab)->scale.z = 3;
        }
        gliders[lane] = lane % 2 ? yard_drop(DRL_COLLIDER_CAPSULE, 0, 0.998f, z + 0.2f)
                                 : yard_drop(DRL_COLLIDER_SPHERE, 0, 0.498f, z + 0.2f);
        drl_set(yard.world, gliders[lane], drl_body, .velocity.x = 7.3f, .locks_rotation = true);
        collider_of(gliders[lane])->friction = 0;
    }
    for (int step = 0; step < 200; step++) {
        yard_run(1);
        for (int lane = 0; lane < 4; lane++) {
            const vec3s velocity = velocity_of(gliders[lane]);
            cr_assert(fabsf(velocity.x - 7.3f) < 0.01f && fabsf(velocity.y) < 0.01f,
                      "lane %d goes at %g, %g in step %d", lane, velocity.x, velocity.y, step);
        }
    }
}

Test(physics_motion, an_impact_is_passed_along_a_row_and_a_braced_body_throws_it_back) {
    yard_floor();
    drl_entity balls[4];
    for (int i = 0; i < 4; i++) {
        balls[i] = yard_drop(DRL_COLLIDER_SPHERE, i ? (float)i : -1, 5, 0);
        collider_of(balls[i])->bounce = 1;
        drl_set(yard.world, balls[i], drl_body, .gravity_scale = 0, .velocity.x = i ? 0 : 2);
    }
    yard_drop(DRL_COLLIDER_BOX, 0, 0.5f, 9);
    const drl_entity bouncer = yard_drop(DRL_COLLIDER_SPHERE, 0, 4, 9);
    drl_set(yard.world, bouncer, drl_body, .gravity_scale = 0, .velocity.y = -3);
    collider_of(bouncer)->bounce = 0.5f;
    yard_run(90);
    for (int i = 0; i < 4; i++) {
        assert_vector(velocity_of(balls[i]), i == 3 ? 2 : 0, 0, 0, 1e-3);
    }
    assert_vector(velocity_of(bouncer), 0, 1.5, 0, 0.01);
}

Test(physics_motion, a_ball_passes_an_edge_that_it_clears) {
    yard_remove_gravity();
    yard_place(DRL_COLLIDER_BOX, 0, 0, 0);
    for (int i = 0; i < 30; i++) {
        const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, -2 - 0.013f * (float)i, 1.005f, 0);
        body_of(ball)->velocity.x = 6 + (float)i;
        yard_run(30);
        assert_vector(velocity_of(ball), 6 + i, 0, 0, 0);
        drl_destroy(yard.world, ball);
    }
    cr_assert_eq(yard.event_count, 0);
}

Test(physics_motion, a_fast_ball_loses_no_time_at_its_bounces) {
    yard_remove_gravity();
    for (int side = -1; side <= 1; side += 2) {
        drl_set(yard.world, yard_place(DRL_COLLIDER_BOX, (float)(3 * side), 0, 0), drl_collider,
                .shape = DRL_COLLIDER_BOX, .size = drl_vec3(1, 99, 1), .friction = 0, .bounce = 1);
    }
    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 0, 0, 0);
    collider_of(ball)->radius = 0.1f;
    body_of(ball)->velocity = drl_vec3(100, 2, 0);
    yard_run(300);
    assert_about(position_of(ball).y, 10, 0.04);
}

Test(physics_motion, a_stack_slides_freely_on_ice_and_a_flat_mesh_lands) {
    collider_of(yard_floor())->friction = 0;
    drl_entity top = DRL_NO_ENTITY;
    for (int i = 0; i < 8; i++) {
        top = yard_drop(DRL_COLLIDER_BOX, 0, 0.5f + (float)i, 0);
        body_of(top)->velocity.x = 0.4f;
    }
    const drl_entity sheet = yard_drop(DRL_COLLIDER_MESH, 0, 1, 9);
    collider_of(sheet)->mesh = drl_mesh_plane(yard.assets);
    yard_run(300);
    assert_about(velocity_of(top).x, 0.4, 0.01);
    assert_vector(position_of(sheet), 0, 0, 9, 0.004);
    assert_vector(velocity_of(sheet), 0, 0, 0, 0);
}
