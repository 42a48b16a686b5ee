/* Draw lists with views of their own, and images whose size is not the camera's. */
#include "tests/support/features.h"

#include <shaders/test_directions.h>
#include <shaders/test_distance.h>
#include <shaders/test_effect.h>
#include <shaders/test_fill.h>

STAGE_SUITE(graph_views);

static void add_cube(vec3s position, uint32_t rgb) {
    drl_set(stage.world, stage_add(position.x, position.y, position.z), drl_static_mesh,
            .mesh = drl_mesh_cube(stage.assets), .material = stage_unlit(rgb, 1));
}

static void draw_cube_map(drl_graph *graph) {
    const drl_image cube = drl_graph_image(
        graph,
        &(drl_image_desc){
            .name = "cube", .width = 64, .height = 64, .type = DRL_IMAGE_CUBE, .clear_color.a = 1});
    const drl_view square = {.field_of_view = GLM_PI_2f, .near_plane = 0.1f, .far_plane = 100};
    for (uint32_t face = 0; face < 6; face++) {
        const drl_affine placement = drl_cube_face_placement(glms_vec3_zero(), face);
        const drl_draw_list_desc list = {
            .view = &square, .placement = &placement, .size = {64, 64}};
        drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "face",
                                                     .colors = {drl_image_layer(cube, face)},
                                                     .draws = drl_graph_draw_list(graph, &list)});
    }
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "map",
                                                 .code = &test_directions_code,
                                                 .reads = {cube},
                                                 .colors = {drl_graph_find(graph, "color")}});
}

/* One for each face, and off its centre in both directions, so that any flip or turn would show. */
static const vec3s marks[6] = {{{5, 1, 2}},  {{-5, 2, 1}}, {{1, 5, 2}},
                               {{2, -5, 1}}, {{1, 2, 5}},  {{2, 1, -5}}};
static const uint32_t mark_colors[6] = {RED, GREEN, BLUE, 0xFFFF00, 0x00FFFF, WHITE};

static void check_marks(void) {
    for (int i = 0; i < 6; i++) {
        const vec3s direction = glms_vec3_normalize(marks[i]);
        const float turn = atan2f(direction.z, direction.x) / (2 * GLM_PIf);
        assert_pixel((int)(STAGE_SIZE * (turn - floorf(turn))),
                     (int)(STAGE_SIZE * acosf(direction.y) / GLM_PIf), mark_colors[i]);
    }
}

Test(graph_views, a_cube_image_shows_each_thing_in_its_own_direction) {
    for (int i = 0; i < 6; i++) {
        add_cube(marks[i], mark_colors[i]);
    }
    test_feature_set(DRL_AFTER_OPAQUE, draw_cube_map);
    stage_each_way(NULL, check_marks);
}

/* From z = 30, flipped from left to right, and with nothing above z = 20. */
static void show_secondary_view(drl_graph *graph) {
    const drl_affine flipped = {{{-1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 30}}};
    const drl_secondary_view view = {.placement = &flipped,
                                     .size = {STAGE_SIZE, STAGE_SIZE},
                                     .clip_plane = (const float[]){0, 0, -1, 20}};
    test_pass_present(graph, drl_graph_draw_view(graph, &view));
}

static void check_mirrored_shadow(void) {
    const uint32_t lit = grey(chalk_under(2, GLM_SQRT1_2f));
    assert_shown(-2, 0, BLACK);
    assert_shown(2, 0, lit);
    assert_shown(0, 2, lit);
}

Test(graph_views, a_secondary_view_has_shadows_and_may_be_mirrored_and_clipped) {
    stage_add_chalk(drl_vec3(0, 0, -0.5f), drl_vec3(20, 20, 1));
    stage_add_chalk(drl_vec3(0, 0, 2), drl_vec3(1, 1, 0.1f));
    add_cube(drl_vec3(0, 2, 25), RED);
    stage_add_sun(drl_vec3(-1, 0, 1), DRL_MAKE(drl_directional_light, .intensity = 2,
                                               .casts_shadows = true, .shadow_map_size = 512));
    test_feature_set(DRL_AFTER_TRANSPARENT, show_secondary_view);
    stage_each_way(NULL, check_mirrored_shadow);
}

static void draw_view_with_no_size(drl_graph *graph) {
    drl_graph_draw_view(graph, &(drl_secondary_view){0});
}

Test(graph_views, a_secondary_view_needs_a_size) {
    test_feature_set(DRL_AFTER_OPAQUE, draw_view_with_no_size);
    drl_viewport_draw(stage.viewport);
    assert_failure(DRL_ERROR_ARGUMENT, "feature test: a secondary view: it needs a size");
}

/* The camera, flipped in the plane z = 0. */
static void draw_reflection(drl_graph *graph) {
    const drl_affine reflected = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, -10}}};
    const float mirror[4] = {0, 0, 1, 0};
    const drl_draw_list_desc list = {.placement = &reflected, .clip_plane = mirror};
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "reflection",
                                                 .colors = {drl_graph_find(graph, "color")},
                                                 .depth = drl_graph_find(graph, "depth"),
                                                 .clears = true,
                                                 .draws = drl_graph_draw_list(graph, &list)});
}

static void check_reflection(void) {
    assert_shown(2, 0, RED);
    assert_shown(-2, 0, BLACK);
    assert_shown(0, 2, BLACK);
}

Test(graph_views, a_mirrored_view_keeps_front_faces_and_clips_at_the_mirror) {
    /* The blue cube is inside the red one, and shows only if the wrong faces are culled. */
    add_cube(drl_vec3(2, 0, 1), RED);
    const drl_entity inner = stage_add(2, 0, 1);
    drl_edit(stage.world, inner, drl_transform)->scale = drl_vec3(0.5f, 0.5f, 0.5f);
    drl_set(stage.world, inner, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
            .material = stage_unlit(BLUE, 1));
    add_cube(drl_vec3(0, 2, -1), GREEN);
    test_feature_set(DRL_AFTER_OPAQUE, draw_reflection);
    stage_each_way("static_mesh", check_reflection);
    stage_look(drl_vec3(0, 0, 10), glms_vec3_zero());
    stage_draw();
    assert_seen(drl_vec3(2, 0, -0.5f), RED);
    assert_seen(drl_vec3(0, 2, 1.5f), BLACK);
}

/* test_effect.glsl mirrors the picture from left to right. */
static void shrink_the_picture(drl_graph *graph) {
    const float gain = 1;
    const drl_image small = drl_graph_image(
        graph, &(drl_image_desc){.name = "small", .format = DRL_FORMAT_RGBA16F, .scale = 0.25f});
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "shrink",
                                                 .code = &test_effect_code,
                                                 .uniforms = &gain,
                                                 .uniform_size = sizeof(gain),
                                                 .reads = {drl_graph_find(graph, "color")},
                                                 .colors = {small}});
    drl_graph_name(graph, small, "color");
}

static void check_small_picture(void) {
    assert_shown(-2, -2, RED);
    assert_shown(2, -2, BLACK);
}

Test(graph_views, effects_and_tone_mapping_read_a_picture_of_another_size) {
    add_cube(drl_vec3(2, -2, 0), RED);
    test_feature_set(DRL_AT_EFFECTS, shrink_the_picture);
    stage_each_way(NULL, check_small_picture);
    drl_edit(stage.world, stage.camera, drl_camera)->exposure = 2;
    stage_each_way(NULL, check_small_picture);
}

static void blur_the_picture(drl_graph *graph) {
    const drl_image chain =
        drl_graph_image(graph, &(drl_image_desc){.name = "chain", .levels = DRL_ALL_LEVELS});
    test_pass_show(graph, drl_graph_find(graph, "color"), chain, (test_showing){.gain = 1});
    drl_graph_mipmaps(graph, chain);
    test_pass_present(graph, drl_image_level(chain, 7));
}

static void check_halves(void) {
    assert_pixel(10, 64, GREEN);
    assert_pixel(70, 64, BLUE);
}

Test(graph_views, mipmaps_in_a_split_screen_take_nothing_from_the_other_camera) {
    drl_camera *first = drl_edit(stage.world, stage.camera, drl_camera);
    first->rect.width = 0.5f;
    first->background = (drl_color){0, 1, 0, 1};
    drl_camera *second = drl_edit(stage.world, drl_clone(stage.world, stage.camera), drl_camera);
    second->rect.x = 0.5f;
    second->background = (drl_color){0, 0, 1, 1};
    test_feature_set(DRL_AFTER_OPAQUE, blur_the_picture);
    stage_each_way(NULL, check_halves);
}

/* test_distance.glsl shows the first read's red, and the second's as a depth. */
static void read_two_levels(drl_graph *graph) {
    const drl_image chain = drl_graph_image(graph, &(drl_image_desc){.name = "chain", .levels = 2});
    test_pass_fill(graph, chain, (drl_color){0});
    test_pass_fill(graph, drl_image_level(chain, 1), (drl_color){1, 0, 0, 1});
    drl_graph_pass(graph, &(drl_graph_pass_desc){
                              .name = "both",
                              .code = &test_distance_code,
                              .reads = {drl_image_level(chain, 0), drl_image_level(chain, 1)},
                              .colors = {drl_graph_find(graph, "color")}});
}

static void check_both_levels(void) {
    assert_pixel(5, 5, encoded(0, 0.01f, 0));
}

Test(graph_views, one_pass_reads_two_levels_of_one_image) {
    test_feature_set(DRL_AFTER_OPAQUE, read_two_levels);
    stage_each_way(NULL, check_both_levels);
}

static uint32_t given_size;

static void fill_with_some_uniforms(drl_graph *graph) {
    const drl_color white = {1, 1, 1, 1};
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "fill",
                                                 .code = &test_fill_code,
                                                 .uniforms = &white,
                                                 .uniform_size = given_size,
                                                 .blends = true,
                                                 .colors = {drl_graph_find(graph, "color")}});
}

Test(graph_views, uniforms_that_are_not_given_are_zeros) {
    test_feature_set(DRL_AFTER_OPAQUE, fill_with_some_uniforms);
    for (int frame = 0; frame < 4; frame++) {
        given_size = frame < 3 ? sizeof(drl_color) : sizeof(float);
        assert_ok(drl_viewport_draw(stage.viewport));
    }
    stage_draw();
    assert_pixel(5, 5, RED);
}

static void add_early_effect(drl_graph *graph) {
    const float gain = 1;
    drl_graph_effect(graph, &(drl_graph_pass_desc){.name = "early",
                                                   .code = &test_effect_code,
                                                   .uniforms = &gain,
                                                   .uniform_size = sizeof(gain)});
}

/* The sprite's right edge is halfway through a column of pixels. */
static void check_smooth_edge(void) {
    assert_pixel(72, 64, grey(0.5f));
}

Test(graph_views, an_effect_before_the_transparent_pass_keeps_its_msaa) {
    drl_edit(stage.world, stage.camera, drl_camera)->msaa = true;
    drl_add(stage.world, stage_add(1 / 32.0f, 0, 0), drl_sprite);
    test_feature_set(DRL_AFTER_OPAQUE, add_early_effect);
    stage_each_way(NULL, check_smooth_edge);
}
