/* Each misuse of the frame graph fails the frame, with a message that names the cause. */
#include "tests/support/features.h"

#include <shaders/test_count.h>
#include <shaders/test_effect.h>
#include <shaders/test_fill.h>
#include <shaders/test_layers.h>
#include <shaders/test_paint.h>
#include <shaders/test_show.h>
#include <shaders/tone_mapping_samples.h>

NULL_STAGE_SUITE(graph_mistakes);

static void assert_refused(test_builder *builder, drl_result code, const char *message) {
    test_feature_set(DRL_AFTER_OPAQUE, builder);
    cr_assert_eq(drl_viewport_draw(stage.viewport), code, "%s: %s", message, drl_error_message());
    assert_failure(code, message);
    cr_assert_eq(drl_viewport_report(stage.viewport).status, DRL_FRAME_FAILED);
}

static drl_image add_image(drl_graph *graph, drl_image_desc desc) {
    desc.name = "mine";
    return drl_graph_image(graph, &desc);
}

static void read_unwritten_image(drl_graph *graph) {
    test_pass_present(graph, add_image(graph, (drl_image_desc){0}));
    /* Later calls do nothing, and do not hide the first mistake. */
    drl_graph_pass(graph, NULL);
    drl_fail(DRL_ERROR_IO, "something else");
}

static void read_unwritten_layer(drl_graph *graph) {
    const drl_image array =
        add_image(graph, (drl_image_desc){.type = DRL_IMAGE_ARRAY, .layers = 2});
    test_pass_fill(graph, array, (drl_color){0});
    test_pass_present(graph, array);
}

static void read_unwritten_buffer(drl_graph *graph) {
    const drl_graph_buffer buffer =
        drl_graph_add_buffer(graph, &(drl_graph_buffer_desc){.name = "mine", .size = 16});
    drl_graph_pass(graph, &(drl_graph_pass_desc){
                              .name = "count", .code = &test_count_code, .buffers = {buffer}});
}

static void read_a_misspelt_name(drl_graph *graph) {
    test_pass_present(graph, drl_graph_find(graph, "colour"));
}

static void read_what_no_group_wrote(drl_graph *graph) {
    const drl_image canvas = add_image(graph, (drl_image_desc){.format = DRL_FORMAT_RGBA8});
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "paint",
                                                 .code = &test_paint_code,
                                                 .storage_images = {canvas}});
    test_pass_present(graph, canvas);
}

static void read_no_picture(drl_graph *graph) {
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "blind",
                                                 .code = &test_effect_code,
                                                 .colors = {drl_graph_find(graph, "color")}});
}

Test(graph_mistakes, reading_what_nothing_wrote_names_the_pass) {
    assert_refused(read_unwritten_image, DRL_ERROR_CONFLICT,
                   "feature test: pass show: it reads image mine, which nothing has written");
    assert_refused(read_unwritten_layer, DRL_ERROR_CONFLICT, "pass show: it reads level 0 of");
    assert_refused(read_unwritten_buffer, DRL_ERROR_CONFLICT,
                   "pass count: it reads buffer mine, which nothing has written");
    assert_refused(read_a_misspelt_name, DRL_ERROR_NOT_FOUND,
                   "pass show: one of its reads is \"colour\", and nothing has that name");
    assert_refused(read_what_no_group_wrote, DRL_ERROR_CONFLICT, "which nothing has written");
    assert_refused(read_no_picture, DRL_ERROR_ARGUMENT,
                   "reads drl_pass_color, and it has no reads[0]");
    assert_ok(drl_feature_remove(stage.viewport, "test"));
    cr_assert_eq(stage_draw().status, DRL_FRAME_DRAWN);
}

static drl_image_desc image_desc;

static void declare_image(drl_graph *graph) {
    add_image(graph, image_desc);
}

Test(graph_mistakes, an_impossible_image_is_refused) {
    const struct {
        drl_image_desc desc;
        const char *message;
    } cases[] = {
        {{.format = 99}, "image mine: its format or its type is unknown"},
        {{.width = 4}, "needs a width and a height"},
        {{.scale = -1}, "a scale above 0"},
        {{.scale = NAN}, "a scale above 0"},
        {{.layers = 2}, "it has 2 layers"},
        {{.width = 4, .height = 2, .type = DRL_IMAGE_CUBE}, "must be square"},
        {{.levels = 9}, "it has 9 levels, and its size allows 8"},
        {{.levels = 2, .is_multisampled = true}, "a multisampled image has one level"},
    };
    for (size_t i = 0; i < DRL_COUNT_OF(cases); i++) {
        image_desc = cases[i].desc;
        assert_refused(declare_image, DRL_ERROR_ARGUMENT, cases[i].message);
    }
    image_desc = (drl_image_desc){.scale = INFINITY};
    assert_refused(declare_image, DRL_ERROR_LIMIT, "the device's limit is 16384");
}

typedef enum pass_mistake {
    NO_TARGET,
    DEPTH_AS_COLOR,
    SIZES_DIFFER,
    SAMPLES_DIFFER,
    SAME_TARGET_TWICE,
    GAP_IN_TARGETS,
    RECT_OUTSIDE,
    LEVEL_MISSING,
    STORAGE_IN_A_DRAW,
    STORAGE_OF_SRGB,
    COMPUTE_WITH_TARGET,
    NO_UNIFORM_SIZE,
    SECOND_TARGET_UNWRITTEN,
    INPUT_OF_WRONG_TYPE,
    MISTAKE_COUNT,
} pass_mistake;

static pass_mistake mistake;

static void make_mistake(drl_graph *graph) {
    const drl_image color = drl_graph_find(graph, "color");
    const drl_image depth = drl_graph_find(graph, "depth");
    const drl_image plain = add_image(graph, (drl_image_desc){0});
    const drl_image small = add_image(graph, (drl_image_desc){.scale = 0.5f});
    const drl_image sampled = add_image(graph, (drl_image_desc){.is_multisampled = true});
    const drl_graph_pass_desc passes[MISTAKE_COUNT] = {
        [NO_TARGET] = {.code = &test_fill_code},
        [DEPTH_AS_COLOR] = {.colors = {depth}},
        [SIZES_DIFFER] = {.colors = {small}, .depth = depth},
        [SAMPLES_DIFFER] = {.colors = {sampled}, .depth = depth},
        [SAME_TARGET_TWICE] = {.colors = {color, color}},
        [GAP_IN_TARGETS] = {.colors[1] = color},
        [RECT_OUTSIDE] = {.colors = {color}, .rect = {100, 0, 29, 1}},
        [LEVEL_MISSING] = {.colors = {drl_image_level(color, 1)}},
        [STORAGE_IN_A_DRAW] = {.colors = {color}, .storage_images = {plain}},
        [STORAGE_OF_SRGB] = {.code = &test_paint_code, .storage_images = {plain}},
        [COMPUTE_WITH_TARGET] = {.code = &test_paint_code, .colors = {color}},
        [NO_UNIFORM_SIZE] = {.code = &test_fill_code, .colors = {color}, .uniforms = &mistake},
        [SECOND_TARGET_UNWRITTEN] = {.code = &test_fill_code, .colors = {color, plain}},
        [INPUT_OF_WRONG_TYPE] = {.code = &test_layers_code, .colors = {color}, .reads = {depth}},
    };
    drl_graph_pass_desc pass = passes[mistake];
    pass.name = "wrong";
    drl_graph_pass(graph, &pass);
}

Test(graph_mistakes, an_impossible_pass_is_refused_by_its_name) {
    const char *const messages[MISTAKE_COUNT] = {
        [NO_TARGET] = "it has no target",
        [DEPTH_AS_COLOR] = "image depth is DEPTH, so it cannot be its colour target",
        [SIZES_DIFFER] = "mine is 64 by 64, and depth is 128 by 128",
        [SAMPLES_DIFFER] = "only one of its targets mine and depth is multisampled",
        [SAME_TARGET_TWICE] = "image output is two of its targets",
        [GAP_IN_TARGETS] = "it has colors[1], and colors[0] is none",
        [RECT_OUTSIDE] = "is not inside image output",
        [LEVEL_MISSING] = "is level 1 of layer 0, and image output has 1 level(s)",
        [STORAGE_IN_A_DRAW] = "only a compute pass writes storage images",
        [STORAGE_OF_SRGB] = "image mine cannot be a storage image",
        [COMPUTE_WITH_TARGET] = "its code has no vertex stage",
        [NO_UNIFORM_SIZE] = "needs both `uniforms` and a `uniform_size`",
        [SECOND_TARGET_UNWRITTEN] = "it writes nothing to colour target 1",
        [INPUT_OF_WRONG_TYPE] = "it reads drl_input0 as",
    };
    for (mistake = 0; mistake < MISTAKE_COUNT; mistake++) {
        assert_refused(make_mistake, DRL_ERROR_ARGUMENT, messages[mistake]);
        assert_failure(DRL_ERROR_ARGUMENT, "feature test: pass wrong: ");
    }
}

static void keep_a_handle(drl_graph *graph) {
    static drl_image first;
    first = first.id ? first : drl_graph_find(graph, "color");
    test_pass_fill(graph, first, (drl_color){0});
}

static drl_material released;

static void draw_with_a_released_material(drl_graph *graph) {
    const drl_draw_list list =
        drl_graph_draw_list(graph, &(drl_draw_list_desc){.material = released});
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "mask",
                                                 .colors = {drl_graph_find(graph, "color")},
                                                 .clears = true,
                                                 .draws = list});
}

Test(graph_mistakes, stale_handles_are_noticed) {
    test_feature_set(DRL_AFTER_OPAQUE, keep_a_handle);
    stage_draw();
    assert_refused(keep_a_handle, DRL_ERROR_STALE, "pass fill: one of its colors is from another");
    released = stage_unlit(RED, 1);
    drl_material_release(stage.assets, released);
    assert_refused(draw_with_a_released_material, DRL_ERROR_STALE,
                   "pass mask: its list's material has been released");
}

static void change_the_features(drl_graph *graph) {
    (void)graph;
    cr_assert_eq(drl_feature_remove(stage.viewport, "test"), DRL_ERROR_CONFLICT);
}

static void list_the_world(drl_graph *graph) {
    drl_graph_draw_list(graph, NULL);
}

static void add_effect(drl_graph *graph) {
    drl_graph_effect(graph, &(drl_graph_pass_desc){.name = "early", .code = &test_effect_code});
}

Test(graph_mistakes, an_effect_before_the_scene_is_told_to_come_later) {
    test_feature_set(DRL_BEFORE_OPAQUE, add_effect);
    cr_assert_eq(drl_viewport_draw(stage.viewport), DRL_ERROR_CONFLICT);
    assert_failure(DRL_ERROR_CONFLICT, "effect early: it changes \"color\", and nothing has been "
                                       "drawn there yet: give its feature a later stage");
    test_feature_set(DRL_AFTER_OPAQUE, add_effect);
    stage_draw();
}

Test(graph_mistakes, calls_at_the_wrong_time_are_refused) {
    test_feature_set(DRL_AFTER_OPAQUE, change_the_features);
    stage_draw();
    test_feature_set(DRL_AFTER_CAMERAS, list_the_world);
    drl_viewport_draw(stage.viewport);
    assert_failure(DRL_ERROR_ARGUMENT, "a draw list: outside the cameras' stages, it needs a view");
}

static void set_a_lighting_bit(drl_graph *graph) {
    drl_graph_effect(graph, &(drl_graph_pass_desc){.name = "tint",
                                                   .code = &test_effect_code,
                                                   .variant = DRL_VARIANT_FOG});
}

Test(graph_mistakes, a_variant_keeps_to_its_own_bits) {
    assert_refused(set_a_lighting_bit, DRL_ERROR_ARGUMENT,
                   "pass tint: its variant has bits outside");
}

static void draw_into_blocks(drl_graph *graph) {
    const drl_texture_desc desc = {.width = 4, .height = 4, .format = DRL_FORMAT_BC7};
    drl_graph_texture(graph, drl_texture_create(stage.assets, &desc));
}

static void read_samples_of_a_plain_image(drl_graph *graph) {
    const drl_image plain = add_image(graph, (drl_image_desc){0});
    test_pass_fill(graph, plain, (drl_color){0});
    drl_graph_effect(graph, &(drl_graph_pass_desc){.name = "samples",
                                                   .code = &tone_mapping_samples_code,
                                                   .reads[1] = plain});
}

Test(graph_mistakes, blocks_cannot_be_drawn_into_and_only_msaa_has_samples) {
    assert_refused(draw_into_blocks, DRL_ERROR_ARGUMENT, "it is compressed");
    assert_refused(read_samples_of_a_plain_image, DRL_ERROR_UNSUPPORTED, "DRL_CAN_READ_SAMPLES");
    assert_ok(drl_viewport_switch_backend(stage.viewport, "vulkan"));
    assert_refused(read_samples_of_a_plain_image, DRL_ERROR_ARGUMENT,
                   "must be a multisampled image");
}
