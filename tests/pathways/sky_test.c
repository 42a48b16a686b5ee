#include "tests/support/lit.h"
#include "tests/support/panoramas.h"

STAGE_SUITE(sky);

/* Each channel is 4 on one side of a plane: red to +X, green to +Y and blue to +Z. */
static vec3s paint_octants(vec3s direction) {
    return drl_vec3(direction.x > 0 ? 4 : 0, direction.y > 0 ? 4 : 0, direction.z > 0 ? 4 : 0);
}

static vec3s paint_white(vec3s direction) {
    (void)direction;
    return drl_vec3(2, 2, 2);
}

static void add_ball(float x, float size, float metallic, float roughness) {
    drl_material_desc desc = drl_material_defaults();
    desc.metallic = metallic;
    desc.roughness = roughness;
    const drl_entity ball = stage_add(x, 0, 0);
    drl_edit(stage.world, ball, drl_transform)->scale = drl_vec3(size, size, size);
    drl_set(stage.world, ball, drl_static_mesh, .mesh = drl_mesh_sphere(stage.assets),
            .material = drl_material_create(stage.assets, &desc));
}

static void check_furnace(void) {
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        assert_pixel(i, 0, grey(0.5f));
    }
}

Test(sky, white_things_vanish_under_an_even_sky_whatever_their_surface) {
    add_ball(-3, 2, 0, 0.1f);
    add_ball(-1, 2, 0, 1);
    add_ball(1, 2, 1, 0.3f);
    add_ball(3, 2, 0.5f, 0.7f);
    const drl_color even = {0.25f, 0.25f, 0.25f, 1};
    const drl_entity sky = drl_create(stage.world);
    drl_set(stage.world, sky, drl_sky, .zenith = even, .horizon = even, .ground = even,
            .intensity = 2);
    cr_assert_eq(stage_each_way("sky", check_furnace), 4);

    /* An image, which is blurred again once it has been rewritten. */
    const drl_texture image = test_panorama(paint_octants);
    drl_set(stage.world, sky, drl_sky, .image = image, .intensity = 0.25f);
    stage_draw();
    uint16_t texels[PANORAMA_HEIGHT][PANORAMA_WIDTH][4] = {0};
    test_panorama_paint(paint_white, texels);
    assert_ok(drl_texture_write(stage.assets, image, (drl_range){0, PANORAMA_HEIGHT},
                                (const uint8_t *)texels));
    stage_each_way("sky", check_furnace);
}

/* On a ball of radius 3, the normal at (1, 1) sends the view to (0.59, 0.59, 0.56), and that at
 * (-1.9, -1.9) to (-0.56, -0.56, -0.6). */
static void check_mirror(void) {
    assert_shown(1, 1, grey(0.5f));
    assert_shown(-1, 1, encoded(0, 0.5f, 0.5f));
    assert_shown(1, -1, encoded(0.5f, 0, 0.5f));
    assert_shown(-1.9f, -1.9f, BLACK);
    assert_shown(3.5f, 3.5f, BLACK);
}

Test(sky, a_mirror_shows_the_image_even_where_the_sky_is_hidden) {
    add_ball(0, 6, 1, 0);
    drl_set(stage.world, drl_create(stage.world), drl_sky, .image = test_panorama(paint_octants),
            .intensity = 0.125f, .visibility.is_hidden = true);
    stage_each_way(NULL, check_mirror);
}

/* A surface sees (1 + cosine) / 2 of a half of the sky. */
static void check_matt(void) {
    assert_shown(0, 0, encoded(0.5f * (1 + 0.6f) / 2, 0.5f / 2, 0.5f * (1 + 0.8f) / 2));
}

Test(sky, a_rough_surface_gets_the_share_of_the_sky_that_it_faces) {
    drl_material_desc desc = chalk();
    desc.metallic = 1;
    const drl_mesh_part part = stage_square(&desc);
    const drl_entity square = drl_create(stage.world);
    drl_set(stage.world, square, drl_static_mesh, .mesh = drl_mesh_create(stage.assets, &part, 1));
    drl_transform_rotate(drl_edit(stage.world, square, drl_transform), DRL_UP, asinf(0.6f));
    drl_set(stage.world, drl_create(stage.world), drl_sky, .image = test_panorama(paint_octants),
            .intensity = 0.125f);
    stage_each_way(NULL, check_matt);
}

/* A quarter turn counter-clockwise brings the image's +X to the world's -Z, and its +Z to +X. */
static void check_backdrop(void) {
    assert_pixel(32, 32, encoded(0.5f, 0.5f, 0));
    assert_pixel(96, 32, grey(0.5f));
    assert_pixel(96, 96, encoded(0.5f, 0, 0.5f));
    assert_pixel(64, 64, GREEN);
}

Test(sky, the_image_is_seen_upright_and_turned_behind_all_else) {
    stage_look(drl_vec3(0, 0, 900), glms_vec3_zero());
    drl_set(stage.world, drl_create(stage.world), drl_sprite, .size = {{100, 100}},
            .tint = {0, 1, 0, 1}, .blend = DRL_BLEND_OPAQUE);
    const drl_entity sky = drl_create(stage.world);
    drl_set(stage.world, sky, drl_sky, .image = test_panorama(paint_octants), .intensity = 0.125f,
            .turn = GLM_PI_2f);
    stage_each_way(NULL, check_backdrop);
    assert_ok(drl_pathway_force(stage.viewport, "sky.portable"));
    stage_draw();
    check_backdrop();

    drl_texture_release(stage.assets, drl_get(stage.world, sky, drl_sky)->image);
    stage_draw();
    assert_pixel(32, 32, BLACK);
    cr_assert_eq(test_log_count("its image has been released"), 1);
}

static void check_sun(void) {
    assert_seen(drl_vec3(0.5f, 2, -1), WHITE);
    cr_assert_lt(pixel_of(stage.picture, 20, 20) >> 8 & 255, 128);
}

Test(sky, a_plain_sky_has_its_three_colours_and_shows_the_sun) {
    drl_set(stage.world, drl_create(stage.world), drl_sky, .zenith = {1, 0, 0, 1},
            .horizon = {0, 1, 0, 1}, .ground = {0, 0, 1, 1}, .sun_size = 0.04f);
    const vec3s targets[] = {{{0, 1, 0}}, {{1, 0, 0}}, {{0, -1, 0}}};
    const uint32_t colors[] = {RED, GREEN, BLUE};
    for (int i = 0; i < 3; i++) {
        stage_look(glms_vec3_zero(), targets[i]);
        drl_edit(stage.world, stage.camera, drl_camera)->projection = DRL_ORTHOGRAPHIC;
        stage_draw();
        assert_pixel(10, 10, colors[i]);
    }
    stage_look(glms_vec3_zero(), drl_vec3(0, 2, -1));
    stage_add_sun(drl_vec3(0.5f, 2, -1), DRL_MAKE(drl_directional_light, .intensity = 1));
    stage_each_way(NULL, check_sun);
}
