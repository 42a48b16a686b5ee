/* Stacks, great speeds, platforms and sleep. */
#include "tests/components/physics/fixture.h"

#include "tests/support/random.h"

YARD_SUITE(physics_stability);

static drl_entity stack(drl_collider_shape shape, int count, float x) {
    drl_entity top = DRL_NO_ENTITY;
    for (int i = 0; i < count; i++) {
        top = yard_drop(shape, x + 0.01f * (float)(i % 3), 0.5f + 1.01f * (float)i,
                        0.01f * (float)(i % 2));
        collider_of(top)->height = 1;
    }
    return top;
}

Test(physics_stability, stacks_of_twenty_stand_also_after_a_nudge_and_far_away) {
    const drl_collider_shape shapes[] = {DRL_COLLIDER_BOX, DRL_COLLIDER_HULL, DRL_COLLIDER_CYLINDER,
                                         DRL_COLLIDER_BOX};
    for (int i = 0; i < 4; i++) {
        const float x = i < 3 ? (float)(300 * i) : 1e5f;
        transform_of(yard_floor())->position.x = x;
        const drl_entity top = stack(shapes[i], 20, x);
        yard_run(300);
        body_of(top)->velocity.x = 0.3f;
        yard_run(900);
        cr_assert_lt(glms_vec3_distance(position_of(top), drl_vec3(x, 19.5f, 0)), 0.1f,
                     "stack %d: %g, %g", i, position_of(top).x - x, position_of(top).y);
        cr_assert_eq(glms_vec3_norm(velocity_of(top)), 0, "stack %d", i);
    }
}

Test(physics_stability, a_box_bears_one_of_a_hundred_times_its_mass) {
    yard_floor();
    const drl_entity top = stack(DRL_COLLIDER_BOX, 2, 0);
    body_of(top)->mass = 100;
    yard_run(600);
    assert_vector(position_of(top), 0, 1.5, 0, 0.03);
    assert_vector(velocity_of(top), 0, 0, 0, 0);
}

Test(physics_stability, no_shot_leaves_a_closed_room_however_it_bounces) {
    test_random random = {9};
    for (int side = 0; side < 6; side++) {
        const drl_entity wall =
            yard_place(side % 2 ? DRL_COLLIDER_BOX : DRL_COLLIDER_MESH, 0, 0, 0);
        transform_of(wall)->position.raw[side % 3] = side < 3 ? 2 : -2;
        transform_of(wall)->scale = drl_vec3(4.2f, 4.2f, 4.2f);
        transform_of(wall)->scale.raw[side % 3] = 0.01f;
    }
    drl_entity shots[48];
    for (int i = 0; i < 48; i++) {
        shots[i] = yard_drop((drl_collider_shape)(i % 6), 0, 0, 0);
        const float size = i % 12 < 6 ? 0.04f : 0.3f;
        transform_of(shots[i])->scale = drl_vec3(size, size, size);
        collider_of(shots[i])->bounce = i < 24 ? 0.9f : 0;
        for (int axis = 0; axis < 3; axis++) {
            transform_of(shots[i])->position.raw[axis] = test_random_between(&random, -1.5f, 1.5f);
            body_of(shots[i])->velocity.raw[axis] = test_random_between(&random, -400, 400);
            body_of(shots[i])->angular_velocity.raw[axis] = test_random_between(&random, -20, 20);
        }
    }
    for (int step = 0; step < 240; step++) {
        yard_run(1);
        for (int i = 0; i < 48; i++) {
            cr_assert_lt(glms_vec3_max(glms_vec3_abs(position_of(shots[i]))), 2,
                         "shot %d in step %d", i, step);
        }
    }
}

Test(physics_stability, fast_bodies_meet_each_other_and_a_fast_paddle_meets_a_ball) {
    yard_remove_gravity();
    drl_entity balls[3];
    for (int i = 0; i < 3; i++) {
        balls[i] = yard_drop(DRL_COLLIDER_SPHERE, i == 1 ? -7.3f : 6, i == 2 ? 9 : 0, 0);
        drl_set(yard.world, balls[i], drl_collider, .radius = 0.02f, .bounce = 1);
    }
    yard_run(60);
    body_of(balls[0])->velocity.x = -100;
    body_of(balls[1])->velocity.x = 150;
    const drl_entity paddle = yard_drop(DRL_COLLIDER_BOX, 0, 9, 0);
    collider_of(paddle)->size.x = 0.02f;
    drl_set(yard.world, paddle, drl_body, .type = DRL_BODY_KINEMATIC, .velocity.x = 50);
    yard_run(20);
    assert_vector(velocity_of(balls[0]), 150, 0, 0, 0.01);
    assert_vector(velocity_of(balls[1]), -100, 0, 0, 0.01);
    assert_vector(velocity_of(balls[2]), 100, 0, 0, 0.01);
}

Test(physics_stability, a_fast_perfect_bounce_gains_no_height) {
    yard_floor();
    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 0, 3, 0);
    drl_set(yard.world, ball, drl_collider, .radius = 0.03f, .bounce = 1);
    float highest = 0;
    for (int i = 0; i < 3000; i++) {
        yard_run(1);
        cr_assert_lt(position_of(ball).y, 3.02f);
        highest = i > 2800 ? fmaxf(highest, position_of(ball).y) : 0;
    }
    cr_assert_gt(highest, 2.8f);
}

/* Moves the deck in the frame, as a clip does. */
static void move_deck(drl_span *span, const drl_tick *tick) {
    (void)span;
    vec3s *position = &transform_of(*(const drl_entity *)tick->user)->position;
    *position = glms_vec3_muladds(drl_vec3(1, 2, 0), tick->dt, *position);
}

Test(physics_stability, a_platform_that_moves_in_the_frame_carries_smoothly_at_any_rate) {
    test_random random = {2};
    const double rates[] = {15, 30, 47, 60, 144, 0};
    for (size_t i = 0; i < DRL_COUNT_OF(rates); i++) {
        drl_entity deck = yard_drop(DRL_COLLIDER_BOX, 0, -0.5f, 0);
        collider_of(deck)->size = drl_vec3(6, 1, 6);
        body_of(deck)->type = DRL_BODY_KINEMATIC;
        const drl_entity crate = yard_drop(DRL_COLLIDER_BOX, 0, 0.5f, 0);
        yard_run(60);
        const drl_system mover =
            drl_system_add(yard.world, &(drl_system_desc){.run = move_deck, .user = &deck});
        for (double time = 0; time < 4;) {
            const double seconds =
                rates[i] ? 1 / rates[i] : (double)test_random_between(&random, 0.002f, 0.06f);
            assert_ok(drl_world_advance(yard.world, seconds));
            time += seconds;
            const vec3s velocity = velocity_of(crate);
            cr_assert(time < 1.5 || glms_vec3_distance(velocity, drl_vec3(1, 2, 0)) < 0.02f,
                      "at rate %g and %g s: %g, %g", rates[i], time, velocity.x, velocity.y);
        }
        assert_vector(velocity_of(deck), 1, 2, 0, 0.01);
        drl_system_remove(yard.world, mover);
        const vec3s end = position_of(deck);
        yard_run(120);
        assert_vector(position_of(deck), end.x, end.y, 0, 0);
        assert_vector(velocity_of(deck), 0, 0, 0, 0);
        assert_vector(position_of(crate), end.x, end.y + 1, 0, 0.5);
        drl_destroy(yard.world, crate);
        drl_destroy(yard.world, deck);
    }
}

Test(physics_stability, sleepers_wake_for_gravity_a_slow_platform_and_a_lost_support) {
    const drl_entity deck = yard_floor();
    drl_set(yard.world, deck, drl_body, .type = DRL_BODY_KINEMATIC);
    const drl_entity bottom = yard_drop(DRL_COLLIDER_BOX, 0, 0.5f, 0);
    const drl_entity top = yard_drop(DRL_COLLIDER_BOX, 0, 1.5f, 0);
    yard_run(60);
    body_of(deck)->velocity.x = 0.005f;
    yard_run(600);
    assert_about(position_of(top).x, 0.05, 1e-3);
    body_of(deck)->velocity.x = 0;
    yard_run(60);
    transform_of(bottom)->position.z = 5;
    yard_run(90);
    assert_about(position_of(top).y, 0.5, 0.004);
    const drl_entity copy = drl_clone(yard.world, top);
    transform_of(copy)->position = drl_vec3(9, 3, 0);
    yard_run(120);
    assert_about(position_of(copy).y, 0.5, 0.004);
    assert_ok(drl_physics_set_gravity(yard.world, drl_vec3(0, 2, 0)));
    yard_run(60);
    assert_about(velocity_of(top).y, 2, 0.01);
}

Test(physics_stability, a_free_body_tumbles_about_its_middle_axis) {
    yard_remove_gravity();
    const drl_entity book = yard_drop(DRL_COLLIDER_BOX, 0, 0, 0);
    collider_of(book)->size = drl_vec3(0.4f, 1, 2);
    body_of(book)->angular_velocity = drl_vec3(0.1f, 5, 0);
    float lowest = 1;
    for (int i = 0; i < 300; i++) {
        yard_run(1);
        lowest = fminf(
            lowest,
            glms_quat_rotatev(drl_rotation_to_versor(transform_of(book)->rotation), DRL_UP).y);
    }
    cr_assert_lt(lowest, -0.9f);
}

Test(physics_stability, a_spinning_bat_meets_every_ball) {
    yard_remove_gravity();
    for (int i = 0; i < 40; i++) {
        const drl_entity bat = yard_drop(DRL_COLLIDER_BOX, 0, 0, 0);
        collider_of(bat)->size = drl_vec3(4, 0.3f, 0.05f);
        drl_set(yard.world, bat, drl_body, .type = DRL_BODY_KINEMATIC,
                .angular_velocity.y = i % 2 ? 8 : 25);
        const float angle = 1 + 0.037f * (float)i;
        const drl_entity ball =
            yard_drop(DRL_COLLIDER_SPHERE, 1.8f * cosf(angle), 0, -1.8f * sinf(angle));
        collider_of(ball)->radius = 0.05f;
        yard_run(i % 2 ? 22 : 7);
        cr_assert_gt(glms_vec3_norm(velocity_of(ball)), 10, "ball %d", i);
        drl_destroy(yard.world, bat);
        drl_destroy(yard.world, ball);
    }
}

Test(physics_stability, a_platform_that_is_moved_between_uneven_frames_keeps_an_even_speed) {
    for (int is_before = 0; is_before < 2; is_before++) {
        const drl_entity deck = yard_drop(DRL_COLLIDER_BOX, 0, 0, 0);
        body_of(deck)->type = DRL_BODY_KINEMATIC;
        yard_run(1);
        double last = 1.0 / 60;
        for (int i = 0; i < 200; i++) {
            const double seconds = i < 20 ? 1.0 / 60 : i % 50 == 0 ? 0.1 : (1 + i % 2) / 60.0;
            transform_of(deck)->position.x += (float)(2 * (is_before ? seconds : last));
            assert_ok(drl_world_advance(yard.world, seconds));
            assert_about(velocity_of(deck).x, 2, 0.01);
            last = seconds;
        }
    }
}

Test(physics_stability, a_slow_kinematic_body_moves_far_from_the_origin) {
    const drl_entity deck = yard_drop(DRL_COLLIDER_BOX, 81000, 0, 0);
    drl_set(yard.world, deck, drl_body, .type = DRL_BODY_KINEMATIC, .velocity.x = 0.2f);
    yard_run(600);
    assert_about(position_of(deck).x, 81002, 0.01);
}

Test(physics_stability, sleepers_fall_in_weak_gravity_when_their_floor_goes) {
    const drl_entity floor = yard_floor();
    const drl_entity top = stack(DRL_COLLIDER_BOX, 3, 0);
    yard_run(120);
    assert_ok(drl_physics_set_gravity(yard.world, drl_vec3(0, -0.1f, 0)));
    yard_run(60);
    drl_destroy(yard.world, floor);
    yard_run(300);
    assert_about(velocity_of(top).y, -0.5, 0.01);
}

Test(physics_stability, a_heavy_body_does_not_spring_back_from_a_light_one) {
    yard_floor();
    for (int i = 0; i < 3; i++) {
        const float masses[] = {1, 10, 100};
        yard_drop(DRL_COLLIDER_BOX, (float)(5 * i), 0.5f, 0);
        const drl_entity weight = yard_drop(DRL_COLLIDER_BOX, (float)(5 * i), 3.5f, 0);
        body_of(weight)->mass = masses[i];
        for (int step = 0; step < 120; step++) {
            yard_run(1);
            cr_assert_lt(velocity_of(weight).y, 0.2f, "%g kg", masses[i]);
        }
        assert_vector(position_of(weight), 5 * i, 1.5, 0, 0.02);
    }
}

Test(physics_stability, bounces_between_a_floor_and_a_ceiling_gain_no_energy) {
    yard_floor();
    transform_of(yard_floor())->position.y = 4.5f;
    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 0, 2, 0);
    collider_of(ball)->bounce = 1;
    body_of(ball)->velocity.y = 9;
    yard_run(3600);
    const double energy = glms_vec3_norm2(velocity_of(ball)) / 2 + 9.81 * position_of(ball).y;
    assert_about(energy / (81.0 / 2 + 9.81 * 2), 1, 0.05);
}

Test(physics_stability, a_stack_of_forty_stands_though_it_starts_with_gaps) {
    yard_floor();
    const drl_entity top = stack(DRL_COLLIDER_BOX, 40, 0);
    yard_run(600);
    assert_vector(position_of(top), 0, 39.5, 0, 0.1);
}

Test(physics_stability, a_lift_that_jumps_back_to_its_start_hurls_nothing) {
    const int rates[] = {15, 30, 60, 144};
    for (int i = 0; i < 4; i++) {
        const drl_entity deck = yard_drop(DRL_COLLIDER_BOX, (float)(9 * i), 0, 0);
        body_of(deck)->type = DRL_BODY_KINEMATIC;
        const drl_entity crate = yard_drop(DRL_COLLIDER_BOX, (float)(9 * i), 1, 0);
        for (int frame = 0; frame < 3 * rates[i]; frame++) {
            transform_of(deck)->position.y = -fmodf((float)frame / (float)rates[i], 1.25f);
            assert_ok(drl_world_advance(yard.world, 1.0 / rates[i]));
            cr_assert_lt(velocity_of(crate).y, 1, "at %d frames a second", rates[i]);
        }
    }
}

Test(physics_stability, a_swinging_trigger_meets_every_post) {
    for (int i = 0; i < 20; i++) {
        const drl_entity sword = yard_drop(DRL_COLLIDER_BOX, 0, 0, 0);
        drl_set(yard.world, sword, drl_collider, .shape = DRL_COLLIDER_BOX,
                .size = drl_vec3(2, 0.05f, 0.05f), .offset.x = 1, .is_trigger = true);
        drl_set(yard.world, sword, drl_body, .type = DRL_BODY_KINEMATIC, .angular_velocity.y = 30);
        const float angle = 1 + 0.05f * (float)i;
        const drl_entity post =
            yard_place(DRL_COLLIDER_SPHERE, 1.8f * cosf(angle), 0, -1.8f * sinf(angle));
        collider_of(post)->radius = 0.1f;
        yard_run(6);
        cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, sword, post), 1, "post %d", i);
        drl_destroy(yard.world, sword);
        drl_destroy(yard.world, post);
    }
}
