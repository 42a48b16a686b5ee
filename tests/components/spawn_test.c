/* glTF files as entities, and as pictures. */
#include "tests/support/stage.h"

#include "tests/support/gltf.h"

NULL_STAGE_SUITE(spawn);
STAGE_SUITE(drawn_gltf);

#define GREEN_MATERIAL                                                                             \
    "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [0, 1, 0, 1]},"                    \
    " 'extensions': {'KHR_materials_unlit': {}}}]"
#define SQUARE "'primitives': [{'mode': 5, 'material': 0, 'attributes': {'POSITION': 0"
#define MESHES                                                                                     \
    "'meshes': [{" SQUARE "}}]}, {" SQUARE ", 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}], " GREEN_MATERIAL

/* Accessors 0 to 2: a square two units across, whose lower corners follow joint 0 and whose upper
 * ones follow joint 1. Mesh 0 is that square without its joints, and mesh 1 with them. */
static void add_square(void) {
    test_gltf_floats("VEC3", -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0);
    test_gltf_values("'componentType': 5121, 'type': 'VEC4', 'count': 4",
                     uint8_t, [8] = 1, [12] = 1, [15] = 0);
    test_gltf_floats("VEC4", [0] = 1, [4] = 1, [8] = 1, [12] = 1, [15] = 0);
}

static drl_model load(test_path path) {
    const drl_model model = drl_model_load(stage.assets, path.text);
    cr_assert_neq(model.generation, 0, "%s", drl_error_message());
    return model;
}

static drl_entity spawn(drl_model model) {
    const drl_entity root = drl_model_spawn(stage.world, stage.assets, model);
    cr_assert(!drl_entity_is_none(root), "%s", drl_error_message());
    return root;
}

static drl_entity under(drl_entity root, const char *path) {
    return drl_find_path(stage.world, root, path);
}

Test(spawn, the_default_scene_or_a_chosen_one_comes_with_the_joints_that_it_needs) {
    add_square();
    const drl_model model = load(test_gltf_write(
        "model.gltf",
        "'scene': 1, 'scenes': [{'name': 'plain', 'nodes': [0]}, {'nodes': [1]}], 'nodes':"
        " [{'name': 'box', 'mesh': 0}, {'name': 'skin', 'mesh': 1, 'skin': 0, 'scale': [9, 9, 9]},"
        " {'name': 'rig', 'mesh': 0, 'translation': [5, 0, 0], 'children': [3, 4, 5]},"
        " {'name': 'low'}, {'name': 'high', 'translation': [0, 2, 0]}, {'name': 'unused'}],"
        "'skins': [{'joints': [3, 4]}], " MESHES));
    const drl_model_data *data = drl_model_get(stage.assets, model);
    assert_floats(&data->bounds, 4, -1, 0, 6, 3, 0);
    cr_assert_str_eq(data->scenes[0].name, "plain");
    const uint32_t count = drl_entity_count(stage.world);
    const drl_entity root = spawn(model);
    cr_assert_eq(drl_entity_count(stage.world), count + 5);
    cr_assert_not(drl_has(stage.world, under(root, "rig"), drl_static_mesh));
    const drl_skeletal_mesh *mesh = drl_get(stage.world, under(root, "skin"), drl_skeletal_mesh);
    cr_assert(drl_entity_equal(mesh->joints[1].entity, under(root, "rig/high")));

    const drl_entity other = drl_model_spawn_scene(stage.world, stage.assets, model, 0);
    cr_assert_eq(drl_entity_count(stage.world), count + 7);
    cr_assert(drl_has(stage.world, under(other, "box"), drl_static_mesh));
    cr_assert(drl_entity_is_none(drl_model_spawn_scene(stage.world, stage.assets, model, 2)));
    assert_failure(DRL_ERROR_NOT_FOUND, "scene 2 of a model that has 2");
}

static drl_model load_furnished(void) {
    add_square();
    test_gltf_floats("VEC3", 10, 0, 0, 0, 20, 0);
    test_gltf_floats("SCALAR", 0, 1);
    return load(test_gltf_write(
        "model.gltf",
        "'nodes': [{'name': 'eye', 'camera': 0, 'children': [1]},"
        " {'name': 'torch', 'camera': 1, 'extensions': {'KHR_lights_punctual': {'light': 0}}},"
        " {'name': 'bulb', 'extensions': {'KHR_lights_punctual': {'light': 1}}},"
        " {'name': 'sun', 'extensions': {'KHR_lights_punctual': {'light': 2}}},"
        " {'name': 'many', 'mesh': 0, 'scale': [2, 2, 2], 'extensions':"
        "  {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 3}}}}],"
        "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 2}},"
        " {'type': 'orthographic', 'orthographic': {'xmag': 1, 'ymag': 3, 'znear': 0, 'zfar': 7}}],"
        "'extensionsRequired': ['KHR_lights_punctual', 'EXT_mesh_gpu_instancing'],"
        "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot', 'color': [1, 0.5, 0],"
        " 'intensity': 40, 'range': 9, 'spot': {'innerConeAngle': 0.25, 'outerConeAngle': 0.5}},"
        " {'type': 'point'}, {'type': 'directional', 'intensity': 2}]}},"
        "'animations': [{'name': 'swell', 'samplers': [{'input': 4, 'output': 4}], 'channels':"
        " [{'sampler': 0, 'target': {'node': 4, 'path': 'weights'}}]}],"
        "'meshes': [{" SQUARE "}, 'targets': [{'POSITION': 0}]}]}], " GREEN_MATERIAL));
}

Test(spawn, cameras_wait_switched_off_and_lights_shine) {
    const drl_entity root = spawn(load_furnished());
    const drl_entity eye = under(root, "eye/camera");
    const drl_camera *flat = drl_get(stage.world, under(root, "eye/torch/camera"), drl_camera);
    cr_assert(!drl_is_active(stage.world, eye) &&
              drl_is_active(stage.world, under(root, "eye/torch")));
    cr_assert(drl_get(stage.world, eye, drl_camera)->field_of_view == 0.5f &&
              drl_get(stage.world, eye, drl_camera)->far_plane > 1e6f);
    cr_assert_eq(flat->projection, DRL_ORTHOGRAPHIC);
    assert_floats(&flat->height, 6, 0, 7);
    assert_floats(drl_get(stage.world, under(root, "eye/torch"), drl_spot_light), 1, 0.5f, 0, 1, 40,
                  9, 0.25f, 0.5f);
    const drl_point_light *bulb = drl_get(stage.world, under(root, "bulb"), drl_point_light);
    assert_floats(bulb, 1, 1, 1, 1, 1);
    cr_assert_eq(bulb->range, INFINITY);
    cr_assert_eq(drl_get(stage.world, under(root, "sun"), drl_directional_light)->intensity, 2);
    stage_draw(); /* the first frame also draws the lamps' shadow maps */
    const uint32_t passes = stage_draw().passes;
    assert_ok(drl_set_active(stage.world, eye, true));
    cr_assert_gt(stage_draw().passes, passes);
}

Test(spawn, instances_are_children_that_morph_with_their_node) {
    const drl_model model = load_furnished();
    assert_floats(&drl_model_get(stage.assets, model)->bounds, -2, -2, 0, 22, 42, 0);
    const drl_entity root = spawn(model);
    assert_ok(drl_animation_play(stage.world, root, "swell", NULL));
    assert_ok(drl_world_advance(stage.world, 0.25));
    const drl_entity second =
        drl_next_sibling(stage.world, drl_first_child(stage.world, under(root, "many")));
    assert_floats(drl_get(stage.world, second, drl_transform), 0, 20, 0, 0, 0, 0, 1, 1, 1, 1);
    assert_floats(drl_get(stage.world, second, drl_skeletal_mesh)->morph_weights, 0.25f);
    cr_assert_eq(stage_draw().proxies, 2);
}

Test(spawn, the_cause_of_a_failed_load_stays_in_the_message) {
    const drl_model model = drl_model_load(stage.assets, test_scratch_path("nope.glb").text);
    for (int i = 0; i < 100; i++) {
        cr_assert(drl_entity_is_none(drl_model_spawn(stage.world, stage.assets, model)));
    }
    assert_failure(DRL_ERROR_STALE, "nope.glb: there is no such file");
    drl_error_clear();
    cr_assert(drl_entity_is_none(drl_model_spawn(stage.world, stage.assets, model)));
    assert_failure(DRL_ERROR_STALE, "is none, or has been released");
}

Test(spawn, a_lack_of_memory_leaves_no_entity) {
    const drl_model model = load_furnished();
    const uint32_t count = drl_entity_count(stage.world);
    drl_entity root = DRL_NO_ENTITY;
    long successes = 0;
    while (drl_entity_is_none(root)) {
        cr_assert_eq(drl_entity_count(stage.world), count);
        test_allocator_fail_after(successes++);
        root = drl_model_spawn(stage.world, stage.assets, model);
    }
    test_allocator_fail_after(-1);
    cr_assert(successes > 5 && drl_entity_count(stage.world) == count + 10);
    cr_assert(drl_has(stage.world, root, drl_animation));
}

Test(spawn, a_skin_made_in_code_is_bound_as_its_nodes_stand) {
    const drl_mesh_part point = {.vertex_count = 1,
                                 .positions = (const vec3s[]){{{1, 0, 0}}},
                                 .topology = DRL_POINTS,
                                 .joints = (const float[]){0, 0, 0, 0},
                                 .weights = (const float[]){1, 0, 0, 0}};
    drl_model_node nodes[] = {drl_model_node_at("skin", DRL_NO_NODE, drl_vec3(0, 0, 3)),
                              drl_model_node_at("joint", 0, drl_vec3(0, 2, 0))};
    nodes[0].mesh = drl_mesh_create(stage.assets, &point, 1);
    nodes[0].joints = (const uint32_t[]){1};
    nodes[0].joint_count = 1;
    const drl_model_data *model = drl_model_get(
        stage.assets,
        drl_model_create(stage.assets, &(drl_model_data){.nodes = nodes, .node_count = 2}));
    assert_floats(model->nodes[0].inverse_binds, 1, 0, 0, 0, 0, 1, 0, -2, 0, 0, 1, 0);
    assert_floats(&model->bounds, 1, 0, 3, 1, 0, 3);
}

Test(spawn, clips_find_their_nodes_by_name_after_a_reload) {
    test_gltf_floats("SCALAR", 0);
    test_gltf_floats("VEC3", 1, 0, 0);
    test_gltf_floats("VEC3", 2, 0, 0);
#define CLIP                                                                                       \
    "'animations': [{'name': 'go', 'samplers': [{'input': 0, 'output': %d}], 'channels':"          \
    " [{'sampler': 0, 'target': {'node': %d, 'path': 'translation'}}]}]"
    const drl_model model =
        load(test_gltf_write("model.gltf", "'nodes': [{'name': 'a'}, {'name': 'b'}], " CLIP, 1, 1));
    const drl_entity root = spawn(model);
    assert_ok(drl_animation_play(stage.world, root, "go", NULL));
    assert_ok(drl_world_advance(stage.world, 0.1));
    test_gltf_write("model.gltf", "'nodes': [{'name': 'b'}], " CLIP, 2, 0);
    assert_ok(drl_model_reload(stage.assets, model));
    assert_ok(drl_world_advance(stage.world, 0.1));
    assert_floats(drl_get(stage.world, under(root, "a"), drl_transform), 0, 0, 0);
    assert_floats(drl_get(stage.world, under(root, "b"), drl_transform), 2, 0, 0);
}

static void check_lit_alike(void) {
    /* Light from (1, 0, 1) falls on both fronts alike. A face culled or lit wrongly is black. */
    const uint32_t front = pixel_of(stage.picture, 32, 64);
    cr_assert_gt(front & 0xFF, 150);
    assert_shown(2, 0, front);
    cr_assert_eq(stage_covered(), 2 * 32 * 32);
}

Test(drawn_gltf, two_cubes_share_a_mesh_and_one_is_mirrored) {
    const drl_mesh_part *cube = drl_mesh_get(stage.assets, drl_mesh_cube(stage.assets))->parts;
    test_gltf_float_accessor("VEC3", cube->positions->raw, cube->vertex_count * sizeof(vec3s));
    test_gltf_float_accessor("VEC3", cube->normals->raw, cube->vertex_count * sizeof(vec3s));
    test_gltf_accessor("'componentType': 5125, 'type': 'SCALAR', 'count': 36", cube->indices,
                       cube->index_count * sizeof(uint32_t));
    spawn(load(test_gltf_write(
        "model.gltf",
        "'nodes': [{'scale': [2, 2, 2], 'children': [1, 2]}, {'mesh': 0, 'translation': [-1, 0, "
        "0]},"
        " {'mesh': 0, 'translation': [1, 0, 0], 'scale': [-1, 1, 1]}, {'rotation':"
        " [0, 0.38268343, 0, 0.92387953], 'extensions': {'KHR_lights_punctual': {'light': 0}}}],"
        "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'directional', 'intensity': "
        "3}]}},"
        "'materials': [{'pbrMetallicRoughness': {'metallicFactor': 0}}], 'meshes': [{'primitives':"
        " [{'attributes': {'POSITION': 0, 'NORMAL': 1}, 'indices': 2, 'material': 0}]}]")));
    stage_each_way("static_mesh", check_lit_alike);
}

static void check_square_in_the_middle(void) {
    assert_shown(-0.95f, -0.95f, GREEN);
    assert_shown(0.95f, 0.95f, GREEN);
    cr_assert_eq(stage_covered(), 32 * 32);
}

Test(drawn_gltf, a_joint_carries_a_mesh_into_view) {
    add_square();
    test_gltf_floats("SCALAR", 0);
    test_gltf_floats("VEC3", 0, 0, 0);
    const drl_entity root = spawn(load(test_gltf_write(
        "model.gltf",
        "'nodes': [{'mesh': 1, 'skin': 0, 'translation': [500, 0, 0]},"
        " {'translation': [500, 0, 0], 'children': [2]}, {}], 'skins': [{'joints': [1, 2]}],"
        "'animations': [{'name': 'come', 'samplers': [{'input': 3, 'output': 4}], 'channels':"
        " [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]}], " MESHES)));
    cr_assert_eq(stage_draw().visible, 0);
    assert_ok(drl_animation_play(stage.world, root, "come", NULL));
    assert_ok(drl_world_advance(stage.world, 0.1));
    stage_each_way("skeletal_mesh", check_square_in_the_middle);
}

Test(drawn_gltf, a_plain_node_between_two_joints_counts) {
    add_square();
    /* The second joint stands at (2, 1, 0), twice the size, turned a right angle about Z. */
    test_gltf_floats("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 0, -0.5f, 0, 0, 0.5f,
                     0, 0, 0, 0, 0, 0.5f, 0, -0.5f, 1, 0, 1);
    spawn(load(test_gltf_write(
        "model.gltf",
        "'nodes': [{'mesh': 1, 'skin': 0}, {'translation': [0, -1, 0], 'children': [2]},"
        " {'translation': [2, 0, 0], 'rotation': [0, 0, 0.70710678, 0.70710678],"
        "  'scale': [2, 2, 2], 'children': [3]}, {'translation': [1, 0, 0]}],"
        "'skins': [{'joints': [1, 3], 'inverseBindMatrices': 3}], " MESHES)));
    stage_each_way("skeletal_mesh", check_square_in_the_middle);
}

Test(drawn_gltf, a_skinned_mesh_ignores_its_node_even_if_that_is_mirrored_or_flat) {
    static const char *const scales[][2] = {{"-1, 1, 1", "1, 1, 1"},
                                            {"0, 0, 0", "1, 1, 1"},
                                            {"1, 1, 1", "-1, 1, 1"},
                                            {"3, -2, 1", "-1, 1, 1"}};
    add_square();
    for (size_t i = 0; i < DRL_COUNT_OF(scales); i++) {
        const drl_model model = load(test_gltf_write(
            "model.gltf",
            "'nodes': [{'mesh': 1, 'skin': 0, 'translation': [2, 1, 0], 'scale': [%s]},"
            " {'children': [2], 'scale': [%s]}, {}], 'skins': [{'joints': [1, 2]}], " MESHES,
            scales[i][0], scales[i][1]));
        const drl_entity root = spawn(model);
        stage_each_way("skeletal_mesh", check_square_in_the_middle);
        assert_ok(drl_destroy(stage.world, root));
        assert_ok(drl_model_release(stage.assets, model));
    }
}

/* A square that shows "skin.png", from accessor 0 or the larger one of accessor 3. */
static test_path write_textured(int positions) {
    return test_gltf_write(
        "model.gltf",
        "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'mode': 5, 'material': 0, "
        "'attributes':"
        " {'POSITION': %d}}]}], 'textures': [{'source': 0}], 'images': [{'uri': 'skin.png'}],"
        "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}},"
        " 'extensions': {'KHR_materials_unlit': {}}}]",
        positions);
}

static void on_each_backend(void (*run)(void)) {
    add_square();
    test_gltf_floats("VEC3", -2, -2, 0, 2, -2, 0, -2, 2, 0, 2, 2, 0);
    run();
    assert_ok(drl_viewport_switch_backend(stage.viewport, "opengl"));
    run();
}

static void reload_while_shown(void) {
    test_write_png("skin.png", 2, GREEN);
    const drl_model model = load(write_textured(0));
    const drl_entity root = spawn(model);
    stage_draw();
    check_square_in_the_middle();
    test_write_png("skin.png", 16, BLUE);
    write_textured(3);
    assert_ok(drl_viewport_draw(stage.viewport));
    assert_ok(drl_model_reload(stage.assets, model));
    stage_draw();
    assert_shown(1.9f, 1.9f, BLUE);
    write_textured(9);
    cr_assert_eq(drl_model_reload(stage.assets, model), DRL_ERROR_FORMAT);
    cr_assert_eq(stage_draw().asset_bytes_uploaded, 0);
    assert_shown(1.9f, 1.9f, BLUE);
    cr_assert_eq(test_log_count(""), 0, "%s", test_log_last());
    assert_ok(drl_destroy(stage.world, root));
    assert_ok(drl_model_release(stage.assets, model));
}

Test(drawn_gltf, entities_show_a_reloaded_file_and_not_a_bad_one) {
    on_each_backend(reload_while_shown);
}

/* No picture is read until the end, so frames are in flight at each release. */
static void release_while_drawing(void) {
    long blocks = 0;
    for (int round = 0; round < 40; round++) {
        test_write_png("skin.png", 2 + (uint32_t)round % 2, round % 2 ? GREEN : RED);
        const drl_model model = load(write_textured(round % 2 ? 0 : 3));
        const drl_entity root = spawn(model);
        assert_ok(drl_viewport_draw(stage.viewport));
        assert_ok(drl_destroy(stage.world, root));
        assert_ok(drl_model_release(stage.assets, model));
        blocks = round == 19 ? test_allocator_live_blocks() : blocks;
    }
    cr_assert_eq(test_allocator_live_blocks(), blocks, "copies do not pile up");
    assert_ok(drl_viewport_read(stage.viewport, &stage.picture));
    check_square_in_the_middle();
    stage_draw();
    cr_assert_eq(stage_covered(), 0);
}

Test(drawn_gltf, models_can_be_released_while_frames_use_them) {
    on_each_backend(release_while_drawing);
}
