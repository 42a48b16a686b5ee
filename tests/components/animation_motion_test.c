/* Markers, root motion, borrowed clips, and inverse kinematics. */
#include "tests/components/figure.h"

#include "tests/support/files.h"

#include <drawlane/scene.h>

NULL_STAGE_SUITE(animation_motion);

static drl_inbox *inbox;

static drl_entity spawn_with_markers(void) {
    const drl_entity root = figure_spawn();
    const float times[] = {0.5f, 0, 1, 0.25f};
    for (uint32_t i = 0; i < DRL_COUNT_OF(times); i++) {
        assert_ok(drl_animation_add_marker(stage.world, root, "walk", times[i],
                                           (uint32_t)(times[i] * 4)));
    }
    inbox = inbox ? inbox : drl_inbox_create(stage.world, DRL_TYPE(drl_marker_passed));
    return root;
}

/* The ids of the markers since the last call, as digits. */
static const char *passed(void) {
    static char digits[256];
    uint32_t count = 0;
    const drl_marker_passed *events = drl_inbox_take(inbox, drl_marker_passed, &count);
    for (uint32_t i = 0; i < count; i++) {
        digits[i] = (char)('0' + events[i].id);
    }
    digits[count] = '\0';
    return digits;
}

Test(animation_motion, markers_are_sent_once_and_in_order_at_any_frame_length) {
    const int frame_counts[] = {1, 2, 9, 13, 26, 100, 468};
    assert_ok(drl_world_set_fixed_step(stage.world, 1, 16));
    for (uint32_t i = 0; i < 2 * DRL_COUNT_OF(frame_counts); i++) {
        const drl_entity root = spawn_with_markers();
        assert_ok(
            drl_animation_play(stage.world, root, "walk", &(drl_playback){.backwards = i % 2}));
        const int frame_count = frame_counts[i / 2];
        pass_frames(frame_count, 3.125 / frame_count);
        cr_assert_str_eq(passed(), i % 2 ? "4210421042104" : "0124012401240", "%d frames",
                         frame_count);
        drl_destroy(stage.world, root);
    }
}

Test(animation_motion, a_clip_that_ends_pauses_or_is_sought_repeats_no_marker) {
    const drl_entity root = spawn_with_markers();
    assert_ok(drl_animation_play(stage.world, root, "walk", &(drl_playback){.once = true}));
    pass_frames(2, 0.125);
    drl_edit(stage.world, root, drl_animation)->is_paused = true;
    pass_frames(3, 0.125);
    drl_edit(stage.world, root, drl_animation)->is_paused = false;
    pass_frames(1, 0.125);
    drl_edit(stage.world, root, drl_animation)->time = 0.75f;
    pass_frames(9, 0.125);
    cr_assert_str_eq(passed(), "014");
    cr_assert_eq(drl_animation_add_marker(stage.world, root, "walk", 1.5f, 0), DRL_ERROR_ARGUMENT);
    cr_assert_eq(drl_animation_add_marker(stage.world, root, "fly", 0, 0), DRL_ERROR_NOT_FOUND);
}

Test(animation_motion, a_fading_clip_sends_its_markers_until_the_fade_ends) {
    for (int frame_count = 1; frame_count < 40; frame_count += 7) {
        const drl_entity root = spawn_with_markers();
        assert_ok(drl_animation_play(stage.world, root, "walk", NULL));
        pass_frames(1, 0.2);
        assert_ok(drl_animation_play(stage.world, root, "idle", &(drl_playback){.fade = 0.1f}));
        pass_frames(frame_count, 0.25 / frame_count);
        pass_frames(4, 0.25);
        cr_assert_str_eq(passed(), "01");
    }
}

Test(animation_motion, a_blend_sends_one_footstep_for_each_cycle_and_a_layer_sends_its_own) {
    const drl_entity root = spawn_with_markers();
    const drl_blend_point gaits[] = {{.clip = "walk"}, {.clip = "run", .at.x = 1}};
    assert_ok(drl_animation_add_marker(stage.world, root, "run", 0, 0));
    assert_ok(drl_animation_add_marker(stage.world, root, "run", 0.125f, 1));
    assert_ok(drl_animation_add_marker(stage.world, root, "run", 0.25f, 2));
    assert_ok(drl_animation_add_marker(stage.world, root, "run", 0.5f, 4));
    assert_ok(drl_animation_play_blend(stage.world, root, gaits, 2, NULL));
    for (int frame = 0; frame < 300; frame++) {
        drl_edit(stage.world, root, drl_animation)->blend_at.x = (float)(frame / 11 % 2);
        pass_frames(1, 1.0 / 60);
    }
    cr_assert_eq(strncmp(passed(), "012401240124012401240124", 24), 0);
    assert_ok(drl_animation_play(stage.world, root, NULL, NULL));
    assert_ok(drl_animation_play(stage.world, drl_animation_add_layer(stage.world, root, NULL),
                                 "walk", NULL));
    pass_frames(3, 0.125);
    cr_assert_str_eq(passed(), "01");
}

static drl_entity spawn_walker(const char *clip, bool turns) {
    const drl_entity root = figure_spawn();
    drl_set(stage.world, root, drl_root_motion, .joint = drl_find_under(stage.world, root, "hips"),
            .turns = turns);
    assert_ok(drl_animation_play(stage.world, root, clip, NULL));
    return root;
}

static void assert_close(vec3s found, vec3s wanted, float tolerance) {
    cr_assert_leq(glms_vec3_distance(found, wanted), tolerance, "%g %g %g is not %g %g %g", found.x,
                  found.y, found.z, wanted.x, wanted.y, wanted.z);
}

Test(animation_motion, root_motion_moves_the_root_and_holds_the_joint_at_any_frame_rate) {
    const int rates[] = {4, 30, 60, 144};
    for (uint32_t i = 0; i < DRL_COUNT_OF(rates); i++) {
        const drl_entity root = spawn_walker("walk", false);
        drl_set(stage.world, root, drl_transform, .rotation = drl_rotation_about(DRL_UP, GLM_PI_2f),
                .scale = {{2, 2, 2}});
        pass_frames(rates[i] * 5 / 2, 1.0 / rates[i]);
        assert_close(drl_get(stage.world, root, drl_transform)->position, drl_vec3(10, 0, 0),
                     1e-3f);
        assert_close(drl_get(stage.world, root, drl_root_motion)->velocity, drl_vec3(4, 0, 0),
                     1e-2f);
        assert_close(joint_at(root, "hips")->position, DRL_UP, 1e-5f);
    }
}

Test(animation_motion, root_motion_that_turns_walks_on_round_a_circle) {
    const drl_entity root = spawn_walker("circle", true);
    pass_frames(14, 1.0 / 7);
    assert_close(joint_position(root, "hips"), drl_vec3(4, 1, 0), 1e-3f);
    cr_assert_lt(degrees_of(root, "hips"), 0.01f);
    pass_frames(60, 1.0 / 30);
    assert_close(joint_position(root, "hips"), DRL_UP, 1e-3f);
}

Test(animation_motion, root_motion_can_leave_the_moving_to_the_program_and_names_a_wrong_joint) {
    const drl_entity root = spawn_walker("run", false);
    drl_edit(stage.world, root, drl_root_motion)->moves_entity = false;
    pass_frames(9, 0.1);
    assert_close(joint_position(root, "hips"), DRL_UP, 1e-5f);
    assert_close(drl_get(stage.world, root, drl_root_motion)->velocity, drl_vec3(0, 0, 6), 1e-3f);
    drl_edit(stage.world, root, drl_root_motion)->joint = stage.camera;
    pass_frames(2, 0.1);
    cr_assert_eq(test_log_count("has no root motion"), 1);
}

Test(animation_motion, clips_from_another_model_find_their_joints_by_name) {
    const drl_model source = figure_model(stage.assets);
    const drl_model_node nodes[] = {drl_model_node_at("hat", DRL_NO_NODE, DRL_UP),
                                    drl_model_node_at("rig:hips", DRL_NO_NODE, drl_vec3(0, 2, 0)),
                                    drl_model_node_at("rig:shoulder", 1, glms_vec3_zero())};
    const drl_model giant =
        drl_model_create(stage.assets, &(drl_model_data){.nodes = nodes, .node_count = 3});
    const drl_clip_source sources[] = {{source, "walk", "stride"}, {source, "wave", NULL}};
    const drl_model model = drl_model_with_clips(stage.assets, giant, sources, 2);
    cr_assert_eq(drl_model_with_clips(stage.assets, giant, &(drl_clip_source){.model = source}, 1)
                     .generation,
                 0);
    assert_failure(DRL_ERROR_NOT_FOUND, "clip \"idle\" moves no node");
    assert_ok(drl_model_release(stage.assets, source));
    const drl_entity root = drl_model_spawn(stage.world, stage.assets, model);
    assert_ok(drl_animation_play(stage.world, root, "stride", NULL));
    pass_frames(4, 0.125);
    assert_close(joint_at(root, "rig:hips")->position, drl_vec3(0, 2, 2), 1e-5f);
    assert_ok(drl_animation_play(stage.world, root, "wave", NULL));
    pass_frames(4, 0.125);
    cr_assert_float_eq(degrees_of(root, "rig:shoulder"), 60, 0.01f);
}

Test(animation_motion, a_limb_reaches_its_goal_with_its_elbow_towards_the_pole) {
    const drl_entity root = figure_spawn();
    const drl_entity hand = drl_find_under(stage.world, root, "hand");
    const drl_entity ball = stage_add(0, 1, 1);
    const vec3s scales[] = {{{1, 1, 1}}, {{-1, 1, 1}}, {{0.75f, 0.75f, 0.75f}}};
    drl_set(stage.world, hand, drl_two_bone_ik, .goal.entity = ball, .pole.point = {{0, -9, 0}},
            .has_pole = true, .keeps_rotation = true);
    for (uint32_t i = 0; i < DRL_COUNT_OF(scales); i++) {
        drl_edit(stage.world, root, drl_transform)->scale = scales[i];
        drl_edit(stage.world, ball, drl_transform)->position = drl_vec3(0, scales[i].y, 1);
        pass_frames(3, 0.125);
        const float drop = sqrtf(glm_pow2(scales[i].y) - 0.25f);
        assert_close(joint_position(root, "hand"), drl_vec3(0, scales[i].y, 1), 1e-4f);
        assert_close(joint_position(root, "elbow"), drl_vec3(0, scales[i].y - drop, 0.5f), 1e-3f);
    }
    drl_affine placed;
    assert_ok(drl_world_matrix_compute(stage.world, hand, &placed));
    assert_close(drl_affine_column(&placed, 0), drl_vec3(0.75f, 0, 0), 1e-4f);
    drl_edit(stage.world, root, drl_transform)->scale = glms_vec3_one();
    drl_edit(stage.world, ball, drl_transform)->position = drl_vec3(0, 1, 50);
    pass_frames(1, 0.125);
    assert_close(joint_position(root, "hand"), drl_vec3(0, 1, 2), 1e-3f);
    drl_destroy(stage.world, ball);
    pass_frames(1, 0.125);
    assert_close(joint_position(root, "hand"), drl_vec3(2, 1, 0), 1e-5f);
}

Test(animation_motion, a_look_turns_by_its_weight_and_never_jumps_as_its_goal_circles) {
    const drl_entity turret = stage_add(0, 0, 0);
    drl_set(stage.world, turret, drl_look_at, .goal.point = {{1, 0, 1}}, .weight = 0.5f);
    pass_frames(9, 0.125);
    const drl_rotation halfway = drl_rotation_about(DRL_UP, glm_rad(22.5f));
    cr_assert_lt(degrees_between(drl_get(stage.world, turret, drl_transform)->rotation, halfway),
                 0.01f);
    for (int degrees = 45; degrees < 400; degrees++) {
        const drl_rotation before = drl_get(stage.world, turret, drl_transform)->rotation;
        drl_edit(stage.world, turret, drl_look_at)->goal.point =
            drl_vec3(sinf(glm_rad((float)degrees)), 0, cosf(glm_rad((float)degrees)));
        pass_frames(1, 0.125);
        cr_assert_lt(degrees_between(drl_get(stage.world, turret, drl_transform)->rotation, before),
                     0.51f);
    }
}

Test(animation_motion, a_goal_that_lies_exactly_behind_is_found) {
    const drl_entity root = figure_spawn();
    const drl_entity turret = stage_add(0, 0, 0);
    drl_set(stage.world, turret, drl_look_at, .goal.point.z = -1, .max_angle = GLM_PIf);
    drl_set(stage.world, drl_find_under(stage.world, root, "hand"), drl_two_bone_ik,
            .goal.point = {{-2, 1, 0}});
    pass_frames(1, 0.125);
    cr_assert_lt(degrees_between(drl_get(stage.world, turret, drl_transform)->rotation,
                                 drl_rotation_about(DRL_UP, GLM_PIf)),
                 0.01f);
    assert_close(joint_position(root, "hand"), drl_vec3(-2, 1, 0), 1e-4f);
}

Test(animation_motion, a_look_at_a_parent_applies_before_the_limb_below_it) {
    const drl_entity root = figure_spawn();
    drl_set(stage.world, drl_find_under(stage.world, root, "hand"), drl_two_bone_ik,
            .goal.point = {{1, 1, 1}});
    drl_set(stage.world, drl_find_under(stage.world, root, "hips"), drl_look_at,
            .goal.point = {{1, 1, 1}});
    pass_frames(1, 0.125);
    cr_assert_float_eq(degrees_of(root, "hips"), 45, 0.01f);
    assert_close(joint_position(root, "hand"), drl_vec3(1, 1, 1), 1e-4f);
}

static drl_entity late_clone;

static void turn_and_copy(drl_span *span, const drl_tick *tick) {
    (void)span;
    const drl_entity root = *(const drl_entity *)tick->user;
    drl_edit(tick->world, drl_find_under(tick->world, root, "elbow"), drl_transform)->rotation =
        drl_rotation_about(DRL_UP, 1);
    assert_ok(drl_animation_add_marker(tick->world, root, "walk", 0, 0));
    late_clone = drl_clone(tick->world, root);
    assert_ok(drl_scene_save_tree(tick->world, stage.assets, root,
                                  test_scratch_path("late.json").text, NULL));
}

Test(animation_motion, a_late_turn_is_undone_after_a_new_marker_a_clone_or_a_save_in_that_phase) {
    drl_entity root = figure_spawn();
    const drl_system late = drl_system_add(
        stage.world,
        &(drl_system_desc){.run = turn_and_copy, .user = &root, .phase = DRL_PHASE_LATE_UPDATE});
    pass_frames(1, 0.125);
    drl_system_remove(stage.world, late);
    const drl_scene scene =
        drl_scene_load(stage.world, stage.assets, test_scratch_path("late.json").text, NULL);
    cr_assert(scene.generation, "%s", drl_error_message());
    cr_assert_gt(degrees_of(late_clone, "elbow"), 50);
    pass_frames(1, 0.125);
    cr_assert_eq(degrees_of(root, "elbow"), 0);
    cr_assert_eq(degrees_of(late_clone, "elbow"), 0);
    cr_assert_eq(degrees_of(drl_scene_get(stage.assets, scene)->roots[0], "elbow"), 0);
}

Test(animation_motion, a_saved_figure_goes_on_exactly) {
    const drl_entity root = spawn_with_markers();
    const drl_blend_point gaits[] = {{.clip = "walk"}, {.clip = "spin", .at.x = 1}};
    drl_set_name(stage.world, root, "figure");
    drl_set(stage.world, root, drl_root_motion, .joint = drl_find_under(stage.world, root, "hips"));
    drl_set(stage.world, drl_find_under(stage.world, root, "elbow"), drl_look_at,
            .goal.point = {{1, 2, 9}});
    assert_ok(drl_animation_play(
        stage.world,
        drl_animation_add_layer(stage.world, root, &(drl_layer_desc){.is_additive = true}), "wave",
        NULL));
    assert_ok(drl_animation_play_blend(stage.world, root, gaits, 2, &(drl_playback){.fade = 1}));
    drl_edit(stage.world, root, drl_animation)->blend_at.x = 0.4f;
    pass_frames(27, 1.0 / 60);
    const test_path path = test_scratch_path("figure.json");
    assert_ok(drl_scene_save(stage.world, stage.assets, path.text, NULL));
    pass_frames(50, 1.0 / 60);
    const vec3s hand = joint_position(root, "hand");
    drl_destroy(stage.world, root);
    drl_destroy(stage.world, stage.camera);
    cr_assert(drl_scene_load(stage.world, stage.assets, path.text, NULL).generation, "%s",
              drl_error_message());
    pass_frames(50, 1.0 / 60);
    assert_close(joint_position(drl_find(stage.world, "figure"), "hand"), hand, 0);
}
