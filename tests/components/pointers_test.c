/* KHR_animation_pointer, from the file to the picture. */
#include "tests/support/stage.h"

#include "core/base/text.h"
#include "core/scene/material_pose.h"
#include "tests/support/gltf.h"

STAGE_SUITE(pointers);

static char channels[6000];
static char samplers[2000];
static uint32_t channel_count;

/* Accessor 0 is a triangle, 1 has the times 0 and 2, and the channels' values follow. */
static void add_channel(const char *pointer, const char *curve, const char *type,
                        const float *values, size_t size) {
    if (channel_count == 0) {
        test_gltf_floats("VEC3", -1, -1, 0, 1, -1, 0, 0, 1, 0);
        test_gltf_floats("SCALAR", 0, 2);
    }
    const char *comma = channel_count > 0 ? "," : "";
    test_gltf_float_accessor(type, values, size);
    drl_text_append(samplers, sizeof(samplers),
                    "%s{'input': 1, 'output': %u, 'interpolation': '%s'}", comma, channel_count + 2,
                    curve);
    drl_text_append(channels, sizeof(channels),
                    "%s{'sampler': %u, 'target': {'path': 'pointer',"
                    " 'extensions': {'KHR_animation_pointer': {'pointer': '%s'}}}}",
                    comma, channel_count++, pointer);
}

#define drive_along(curve, pointer, type, ...)                                                     \
    add_channel(pointer, curve, type, (const float[]){__VA_ARGS__},                                \
                sizeof((const float[]){__VA_ARGS__}))
#define drive(...) drive_along("LINEAR", __VA_ARGS__)

#define MATERIAL "/materials/0/"
#define COLOR MATERIAL "pbrMetallicRoughness/baseColorFactor"
#define EXTENSION(name) MATERIAL "extensions/KHR_materials_" name
#define LIGHT "/extensions/KHR_lights_punctual/lights/0/"
#define VISIBLE "/nodes/0/extensions/KHR_node_visibility/visible"
#define UNLIT_WHITE "'extensions': {'KHR_materials_unlit': {}}"

static drl_model load(const char *material) {
    const test_path path = test_gltf_write(
        "model.gltf",
        "'extensionsRequired': ['KHR_animation_pointer'], 'materials': [{%s}, {}],"
        "'nodes': [{'name': 'shape', 'mesh': 0}, {'name': 'eye', 'camera': 0},"
        " {'name': 'map', 'camera': 1},"
        " {'name': 'left', 'extensions': {'KHR_lights_punctual': {'light': 0}}},"
        " {'name': 'right', 'extensions': {'KHR_lights_punctual': {'light': 0}}},"
        " {'name': 'other', 'extensions': {'KHR_lights_punctual': {'light': 1}}}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0,"
        " 'targets': [{}, {}]}], 'weights': [0.25, 0.75]}],"
        "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}},"
        " {'type': 'orthographic', 'orthographic': {'ymag': 1, 'znear': 1, 'zfar': 9}}],"
        "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot'}, {'type': 'point'}]}},"
        "'animations': [{'name': 'play', 'samplers': [%s], 'channels': [%s]}]",
        material, samplers, channels);
    return drl_model_load(stage.assets, path.text);
}

static void advance(double seconds) {
    assert_ok(drl_world_advance(stage.world, seconds));
}

static drl_entity spawn_at(drl_model model, float x, float time) {
    const drl_entity root = drl_model_spawn(stage.world, stage.assets, model);
    cr_assert(root.generation, "%s", drl_error_message());
    drl_edit(stage.world, root, drl_transform)->position.x = x;
    assert_ok(drl_animation_play(stage.world, root, "play", &(drl_playback){.once = true}));
    drl_edit(stage.world, root, drl_animation)->time = time;
    drl_edit(stage.world, root, drl_animation)->is_paused = true;
    advance(0.125);
    return root;
}

#define part_of(root, path, T) drl_get(stage.world, drl_find_path(stage.world, root, path), T)

/* What viewports make of material 0, halfway through the clip. */
static drl_material_desc halfway(const char *material) {
    const drl_model handle = load(material);
    const drl_entity root = spawn_at(handle, 0, 1);
    const drl_model_data *model = drl_model_get(stage.assets, handle);
    const drl_material_desc *rest = drl_material_get(stage.assets, model->materials[0]);
    drl_material_desc posed = *rest;
    drl_material_pose_apply(drl_get(stage.world, root, drl_material_pose), model, 0, rest, &posed);
    return posed;
}

Test(pointers, nodes_and_single_weights) {
    drive("/nodes/0/translation", "VEC3", 0, 0, 0, 2, 4, 6);
    drive("/nodes/0/rotation", "VEC4", 0, 0, 0, 1, 0, 0, 1, 0);
    drive("/nodes/0/scale", "VEC3", 1, 1, 1, 3, 5, 7);
    drive("/nodes/0/weights/1", "SCALAR", 0, 1);
    const drl_entity root = spawn_at(load(""), 0, 1);
    assert_floats(part_of(root, "shape", drl_transform), 1, 2, 3, 0, 0, 0.707107f, 0.707107f, 2, 3,
                  4);
    assert_floats(part_of(root, "shape", drl_skeletal_mesh)->morph_weights, 0.25f, 0.5f);
    assert_ok(drl_animation_play(stage.world, root, NULL, NULL));
    advance(0.125);
    assert_floats(part_of(root, "shape", drl_skeletal_mesh)->morph_weights, 0.25f, 0.75f);
}

Test(pointers, the_weights_of_a_mesh) {
    drive("/meshes/0/weights", "SCALAR", 0, 0, 1, 2);
    assert_floats(part_of(spawn_at(load(""), 0, 1), "shape", drl_skeletal_mesh)->morph_weights,
                  0.5f, 1);
}

Test(pointers, every_node_that_shares_a_light_follows_and_fades_back_to_rest) {
    drive(LIGHT "color", "VEC3", 1, 0, 0, 0, 0, 1);
    drive(LIGHT "intensity", "SCALAR", 2, 8);
    drive(LIGHT "range", "SCALAR", 1, 3);
    drive(LIGHT "spot/innerConeAngle", "SCALAR", 0, 0.5f);
    drive(LIGHT "spot/outerConeAngle", "SCALAR", 0.5f, 1);
    const drl_entity root = spawn_at(load(""), 0, 1);
    assert_floats(part_of(root, "left", drl_spot_light), 0.5f, 0, 0.5f, 1, 5, 2, 0.25f, 0.75f);
    cr_assert_eq(part_of(root, "right", drl_spot_light)->intensity, 5);
    cr_assert_eq(part_of(root, "other", drl_point_light)->intensity, 1);
    assert_ok(drl_animation_play(stage.world, root, NULL, &(drl_playback){.fade = 0.25f}));
    advance(0.125);
    cr_assert_eq(part_of(root, "left", drl_spot_light)->intensity, 3);
    advance(0.125);
    cr_assert_eq(part_of(root, "left", drl_spot_light)->intensity, 1);
    cr_assert_eq(part_of(root, "left", drl_spot_light)->range, INFINITY);
}

Test(pointers, cameras) {
    drive("/cameras/0/perspective/yfov", "SCALAR", 1, 2);
    drive("/cameras/0/perspective/znear", "SCALAR", 1, 3);
    drive("/cameras/1/orthographic/ymag", "SCALAR", 1, 5);
    drive("/cameras/1/orthographic/zfar", "SCALAR", 10, 20);
    drive("/nodes/1/translation", "VEC3", 1, 1, 1, 1, 1, 1);
    const drl_entity root = spawn_at(load(""), 0, 1);
    cr_assert_eq(part_of(root, "eye/camera", drl_camera)->field_of_view, 1.5f);
    cr_assert_eq(part_of(root, "eye/camera", drl_camera)->near_plane, 2);
    cr_assert_eq(part_of(root, "map/camera", drl_camera)->height, 6);
    cr_assert_eq(part_of(root, "map/camera", drl_camera)->far_plane, 15);
    assert_floats(part_of(root, "eye/camera", drl_transform), 0, 0, 0);
}

Test(pointers, visibility_changes_in_the_frame_of_its_key) {
    drive_along("STEP", VISIBLE, "SCALAR", 255, 0);
    const drl_model model = load(UNLIT_WHITE);
    spawn_at(model, -2, 1.9f);
    const drl_entity gone = spawn_at(model, 2, 2);
    stage_draw();
    assert_shown(-2, 0, WHITE);
    assert_shown(2, 0, BLACK);
    assert_ok(drl_animation_play(stage.world, gone, NULL, NULL));
    advance(0.125);
    stage_draw();
    assert_shown(2, 0, WHITE);
}

Test(pointers, factors_and_texture_transforms_of_the_core_and_the_extensions) {
    drive(COLOR, "VEC4", 0, 0, 0, 0, 1, 0.5f, 0.25f, 1);
    drive(MATERIAL "pbrMetallicRoughness/metallicFactor", "SCALAR", 0, 0.5f);
    drive(MATERIAL "alphaCutoff", "SCALAR", 0, 0.25f);
    drive(MATERIAL "normalTexture/scale", "SCALAR", 0, 4);
    drive(MATERIAL "occlusionTexture/extensions/KHR_texture_transform/scale", "VEC2", 0, 0, 4, 6);
    drive(EXTENSION("transmission/transmissionFactor"), "SCALAR", 0, 1);
    drive(EXTENSION("sheen/sheenColorFactor"), "VEC3", 0, 0, 0, 1, 0.5f, 0);
    drive(EXTENSION("ior/ior"), "SCALAR", 1, 3);
    drive(EXTENSION("clearcoat/clearcoatNormalTexture/scale"), "SCALAR", 0, 6);
    drive(EXTENSION("volume/thicknessTexture/extensions/KHR_texture_transform/rotation"), "SCALAR",
          0, 2);
    const drl_material_desc desc = halfway("");
    assert_floats(&desc.color, 0.5f, 0.25f, 0.125f, 0.5f);
    assert_floats(&desc.occlusion_map.scale, 2, 3);
    assert_floats(&desc.sheen_color, 0.5f, 0.25f, 0);
    assert_floats(
        ((float[]){desc.metallic, desc.cutoff, desc.normal_strength, desc.transmission, desc.ior,
                   desc.clearcoat_normal_strength, desc.thickness_map.rotation, desc.roughness}),
        0.25f, 0.125f, 2, 0.5f, 2, 3, 1, 1);
}

#define GLOWING                                                                                    \
    "'emissiveFactor': [1, 0.5, 0],"                                                               \
    "'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 10}}"
#define STRENGTH EXTENSION("emissive_strength/emissiveStrength")

Test(pointers, an_emissive_factor_keeps_its_strength) {
    drive(MATERIAL "emissiveFactor", "VEC3", 0, 0, 0, 0, 1, 0.5f);
    const drl_material_desc desc = halfway(GLOWING);
    assert_floats(&desc.emission, 0, 5, 2.5f, 1);
}

Test(pointers, an_emissive_strength_keeps_its_factor) {
    drive(STRENGTH, "SCALAR", 0, 8);
    const drl_material_desc desc = halfway(GLOWING);
    assert_floats(&desc.emission, 4, 2, 0, 1);
}

Test(pointers, an_emissive_factor_and_strength_multiply) {
    drive(MATERIAL "emissiveFactor", "VEC3", 0, 0, 0, 0, 1, 0.5f);
    drive(STRENGTH, "SCALAR", 0, 8);
    const drl_material_desc desc = halfway(GLOWING);
    assert_floats(&desc.emission, 0, 2, 1, 1);
}

Test(pointers, glossiness_is_turned_round_and_an_overshoot_is_clamped) {
    drive_along("CUBICSPLINE", EXTENSION("pbrSpecularGlossiness/glossinessFactor"), "SCALAR", 0,
                0.25f, 0.5f, 0, 0.25f, 0);
    drive_along("CUBICSPLINE", EXTENSION("clearcoat/clearcoatFactor"), "SCALAR", 0, 1, 9, 0, 1, 0);
    drive(MATERIAL "pbrMetallicRoughness/roughnessFactor", "SCALAR", 0, 0);
    const drl_material_desc desc =
        halfway("'extensions': {'KHR_materials_pbrSpecularGlossiness': {}}");
    cr_assert_eq(desc.roughness, 0.625f);
    cr_assert_eq(desc.clearcoat, 1);
}

static void check_three(void) {
    assert_shown(-2.5f, 0, RED);
    assert_shown(0, 0, WHITE);
    assert_shown(2.5f, 0, BLUE);
}

static drl_entity spawn_three(drl_model model) {
    const drl_entity left = spawn_at(model, -2.5f, 0);
    drl_entity resting = drl_model_spawn(stage.world, stage.assets, model);
    assert_ok(drl_set_parent_in_place(stage.world, resting, left));
    assert_ok(drl_set_parent_in_place(stage.world, spawn_at(model, 2.5f, 2), left));
    return left;
}

Test(pointers, spawns_at_different_times_leave_each_other_and_the_asset_alone) {
    drive(COLOR, "VEC4", 1, 0, 0, 1, 0, 0, 1, 1);
    const drl_model model = load(UNLIT_WHITE);
    spawn_three(model);
    cr_assert_eq(stage_each_way("skeletal_mesh", check_three), 6);
    const drl_material shared = drl_model_get(stage.assets, model)->materials[0];
    assert_floats(&drl_material_get(stage.assets, shared)->color, 1, 1, 1, 1);
}

Test(pointers, a_material_fades_to_rest_and_follows_edits_to_the_asset) {
    drive(COLOR, "VEC4", 1, 0, 0, 1, 0, 0, 1, 1);
    const drl_model model = load(UNLIT_WHITE);
    const drl_entity root = spawn_at(model, 0, 0);
    assert_ok(drl_animation_play(stage.world, root, NULL, &(drl_playback){.fade = 0.25f}));
    advance(0.125);
    stage_draw();
    assert_shown(0, 0, 0xFFBCBC);
    advance(0.125);
    stage_draw();
    assert_shown(0, 0, WHITE);
    const drl_material shared = drl_model_get(stage.assets, model)->materials[0];
    drl_material_desc desc = *drl_material_get(stage.assets, shared);
    desc.color.r = 0;
    assert_ok(drl_material_set(stage.assets, shared, &desc));
    stage_draw();
    assert_shown(0, 0, GREEN | BLUE);
}

Test(pointers, playing_allocates_nothing_and_a_pause_changes_no_asset) {
    drive(COLOR, "VEC4", 1, 0, 0, 1, 0, 0, 1, 1);
    const drl_entity root = spawn_at(load(UNLIT_WHITE), 0, 0);
    drl_edit(stage.world, root, drl_animation)->is_paused = false;
    for (int i = 0; i < 8; i++) {
        test_allocator_fail_after(i < 5 ? -1 : 0);
        advance(0.125);
        assert_ok(drl_viewport_draw(stage.viewport));
        cr_assert_not(test_allocator_has_failed());
    }
    test_allocator_fail_after(-1);
    drl_edit(stage.world, root, drl_animation)->is_paused = true;
    const uint64_t revision = drl_assets_revision(stage.assets);
    advance(0.125);
    cr_assert_eq(stage_draw().proxies_updated, 0);
    cr_assert_eq(drl_assets_revision(stage.assets), revision);
    assert_shown(0, 0, 0xBC00BC);
}

Test(pointers, any_allocation_of_a_load_a_spawn_or_a_frame_may_fail) {
    drive(COLOR, "VEC4", 1, 0, 0, 1, 0, 0, 1, 1);
    drive(STRENGTH, "SCALAR", 0, 8);
    drive(LIGHT "intensity", "SCALAR", 2, 8);
    drl_model model = {0};
    for (long i = 0; !model.generation; i++) {
        test_allocator_fail_after(i);
        model = load(UNLIT_WHITE);
        cr_assert(model.generation || drl_error_code() == DRL_ERROR_MEMORY);
    }
    test_allocator_fail_after(-1);
    bool has_failed = true;
    for (long i = 0; has_failed; i++) {
        const drl_entity root = spawn_three(model);
        test_allocator_fail_after(i);
        drl_viewport_draw(stage.viewport);
        has_failed = test_allocator_has_failed();
        test_allocator_fail_after(-1);
        stage_draw();
        check_three();
        assert_ok(drl_destroy(stage.world, root));
    }
}

/* An edited material makes the scene store the whole model, tracks and all. */
static void check_a_save(bool is_edited) {
    drive(COLOR, "VEC4", 1, 0, 0, 1, 0, 0, 1, 1);
    drive(MATERIAL "emissiveTexture/extensions/KHR_texture_transform/offset", "VEC2", 0, 0, 1, 1);
    drive(LIGHT "intensity", "SCALAR", 2, 8);
    const drl_model model = load(UNLIT_WHITE);
    const drl_entity root = spawn_three(model);
    const drl_material shared = drl_model_get(stage.assets, model)->materials[0];
    if (is_edited) {
        assert_ok(drl_material_set(stage.assets, shared, drl_material_get(stage.assets, shared)));
    }
    const test_path path = test_scratch_path("scene.json");
    assert_ok(drl_scene_save_tree(stage.world, stage.assets, root, path.text, NULL));
    stage_draw();
    assert_ok(drl_model_release(stage.assets, model));
    assert_ok(drl_destroy(stage.world, root));
    const drl_scene scene = drl_scene_load(stage.world, stage.assets, path.text, NULL);
    cr_assert(scene.generation, "%s", drl_error_message());
    stage_draw();
    check_three();
    const drl_entity loaded = drl_scene_get(stage.assets, scene)->roots[0];
    drl_edit(stage.world, loaded, drl_animation)->time = 1;
    advance(0.125);
    stage_draw();
    assert_shown(-2.5f, 0, 0xBC00BC);
    cr_assert_eq(part_of(loaded, "left", drl_spot_light)->intensity, 5);
}

Test(pointers, a_scene_shows_the_saved_moment_and_plays_on) {
    check_a_save(false);
}

Test(pointers, a_scene_stores_the_tracks_of_an_edited_model) {
    check_a_save(true);
}

Test(pointers, a_reload_shows_the_new_tracks) {
    drive(MATERIAL "alphaCutoff", "SCALAR", 0, 1);
    const drl_model model = load(UNLIT_WHITE);
    spawn_at(model, 0, 2);
    stage_draw();
    drive(COLOR, "VEC4", 1, 0, 0, 1, 0, 0, 1, 1);
    load(UNLIT_WHITE);
    assert_ok(drl_model_reload(stage.assets, model));
    advance(0.125);
    stage_draw();
    assert_shown(0, 0, BLUE);
}

Test(pointers, unknown_pointers_are_skipped_with_one_warning) {
    drive("/nodes/0/extras/mood", "SCALAR", 0, 1);
    drive("/cameras/0/perspective/aspectRatio", "SCALAR", 1, 2);
    drive("/nodes/0/weights/x", "SCALAR", 0, 1);
    drive("/nodes/99999999999/scale", "SCALAR", 0, 1);
    drive("nodes/0/scale", "SCALAR", 0, 1);
    drive(MATERIAL "normalTexture/index", "SCALAR", 0, 1);
    drive("", "SCALAR", 0, 1);
    drive("/materials/1/alphaCutoff", "SCALAR", 0, 1);
    drive("/nodes/0/scale", "VEC3", 1, 1, 1, 3, 3, 3);
    test_log_capture();
    const drl_model_data *model = drl_model_get(stage.assets, load(""));
    cr_assert_eq(model->clips[0].track_count, 1);
    cr_assert_eq(model->material_count, 0);
    cr_assert_eq(test_log_count(""), 1);
    cr_assert_eq(test_log_count("/nodes/0/extras/mood is not supported, and is skipped (7 such"),
                 1);
}

Test(pointers, a_pointer_past_its_array_is_refused) {
    drive("/materials/2/alphaCutoff", "SCALAR", 0, 1);
    cr_assert_eq(load("").generation, 0);
    assert_failure(DRL_ERROR_FORMAT,
                   "channels[0]: KHR_animation_pointer: there is no materials[2]");
}

Test(pointers, values_of_the_wrong_type_are_refused) {
    drive(COLOR, "VEC3", 0, 0, 0, 1, 1, 1);
    cr_assert_eq(load("").generation, 0);
    assert_failure(DRL_ERROR_FORMAT, "samplers[0]: output needs 4 numbers in each element");
}

Test(pointers, tracks_made_in_code_need_their_targets) {
    const drl_model_node node = drl_model_node_at("only", DRL_NO_NODE, DRL_UP);
    const drl_material material = stage_unlit(RED, 1);
    static const struct {
        drl_track track;
        const char *fault;
    } cases[] = {
        {{.property = DRL_TRACK_LIGHT_RANGE}, "it drives a light, and its node has none"},
        {{.property = DRL_TRACK_CAMERA_HEIGHT}, "it drives a camera, and its node has none"},
        {{.property = DRL_TRACK_MORPH_WEIGHT}, "its node has no morph target 0"},
        {{.property = DRL_TRACK_MATERIAL, .index = 1}, "has no material 1"},
        {{.property = DRL_TRACK_MATERIAL, .member = offsetof(drl_material_desc, shader)},
         "can be animated"},
    };
    for (size_t i = 0; i < DRL_COUNT_OF(cases); i++) {
        drl_track track = cases[i].track;
        track.key_count = 1;
        track.times = track.values = (const float[4]){0};
        const drl_model_data data = {.nodes = &node,
                                     .node_count = 1,
                                     .clips = &(drl_clip){.tracks = &track, .track_count = 1},
                                     .clip_count = 1,
                                     .materials = &material,
                                     .material_count = 1};
        cr_assert_eq(drl_model_create(stage.assets, &data).generation, 0);
        assert_failure(DRL_ERROR_ARGUMENT, cases[i].fault);
    }
}
