#include "tests/support/stage.h"

STAGE_SUITE(strokes);

static drl_mesh make_corner(void) {
    const drl_mesh_part part = {
        .vertex_count = 3,
        .positions = (const vec3s[]){{{-1, 0, 0}}, {{1, 0, 0}}, {{1, 1, 0}}},
        .colors = (const drl_color[]){{1, 0, 0, 1}, {0, 0, 1, 1}, {0, 0, 1, 1}},
    };
    return drl_mesh_create(stage.assets, &part, 1);
}

static void check_lines(void) {
    assert_pixel(32, 28, BLACK);
    assert_pixel(48, 24, BLUE); /* only the strip turns the corner */
    assert_pixel(112, 24, BLACK);
    for (int y = 29; y < 35; y++) {
        cr_assert_neq(pixel_of(stage.picture, 32, y), BLACK, "%s: row %d", stage.route, y);
    }
    assert_pixel(32, 35, BLACK);
    cr_assert_gt(pixel_of(stage.picture, 17, 32) >> 16, 0xE0);
}

Test(strokes, every_pathway_draws_pairs_and_strips_of_a_width_in_pixels) {
    drl_set(stage.world, stage_add(-2, 2, 0), drl_lines, .mesh = make_corner(), .width = 6,
            .is_strip = true);
    drl_set(stage.world, stage_add(2, 2, 0), drl_lines, .mesh = make_corner(), .width = 6);
    cr_assert_eq(stage_each_way("lines", check_lines), 4);
}

static void check_rail(void) {
    for (int y = 70; y < STAGE_SIZE; y += 19) {
        assert_pixel(61, y, BLACK);
        assert_pixel(62, y, WHITE);
        assert_pixel(65, y, WHITE);
        assert_pixel(66, y, BLACK);
    }
    assert_pixel(64, 40, BLACK);
}

Test(strokes, a_line_that_passes_behind_the_eye_keeps_its_width) {
    const drl_mesh_part part = {.vertex_count = 2,
                                .positions = (const vec3s[]){{{0, -1, 50}}, {{0, -1, -500}}}};
    drl_set(stage.world, stage.camera, drl_camera, .far_plane = 1000);
    drl_set(stage.world, stage_add(0, 0, 0), drl_lines,
            .mesh = drl_mesh_create(stage.assets, &part, 1), .width = 4);
    stage_each_way("lines", check_rail);
}

static void check_points(void) {
    assert_pixel(44, 60, RED);
    assert_pixel(83, 51, BLUE);
    cr_assert_eq(stage_covered(), 3 * 8 * 8);
}

Test(strokes, every_pathway_draws_points_as_squares) {
    drl_set(stage.world, stage_add(0, 0, 0), drl_points, .mesh = make_corner(), .size = 8);
    cr_assert_eq(stage_each_way("points", check_points), 4);
}

Test(strokes, debug_lines_last_for_one_frame) {
    drl_debug_draw *debug = drl_debug_draw_create(stage.world, stage.assets);
    const float half_pixel = 1.0f / 32;
    assert_ok(
        drl_debug_box(debug, (drl_box){{{-2 + half_pixel, -2, 0}}, {{2, 2, 1}}}, drl_srgb(GREEN)));
    assert_ok(drl_debug_sphere(debug, (drl_sphere){{{half_pixel, 0, 0}}, 1}, drl_srgb(RED)));
    cr_assert_eq(drl_debug_line(debug, drl_vec3(NAN, 0, 0), DRL_UP, drl_srgb(RED)),
                 DRL_ERROR_ARGUMENT);
    assert_ok(drl_debug_draw_flush(debug));
    stage_draw();
    assert_pixel(32, 50, GREEN);
    assert_pixel(64, 56, RED);
    assert_ok(drl_debug_draw_flush(debug));
    stage_draw();
    cr_assert_eq(stage_covered(), 0);
    drl_debug_draw_destroy(debug);
}

Test(strokes, debug_axes_show_x_in_red_and_y_in_green) {
    drl_debug_draw *debug = drl_debug_draw_create(stage.world, stage.assets);
    const drl_affine placement = {{{1, 0, 0, 1.0f / 32}, {0, 1, 0, -1.0f / 32}, {0, 0, 1, 0}}};
    assert_ok(drl_debug_axes(debug, &placement));
    assert_ok(drl_debug_draw_flush(debug));
    stage_draw();
    assert_pixel(72, 64, RED);
    assert_pixel(64, 56, GREEN);
    drl_debug_draw_destroy(debug);
}
