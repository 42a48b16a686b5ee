/* The character controller. Every test runs at 30, 60 and 144 frames a second, both with the usual
 * fixed step and with one step to a frame. */
#include "tests/components/physics/fixture.h"

#include "tests/components/figure.h"

#include <criterion/parameterized.h>

YARD_SUITE(physics_character);

typedef struct pace {
    int frame_rate;
    int step_rate;
} pace;

static pace now;
static drl_entity hero;

static struct criterion_test_params all_paces(void) {
    static pace paces[] = {{30, 60}, {60, 60}, {144, 60}, {30, 30}, {144, 144}};
    return cr_make_param_array(pace, paces, DRL_COUNT_OF(paces));
}

#define CHARACTER_TEST(name)                                                                       \
    static void name(void);                                                                        \
    ParameterizedTestParameters(physics_character, name) {                                         \
        return all_paces();                                                                        \
    }                                                                                              \
    ParameterizedTest(const pace *given, physics_character, name) {                                \
        now = *given;                                                                              \
        assert_ok(drl_world_set_fixed_step(yard.world, 1.0 / now.step_rate, 8));                   \
        name();                                                                                    \
    }                                                                                              \
    static void name(void)

static const drl_character *state(void) {
    return drl_get(yard.world, hero, drl_character);
}

static drl_character *controls(void) {
    return drl_edit(yard.world, hero, drl_character);
}

static void frame(void) {
    assert_ok(drl_world_advance(yard.world, 1.0 / now.frame_rate));
}

static void wait(double seconds) {
    for (long i = 0; i < lround(seconds * now.frame_rate); i++) {
        frame();
    }
}

/* Also asserts that it never leaves the ground. */
static void walk(float x, float z, double seconds) {
    controls()->walk_velocity = drl_vec3(x, 0, z);
    for (long i = 0; i < lround(seconds * now.frame_rate); i++) {
        frame();
        cr_assert(state()->is_grounded, "in the air at %g, %g", position_of(hero).x,
                  position_of(hero).y);
    }
    controls()->walk_velocity = drl_vec3(0, 0, 0);
}

static void spawn(float x, float y, float z) {
    hero = drl_create(yard.world);
    drl_set(yard.world, hero, drl_transform, .position = drl_vec3(x, y, z));
    drl_add(yard.world, hero, drl_character);
    wait(0.5);
}

/* A block from `x` on, with its top at `top`. */
static drl_entity block(drl_collider_shape shape, float x, float top, float z) {
    const drl_entity entity = yard_place(shape, x + 10, top - 1, z);
    transform_of(entity)->scale = drl_vec3(20, 2, 4);
    return entity;
}

/* A slope that rises along X from the origin of its lane. */
static void ramp(float degrees, float z) {
    const drl_entity entity = yard_place(DRL_COLLIDER_BOX, 0, 0, z);
    drl_set(yard.world, entity, drl_collider, .shape = DRL_COLLIDER_BOX, .size = drl_vec3(60, 1, 4),
            .offset.y = -0.5f);
    transform_of(entity)->rotation = drl_rotation_about(drl_vec3(0, 0, 1), glm_rad(degrees));
}

CHARACTER_TEST(it_falls_lands_and_reports_the_ground) {
    const drl_entity floor = yard_floor();
    spawn(1, 3, 2);
    assert_about(position_of(hero).y, 3 - 9.81 / 8, 1e-3);
    cr_assert_not(state()->is_grounded);
    wait(0.5);
    assert_vector(position_of(hero), 1, 0, 2, 1e-4);
    cr_assert(state()->is_grounded);
    assert_entity(state()->ground, floor);
    assert_vector(state()->ground_normal, 0, 1, 0, 1e-5);
    assert_vector(state()->ground_point, 1, 0, 2, 1e-4);
    assert_vector(state()->air_velocity, 0, 0, 0, 0);
    cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, hero, floor), 1);
    drl_query *changed = drl_query_create(
        yard.world, &(drl_query_desc){.changed = DRL_TYPES(drl_transform, drl_character)});
    drl_span span = drl_query_begin(changed);
    drl_span_end(&span);
    wait(0.5);
    span = drl_query_begin(changed);
    cr_assert_not(drl_span_next(&span), "standing changes nothing");
}

CHARACTER_TEST(it_climbs_a_step_up_to_its_height_at_any_speed) {
    yard_floor();
    const float speeds[] = {0.5f, 3, 9};
    for (int lane = 0; lane < 18; lane++) {
        const float z = (float)(5 * lane - 45);
        const float tops[] = {0.1f, 0.34f, 0.37f};
        const float top = tops[lane % 3];
        const float speed = speeds[lane / 3 % 3];
        block(lane < 9 ? DRL_COLLIDER_BOX : DRL_COLLIDER_MESH, 1, top, z);
        spawn(0, 0, z);
        walk(speed, 0, speed < 1 ? 4 : 1);
        const float expected = top < 0.35f ? fmaxf(speed, 2) : 0.7f;
        cr_assert(fabsf(position_of(hero).x - expected) < 0.16f, "lane %d: x is %g", lane,
                  position_of(hero).x);
        assert_about(position_of(hero).y, top < 0.35f ? top : 0, 1e-3);
    }
}

CHARACTER_TEST(it_walks_up_and_down_stairs_without_leaving_them) {
    yard_floor();
    for (int i = 0; i < 10; i++) {
        block(DRL_COLLIDER_BOX, 1 + 0.28f * (float)i, 0.2f * (float)(i + 1), 0);
    }
    spawn(0, 0, 0);
    walk(3, 0.2f, 2);
    assert_about(position_of(hero).y, 2, 1e-3);
    cr_assert_gt(position_of(hero).x, 5.5f);
    walk(-4, 0, 2);
    assert_about(position_of(hero).y, 0, 1e-3);
}

CHARACTER_TEST(it_stands_and_walks_on_slopes_up_to_its_angle) {
    yard_floor();
    ramp(44, 0);
    spawn(-2, 0, 0);
    walk(3, 0, 2);
    const vec3s stop = position_of(hero);
    assert_about(stop.x, 4, 0.06);
    assert_about(stop.y, stop.x * tan(44 * M_PI / 180) + 0.3 / cos(44 * M_PI / 180) - 0.3, 1e-3);
    assert_vector(state()->ground_normal, -sin(44 * M_PI / 180), cos(44 * M_PI / 180), 0, 1e-4);
    wait(2);
    assert_vector(position_of(hero), stop.x, stop.y, 0, 1e-4);
    walk(-8, 0, 1);
    assert_vector(position_of(hero), stop.x - 8, 0, 0, 0.14);
}

CHARACTER_TEST(it_cannot_climb_a_steeper_slope_and_slides_down_it) {
    yard_floor();
    for (int lane = 0; lane < 3; lane++) {
        const float degrees[] = {48, 60, 80};
        const float z = (float)(10 * lane);
        ramp(degrees[lane], z);
        spawn(-2, 0, z);
        walk(5, 0.5f, 2);
        assert_about(position_of(hero).y, 0, 2e-3);
        assert_about(position_of(hero).z, z + 1, 0.03);

        transform_of(hero)->position = drl_vec3(5 / tanf(glm_rad(degrees[lane])) - 0.3f, 5, z);
        wait(0.5);
        cr_assert_not(state()->is_grounded);
        wait(2);
        cr_assert(state()->is_grounded);
        assert_about(position_of(hero).y, 0, 2e-3);
    }
}

CHARACTER_TEST(it_falls_off_a_ledge_that_is_higher_than_a_step) {
    yard_floor();
    block(DRL_COLLIDER_BOX, 0, 2, 0);
    spawn(1, 2, 0);
    controls()->walk_velocity.x = -3;
    wait(2.0 / 3);
    cr_assert_not(state()->is_grounded);
    cr_assert_gt(position_of(hero).y, 1.2f);
    wait(4.0 / 3);
    assert_vector(position_of(hero), -5, 0, 0, 0.1);
}

CHARACTER_TEST(it_slides_along_walls_and_stops_in_a_corner) {
    for (int i = 0; i < 100; i++) {
        const int row = i / 10;
        yard_place(i % 3 ? DRL_COLLIDER_BOX : DRL_COLLIDER_MESH, (float)(i % 10), -0.5f,
                   (float)row);
    }
    for (int i = 0; i < 10; i++) {
        transform_of(yard_place(DRL_COLLIDER_BOX, 3, 1, (float)i))->scale.y = 2;
        transform_of(yard_place(DRL_COLLIDER_MESH, (float)i, 1, 9))->scale.y = 2;
    }
    spawn(1, 0, 1);
    walk(3, 4, 1.5);
    assert_vector(position_of(hero), 2.2, 0, 7, 2e-3);
    assert_vector(state()->measured_velocity, 0, 0, 4, 0.05);
    walk(3, 4, 1);
    assert_vector(position_of(hero), 2.2, 0, 8.2, 1e-3);
    assert_vector(state()->measured_velocity, 0, 0, 0, 1e-3);
}

static float highest_point_of_a_jump(void) {
    controls()->air_velocity.y = 5;
    float highest = 0;
    for (int i = 0; i < 2 * now.frame_rate; i++) {
        frame();
        highest = fmaxf(highest, position_of(hero).y);
    }
    cr_assert(state()->is_grounded);
    return highest;
}

CHARACTER_TEST(it_jumps_by_the_formula_and_stops_at_a_ceiling) {
    yard_floor();
    spawn(0, 0, 0);
    assert_about(highest_point_of_a_jump(), 25 / (2 * 9.81), 2e-3);
    block(DRL_COLLIDER_BOX, -5, 4.3f, 0);
    assert_about(highest_point_of_a_jump(), 0.5, 2e-3);
    controls()->air_velocity.y = 5;
    wait(0.5);
    cr_assert(state()->is_grounded, "it does not stick to the ceiling");
}

static drl_entity platform(void) {
    const drl_entity deck = yard_drop(DRL_COLLIDER_BOX, 0, -0.5f, 0);
    collider_of(deck)->size = drl_vec3(8, 1, 8);
    body_of(deck)->type = DRL_BODY_KINEMATIC;
    return deck;
}

CHARACTER_TEST(it_rides_a_platform_in_any_direction_and_keeps_its_speed_in_a_jump) {
    const drl_entity deck = platform();
    spawn(1, 0, 0);
    for (int sign = 1; sign >= -1; sign -= 2) {
        body_of(deck)->velocity = drl_vec3(2, (float)(6 * sign), -1);
        walk(0, 0, 1);
        const vec3s place = position_of(deck);
        assert_vector(position_of(hero), place.x + 1, place.y + 0.5, place.z, 1e-3);
        assert_vector(state()->ground_velocity, 2, 6 * sign, -1, 1e-4);
        assert_vector(state()->measured_velocity, 0, 0, 0, 0.01);
    }
    body_of(deck)->velocity = drl_vec3(3, 0, 0);
    wait(0.5);
    assert_about(highest_point_of_a_jump() - position_of(hero).y, 25 / (2 * 9.81), 2e-3);
    assert_about(position_of(hero).x - position_of(deck).x, 1, 0.11);
}

CHARACTER_TEST(it_rides_a_platform_that_is_moved_and_turned_in_the_frame) {
    const drl_entity deck = platform();
    spawn(3, 0, 0);
    for (int i = 1; i <= 2 * now.frame_rate; i++) {
        const float share = (float)i / (float)(2 * now.frame_rate);
        transform_of(deck)->position.y = 4 * share - 0.5f;
        transform_of(deck)->rotation = drl_rotation_about(DRL_UP, share * GLM_PI_2f);
        frame();
        cr_assert(state()->is_grounded);
    }
    wait(0.5);
    assert_vector(position_of(hero), 0, 4, -3, 0.02);
    assert_about(degrees_between(transform_of(hero)->rotation, transform_of(deck)->rotation), 0,
                 0.4);
}

CHARACTER_TEST(it_rides_a_crate_on_a_lift_and_tips_a_seesaw) {
    const drl_entity deck = platform();
    const drl_entity crate = yard_drop(DRL_COLLIDER_BOX, 0, 0.5f, 0);
    spawn(0.3f, 1, 0);
    wait(1);
    body_of(deck)->velocity.y = 1;
    walk(0, 0, 2);
    assert_vector(position_of(hero), 0.3, 3, 0, 0.02);
    assert_entity(state()->ground, crate);

    const drl_entity plank = yard_drop(DRL_COLLIDER_BOX, 20, 0, 0);
    collider_of(plank)->size = drl_vec3(6, 0.2f, 1);
    drl_set(yard.world, plank, drl_physics_joint, .type = DRL_JOINT_HINGE,
            .axis = drl_vec3(0, 0, 1), .lower = -0.3f, .upper = 0.3f);
    wait(1);
    spawn(22, 0.2f, 0);
    wait(2);
    assert_about(drl_get(yard.world, plank, drl_physics_joint)->position, -0.3, 0.01);
    assert_entity(state()->ground, plank);
}

CHARACTER_TEST(it_pushes_light_bodies_and_not_heavy_ones) {
    yard_floor();
    for (int lane = 0; lane < 3; lane++) {
        const float masses[] = {1, 20, 200};
        const drl_entity crate = yard_drop(DRL_COLLIDER_BOX, 1, 0.5f, (float)(5 * lane));
        body_of(crate)->mass = masses[lane];
        spawn(0, 0, (float)(5 * lane));
        wait(0.5);
        walk(2, 0, 2);
        assert_vector(position_of(crate), lane < 2 ? 4.5 : 1, 0.5, 5 * lane, lane < 2 ? 0.4 : 0.01);
        assert_about(position_of(hero).x, position_of(crate).x - 0.8, 0.08);
    }
}

CHARACTER_TEST(a_moving_wall_pushes_it_and_a_ball_bounces_off_it) {
    yard_floor();
    const drl_entity wall = yard_drop(DRL_COLLIDER_BOX, -2, 1, 0);
    transform_of(wall)->scale = drl_vec3(0.2f, 2, 4);
    drl_set(yard.world, wall, drl_body, .type = DRL_BODY_KINEMATIC, .velocity.x = 2);
    spawn(0, 0, 0);
    wait(2);
    assert_vector(position_of(hero), position_of(wall).x + 0.4, 0, 0, 1e-3);
    drl_destroy(yard.world, wall);
    const vec3s place = position_of(hero);
    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, place.x + 3, 1, 0);
    drl_set(yard.world, ball, drl_body, .velocity.x = -40, .gravity_scale = 0);
    collider_of(ball)->bounce = 0.5f;
    wait(0.5);
    assert_vector(velocity_of(ball), 20, 0, 0, 1e-3);
    assert_about(position_of(hero).x, place.x, 0.2);
    cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, hero, ball), 1);
}

CHARACTER_TEST(triggers_rays_and_other_characters_meet_it) {
    yard_floor();
    const drl_entity zone = yard_place(DRL_COLLIDER_BOX, 2, 1, 0);
    collider_of(zone)->is_trigger = true;
    spawn(5, 0, 0);
    const drl_entity guard = hero;
    spawn(0, 0, 0);
    walk(4, 0, 2);
    assert_vector(position_of(hero), 4.4, 0, 0, 1e-3);
    assert_vector(position_of(guard), 5, 0, 0, 1e-3);
    cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, hero, zone), 1);
    cr_assert_eq(yard_count(DRL_COLLISION_ENDED, hero, zone), 1);
    cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, hero, guard), 1);
    drl_ray_hit hit;
    cr_assert(
        drl_ray_cast(yard.world, (drl_ray){drl_vec3(5, 9, 0), drl_vec3(0, -1, 0)}, 20, NULL, &hit));
    assert_entity(hit.entity, guard);
    assert_about(hit.point.y, 1.8, 1e-3);
}

CHARACTER_TEST(it_keeps_to_rolling_terrain) {
    float heights[64 * 8];
    for (int i = 0; i < 64 * 8; i++) {
        heights[i] = sinf((float)(i % 64) / 2) + 0.1f * cosf((float)i);
    }
    const drl_entity land = yard_place(DRL_COLLIDER_HEIGHT_FIELD, 0, 0, 0);
    collider_of(land)->size = drl_vec3(63, 1, 7);
    drl_set(yard.world, land, drl_height_field, .heights = heights, .height_count = 64 * 8,
            .column_count = 64);
    spawn(-28, 1.2f, -2);
    wait(0.5);
    walk(7, 0.5f, 8);
    assert_about(position_of(hero).x, 28, 0.05);
    assert_about(position_of(hero).z, 2, 0.05);
}

CHARACTER_TEST(root_motion_walks_it_up_to_a_wall) {
    yard_floor();
    transform_of(yard_place(DRL_COLLIDER_BOX, 0, 1, 5.5f))->scale = drl_vec3(4, 2, 1);
    spawn(0, 0, 0);
    const drl_entity model = drl_model_spawn(yard.world, yard.assets, figure_model(yard.assets));
    drl_set_parent(yard.world, model, hero);
    drl_set(yard.world, model, drl_root_motion, .joint = drl_find_under(yard.world, model, "hips"));
    assert_ok(drl_animation_play(yard.world, model, "walk", NULL));
    wait(2);
    assert_vector(position_of(hero), 0, 0, 4, 0.11);
    assert_vector(transform_of(model)->position, 0, 0, 0, 0);
    wait(2);
    assert_vector(position_of(hero), 0, 0, 4.7, 1e-3);
}

CHARACTER_TEST(it_keeps_its_speed_in_a_jump_uphill_and_runs_up_steep_stairs) {
    yard_floor();
    ramp(25, 0);
    spawn(2, 1.1f, 0);
    controls()->walk_velocity.x = 8;
    controls()->air_velocity.y = 3;
    wait(1);
    assert_about(position_of(hero).x, 10, 0.01);
    for (int i = 0; i < 6; i++) {
        block(DRL_COLLIDER_BOX, 1 + 0.15f * (float)i, 0.2f * (float)(i + 1), 9);
    }
    spawn(0, 0, 9);
    walk(10, 0, 1);
    assert_about(position_of(hero).y, 1.2, 1e-3);
}

CHARACTER_TEST(it_stays_in_a_fast_train_and_in_front_of_a_fast_wall) {
    const drl_entity deck = platform();
    for (int side = -1; side <= 1; side += 2) {
        const drl_entity wall = yard_place(DRL_COLLIDER_BOX, (float)side, 2, 0);
        transform_of(wall)->scale = drl_vec3(0.1f, 5, 4);
        drl_set_parent(yard.world, wall, deck);
    }
    spawn(0.5f, 0, 0);
    body_of(deck)->velocity.x = 32;
    wait(0.5);
    assert_about(highest_point_of_a_jump(), 25 / (2 * 9.81), 2e-3);
    assert_about(position_of(hero).x - position_of(deck).x, 0.5, 1e-3);

    transform_of(yard_floor())->position.z = 200;
    spawn(0, 0, 200);
    const drl_entity wall = yard_drop(DRL_COLLIDER_BOX, -3, 1, 200);
    transform_of(wall)->scale = drl_vec3(0.1f, 2, 4);
    drl_set(yard.world, wall, drl_body, .type = DRL_BODY_KINEMATIC, .velocity.x = 40);
    wait(1);
    assert_about(position_of(hero).x - position_of(wall).x, 0.35, 1e-3);
}

CHARACTER_TEST(it_trips_thin_triggers_at_speed_and_stands_still_in_a_wide_corner) {
    yard_floor();
    const drl_entity gate = yard_place(DRL_COLLIDER_BOX, 7.7f, 1, 0);
    drl_set(yard.world, gate, drl_collider, .shape = DRL_COLLIDER_BOX, .size.x = 0.05f,
            .is_trigger = true);
    for (int side = -1; side <= 1; side += 2) {
        const drl_entity wall = yard_place(DRL_COLLIDER_BOX, 20, 1, 0);
        transform_of(wall)->scale = drl_vec3(0.2f, 2, 20);
        transform_of(wall)->rotation = drl_rotation_about(DRL_UP, 0.4f * (float)side);
    }
    spawn(0, 0, 0);
    walk(70, 0, 0.5);
    cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, hero, gate), 1);
    walk(5, 0.3f, 1);
    assert_vector(state()->measured_velocity, 0, 0, 0, 0.01);
}
