/* Adding and removing features, and what the graph does with their passes. */
#include "core/viewport/state.h"
#include "tests/support/features.h"
#include "tests/support/files.h"

#include <shaders/test_fill.h>

#include <stdio.h>

STAGE_SUITE(features);
NULL_STAGE_SUITE(graph);

static const drl_color green = {0, 1, 0, 1};

static void fill_green(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    (void)user;
    test_pass_fill(graph, drl_graph_find(graph, "color"), green);
}

static void count_call(void *user) {
    ++*(int *)user;
}

Test(features, a_built_in_one_can_be_replaced_or_removed) {
    drl_edit(stage.world, stage.camera, drl_camera)->background = (drl_color){0, 0, 1, 1};
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .tint = {1, 0, 0, 1});
    int destroyed = 0;
    assert_ok(drl_feature_replace(stage.viewport, &(drl_feature_desc){.name = "opaque",
                                                                      .build = fill_green,
                                                                      .destroy = count_call,
                                                                      .user = &destroyed}));
    stage_draw();
    assert_shown(0, 0, RED);
    assert_shown(2, 2, GREEN);

    assert_ok(drl_feature_remove(stage.viewport, "opaque"));
    cr_assert_eq(destroyed, 1);
    stage_draw();
    assert_shown(0, 0, RED);
    assert_shown(2, 2, BLUE);

    while (drl_feature_at(stage.viewport, 0)) {
        assert_ok(drl_feature_remove(stage.viewport, drl_feature_at(stage.viewport, 0)));
    }
    stage_draw();
    assert_shown(0, 0, BLUE);
}

static void check_red(void) {
    assert_shown(0, 0, RED);
}

Test(features, an_effect_that_does_not_compile_is_reported_once_and_left_out) {
    const uint32_t not_spirv[8] = {0};
    const drl_stage_code nonsense = {not_spirv, sizeof(not_spirv), "#version 330 core\nnonsense"};
    const drl_program_code broken = {.name = "broken", .stages[DRL_STAGE_VERTEX] = nonsense};
    assert_ok(drl_effect_add(stage.viewport, &(drl_effect_desc){.code = &broken}));
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .tint = {1, 0, 0, 1});
    stage_draw();
    stage_each_way(NULL, check_red);
    cr_assert_str_eq(test_pass_names(), "opaque transparent output ");
    cr_assert_eq(test_log_count("broken"), 2, "once for each device");
}

static void assert_features(const char *expected) {
    char names[512] = "";
    for (uint32_t i = 0; drl_feature_at(stage.viewport, i); i++) {
        const size_t length = strlen(names);
        snprintf(names + length, sizeof(names) - length, "%s,", drl_feature_at(stage.viewport, i));
    }
    cr_assert_str_eq(names, expected);
}

static drl_result add_named(const char *name, drl_feature_stage at, int32_t order) {
    return drl_feature_add(
        stage.viewport,
        &(drl_feature_desc){.name = name, .stage = at, .order = order, .build = fill_green});
}

Test(graph, a_feature_that_the_device_cannot_run_is_left_out_unless_it_is_required) {
    drl_feature_desc desc = {
        .name = "exotic", .stage = DRL_AFTER_OPAQUE, .needs = 1u << 31, .build = fill_green};
    assert_ok(drl_feature_add(stage.viewport, &desc));
    cr_assert_eq(stage_draw().status, DRL_FRAME_DRAWN);
    cr_assert_null(strstr(test_pass_names(), "fill"));

    desc.is_required = true;
    assert_ok(drl_feature_replace(stage.viewport, &desc));
    cr_assert_eq(drl_viewport_draw(stage.viewport), DRL_ERROR_UNSUPPORTED);
    assert_failure(DRL_ERROR_UNSUPPORTED, "feature exotic cannot run: the null device");

    desc.needs = DRL_CAN_RUN_PACKETS;
    assert_ok(drl_feature_replace(stage.viewport, &desc));
    stage_draw();
    cr_assert_not_null(strstr(test_pass_names(), "fill"));
}

Test(graph, features_run_by_stage_then_by_order_and_have_names_of_their_own) {
    assert_ok(add_named("late", DRL_AT_OPAQUE, 0));
    assert_ok(add_named("early", DRL_AT_OPAQUE, -1));
    for (int i = 0; i < 2; i++) {
        assert_ok(drl_effect_add(stage.viewport, &(drl_effect_desc){.code = &test_fill_code}));
    }
    assert_features("light_probes,local_shadows,light_probes.capture,occlusion_culling,shadows,"
                    "ambient_occlusion,"
                    "light_probes.highlights,early,opaque,late,light_probes.background,"
                    "transmission,glass_behind_glass,transparent,test_fill,test_fill "
                    "2,bloom,tone_mapping,fxaa,output,overlay,picture_overlay,");
    add_named("late", DRL_AT_OVERLAY, 0);
    assert_failure(DRL_ERROR_CONFLICT, "already a feature named late");
    add_named("nowhere", 0, 0);
    assert_failure(DRL_ERROR_ARGUMENT, "feature nowhere needs a stage");
    drl_feature_add(stage.viewport, NULL);
    assert_failure(DRL_ERROR_ARGUMENT, "needs a name and a build function");
    drl_feature_remove(stage.viewport, "haze");
    assert_failure(DRL_ERROR_NOT_FOUND, "no feature \"haze\": the viewport has light_probes, ");
}

static void count_frames(drl_graph *graph, const drl_view *view, void *user) {
    int *frames = drl_graph_state(graph);
    ((int *)user)[view->order] = ++*frames;
}

static bool has_no_msaa(const drl_view *view, void *user) {
    (void)user;
    return !view->msaa;
}

Test(graph, state_is_for_one_camera_and_lasts_while_the_feature_runs) {
    int frames[2] = {0};
    assert_ok(drl_feature_add(stage.viewport, &(drl_feature_desc){.name = "counter",
                                                                  .stage = DRL_AFTER_OPAQUE,
                                                                  .build = count_frames,
                                                                  .is_enabled = has_no_msaa,
                                                                  .state_size = sizeof(int),
                                                                  .user = frames}));
    stage_draw();
    drl_set(stage.world, stage_add(0, 0, 0), drl_camera, .order = 1);
    stage_draw();
    assert_array(int, frames, 2, 1);
    assert_ok(drl_viewport_switch_backend(stage.viewport, "null"));
    drl_edit(stage.world, stage.camera, drl_camera)->msaa = true;
    stage_draw();
    assert_array(int, frames, 2, 2);
    drl_edit(stage.world, stage.camera, drl_camera)->msaa = false;
    stage_draw();
    assert_array(int, frames, 1, 3);
}

Test(graph, a_feature_runs_only_with_its_capabilities_and_its_pathway) {
    drl_feature_desc desc = {
        .name = "needy", .stage = DRL_AFTER_OPAQUE, .build = fill_green, .needs = 1u << 30};
    assert_ok(drl_feature_add(stage.viewport, &desc));
    stage_draw();
    cr_assert_str_eq(test_pass_names(), "opaque ");
    desc.needs = 0;
    desc.pathway = "sprite.*.instanced";
    assert_ok(drl_feature_replace(stage.viewport, &desc));
    stage_draw();
    cr_assert_str_eq(test_pass_names(), "opaque fill ");
    assert_ok(drl_pathway_force(stage.viewport, "sprite.portable"));
    stage_draw();
    cr_assert_str_eq(test_pass_names(), "opaque ");
}

static void chain_and_dead_end(drl_graph *graph) {
    const drl_image_desc desc = {.name = "link \"a\"", .format = DRL_FORMAT_RGBA8};
    drl_image last = drl_graph_image(graph, &desc);
    test_pass_fill(graph, last, green);
    for (int i = 0; i < 3; i++) {
        const drl_image next = drl_graph_image(graph, &desc);
        test_pass_show(graph, last, next, (test_showing){.gain = 1});
        last = next;
    }
    test_pass_present(graph, last);
    const drl_image unread = drl_graph_image(graph, &(drl_image_desc){.name = "unread"});
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "dead end",
                                                 .colors = {unread},
                                                 .draws = drl_graph_draw_list(graph, NULL)});
}

Test(graph, unused_passes_are_dropped_and_images_are_shared_with_no_allocation) {
    test_feature_set(DRL_AFTER_OPAQUE, chain_and_dead_end);
    stage_draw();
    cr_assert_str_eq(test_pass_names(), "opaque fill show show show show ");
    /* The picture, the depth, and two that the four links take in turn. */
    cr_assert_eq(stage.viewport->compiled.targets.targets.count, 4);
    const uint64_t allocations = drl_allocation_count();
    stage_draw();
    cr_assert_eq(drl_allocation_count(), allocations);
}

Test(graph, the_last_effect_draws_straight_into_the_picture) {
    drl_camera *camera = drl_edit(stage.world, stage.camera, drl_camera);
    camera->tone_mapping = true;
    camera->msaa = true;
    stage_draw();
    cr_assert_str_eq(test_pass_names(), "opaque tone_mapping ");
}

Test(graph, the_dump_is_graphviz_and_dashes_what_was_dropped) {
    const test_path path = test_scratch_path("frame.dot");
    drl_viewport_dump_graph(stage.viewport, path.text);
    assert_failure(DRL_ERROR_ARGUMENT, "a frame to be drawn");
    test_feature_set(DRL_AFTER_OPAQUE, chain_and_dead_end);
    stage_draw();
    assert_ok(drl_viewport_dump_graph(stage.viewport, path.text));
    char text[8192] = "";
    FILE *file = fopen(path.text, "r");
    cr_assert_gt(fread(text, 1, sizeof(text) - 1, file), 0);
    fclose(file);
    const char *const expected[] = {
        "digraph frame {\n",
        "image4 [style=solid, label=\"link \\\"a\\\"\\nRGBA8, 128 x 128\"];",
        "step2 -> image4;",
        "image4 -> step3;",
        "step7 [shape=box, style=dashed, label=\"7. dead end\\nof test\"];",
    };
    for (size_t i = 0; i < DRL_COUNT_OF(expected); i++) {
        cr_assert(strstr(text, expected[i]), "%s is not in %s", expected[i], text);
    }
}

static void use_everything(drl_graph *graph) {
    const drl_image kept =
        drl_graph_image(graph, &(drl_image_desc){.name = "kept", .is_kept = true});
    drl_graph_add_buffer(graph,
                         &(drl_graph_buffer_desc){.name = "kept", .size = 9000, .is_kept = true});
    test_pass_show(graph, kept, kept, (test_showing){.gain = 1});
    chain_and_dead_end(graph);
}

Test(graph, a_frame_that_runs_out_of_memory_anywhere_is_followed_by_a_good_one) {
    int failures = 0;
    for (long successes = 0; successes < 100; successes++) {
        test_feature_set(DRL_AFTER_OPAQUE, use_everything);
        assert_ok(drl_viewport_switch_backend(stage.viewport, "null"));
        test_allocator_fail_after(successes);
        const drl_result result = drl_viewport_draw(stage.viewport);
        test_allocator_fail_after(-1);
        cr_assert(result == DRL_OK || result == DRL_ERROR_MEMORY, "%s", drl_error_message());
        failures += result != DRL_OK;
        stage_draw();
        cr_assert_str_eq(test_pass_names(), "opaque show fill show show show show ");
    }
    cr_assert_gt(failures, 20);
}
