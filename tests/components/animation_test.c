#include "tests/support/stage.h"

#include "tests/support/gltf.h"

NULL_STAGE_SUITE(animation);

#define FLOATS(...) ((const float[]){__VA_ARGS__})
#define ROOT_HALF 0.70710678f

static drl_track two_keys(uint32_t node, drl_track_property property, const float *values) {
    static const float times[] = {0, 2};
    return (drl_track){node, property, DRL_CURVE_LINEAR, 2, times, values, 0, 0};
}

/* "body" rests at y = 1, with "arm" under it. Each clip lasts two seconds. */
static drl_model make_model(void) {
    const drl_model_node nodes[] = {drl_model_node_at("body", DRL_NO_NODE, drl_vec3(0, 1, 0)),
                                    drl_model_node_at("arm", 0, drl_vec3(0, 0, 0))};
    const drl_track slide = two_keys(0, DRL_TRACK_POSITION, FLOATS(0, 0, 0, 8, 0, 0));
    const drl_track rise = two_keys(0, DRL_TRACK_POSITION, FLOATS(0, 4, 0, 0, 4, 0));
    const drl_track wave[] = {
        two_keys(1, DRL_TRACK_ROTATION,
                 FLOATS(0, 0, ROOT_HALF, ROOT_HALF, 0, 0, ROOT_HALF, ROOT_HALF)),
        two_keys(0, DRL_TRACK_SCALE, FLOATS(3, 3, 3, 3, 3, 3))};
    const drl_clip clips[] = {{"slide", &slide, 1, 0}, {"rise", &rise, 1, 0}, {"wave", wave, 2, 0}};
    return drl_model_create(
        stage.assets,
        &(drl_model_data){.nodes = nodes, .node_count = 2, .clips = clips, .clip_count = 3});
}

static drl_entity spawn(drl_model model) {
    const drl_entity root = drl_model_spawn(stage.world, stage.assets, model);
    cr_assert(!drl_entity_is_none(root), "%s", drl_error_message());
    return root;
}

static const drl_transform *at(drl_entity root, const char *path) {
    return drl_get(stage.world, drl_find_path(stage.world, root, path), drl_transform);
}

static void play(drl_entity root, const char *clip, drl_playback how) {
    assert_ok(drl_animation_play(stage.world, root, clip, &how));
}

/* In frames that the loop does not cut short. */
static void pass(double seconds) {
    for (int i = 0; i < (int)(seconds * 8); i++) {
        assert_ok(drl_world_advance(stage.world, 0.125));
    }
}

static void hold(drl_entity root, uint32_t clip, float time) {
    drl_animation *animation = drl_edit(stage.world, root, drl_animation);
    animation->clip = clip;
    animation->time = time;
    animation->loops = false;
    animation->is_paused = true;
    pass(0.125);
}

Test(animation, it_rests_then_plays_loops_seeks_and_runs_backwards) {
    const drl_entity root = spawn(make_model());
    pass(1);
    assert_floats(at(root, "body"), 0, 1, 0);
    assert_ok(drl_animation_play(stage.world, root, "slide", NULL));
    pass(0.5);
    assert_floats(at(root, "body"), 2, 0, 0);
    drl_edit(stage.world, root, drl_animation)->speed = 2;
    pass(1.25);
    assert_floats(at(root, "body"), 4, 0, 0);
    drl_edit(stage.world, root, drl_animation)->speed = -1;
    drl_edit(stage.world, root, drl_animation)->time = 0.25f;
    pass(0.5);
    assert_floats(at(root, "body"), 7, 0, 0);
    cr_assert_eq(drl_animation_play(stage.world, root, "fly", NULL), DRL_ERROR_NOT_FOUND);
    assert_failure(DRL_ERROR_NOT_FOUND, "\"fly\": it has \"slide\", \"rise\", \"wave\"");
    cr_assert_eq(drl_animation_play(stage.world, stage.camera, "slide", NULL), DRL_ERROR_NOT_FOUND);
    cr_assert_eq(drl_get(stage.world, root, drl_animation)->clip, 0);
}

Test(animation, the_end_is_told_once_in_either_direction) {
    const drl_entity root = spawn(make_model());
    drl_inbox *inbox = drl_inbox_create(stage.world, DRL_TYPE(drl_animation_ended));
    uint32_t count = 0;
    play(root, "rise", (drl_playback){0});
    pass(3);
    play(root, "slide", (drl_playback){.once = true});
    pass(1.875);
    (void)drl_inbox_take(inbox, drl_animation_ended, &count);
    cr_assert_eq(count, 0);
    pass(2);
    const drl_animation_ended *ended = drl_inbox_take(inbox, drl_animation_ended, &count);
    cr_assert(count == 1 && drl_entity_equal(ended->entity, root) && ended->clip == 0);
    assert_floats(at(root, "body"), 8, 0, 0);
    play(root, "slide", (drl_playback){.once = true, .backwards = true, .restart = true});
    pass(0.5);
    assert_floats(at(root, "body"), 6, 0, 0);
    pass(3);
    (void)drl_inbox_take(inbox, drl_animation_ended, &count);
    cr_assert_eq(count, 1);
    assert_floats(at(root, "body"), 0, 0, 0);
}

Test(animation, playing_the_current_clip_changes_nothing_unless_it_is_restarted) {
    const drl_entity root = spawn(make_model());
    drl_inbox *inbox = drl_inbox_create(stage.world, DRL_TYPE(drl_animation_ended));
    for (int frame = 0; frame < 40; frame++) {
        play(root, "slide", (drl_playback){.once = true});
        pass(0.125);
    }
    uint32_t count = 0;
    (void)drl_inbox_take(inbox, drl_animation_ended, &count);
    cr_assert_eq(count, 1);
    assert_floats(at(root, "body"), 8, 0, 0);

    play(root, "slide", (drl_playback){.once = true, .restart = true});
    drl_edit(stage.world, root, drl_animation)->speed = 2;
    play(root, "slide", (drl_playback){.once = true});
    pass(0.25);
    assert_floats(at(root, "body"), 2, 0, 0);
    drl_edit(stage.world, root, drl_animation)->is_paused = true;
    play(root, "slide", (drl_playback){.once = true});
    pass(0.25);
    assert_floats(at(root, "body"), 2, 0, 0);
    play(root, "slide", (drl_playback){.restart = true});
    pass(0.25);
    assert_floats(at(root, "body"), 1, 0, 0);
}

Test(animation, a_fade_blends_with_rest_where_one_clip_drives_and_ends_there) {
    const drl_entity root = spawn(make_model());
    play(root, "slide", (drl_playback){0});
    pass(0.5);
    play(root, "wave", (drl_playback){.fade = 1});
    pass(0.25);
    /* Three quarters of (3, 0, 0) and a quarter of rest; a quarter of a right angle. */
    assert_floats(at(root, "body"), 2.25f, 0.25f, 0, 0, 0, 0, 1, 1.5f, 1.5f, 1.5f);
    assert_floats(&at(root, "body/arm")->rotation, 0, 0, 0.19509032f, 0.98078528f);
    pass(1);
    assert_floats(at(root, "body"), 0, 1, 0, 0, 0, 0, 1, 3, 3, 3);
    play(root, NULL, (drl_playback){0});
    pass(0.125);
    assert_floats(at(root, "body"), 0, 1, 0, 0, 0, 0, 1, 1, 1, 1);
    assert_floats(&at(root, "body/arm")->rotation, 0, 0, 0, 1);
}

Test(animation, an_interrupted_fade_goes_on_from_what_was_shown) {
    const drl_entity root = spawn(make_model());
    play(root, "slide", (drl_playback){0});
    play(root, "rise", (drl_playback){.fade = 1});
    pass(0.5);
    assert_floats(at(root, "body"), 1, 2, 0);
    play(root, "wave", (drl_playback){.fade = 1});
    assert_ok(drl_world_advance(stage.world, 0));
    assert_floats(at(root, "body"), 1, 2, 0);
    pass(0.5);
    /* A quarter each of (4, 0, 0) and (0, 4, 0), and half of rest. */
    assert_floats(at(root, "body"), 1, 1.5f, 0);
    for (int i = 0; i < 40; i++) {
        const float before = at(root, "body")->position.y;
        play(root, i % 2 ? "rise" : "slide", (drl_playback){.fade = 4});
        pass(0.125);
        cr_assert_lt(fabsf(at(root, "body")->position.y - before), 0.3f);
    }
    pass(4);
    assert_floats(at(root, "body"), 0, 4, 0);
}

static uint32_t changed_count(drl_reader *reader) {
    uint32_t count = 0;
    for (drl_changes changes = drl_reader_look(reader); drl_changes_next(&changes);) {
        count += changes.count;
    }
    return count;
}

Test(animation, frames_allocate_nothing_and_mark_only_what_moves) {
    const drl_entity root = spawn(make_model());
    drl_reader *transforms = drl_reader_create(stage.world, DRL_TYPE(drl_transform));
    drl_reader *animations = drl_reader_create(stage.world, DRL_TYPE(drl_animation));
    play(root, "slide", (drl_playback){0});
    pass(1);
    changed_count(transforms);
    drl_edit(stage.world, drl_find(stage.world, "arm"), drl_transform)->position.x = 5;
    changed_count(transforms);
    const uint64_t allocations = drl_allocation_count();
    play(root, "rise", (drl_playback){.fade = 0.5f});
    pass(1);
    cr_assert_eq(changed_count(transforms), 1);
    assert_floats(at(root, "body/arm"), 5, 0, 0);
    pass(1);
    cr_assert_eq(changed_count(transforms), 0, "the clip stands still");
    hold(root, 0, 1);
    cr_assert_eq(changed_count(transforms) + changed_count(animations), 2);
    pass(1);
    cr_assert_eq(changed_count(transforms) + changed_count(animations), 0);
    cr_assert_eq(drl_allocation_count(), allocations);
}

Test(animation, a_copy_moves_its_own_entities_and_losses_do_no_harm) {
    const drl_model model = make_model();
    const drl_entity root = spawn(model);
    play(root, "slide", (drl_playback){0});
    const drl_entity prefab = drl_prefab_create(stage.world, root);
    pass(1);
    const drl_entity copy = drl_instantiate(stage.world, prefab, DRL_NO_ENTITY);
    pass(0.5);
    assert_floats(at(root, "body"), 6, 0, 0);
    assert_floats(at(copy, "body"), 2, 0, 0);
    assert_floats(at(prefab, "body"), 0, 1, 0);
    assert_ok(drl_destroy(stage.world, drl_find_path(stage.world, root, "body")));
    pass(0.5);
    assert_ok(drl_model_release(stage.assets, model));
    pass(0.5);
    assert_floats(at(copy, "body"), 4, 0, 0);
    cr_assert(test_log_count("") == 2 && test_log_count("is not played") == 2);
}

static void spawn_and_play(drl_span *span, const drl_tick *tick) {
    (void)span;
    const drl_entity root = drl_model_spawn(tick->world, stage.assets, *(drl_model *)tick->user);
    assert_ok(drl_animation_play(tick->world, root, "rise", NULL));
}

Test(animation, a_system_can_spawn_a_model_and_start_it_at_once) {
    drl_model model = make_model();
    drl_system_add(stage.world, &(drl_system_desc){.phase = DRL_PHASE_STARTUP,
                                                   .also_writes = DRL_TYPES(drl_animation),
                                                   .run = spawn_and_play,
                                                   .user = &model});
    pass(0.25);
    assert_floats(drl_get(stage.world, drl_find(stage.world, "body"), drl_transform), 0, 4, 0);
}

Test(animation, a_model_that_is_described_wrongly_is_refused) {
    drl_model_node node = drl_model_node_at("only", 0, drl_vec3(0, 0, 0));
    drl_track track = two_keys(1, DRL_TRACK_MORPH, FLOATS(0, 0, 0, 0, NAN, 0));
    const drl_model_data data = {
        .nodes = &node, .node_count = 1, .clips = &(drl_clip){"", &track, 1, 0}, .clip_count = 1};
    cr_assert_eq(drl_model_create(stage.assets, &data).generation, 0);
    assert_failure(DRL_ERROR_ARGUMENT, "node 0: its parent must be an earlier node");
    node.parent = DRL_NO_NODE;
    cr_assert_eq(drl_model_create(stage.assets, &data).generation, 0);
    assert_failure(DRL_ERROR_ARGUMENT, "clip 0: track 0: it names node 1");
    track.node = 0;
    cr_assert_eq(drl_model_create(stage.assets, &data).generation, 0);
    assert_failure(DRL_ERROR_ARGUMENT, "its node has none");
    track.property = DRL_TRACK_SCALE;
    cr_assert_eq(drl_model_create(stage.assets, &data).generation, 0);
    assert_failure(DRL_ERROR_ARGUMENT, "must be finite");
}

/* Accessor 0 has the times, and 1 the values. */
static drl_entity spawn_file(const char *path, const char *interpolation) {
    test_gltf_floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    const test_path file = test_gltf_write(
        "clip.gltf",
        "'nodes': [{'name': 'it', 'mesh': 0}], 'meshes': [{'primitives': [{'attributes':"
        " {'POSITION': 2}, 'targets': [{'POSITION': 2}, {}]}]}],"
        "'animations': [{'samplers': [{'input': 0, 'output': 1, 'interpolation': '%s'}],"
        " 'channels': [{'sampler': 0, 'target': {'path': 'pointer'}},"
        " {'sampler': 0, 'target': {'node': 0, 'path': '%s'}}]}]",
        interpolation, path);
    return spawn(drl_model_load(stage.assets, file.text));
}

Test(animation, steps_change_at_their_keys_and_hold_beyond_them) {
    test_gltf_floats("SCALAR", 1, 2, 3);
    test_gltf_floats("VEC3", 1, 0, 0, 2, 0, 0, 3, 0, 0);
    const drl_entity root = spawn_file("translation", "STEP");
    const float cases[][2] = {{0, 1}, {1.999f, 1}, {2, 2}, {2.9f, 2}, {3, 3}, {50, 3}};
    for (size_t i = 0; i < DRL_COUNT_OF(cases); i++) {
        hold(root, 0, cases[i][0]);
        assert_floats(at(root, "it"), cases[i][1], 0, 0);
    }
    assert_ok(drl_animation_play(stage.world, root, "animation_0", NULL));
}

Test(animation, normalised_rotations_turn_evenly_the_shorter_way) {
    test_gltf_floats("SCALAR", 0, 4);
    /* The second is a right angle about Z, with its signs changed. */
    test_gltf_values("'componentType': 5122, 'normalized': true, 'type': 'VEC4', 'count': 2",
                     int16_t, 0, 0, 0, 32767, 0, 0, -23170, -23170);
    const drl_entity root = spawn_file("rotation", "LINEAR");
    hold(root, 0, 1);
    /* The sine and cosine of 11.25 degrees. A straight blend would give 0.1874. */
    assert_floats(&at(root, "it")->rotation, 0, 0, 0.19509032f, 0.98078528f);
}

Test(animation, small_turns_between_uneven_keys_are_even_too) {
    test_gltf_floats("SCALAR", 0, 0.125f, 0.25f, 4.25f);
    /* The last is 48 degrees about Z. */
    test_gltf_floats("VEC4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0.40673664f, 0.91354546f);
    const drl_entity root = spawn_file("rotation", "LINEAR");
    hold(root, 0, 1.25f);
    /* The sine and cosine of 6 degrees. */
    assert_floats(&at(root, "it")->rotation, 0, 0, 0.10452846f, 0.99452190f);
}

/* A quarter of the way between keys 2 s apart, the specification's four factors are 27/32 for the
 * first value, 2 * 9/64 for its slope out, 5/32 for the second value, and 2 * -3/64 for its slope
 * in. Half way they are 1/2, 2 * 1/8, 1/2 and 2 * -1/8. */
Test(animation, cubic_positions_follow_their_slopes) {
    test_gltf_floats("SCALAR", 1, 3);
    test_gltf_floats("VEC3", 99, 99, 99, 1, 0, 0, 4, 8, 0, -2, 0, 8, 5, 0, 0, 99, 99, 99);
    const drl_entity root = spawn_file("translation", "CUBICSPLINE");
    hold(root, 0, 1.5f);
    assert_floats(at(root, "it"), 2.9375f, 2.25f, -0.75f);
    hold(root, 0, 2);
    assert_floats(at(root, "it"), 4.5f, 2, -2);
    hold(root, 0, 0);
    assert_floats(at(root, "it"), 1, 0, 0);
    hold(root, 0, 3);
    assert_floats(at(root, "it"), 5, 0, 0);
}

Test(animation, cubic_rotations_are_normalised) {
    test_gltf_floats("SCALAR", 1, 3);
    test_gltf_floats("VEC4", 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 0.5f, 0, 0, 1, 0, 0, 0, 0,
                     0);
    const drl_entity root = spawn_file("rotation", "CUBICSPLINE");
    hold(root, 0, 2);
    /* z is 1/2 + 2/4 and w is 1/2 - 1/8: 8 to 3, over the root of 73. */
    assert_floats(&at(root, "it")->rotation, 0, 0, 0.93632918f, 0.35112344f);
}

Test(animation, cubic_weights_come_slope_by_slope_and_not_target_by_target) {
    test_gltf_floats("SCALAR", 1, 3);
    test_gltf_floats("SCALAR", 9, 9, 0, 1, 1, 0, 0, 2, 1, 1, 9, 9);
    const drl_entity root = spawn_file("weights", "CUBICSPLINE");
    hold(root, 0, 2);
    const drl_entity node = drl_find(stage.world, "it");
    assert_floats(drl_get(stage.world, node, drl_skeletal_mesh)->morph_weights, 0.75f, 0.5f);
}

#define CLIP(name, output)                                                                         \
    "{'name': '" name "', 'samplers': [{'input': 0, 'output': " #output "}],"                      \
    " 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}"

static test_path write_clips(const char *clips) {
    return test_gltf_write("clips.gltf", "'nodes': [{'name': 'body'}], 'animations': [%s]", clips);
}

Test(animation, clips_in_play_are_found_by_name_after_a_reload) {
    test_gltf_floats("SCALAR", 0);
    test_gltf_floats("VEC3", 4, 0, 0);
    test_gltf_floats("VEC3", 0, 4, 0);
    test_gltf_floats("VEC3", 0, 0, 4);
    const drl_model model =
        drl_model_load(stage.assets, write_clips(CLIP("x", 1) "," CLIP("y", 2)).text);
    const drl_entity fading = spawn(model);
    const drl_entity late = spawn(model);
    play(fading, "x", (drl_playback){0});
    play(fading, "y", (drl_playback){.fade = 1});
    play(late, "y", (drl_playback){0});

    write_clips(CLIP("z", 3) "," CLIP("x", 1) "," CLIP("y", 2));
    assert_ok(drl_model_reload(stage.assets, model));
    const drl_entity copy = drl_instantiate(stage.world, late, DRL_NO_ENTITY);
    play(late, "x", (drl_playback){0});
    pass(0.25);
    assert_floats(at(fading, "body"), 3, 1, 0);
    assert_floats(at(late, "body"), 4, 0, 0);
    assert_floats(at(copy, "body"), 0, 4, 0);

    write_clips(CLIP("y", 2) "," CLIP("z", 3));
    assert_ok(drl_model_reload(stage.assets, model));
    pass(1);
    assert_floats(at(fading, "body"), 0, 4, 0);
    assert_floats(at(late, "body"), 0, 0, 0);
    cr_assert_eq(drl_get(stage.world, late, drl_animation)->clip, DRL_NO_CLIP);
}

Test(animation, a_long_clip_keeps_its_speed) {
    const drl_model_node node = drl_model_node_at("body", DRL_NO_NODE, drl_vec3(0, 0, 0));
    const drl_track slide = two_keys(0, DRL_TRACK_POSITION, FLOATS(0, 0, 0, 8, 0, 0));
    const drl_clip day = {"day", &slide, 1, 86400};
    const drl_entity root = spawn(drl_model_create(
        stage.assets,
        &(drl_model_data){.nodes = &node, .node_count = 1, .clips = &day, .clip_count = 1}));
    play(root, "day", (drl_playback){0});
    drl_edit(stage.world, root, drl_animation)->time = 80000;
    for (int i = 0; i < 240; i++) {
        assert_ok(drl_world_advance(stage.world, 1.0 / 240));
    }
    cr_assert_eq(drl_get(stage.world, root, drl_animation)->time, 80001);
}
