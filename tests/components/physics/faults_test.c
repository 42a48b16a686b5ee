/* Values that cannot be simulated, and memory that runs out. */
#include "tests/components/physics/fixture.h"

#include "tests/support/allocator.h"
#include "tests/support/random.h"

#include <drawlane/log.h>

#include <float.h>

YARD_SUITE(physics_faults);

Test(physics_faults, a_bad_entity_is_left_out_and_reported_once_until_it_is_mended) {
    yard_floor();
    const drl_entity good = yard_drop(DRL_COLLIDER_SPHERE, -3, 2, 0);
    drl_entity bad[12];
    for (int i = 0; i < 12; i++) {
        bad[i] = yard_drop(DRL_COLLIDER_SPHERE, (float)(3 * i), 2, 0);
    }
    drl_set_name(yard.world, bad[0], "feather");
    body_of(bad[0])->mass = 0;
    body_of(bad[1])->velocity.x = INFINITY;
    body_of(bad[2])->type = (drl_body_type)9;
    body_of(bad[3])->damping = -1;
    collider_of(bad[4])->radius = -1;
    collider_of(bad[5])->shape = (drl_collider_shape)-1;
    collider_of(bad[6])->bounce = NAN;
    transform_of(bad[7])->rotation.w = 0;
    transform_of(bad[8])->scale.y = 0;
    transform_of(bad[9])->position.x = 1e30f;
    drl_set(yard.world, bad[10], drl_collider, .shape = DRL_COLLIDER_MESH);
    const vec3s line[] = {{{0, 0, 0}}, {{1, 1, 1}}, {{2, 2, 2}}};
    const drl_mesh_part part = {.vertex_count = 3, .positions = line};
    drl_set(yard.world, bad[11], drl_collider, .shape = DRL_COLLIDER_MESH,
            .mesh = drl_mesh_create(yard.assets, &part, 1));
    yard_run(90);
    assert_about(position_of(good).y, 0.5, 0.003);
    for (int i = 0; i < 12; i++) {
        assert_about(transform_of(bad[i])->position.y, 2, 0);
    }
    cr_assert_eq(test_log_count(""), 12);
    cr_assert_eq(test_log_count("(feather): its mass"), 1);

    body_of(bad[0])->mass = 1;
    yard_run(90);
    assert_about(position_of(bad[0]).y, 0.5, 0.003);
    body_of(bad[0])->mass = -1;
    yard_run(5);
    cr_assert_eq(test_log_count("feather"), 2);
}

Test(physics_faults, a_step_that_is_too_long_or_short_is_skipped_and_reported_once) {
    const drl_entity stone = yard_drop(DRL_COLLIDER_BOX, 0, 0, 0);
    const double steps[] = {1e-300, 1e30};
    for (int i = 0; i < 2; i++) {
        assert_ok(drl_world_set_fixed_step(yard.world, steps[i], 4));
        assert_ok(drl_world_advance(yard.world, 4 * steps[i]));
    }
    cr_assert_eq(drl_world_loop(yard.world)->step_count, 8);
    assert_vector(position_of(stone), 0, 0, 0, 0);
    cr_assert_eq(test_log_count("stands still"), 1);
}

Test(physics_faults, a_ray_from_far_away_hits_a_hair) {
    const drl_entity hair = yard_place(DRL_COLLIDER_CAPSULE, 0, 0, 0);
    collider_of(hair)->radius = 0.0002f;
    collider_of(hair)->height = 2e5f;
    drl_ray_hit hit;
    cr_assert(drl_ray_cast(yard.world, (drl_ray){.origin.x = 131072, .direction.x = -1}, INFINITY,
                           NULL, &hit));
    assert_vector(hit.point, 0.0002, 0, 0, 1e-7);
}

enum {
    STORM_THINGS = 16
};

typedef struct storm {
    test_random random;
    drl_entity things[STORM_THINGS];
    drl_mesh meshes[4];
    uint32_t fault_count;
    uint32_t stray_count; /* of other messages */
} storm;

/* Round values make shapes coincide exactly, and those at the limits get furthest into the engine.
 */
static float draw(storm *weather) {
    static const float values[] = {
        0,     0,     0,     1,    1,    1,    0.5f,  0.5f,   2,       0.25f,   2e-4f,    1e-4f,
        1e-6f, 1e-3f, 1000,  1e4f, 1e5f, 2e5f, 1e6f,  1e9f,   1e-20f,  1e-42f,  1e30f,    FLT_MAX,
        NAN,   50,    0.01f, 3,    0.1f, 10,   1e-5f, 9.9e5f, FLT_MIN, 0.9999f, INFINITY,
    };
    const float value = values[test_random_below(&weather->random, DRL_COUNT_OF(values))];
    return test_random_below(&weather->random, 5) ? value : -value;
}

static vec3s draw_vector(storm *weather) {
    vec3s vector = {0};
    for (uint32_t i = test_random_below(&weather->random, 3); i < 3; i++) {
        vector.raw[test_random_below(&weather->random, 3)] = draw(weather);
    }
    return vector;
}

static void renew(storm *weather, drl_entity *thing) {
    test_random *random = &weather->random;
    if (drl_is_alive(yard.world, *thing)) {
        drl_destroy(yard.world, *thing);
    }
    *thing = yard_drop((drl_collider_shape)test_random_below(random, 7), 0, 0, 0);
    collider_of(*thing)->mesh = weather->meshes[test_random_below(random, 4)];
    body_of(*thing)->type = test_random_below(random, 4) ? 0 : test_random_below(random, 3);
    for (int i = 0; i < 3; i++) {
        transform_of(*thing)->position.raw[i] = 0.5f * (float)test_random_below(random, 3);
    }
    const vec3s axis = test_random_below(random, 2) ? DRL_RIGHT : DRL_FORWARD;
    transform_of(*thing)->rotation =
        drl_rotation_about(axis, (float)M_PI_4 * (float)test_random_below(random, 3));
    const uint32_t extra = test_random_below(random, 12);
    if (collider_of(*thing)->shape == DRL_COLLIDER_HEIGHT_FIELD) {
        const float heights[] = {0, draw(weather), 0, 1, draw(weather), 0};
        drl_set(yard.world, *thing, drl_height_field, .heights = heights, .height_count = 6,
                .column_count = 3);
    }
    if (extra < 2) {
        drl_remove(yard.world, *thing, drl_body);
    }
    if (extra == 0) {
        drl_remove(yard.world, *thing, drl_collider);
        drl_set(yard.world, *thing, drl_character, .walk_velocity = draw_vector(weather));
    } else if (extra > 8) {
        drl_set(yard.world, *thing, drl_physics_joint, .type = test_random_below(random, 5),
                .other = weather->things[test_random_below(random, STORM_THINGS)]);
    }
}

static void spoil_field(storm *weather, drl_entity thing, drl_type *type) {
    unsigned char *value = drl_edit_untyped(yard.world, thing, type);
    uint32_t count = 1;
    while (type->fields[count].name) {
        count++;
    }
    const drl_field *field = &type->fields[test_random_below(&weather->random, count)];
    const uint32_t small = test_random_below(&weather->random, 5);
    if (!value) {
        return;
    }
    if (field->kind == DRL_FIELD_BOOL) {
        value[field->offset] = small & 1;
    } else if (field->kind == DRL_FIELD_ENUM || field->kind == DRL_FIELD_UINT ||
               field->kind == DRL_FIELD_HANDLE || field->kind == DRL_FIELD_ENTITY) {
        memcpy(value + field->offset, &small, sizeof(small));
    } else {
        const float number = draw(weather);
        for (uint32_t at = 0; at < field->size; at += sizeof(number)) {
            if (small < 2 || test_random_below(&weather->random, 2)) {
                memcpy(value + field->offset + at, &number, sizeof(number));
            }
        }
    }
}

static void reshape(storm *weather) {
    vec3s corners[12];
    for (int i = 0; i < 12; i++) {
        do {
            corners[i] = draw_vector(weather);
        } while (!(fabsf(corners[i].x) + fabsf(corners[i].y) + fabsf(corners[i].z) < 3e5f));
    }
    const drl_mesh_part part = {.vertex_count = 3 * test_random_below(&weather->random, 5),
                                .positions = corners};
    assert_ok(drl_mesh_replace(yard.assets, weather->meshes[3], &part, 1));
}

static void ask(storm *weather, drl_entity thing) {
    drl_ray ray = {.origin = draw_vector(weather)};
    ray.direction = draw_vector(weather);
    const float reach = draw(weather);
    drl_ray_hit hit;
    drl_ray_cast(yard.world, ray, reach, NULL, &hit);
    cr_assert(isfinite(hit.distance + hit.point.x + hit.normal.y));
    const drl_sphere sphere = {.center = ray.origin, .radius = reach};
    cr_assert_leq(drl_overlap_sphere(yard.world, sphere, NULL, NULL, 0), STORM_THINGS + 1);
    const drl_query_shape shape = {test_random_below(&weather->random, 5), draw(weather), 1,
                                   drl_vec3(1, reach, 1), .center = ray.origin};
    drl_shape_cast(yard.world, &shape, ray.direction, INFINITY, NULL, &hit);
    cr_assert(isfinite(hit.distance + hit.point.x + hit.normal.y));
    drl_body_apply_impulse_at(yard.world, thing, ray.direction, ray.origin);
}

static void gust(storm *weather) {
    static const double steps[] = {1.0 / 60, 1.0 / 60, 1.0 / 60, 1e-6, 1e-3, 1, 1e-9, 50};
    drl_type *types[] = {DRL_TYPE(drl_transform), DRL_TYPE(drl_body), DRL_TYPE(drl_collider),
                         DRL_TYPE(drl_physics_joint), DRL_TYPE(drl_character)};
    test_random *random = &weather->random;
    drl_entity *thing = &weather->things[test_random_below(random, STORM_THINGS)];
    const uint32_t choice = test_random_below(random, 32);
    if (choice < 7 || !drl_is_alive(yard.world, *thing)) {
        renew(weather, thing);
    } else if (choice == 7) {
        drl_set_parent(yard.world, *thing,
                       weather->things[test_random_below(random, STORM_THINGS)]);
    } else if (choice == 8) {
        drl_physics_set_gravity(yard.world, draw_vector(weather));
    } else if (choice == 9) {
        drl_world_set_fixed_step(yard.world, steps[test_random_below(random, DRL_COUNT_OF(steps))],
                                 1);
    } else if (choice == 10) {
        reshape(weather);
    } else if (choice < 15) {
        ask(weather, *thing);
    } else {
        spoil_field(weather, *thing, types[choice % DRL_COUNT_OF(types)]);
    }
}

static void count_messages(drl_log_level level, const char *message, void *user) {
    (void)level;
    storm *weather = user;
    if (strncmp(message, "physics ", 8) == 0) {
        weather->fault_count++;
    } else {
        weather->stray_count++;
        cr_log_error("%s", message);
    }
}

Test(physics_faults, a_storm_of_extreme_values_stops_nothing_else) {
    storm weather = {.random = {1}};
    drl_log_set_hook(count_messages, &weather);
    const vec3s corners[] = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}};
    const drl_mesh_part part = {.vertex_count = 3, .positions = corners};
    weather.meshes[0] = drl_mesh_cube(yard.assets);
    weather.meshes[1] = drl_mesh_plane(yard.assets);
    weather.meshes[2] = drl_mesh_create(yard.assets, &part, 1);
    weather.meshes[3] = drl_mesh_create(yard.assets, &part, 1);
    const drl_entity bystander = yard_drop(DRL_COLLIDER_SPHERE, 0, 0, 0);
    drl_set(yard.world, bystander, drl_body, .gravity_scale = 0, .velocity.x = 1);
    collider_of(bystander)->collides_with = 0;

    double seconds = 0;
    for (int round = 0; round < 3000; round++) {
        for (int i = 0; i < 8; i++) {
            gust(&weather);
        }
        const drl_loop before = *drl_world_loop(yard.world);
        assert_ok(drl_world_advance(yard.world, before.fixed_step));
        const uint64_t taken = drl_world_loop(yard.world)->step_count - before.step_count;
        const bool is_simulated = before.fixed_step >= 1e-6 && before.fixed_step <= 1;
        seconds += is_simulated ? (double)taken * before.fixed_step : 0;
    }
    assert_about(position_of(bystander).x, seconds, 0.1);
    cr_assert_eq(yard.event_count, DRL_COUNT_OF(yard.events));
    cr_assert_gt(weather.fault_count, 500);
    cr_assert_eq(weather.stray_count, 0);
    test_log_capture();
}

/* Whether every call succeeded. One that fails is made again. */
static bool play_short_game(drl_world *world, long successes) {
    const drl_entity floor = drl_create(world);
    const drl_entity ball = drl_create(world);
    const drl_entity lift = drl_create(world);
    drl_set(world, floor, drl_collider, .shape = DRL_COLLIDER_MESH,
            .mesh = drl_mesh_cube(yard.assets));
    drl_set(world, ball, drl_collider, .offset.y = 0.9f);
    drl_add(world, ball, drl_body);
    drl_set(world, lift, drl_body, .type = DRL_BODY_KINEMATIC);
    drl_set(world, drl_create(world), drl_collider, .radius = 0);
    const drl_entity lamp = drl_create(world);
    drl_set(world, lamp, drl_collider, .shape = DRL_COLLIDER_HULL,
            .mesh = drl_mesh_cube(yard.assets), .offset.z = 5);
    drl_add(world, lamp, drl_body);
    drl_set(world, lamp, drl_physics_joint, .anchor.z = 5);
    const drl_entity hero = drl_create(world);
    drl_set(world, hero, drl_transform, .position = drl_vec3(0, 0.6f, 5));
    drl_add(world, hero, drl_character);

    test_allocator_fail_after(successes);
    drl_error_clear();
    if (drl_physics_start(world, yard.assets, NULL) != DRL_OK) {
        cr_assert_eq(drl_error_code(), DRL_ERROR_MEMORY);
        assert_ok(drl_physics_start(world, yard.assets, NULL));
    }
    const drl_ray ray = {.origin.x = 5, .direction.x = -1};
    cr_assert(drl_ray_cast(world, ray, INFINITY, NULL, NULL) ||
              drl_error_code() == DRL_ERROR_MEMORY);
    for (int i = 0; i < 30; i++) {
        const drl_result result = drl_world_advance(world, 1.0 / 60);
        cr_assert(result == DRL_OK || result == DRL_ERROR_MEMORY);
    }
    const bool has_failed = test_allocator_has_failed();
    test_allocator_fail_after(-1);
    cr_assert_eq(drl_error_code(), has_failed ? DRL_ERROR_MEMORY : DRL_OK);
    assert_about(drl_get(world, ball, drl_transform)->position.y, 0.1, 0.003);
    assert_about(drl_get(world, hero, drl_transform)->position.y, 0.5, 0.01);
    return !has_failed;
}

Test(physics_faults, any_allocation_may_fail_and_the_game_goes_on) {
    long successes = 0;
    for (bool is_whole = false; !is_whole; successes++) {
        drl_world *world = drl_world_create();
        is_whole = play_short_game(world, successes);
        drl_world_destroy(world);
    }
    cr_assert_gt(successes, 20);
}
