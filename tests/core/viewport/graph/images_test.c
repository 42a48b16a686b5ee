/* Images of a frame graph, as both backends draw them. */
#include "tests/support/features.h"

#include <shaders/test_count.h>
#include <shaders/test_distance.h>
#include <shaders/test_fill.h>
#include <shaders/test_ids.h>
#include <shaders/test_layers.h>
#include <shaders/test_paint.h>
#include <shaders/test_targets.h>

STAGE_SUITE(graph_images);

static const drl_color red = {1, 0, 0, 1};
static const drl_color green = {0, 1, 0, 1};
static const drl_color blue = {0, 0, 1, 1};

static drl_entity add_cube(float x, float z, uint32_t rgb) {
    const drl_entity cube = stage_add(x, 0, z);
    drl_set(stage.world, cube, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
            .material = stage_unlit(rgb, 1));
    return cube;
}

static void add_cube_on_layer_two(float x) {
    drl_edit(stage.world, add_cube(x, 0, RED), drl_static_mesh)->visibility.layers = 2;
}

static void on_each_backend(void (*test)(void)) {
    test();
    assert_ok(drl_viewport_switch_backend(stage.viewport, "opengl"));
    test();
}

static void show_distance(drl_graph *graph) {
    const drl_image color = drl_graph_find(graph, "color");
    const drl_image depth = drl_graph_find(graph, "depth");
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "distance",
                                                 .code = &test_distance_code,
                                                 .reads = {color, depth},
                                                 .colors = {color},
                                                 .depth = depth});
}

static void check_distances(void) {
    assert_pixel(64, 64, encoded(1, 0.45f, 0));
    assert_pixel(2, 2, GREEN);
}

Test(graph_images, a_pass_reads_the_colour_and_the_depth_that_it_draws_into) {
    add_cube(0, 5, RED);
    test_feature_set(DRL_AFTER_OPAQUE, show_distance);
    stage_each_way(NULL, check_distances);
    drl_edit(stage.world, stage.camera, drl_camera)->projection = DRL_PERSPECTIVE;
    stage_each_way(NULL, check_distances);
    drl_edit(stage.world, stage.camera, drl_camera)->msaa = true;
    stage_each_way(NULL, check_distances);
}

static drl_material white;

static void mask_layer_two(drl_graph *graph) {
    const drl_image mask =
        drl_graph_image(graph, &(drl_image_desc){.name = "mask", .format = DRL_FORMAT_R8});
    const drl_draw_list_desc selected = {.layers = 2, .material = white};
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "mask",
                                                 .colors = {mask},
                                                 .depth = drl_graph_find(graph, "depth"),
                                                 .draws = drl_graph_draw_list(graph, &selected)});
    test_pass_present(graph, mask);
}

static void check_mask(void) {
    assert_shown(-2, 0, WHITE);
    assert_shown(0, 0, BLACK);
    assert_shown(2, 0, BLACK);
}

Test(graph_images, a_list_draws_one_layer_with_another_material_behind_the_scenes_depth) {
    white = stage_unlit(WHITE, 1);
    add_cube_on_layer_two(-2);
    add_cube(0, 0, RED);
    add_cube_on_layer_two(2);
    add_cube(2, 3, BLUE);
    test_feature_set(DRL_AFTER_TRANSPARENT, mask_layer_two);
    stage_each_way("static_mesh", check_mask);
    drl_edit(stage.world, stage.camera, drl_camera)->msaa = true;
    stage_each_way(NULL, check_mask);
    cr_assert_null(strstr(test_pass_names(), "mask mask"), "no later pass needs the mask's depths");
}

static drl_format mask_format;

static void write_depths_of_layer_two(drl_graph *graph) {
    const drl_image mask =
        drl_graph_image(graph, &(drl_image_desc){.name = "mask", .format = mask_format});
    const drl_draw_list_desc selected = {.layers = 2, .material = white};
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "mask",
                                                 .colors = {mask},
                                                 .depth = drl_graph_find(graph, "depth"),
                                                 .draws = drl_graph_draw_list(graph, &selected)});
}

static void check_hidden_by_layer_two(void) {
    assert_shown(-2, 0, BLACK);
    assert_shown(0, 0, GREEN);
}

Test(graph_images, depths_from_a_single_sampled_pass_reach_later_multisampled_ones) {
    drl_material_desc desc = drl_material_defaults();
    white = drl_material_create(stage.assets, &desc);
    mask_format = DRL_FORMAT_R8;
    drl_edit(stage.world, stage.camera, drl_camera)->layers = 1;
    add_cube_on_layer_two(-2);
    drl_set(stage.world, stage_add(0, 0, -2), drl_sprite, .size = {{8, 2}}, .tint = {0, 1, 0, 1});
    test_feature_set(DRL_AFTER_OPAQUE, write_depths_of_layer_two);
    stage_each_way(NULL, check_hidden_by_layer_two);
    drl_edit(stage.world, stage.camera, drl_camera)->msaa = true;
    stage_each_way(NULL, check_hidden_by_layer_two);
    test_feature_set(DRL_BEFORE_OPAQUE, write_depths_of_layer_two);
    stage_each_way(NULL, check_hidden_by_layer_two);

    desc.shader = &test_ids_code;
    assert_ok(drl_material_set(stage.assets, white, &desc));
    mask_format = DRL_FORMAT_R32UI;
    stage_each_way(NULL, check_hidden_by_layer_two);
}

static drl_draw_sort wanted_sort;

static void draw_sorted_with_no_depth(drl_graph *graph) {
    const drl_draw_list list =
        drl_graph_draw_list(graph, &(drl_draw_list_desc){.sort = wanted_sort});
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "sorted",
                                                 .colors = {drl_graph_find(graph, "color")},
                                                 .clears = true,
                                                 .draws = list});
}

Test(graph_images, a_list_sorts_opaque_things_by_depth_in_either_direction) {
    add_cube(0, 0, GREEN);
    add_cube(0, 2, RED);
    add_cube(0, -2, BLUE);
    test_feature_set(DRL_AFTER_TRANSPARENT, draw_sorted_with_no_depth);
    wanted_sort = DRL_SORT_BACK_TO_FRONT;
    stage_draw();
    assert_shown(0, 0, RED);
    wanted_sort = DRL_SORT_FRONT_TO_BACK;
    stage_draw();
    assert_shown(0, 0, BLUE);
}

static drl_texture mirror;

static void look_from_behind(drl_graph *graph) {
    const drl_affine behind = {{{-1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, -10}}};
    const drl_view view = {.projection = DRL_ORTHOGRAPHIC, .height = 8, .far_plane = 100};
    const drl_draw_list_desc list = {
        .view = &view, .placement = &behind, .size = {16, 16}, .layers = 2};
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "mirror",
                                                 .colors = {drl_graph_texture(graph, mirror)},
                                                 .clears = true,
                                                 .draws = drl_graph_draw_list(graph, &list)});
}

static void check_mirror(void) {
    assert_shown(-2, 0, RED);
    assert_shown(2, 0, BLACK);
}

Test(graph_images, another_view_is_drawn_into_a_texture_that_a_sprite_shows) {
    mirror = drl_texture_create(stage.assets,
                                &(drl_texture_desc){.width = 16, .height = 16, .no_mipmaps = true});
    add_cube_on_layer_two(2);
    drl_edit(stage.world, stage.camera, drl_camera)->layers = 1;
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .texture = mirror, .size = {{8, 8}});
    test_feature_set(DRL_BEFORE_CAMERAS, look_from_behind);
    stage_each_way(NULL, check_mirror);
}

static void average_with_mipmaps(drl_graph *graph) {
    const drl_image image = drl_graph_image(graph, &(drl_image_desc){.name = "halves",
                                                                     .format = DRL_FORMAT_RGBA16F,
                                                                     .levels = DRL_ALL_LEVELS,
                                                                     .clear_color = blue});
    cr_assert_eq(drl_graph_describe(graph, image).levels, 8);
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "left half",
                                                 .colors = {image},
                                                 .rect = {0, 0, STAGE_SIZE / 2, STAGE_SIZE},
                                                 .code = &test_fill_code,
                                                 .uniforms = &red,
                                                 .uniform_size = sizeof(red)});
    drl_graph_mipmaps(graph, image);
    test_pass_show(graph, image, drl_graph_find(graph, "color"),
                   (test_showing){.gain = 1, .level = 7});
}

static void check_average(void) {
    assert_pixel(5, 5, encoded(0.5f, 0, 0.5f));
}

Test(graph_images, the_first_write_clears_around_its_rectangle_and_mipmaps_average) {
    test_feature_set(DRL_AFTER_OPAQUE, average_with_mipmaps);
    stage_each_way(NULL, check_average);
}

/* Each level gets the one above plus a quarter of green. The last is never written. */
static void build_a_chain(drl_graph *graph) {
    const drl_image chain = drl_graph_image(
        graph, &(drl_image_desc){
                   .name = "chain", .format = DRL_FORMAT_RGBA16F, .scale = 0.5f, .levels = 4});
    test_pass_fill(graph, chain, red);
    for (uint32_t level = 1; level < 3; level++) {
        test_pass_show(graph, drl_image_level(chain, level - 1), drl_image_level(chain, level),
                       (test_showing){.added.g = 0.25f, .gain = 1});
    }
    test_pass_show(graph, chain, drl_graph_find(graph, "color"),
                   (test_showing){.gain = 1, .level = 3});
}

static void check_chain(void) {
    assert_pixel(5, 5, encoded(1, 0.5f, 0));
}

Test(graph_images, a_pass_reads_one_level_while_it_writes_the_next) {
    test_feature_set(DRL_AFTER_OPAQUE, build_a_chain);
    stage_each_way(NULL, check_chain);
}

static void fill_layers(drl_graph *graph) {
    drl_image_desc desc = {
        .name = "array", .width = 4, .height = 4, .type = DRL_IMAGE_ARRAY, .layers = 6};
    const drl_image array = drl_graph_image(graph, &desc);
    desc.name = "cube";
    desc.type = DRL_IMAGE_CUBE;
    const drl_image cube = drl_graph_image(graph, &desc);
    for (uint32_t layer = 0; layer < 6; layer++) {
        test_pass_fill(graph, drl_image_layer(array, layer), layer == 2 ? green : red);
        test_pass_fill(graph, drl_image_layer(cube, layer), layer == 3 ? blue : red);
    }
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "layers",
                                                 .code = &test_layers_code,
                                                 .reads = {array, cube},
                                                 .colors = {drl_graph_find(graph, "color")}});
}

static void check_layers(void) {
    assert_shown(-2, 0, GREEN);
    assert_shown(2, 0, BLUE);
}

Test(graph_images, arrays_and_cubes_are_drawn_layer_by_layer) {
    test_feature_set(DRL_AFTER_OPAQUE, fill_layers);
    stage_each_way(NULL, check_layers);
}

typedef struct received {
    uint8_t bytes[64];
    size_t size;
    int count;
} received;

static received results[3];

static void receive(const void *bytes, size_t size, void *user) {
    received *result = user;
    cr_assert_leq(size, sizeof(result->bytes));
    memcpy(result->bytes, bytes, size);
    result->size = size;
    result->count++;
}

static void read_three_targets(drl_graph *graph) {
    const drl_format formats[] = {DRL_FORMAT_R8, DRL_FORMAT_R32UI, DRL_FORMAT_RG16F};
    drl_graph_pass_desc pass = {.name = "three", .code = &test_targets_code};
    for (int i = 0; i < 3; i++) {
        pass.colors[i] =
            drl_graph_image(graph, &(drl_image_desc){.name = "target", .format = formats[i]});
    }
    drl_graph_pass(graph, &pass);
    for (int i = 0; i < 3; i++) {
        drl_graph_read_back(graph, &(drl_read_back_desc){.image = pass.colors[i],
                                                         .rect = {5, 7, 3, 2},
                                                         .on_done = receive,
                                                         .user = &results[i]});
    }
}

static void check_three_targets(void) {
    memset(results, 0, sizeof(results));
    const uint64_t idle_waits = drl_viewport_device(stage.viewport)->counters.idle_waits;
    for (int frame = 0; frame < 5; frame++) {
        assert_ok(drl_viewport_draw(stage.viewport));
        cr_assert_eq(results[1].count, frame < 2 ? 0 : frame - 1);
    }
    cr_assert_eq(drl_viewport_device(stage.viewport)->counters.idle_waits, idle_waits);
    cr_assert(results[0].size == 6 && results[1].size == 24 && results[2].size == 24);
    assert_array(uint8_t, results[0].bytes, 51, 51, 51, 51, 51, 51);
    const uint32_t top = 0x80000000u;
    assert_array(uint32_t, results[1].bytes, top + 7005, top + 7006, top + 7007, top + 8005,
                 top + 8006, top + 8007);
    assert_array(uint16_t, results[2].bytes, 0xC000, 0x6400);
}

Test(graph_images, several_targets_are_read_back_two_frames_later_with_no_wait) {
    test_feature_set(DRL_AFTER_OPAQUE, read_three_targets);
    on_each_backend(check_three_targets);
    const uint64_t allocations = drl_allocation_count();
    assert_ok(drl_viewport_draw(stage.viewport));
    cr_assert_eq(drl_allocation_count(), allocations);

    assert_ok(drl_feature_remove(stage.viewport, "test"));
    const int count = results[0].count;
    for (int frame = 0; frame < 3; frame++) {
        stage_draw();
    }
    cr_assert_eq(results[0].count, count, "a removed feature hears of nothing");
}

static int new_count;

static void accumulate(drl_graph *graph) {
    const drl_image sum = drl_graph_image(
        graph, &(drl_image_desc){.name = "sum", .format = DRL_FORMAT_RGBA16F, .is_kept = true});
    new_count += drl_graph_is_new(graph, sum);
    test_pass_show(graph, sum, sum, (test_showing){.added.r = 0.25f, .gain = 1});
    test_pass_present(graph, sum);
}

static void draw_and_assert_red(float left, float right) {
    stage_draw();
    assert_pixel(10, 10, encoded(left, 0, 0));
    assert_pixel(100, 10, encoded(right, 0, 0));
}

static void check_kept_images(void) {
    new_count = 0;
    draw_and_assert_red(0.25f, 0.25f);
    /* It draws over the right half, and starts with an image of its own. */
    const drl_entity second = drl_clone(stage.world, stage.camera);
    drl_camera *camera = drl_edit(stage.world, second, drl_camera);
    camera->rect = (drl_rect){0.5f, 0, 0.5f, 1};
    camera->order = 1;
    draw_and_assert_red(0.5f, 0.25f);
    drl_viewport_black_out(stage.viewport, true);
    draw_and_assert_red(0, 0);
    drl_viewport_black_out(stage.viewport, false);
    draw_and_assert_red(0.75f, 0.5f);
    cr_assert_eq(new_count, 2);

    drl_destroy(stage.world, second);
    const drl_size size = drl_viewport_size(stage.viewport);
    assert_ok(drl_viewport_resize(stage.viewport, (drl_size){size.width, size.height - 1}));
    draw_and_assert_red(0.25f, 0.25f);
    cr_assert_eq(new_count, 3);
}

Test(graph_images, each_camera_keeps_its_own_image_until_a_resize_or_a_new_device) {
    test_feature_set(DRL_AFTER_OPAQUE, accumulate);
    on_each_backend(check_kept_images);
}

static void paint_indirectly(drl_graph *graph) {
    const uint32_t start = 2;
    const drl_graph_buffer counter = drl_graph_add_buffer(
        graph, &(drl_graph_buffer_desc){
                   .name = "counter", .size = sizeof(start), .bytes = &start, .is_kept = true});
    const drl_graph_buffer groups =
        drl_graph_add_buffer(graph, &(drl_graph_buffer_desc){.name = "groups", .size = 12});
    const drl_image canvas = drl_graph_image(
        graph, &(drl_image_desc){.name = "canvas", .format = DRL_FORMAT_RGBA8, .is_kept = true});
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "count",
                                                 .code = &test_count_code,
                                                 .buffers = {counter, groups},
                                                 .writes_buffers = {true, true},
                                                 .groups = {1}});
    drl_graph_pass(graph,
                   &(drl_graph_pass_desc){.name = "paint",
                                          .code = &test_paint_code,
                                          .storage_images = {canvas},
                                          .indirect = drl_graph_find_buffer(graph, "groups")});
    drl_graph_read_back(
        graph, &(drl_read_back_desc){.buffer = counter, .on_done = receive, .user = &results[0]});
    test_pass_present(graph, canvas);
}

static void check_painting(void) {
    for (int frame = 0; frame < 3; frame++) {
        stage_draw();
        cr_assert_eq(stage_covered(), 2 * (3 + frame));
        assert_pixel(2 + frame, 1, GREEN);
    }
    cr_assert_eq(results[0].size, 4);
    assert_array(uint32_t, results[0].bytes, 3);
}

Test(graph_images, compute_keeps_a_buffer_and_paints_with_indirect_arguments) {
    test_feature_set(DRL_AFTER_OPAQUE, paint_indirectly);
    on_each_backend(check_painting);
}
