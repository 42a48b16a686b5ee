#include "tests/support/lit.h"

#include <shaders/test_effect.h>

STAGE_SUITE(effects);

static void check_tone_mapping(void) {
    assert_shown(-2, 0, grey(0.5f));
    /* Twice 1 is 1.25 past the knee of 0.75, and so is shown as 0.75 + 0.25 * 1.25 / 1.5. */
    assert_shown(2, 0, grey(0.9583f));
    /* Twice 4 is shown as 0.9917, and the 7.0083 that are lost whiten it by 7.0083 / 15.0083. */
    assert_shown(0, 2, encoded(0.9917f, 0.9917f * 0.467f, 0.9917f * 0.467f));
}

Test(effects, tone_mapping_keeps_the_middle_and_rolls_off_the_top) {
    drl_camera *camera = drl_edit(stage.world, stage.camera, drl_camera);
    camera->tone_mapping = true;
    camera->exposure = 2;
    drl_set(stage.world, stage_add(-2, 0, 0), drl_sprite, .tint = {0.25f, 0.25f, 0.25f, 1});
    drl_add(stage.world, stage_add(2, 0, 0), drl_sprite);
    drl_set(stage.world, stage_add(0, 2, 0), drl_sprite, .tint = {4, 0, 0, 1});
    stage_each_way(NULL, check_tone_mapping);
}

static void check_exposure(void) {
    assert_shown(0, 0, grey(0.9f));
}

Test(effects, exposure_needs_no_tone_mapping) {
    drl_edit(stage.world, stage.camera, drl_camera)->exposure = 0.1f;
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .tint = {9, 9, 9, 1});
    stage_each_way(NULL, check_exposure);
}

static bool dim_the_later_camera(const drl_view *view, void *uniforms, void *user) {
    *(float *)uniforms = *(const float *)user;
    return view->order > 0;
}

static void check_own_effect(void) {
    assert_pixel(32 - 16, 32, WHITE);
    assert_pixel(96 - 16, 32, BLACK);
    assert_pixel(96 + 16, 32, grey(0.5f));
}

Test(effects, a_users_pass_sees_light_of_high_range_on_the_cameras_that_want_it) {
    float gain = 1 / 16.0f;
    assert_ok(drl_effect_add(stage.viewport, &(drl_effect_desc){.code = &test_effect_code,
                                                                .uniform_size = sizeof(gain),
                                                                .configure = dim_the_later_camera,
                                                                .user = &gain}));
    drl_edit(stage.world, stage.camera, drl_camera)->rect.width = 0.5f;
    drl_camera *second = drl_edit(stage.world, drl_clone(stage.world, stage.camera), drl_camera);
    second->rect.x = 0.5f;
    second->order = 1;
    second->tone_mapping = true;
    drl_set(stage.world, stage_add(-1, 2, 0), drl_sprite, .tint = {8, 8, 8, 1});
    stage_each_way(NULL, check_own_effect);
}

/* The right edges are halfway through a column, whose four samples all have an X of their own. */
static void check_edges(void) {
    assert_pixel(71, 32, WHITE);
    assert_pixel(72, 32, encoded(0.5f, 0.5f, 1));
    assert_pixel(73, 32, BLUE);
    assert_pixel(71, 96, encoded(0.5f, 0.5f, 1));
    assert_pixel(72, 96, encoded(0.25f, 0.25f, 1));
}

Test(effects, msaa_gives_an_edge_its_share_of_the_pixel_in_linear_light) {
    drl_set(stage.world, stage_add(0, 0, 10), drl_camera, .order = -1, .layers = 0,
            .background = {0, 0, 1, 1});
    drl_camera *camera = drl_edit(stage.world, stage.camera, drl_camera);
    camera->msaa = true;
    camera->keeps_background = true;
    drl_set(stage.world, stage_add(1 / 32.0f, 2, 0), drl_static_mesh,
            .mesh = drl_mesh_cube(stage.assets), .material = stage_unlit(WHITE, 1));
    drl_set(stage.world, stage_add(1 / 32.0f, -2, 0), drl_sprite, .tint = {1, 1, 1, 0.5f});
    stage_each_way(NULL, check_edges);
}
