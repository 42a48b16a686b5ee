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

enum {
    HALF_WIDTH = 5
};

/* The strip that check_even_cover expects, in pixels. */
static vec3s strip[80];
static uint32_t strip_count;
static uint32_t strip_color;

/* `*is_past_an_end` tells whether the nearest point is the strip's first or last. */
static float distance_to_strip(vec3s point, bool *is_past_an_end) {
    float least = INFINITY;
    vec3s nearest = point;
    for (uint32_t i = 0; i + 1 < strip_count; i++) {
        const vec3s step = glms_vec3_sub(strip[i + 1], strip[i]);
        const float along = glms_vec3_dot(glms_vec3_sub(point, strip[i]), step) /
                            fmaxf(glms_vec3_norm2(step), 1e-9f);
        const vec3s foot = glms_vec3_muladds(step, glm_clamp_zo(along), strip[i]);
        if (glms_vec3_distance(point, foot) < least) {
            least = glms_vec3_distance(point, foot);
            nearest = foot;
        }
    }
    const vec3s last = strip[strip_count - 1];
    *is_past_an_end =
        glms_vec3_distance(strip[0], last) > 1 &&
        fminf(glms_vec3_distance(nearest, strip[0]), glms_vec3_distance(nearest, last)) < 0.1f;
    return least;
}

/* All within the half width is covered just once, and no mitre reaches twice as far. */
static void check_even_cover(void) {
    int wrong_count = 0;
    for (int y = 0; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE; x++) {
            bool is_past_an_end = false;
            const float distance =
                distance_to_strip(drl_vec3((float)x + 0.5f, (float)y + 0.5f, 0), &is_past_an_end);
            const int shown = (int)(pixel_of(stage.picture, x, y) & 255);
            const bool may_be_empty = distance > HALF_WIDTH - 0.1f || is_past_an_end;
            const bool is_covered_once = abs(shown - (int)(strip_color & 255)) <= 2;
            wrong_count +=
                shown == 0 ? !may_be_empty : !is_covered_once || distance > 2 * HALF_WIDTH;
        }
    }
    cr_assert_eq(wrong_count, 0, "%s: %d pixels", stage.route, wrong_count);
}

static void check_strip_in_each_style(void) {
    const drl_mesh_part part = {
        .vertex_count = strip_count, .positions = strip, .topology = DRL_POINTS};
    const drl_entity entity = stage_add(0, 0, 0);
    const drl_mesh mesh = drl_mesh_create(stage.assets, &part, 1);
    for (int style = 0; style < 3; style++) {
        drl_set(stage.world, entity, drl_lines, .mesh = mesh, .width = 2 * HALF_WIDTH,
                .is_strip = true, .is_on_screen = true, .tint.a = style == 1 ? 0.5f : 1,
                .blend = style ? DRL_BLEND_ALPHA : DRL_BLEND_OPAQUE,
                .material = style == 2 ? stage_unlit(WHITE, 0.5f) : (drl_material){0});
        strip_color = style ? 0xBCBCBC : WHITE;
        stage_each_way("lines", check_even_cover);
    }
}

static void add_to_strip(float x, float y) {
    strip[strip_count++] = drl_vec3(x, y, 0);
}

Test(strokes, a_strip_is_joined_at_sharp_corners_and_across_repeated_points) {
    const float points[][2] = {{10, 12}, {60, 12},  {60, 12},  {90, 12},  {115, 30}, {115, 60},
                               {12, 40}, {110, 85}, {60, 115}, {60, 115}, {45, 90},  {15, 115}};
    for (uint32_t i = 0; i < DRL_COUNT_OF(points); i++) {
        add_to_strip(points[i][0], points[i][1]);
    }
    check_strip_in_each_style();
}

Test(strokes, a_strip_that_ends_where_it_starts_is_joined_there) {
    for (int i = 0; i <= 3; i++) {
        const float angle = 2 * GLM_PIf * (float)i / 3;
        add_to_strip(64 + 45 * cosf(angle), 64 + 45 * sinf(angle));
    }
    check_strip_in_each_style();
}

Test(strokes, a_curve_of_short_segments_that_is_tighter_than_its_width_is_covered_once) {
    for (int i = 0; i <= 24; i++) {
        const float angle = 2 * GLM_PIf * (float)i / 24 + 0.01f;
        add_to_strip(64.2f + 4 * cosf(angle), 64.1f + 4 * sinf(angle));
    }
    check_strip_in_each_style();
}

Test(strokes, a_strip_that_doubles_back_is_covered_once) {
    add_to_strip(20, 30.3f);
    add_to_strip(100, 91);
    add_to_strip(20, 30.3f);
    const drl_mesh_part part = {.vertex_count = strip_count, .positions = strip};
    drl_set(stage.world, stage_add(0, 0, 0), drl_lines,
            .mesh = drl_mesh_create(stage.assets, &part, 1), .width = 2 * HALF_WIDTH,
            .is_strip = true, .is_on_screen = true, .tint.a = 0.5f, .blend = DRL_BLEND_ALPHA);
    strip[2] = strip[1];
    strip_color = 0xBCBCBC;
    stage_each_way("lines", check_even_cover);
}

Test(strokes, a_strip_is_joined_in_perspective) {
    const vec3s points[] = {{{-6, -6, -10}}, {{-1, 1, 6}}, {{3, 4, -5}}, {{0.5f, -1, 7}}};
    drl_set(stage.world, stage.camera, drl_camera, .far_plane = 100);
    for (uint32_t i = 0; i < DRL_COUNT_OF(points); i++) {
        vec3s pixel;
        assert_ok(drl_camera_project(stage.world, stage.camera, drl_viewport_size(stage.viewport),
                                     points[i], &pixel));
        add_to_strip(pixel.x, pixel.y);
    }
    const drl_mesh_part part = {.vertex_count = 4, .positions = points, .topology = DRL_POINTS};
    drl_set(stage.world, stage_add(0, 0, 0), drl_lines,
            .mesh = drl_mesh_create(stage.assets, &part, 1), .width = 2 * HALF_WIDTH,
            .is_strip = true, .tint.a = 0.5f, .blend = DRL_BLEND_ALPHA);
    strip_color = 0xBCBCBC;
    stage_each_way("lines", check_even_cover);
}

static void check_edge_is_covered(void) {
    assert_pixel(2, STAGE_SIZE / 2, RED);
    assert_pixel(8, STAGE_SIZE / 2, BLACK);
}

Test(strokes, a_large_point_shows_while_its_centre_is_just_outside_the_view) {
    const vec3s origin = {0};
    const drl_mesh_part part = {.vertex_count = 1, .positions = &origin, .topology = DRL_POINTS};
    const drl_entity point = stage_add(-4.25f, 0, 0);
    drl_set(stage.world, point, drl_points, .mesh = drl_mesh_create(stage.assets, &part, 1),
            .size = 20, .tint = {1, 0, 0, 1});
    stage_each_way("points", check_edge_is_covered);
    cr_assert_null(drl_viewport_why_not_drawn(stage.viewport, point));

    drl_edit(stage.world, point, drl_points)->is_on_screen = true;
    drl_edit(stage.world, point, drl_transform)->position = drl_vec3(-4, STAGE_SIZE / 2.0f, 0);
    stage_each_way("points", check_edge_is_covered);
}
