/* What is wrong with one entity harms no other. */
#include "tests/faults/cast.h"
#include "tests/support/lit.h"

#include <float.h>

STAGE_SUITE(harm);

static const char *kind_in_hand;
static drl_entity lost[32]; /* which must not be drawn, and be able to say why */
static uint32_t lost_count;

static const drl_transform not_finite[] = {
    {{{NAN, 0, 0}}, {{0, 0, 0, 1}}, {{1, 1, 1}}},
    {{{0, -INFINITY, 0}}, {{0, 0, 0, 1}}, {{1, 1, 1}}},
    {{{0, 0, 0}}, {{NAN, 0, 0, 1}}, {{1, 1, 1}}},
    {{{0, 0, 0}}, {{0, 0, 0, 1}}, {{1, 1, NAN}}},
    {{{0, 0, 0}}, {{0, 0, 0, 1}}, {{INFINITY, 1, 1}}},
};

/* These may show, but only in the right half of the picture. */
static const drl_transform degenerate[] = {
    {{{2, 0, 0}}, {{0, 0, 0, 1}}, {{0, 0, 0}}},
    {{{2, 0, 0}}, {{0, 0, 0, 1}}, {{1, 0, 1}}},
    {{{2, 0, 0}}, {{0, 0, 0, 1}}, {{1, 1, 0}}},
    {{{2, 0, 0}}, {{0, 0, 0, 0}}, {{1, 1, 1}}},
    {{{FLT_MAX, FLT_MAX, 0}}, {{0, 0, 0, 1}}, {{1, 1, 1}}},
};

static drl_entity add_at(drl_transform transform) {
    const drl_entity entity = drl_create(stage.world);
    assert_ok(drl_set(stage.world, entity, drl_transform, .position = transform.position,
                      .rotation = transform.rotation, .scale = transform.scale));
    return entity;
}

static void add_victim(drl_entity entity, cast_assets assets, bool is_lost) {
    cast_give(entity, kind_in_hand, assets);
    if (is_lost) {
        lost[lost_count++] = entity;
    }
}

static void check_bystanders(void) {
    assert_shown(-2, 2, GREEN);
    assert_shown(-2, -2, GREEN);
    for (int y = 0; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE / 2 + 8; x++) {
            const uint32_t pixel = pixel_of(stage.picture, x, y);
            test_require(pixel >> 16 == 0, stage.route);
        }
    }
    for (uint32_t i = 0; i < lost_count; i++) {
        cr_assert_not_null(drl_viewport_why_not_drawn(stage.viewport, lost[i]), "%s: %u",
                           stage.route, i);
    }
}

/* The assets go while a frame that uses them is in flight, and others take their slots. */
static void check_release_in_use(void) {
    check_bystanders();
    if (strcmp(kind_in_hand, "text") == 0) {
        return;
    }
    const cast_assets assets = cast_assets_create(RED, 2);
    const drl_entity entity = stage_add(0, 0, 0);
    cast_give(entity, kind_in_hand, assets);
    assert_ok(drl_world_advance(stage.world, 0.001));
    stage_draw();
    assert_shown(0, 0, RED);
    assert_ok(drl_viewport_draw(stage.viewport));
    cast_assets_release(assets);
    const cast_assets successors = cast_assets_create(RED, 2);
    stage_draw();
    check_bystanders();
    cr_assert_not_null(strstr(drl_viewport_why_not_drawn(stage.viewport, entity), "released"));
    cast_assets_release(successors);
    drl_destroy(stage.world, entity);
}

static void harm_kind(const char *kind) {
    kind_in_hand = kind;
    const cast_assets green = cast_assets_create(GREEN, 2);
    const cast_assets red = cast_assets_create(RED, 2);
    cast_assets empty = red;
    empty.mesh = drl_mesh_create(stage.assets, &(drl_mesh_part){0}, 1);
    const cast_assets stale = cast_assets_create(RED, 2);
    cast_assets_release(stale);
    cast_give(stage_add(-2, 2, 0), kind, green);
    for (size_t i = 0; i < DRL_COUNT_OF(not_finite); i++) {
        add_victim(add_at(not_finite[i]), red, strcmp(kind, "particles") != 0);
        const drl_entity child = stage_add(0, 0, 0);
        assert_ok(drl_set_parent(stage.world, child, add_at(not_finite[i])));
        add_victim(child, red, strcmp(kind, "particles") != 0);
    }
    for (size_t i = 0; i < DRL_COUNT_OF(degenerate); i++) {
        add_victim(add_at(degenerate[i]), red, false);
    }
    add_victim(stage_add(2, 2, 0), empty, false);
    add_victim(stage_add(2, -2, 0), stale, strcmp(kind, "text") != 0);
    /* Enough that they share a cell of the index, and are culled on the device where that is done.
     */
    const int crowd = strcmp(kind, "static_mesh") == 0 ? 300 : 3;
    for (int i = 0; i < crowd; i++) {
        cast_give(i % 50 ? stage_add(-2, -2, 0) : add_at(not_finite[0]), kind, green);
    }
    assert_ok(drl_world_advance(stage.world, 0.001));
    stage_each_way(kind, check_release_in_use);
}

#define HARM_TEST(kind)                                                                            \
    Test(harm, a_bad_##kind##_spoils_no_other) {                                                   \
        harm_kind(#kind);                                                                          \
    }

HARM_TEST(sprite)
HARM_TEST(static_mesh)
HARM_TEST(dynamic_mesh)
HARM_TEST(skeletal_mesh)
HARM_TEST(particles)
HARM_TEST(lines)
HARM_TEST(points)
HARM_TEST(text)
HARM_TEST(triangles)

static void check_sky(void) {
    assert_shown(0, 0, GREEN);
    assert_shown(3, 3, BLUE);
}

Test(harm, a_sky_with_no_place_or_a_stale_image_leaves_the_sound_one) {
    const cast_assets stale = cast_assets_create(RED, 2);
    cast_assets_release(stale);
    drl_set(stage.world, drl_create(stage.world), drl_sky, .image = stale.texture);
    drl_set(stage.world, drl_create(stage.world), drl_sky, .intensity = NAN);
    cast_give(stage_add(0, 0, 0), "sky", cast_assets_create(BLUE, 1));
    cast_give(stage_add(NAN, 0, 0), "sky", cast_assets_create(BLUE, 1));
    cast_give(stage_add(0, 0, 0), "sprite", cast_assets_create(GREEN, 1));
    stage_each_way("sky", check_sky);
}

static void check_joints(void) {
    assert_shown(-2, 0, GREEN);
    assert_shown(2, 0, GREEN);
    assert_shown(-2, 2, BLACK);
}

Test(harm, a_joint_that_is_not_finite_or_is_gone_spoils_only_its_own_mesh) {
    static const float joints[16] = {0};
    static const float weights[16] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    const cast_assets green = cast_assets_create(GREEN, 1);
    drl_mesh_part part = drl_mesh_get(stage.assets, green.mesh)->parts[0];
    part.joints = joints;
    part.weights = weights;
    const drl_mesh mesh = drl_mesh_create(stage.assets, &part, 1);
    const drl_entity gone = stage_add(0, 0, 0);
    drl_destroy(stage.world, gone);
    const drl_entity bones[] = {stage_add(-2, 0, 0), add_at(not_finite[0]), add_at(not_finite[4]),
                                add_at(degenerate[0]), gone};
    for (size_t i = 0; i < DRL_COUNT_OF(bones); i++) {
        drl_joint joint = {bones[i], {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}};
        assert_ok(drl_set(stage.world, stage_add(2, 0, 0), drl_skeletal_mesh, .mesh = mesh,
                          .material = green.material, .joints = &joint, .joint_count = 1));
    }
    assert_ok(drl_world_advance(stage.world, 0.001));
    stage_each_way("skeletal_mesh", check_joints);
}

static void check_chalk(void) {
    assert_shown(0, 0, grey(chalk_under(2, 1)));
    assert_shown(3, 3, BLACK);
}

static void add_lit_chalk(void) {
    stage_add_sun(drl_vec3(0, 0, 1), (drl_directional_light){{1, 1, 1, 1}, 2, true, 20, 2, 64});
    stage_add_chalk(drl_vec3(0, 0, 0), drl_vec3(2, 2, 2));
}

static drl_entity troupe;

static drl_entity add_to_troupe(drl_transform transform) {
    const drl_entity entity = add_at(transform);
    assert_ok(drl_set_parent(stage.world, entity, troupe));
    return entity;
}

static void check_same_without_troupe(void) {
    const uint32_t middle = pixel_of(stage.picture, STAGE_SIZE / 2, STAGE_SIZE / 2);
    cr_assert_gt(middle, 0xC00000);
    assert_ok(drl_set_active(stage.world, troupe, false));
    stage_draw();
    assert_shown(0, 0, middle);
    assert_ok(drl_set_active(stage.world, troupe, true));
    stage_draw();
}

Test(harm, lights_rooms_and_casters_that_are_not_finite_leave_the_light_as_it_was) {
    troupe = stage_add(0, 0, 0);
    for (size_t i = 0; i < DRL_COUNT_OF(not_finite); i++) {
        const drl_entity entity = add_to_troupe(not_finite[i]);
        drl_set(stage.world, entity, drl_directional_light, .casts_shadows = true);
        drl_add(stage.world, entity, drl_point_light);
        drl_add(stage.world, entity, drl_spot_light);
        drl_add(stage.world, entity, drl_room);
        drl_add(stage.world, entity, drl_portal);
        drl_set(stage.world, entity, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets));
    }
    for (size_t i = 0; i < DRL_COUNT_OF(degenerate); i++) {
        const drl_entity entity = add_to_troupe(degenerate[i]);
        drl_set(stage.world, entity, drl_point_light, .range = 0.5f);
        drl_set(stage.world, entity, drl_spot_light, .range = 0.5f);
        drl_set(stage.world, entity, drl_room, .size = {{0.5f, 0.5f, 0.5f}});
        drl_add(stage.world, entity, drl_portal);
        drl_set(stage.world, entity, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets));
    }
    add_lit_chalk();
    stage_each_way("static_mesh", check_same_without_troupe);
}

Test(harm, a_camera_that_is_not_finite_or_has_lost_its_target_is_left_out) {
    add_lit_chalk();
    const drl_texture target = drl_texture_create(
        stage.assets, &(drl_texture_desc){.width = 8, .height = 8, .no_mipmaps = true});
    drl_set(stage.world, stage_add(0, 0, 5), drl_camera, .target = target);
    for (size_t i = 0; i < DRL_COUNT_OF(not_finite); i++) {
        drl_set(stage.world, add_at(not_finite[i]), drl_camera, .order = 1,
                .background = drl_srgb(RED));
    }
    for (size_t i = 0; i < DRL_COUNT_OF(degenerate); i++) {
        drl_set(stage.world, add_at(degenerate[i]), drl_camera, .order = 1,
                .rect = {0, 0.9f, 0.1f, 0.1f});
    }
    assert_ok(drl_viewport_draw(stage.viewport));
    assert_ok(drl_texture_release(stage.assets, target));
    stage_each_way(NULL, check_chalk);
    cr_assert_eq(test_log_count("its transform is not finite"), DRL_COUNT_OF(not_finite));
    cr_assert_eq(test_log_count("its target has been released"), 1);
}

static void check_small_device(void) {
    static uint8_t pixels[2][4 * STAGE_SIZE][4];
    for (int i = 0; i < 4 * STAGE_SIZE; i++) {
        memcpy(
            pixels[0][i],
            (const uint8_t[]){i < 2 * STAGE_SIZE ? 255 : 0, 0, i < 2 * STAGE_SIZE ? 0 : 255, 255},
            4);
    }
    memcpy(pixels[1], pixels[0], sizeof(pixels[0]));
    ((drl_device *)drl_viewport_device(stage.viewport))->max_texture_size = STAGE_SIZE;
    const drl_entity entity = stage_add(0, 0, 0);
    drl_set(stage.world, entity, drl_sprite, .size = {{4, 4}},
            .texture = drl_texture_create(
                stage.assets,
                &(drl_texture_desc){.width = 4 * STAGE_SIZE, .height = 2, .pixels = pixels[0][0]}));
    stage_draw();
    assert_shown(-1, 0, RED);
    assert_shown(1, 0, BLUE);
    drl_destroy(stage.world, entity);
}

Test(harm, a_texture_too_large_for_the_device_shows_a_smaller_mipmap) {
    stage_each_way(NULL, check_small_device);
}
