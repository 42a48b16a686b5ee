/* Fades, blends and layers, and what the late update does on top of them. */
#include "tests/components/figure.h"

NULL_STAGE_SUITE(animation_mixing);

static const drl_blend_point gaits[] = {
    {.clip = "idle"}, {.clip = "walk", .at.x = 2}, {.clip = "run", .at.x = 6}};

static float largest_turn(drl_entity root, const char *name, int frame_count) {
    float largest = 0;
    for (int i = 0; i < frame_count; i++) {
        const drl_rotation before = joint_at(root, name)->rotation;
        pass_frames(1, 1.0 / 120);
        largest = fmaxf(largest, degrees_between(before, joint_at(root, name)->rotation));
    }
    return largest;
}

/* The clip turns 6 degrees a frame, and a whole turn spread over the fade would add 6 more. */
Test(animation_mixing, a_fade_never_jumps_while_its_clips_pass_half_a_turn_apart) {
    const char *const others[] = {"idle", "wave", NULL};
    for (int start = 0; start < 60; start++) {
        const drl_entity root = figure_spawn();
        const drl_playback fade = {.fade = 0.5f};
        assert_ok(drl_animation_play(stage.world, root, "spin", NULL));
        pass_frames(start + 1, 1.0 / 120);
        assert_ok(drl_animation_play(stage.world, root, others[start % 3], &fade));
        cr_assert_lt(largest_turn(root, "shoulder", 25), 15, "from frame %d", start);
        assert_ok(drl_animation_play(stage.world, root, "spin", &fade));
        cr_assert_lt(largest_turn(root, "shoulder", 20), 18, "from frame %d", start);
        assert_ok(drl_animation_play(stage.world, root, NULL, &fade));
        cr_assert_lt(largest_turn(root, "shoulder", 90), 18, "from frame %d", start);
        cr_assert_lt(degrees_of(root, "shoulder"), 0.001f);
        drl_destroy(stage.world, root);
    }
}

Test(animation_mixing, a_new_fade_in_every_few_frames_never_jumps) {
    const drl_entity root = figure_spawn();
    for (int frame = 0; frame < 400; frame++) {
        const float before = joint_at(root, "leg")->position.x;
        assert_ok(drl_animation_play(stage.world, root, frame / 3 % 2 ? "idle" : "wave",
                                     &(drl_playback){.fade = 0.5f}));
        pass_frames(1, 1.0 / 60);
        cr_assert_leq(fabsf(joint_at(root, "leg")->position.x - before), 5.01f / 30, "frame %d",
                      frame);
    }
}

static drl_entity start_blend(const drl_blend_point *points, uint32_t count, vec2s at) {
    const drl_entity root = figure_spawn();
    assert_ok(drl_animation_play_blend(stage.world, root, points, count, NULL));
    drl_edit(stage.world, root, drl_animation)->blend_at = at;
    return root;
}

Test(animation_mixing, a_blend_keeps_its_clips_in_phase) {
    const drl_entity root = start_blend(gaits, 3, (vec2s){{3, 0}});
    /* Three quarters of a walk and one of a run make a cycle of 0.875 s, in which both legs peak
     * together. */
    pass_frames(7, 0.0625);
    cr_assert_float_eq(joint_at(root, "leg")->position.x, 1.25f, 1e-5f);
    cr_assert_eq(drl_get(stage.world, root, drl_animation)->clip, 1);
    assert_ok(drl_animation_play_blend(stage.world, root, gaits, 3, NULL));
    pass_frames(14 * 20 + 7, 0.0625);
    cr_assert_float_eq(joint_at(root, "leg")->position.x, 0, 1e-3f);
}

Test(animation_mixing, a_phase_lines_up_a_clip_that_starts_on_the_other_foot) {
    const drl_blend_point points[] = {{.clip = "walk"}, {.clip = "skip", .at.x = 1, .phase = 0.5f}};
    const drl_entity root = start_blend(points, 2, (vec2s){{0.6f, 0}});
    pass_frames(4, 0.125);
    cr_assert_float_eq(joint_at(root, "leg")->position.x, 1, 1e-5f);
    pass_frames(4, 0.125);
    cr_assert_float_eq(joint_at(root, "leg")->position.x, 0, 1e-5f);
}

Test(animation_mixing, a_blend_by_two_parameters_shows_each_clip_at_its_point) {
    const drl_blend_point points[] = {
        {.clip = "idle"}, {.clip = "wave", .at.y = 1}, {.clip = "spin", .at.x = 1}};
    const vec2s places[] = {{{0, 0}}, {{0, 1}}, {{0, 0.5f}}, {{1, 0}}, {{0, 9}}, {{0.5f, 0.5f}}};
    const float legs[] = {0, 5, 2.5f, 0, 5, 5.0f / 3};
    for (uint32_t i = 0; i < DRL_COUNT_OF(places); i++) {
        const drl_entity root = start_blend(points, 3, places[i]);
        pass_frames(1, 0.125);
        cr_assert_float_eq(joint_at(root, "leg")->position.x, legs[i], 1e-5f, "place %u", i);
    }
}

Test(animation_mixing, a_blend_eases_to_new_parameters_and_fades_out_as_it_stands) {
    const drl_entity root = start_blend(gaits, 3, (vec2s){{0, 0}});
    for (int frame = 0; frame < 600; frame++) {
        const float before = joint_at(root, "leg")->position.x;
        drl_edit(stage.world, root, drl_animation)->blend_at.x = (float)(frame / 70 % 3 * 3);
        if (frame == 500) {
            assert_ok(drl_animation_play(stage.world, root, "idle", &(drl_playback){.fade = 0.3f}));
        }
        pass_frames(1, 1.0 / 120);
        cr_assert_lt(fabsf(joint_at(root, "leg")->position.x - before), 0.2f, "frame %d", frame);
    }
    cr_assert_eq(joint_at(root, "leg")->position.x, 0);
    cr_assert_eq(
        drl_animation_play_blend(stage.world, root, &(drl_blend_point){.clip = "fly"}, 1, NULL),
        DRL_ERROR_NOT_FOUND);
    cr_assert_eq(drl_animation_play_blend(stage.world, root, gaits, 0, NULL), DRL_ERROR_ARGUMENT);
}

Test(animation_mixing, a_layer_overrides_its_joints_alone_and_fades_away) {
    const drl_entity root = figure_spawn();
    const drl_entity arm =
        drl_animation_add_layer(stage.world, root, &(drl_layer_desc){.joints = {"shoulder"}});
    assert_ok(drl_animation_play(stage.world, root, "walk", NULL));
    assert_ok(drl_animation_play(stage.world, arm, "wave", NULL));
    pass_frames(4, 0.125);
    cr_assert_float_eq(degrees_of(root, "shoulder"), 60, 0.01f);
    cr_assert_float_eq(joint_at(root, "leg")->position.x, 1, 1e-5f);
    drl_edit(stage.world, arm, drl_animation)->is_paused = true;
    drl_edit(stage.world, arm, drl_animation_layer)->weight = 0.5f;
    pass_frames(10, 0.125);
    cr_assert_float_eq(degrees_of(root, "shoulder"), 30, 0.01f);
    assert_ok(drl_animation_play(stage.world, arm, NULL, &(drl_playback){.fade = 0.25f}));
    pass_frames(1, 0.125);
    cr_assert_float_eq(degrees_of(root, "shoulder"), 15, 0.01f);
    pass_frames(2, 0.125);
    cr_assert_float_eq(degrees_of(root, "shoulder"), 0, 0.01f);
    cr_assert(drl_entity_is_none(
        drl_animation_add_layer(stage.world, root, &(drl_layer_desc){.joints = {"tail"}})));
    assert_failure(DRL_ERROR_NOT_FOUND, "no joint named \"tail\"");
}

Test(animation_mixing, additive_layers_stack_in_their_order_and_do_not_build_up) {
    const drl_entity root = figure_spawn();
    const drl_entity first =
        drl_animation_add_layer(stage.world, root, &(drl_layer_desc){.except = {"leg"}});
    const drl_entity second =
        drl_animation_add_layer(stage.world, root, &(drl_layer_desc){.is_additive = true});
    assert_ok(drl_animation_play(stage.world, first, "wave", &(drl_playback){.once = true}));
    assert_ok(drl_animation_play(stage.world, second, "wave", &(drl_playback){.once = true}));
    pass_frames(20, 0.125);
    cr_assert_float_eq(degrees_of(root, "shoulder"), 90 + 60, 0.01f);
    cr_assert_eq(joint_at(root, "leg")->position.x, 0);
    assert_ok(drl_move_before(stage.world, second, first));
    pass_frames(1, 0.125);
    cr_assert_float_eq(degrees_of(root, "shoulder"), 90, 0.01f);
    drl_destroy(stage.world, first);
    drl_destroy(stage.world, second);
    pass_frames(1, 0.125);
    cr_assert_eq(degrees_of(root, "shoulder"), 0);
}

Test(animation_mixing, a_layer_drives_morph_weights_without_building_up) {
    drl_model_node face = drl_model_node_at("face", DRL_NO_NODE, glms_vec3_zero());
    const vec3s corners[3] = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}};
    face.mesh = drl_mesh_create(
        stage.assets,
        &(drl_mesh_part){
            .vertex_count = 3, .positions = corners, .morph_count = 1, .morph_positions = corners},
        1);
    face.morph_count = 1;
    const drl_track shut = {.property = DRL_TRACK_MORPH,
                            .key_count = 1,
                            .times = (const float[]){0},
                            .values = (const float[]){1}};
    const drl_model model =
        drl_model_create(stage.assets, &(drl_model_data){.nodes = &face,
                                                         .node_count = 1,
                                                         .clips = &(drl_clip){"blink", &shut, 1, 0},
                                                         .clip_count = 1});
    const drl_entity root = drl_model_spawn(stage.world, stage.assets, model);
    const drl_entity layer = drl_animation_add_layer(stage.world, root, NULL);
    const drl_entity mesh = drl_find_under(stage.world, root, "face");
    assert_ok(drl_animation_play(stage.world, layer, "blink", NULL));
    drl_edit(stage.world, layer, drl_animation_layer)->weight = 0.25f;
    pass_frames(9, 0.125);
    cr_assert_eq(drl_get(stage.world, mesh, drl_skeletal_mesh)->morph_weights[0], 0.25f);
    drl_destroy(stage.world, layer);
    pass_frames(1, 0.125);
    cr_assert_eq(drl_get(stage.world, mesh, drl_skeletal_mesh)->morph_weights[0], 0);
}

static void turn_elbow(drl_span *span, const drl_tick *tick) {
    (void)span;
    drl_transform_rotate(drl_edit(tick->world, drl_find(tick->world, "elbow"), drl_transform),
                         DRL_UP, glm_rad(10));
}

Test(animation_mixing, a_turn_in_the_late_update_never_builds_up_and_one_in_the_update_lasts) {
    const drl_entity root = figure_spawn();
    const drl_system late = drl_system_add(
        stage.world, &(drl_system_desc){.run = turn_elbow, .phase = DRL_PHASE_LATE_UPDATE});
    pass_frames(5, 0.125);
    cr_assert_float_eq(degrees_of(root, "elbow"), 10, 0.01f);
    const drl_system early = drl_system_add(stage.world, &(drl_system_desc){.run = turn_elbow});
    pass_frames(5, 0.125);
    cr_assert_float_eq(degrees_of(root, "elbow"), 60, 0.01f);
    drl_system_remove(stage.world, late);
    drl_system_remove(stage.world, early);
    pass_frames(5, 0.125);
    cr_assert_float_eq(degrees_of(root, "elbow"), 50, 0.01f);
}

Test(animation_mixing, a_crowd_is_posed_the_same_on_any_number_of_threads) {
    const drl_entity first = start_blend(gaits, 3, (vec2s){{3, 0}});
    drl_entity last = first;
    assert_ok(drl_world_set_threads(stage.world, 3));
    for (int i = 0; i < 300; i++) {
        last = drl_clone(stage.world, first);
    }
    pass_frames(7, 0.0625);
    assert_ok(drl_transforms_update(stage.world));
    const drl_affine *leg = drl_world_matrix(stage.world, drl_find_under(stage.world, last, "leg"));
    cr_assert_float_eq(drl_affine_position(leg).x, 1.25f, 1e-5f);
    cr_assert_eq(joint_at(first, "leg")->position.x, joint_at(last, "leg")->position.x);
}
