#include "tests/support/stage.h"

#include "tests/support/gltf.h"

STAGE_SUITE(variants);

#define UNLIT(rgb)                                                                                 \
    "{'pbrMetallicRoughness': {'baseColorFactor': [" rgb ", 1]},"                                  \
    " 'extensions': {'KHR_materials_unlit': {}}}"
#define NAMES "{'name': 'grass'}, {'name': 'sea'}, {}"
#define MAPPINGS "{'material': 1, 'variants': [0]}, {'material': 2, 'variants': [1]}"

/* Two red triangles of one mesh, one above the other, after a primitive that is empty. The upper
 * has the mappings, and the lower is white in variant 1. */
static test_path write_model(const char *names, const char *mappings) {
    test_gltf_floats("VEC3", -1, 0, 0, 1, 0, 0, 0, 2, 0);
    test_gltf_floats("VEC3", -1, -2, 0, 1, -2, 0, 0, 0, 0);
    /* clang-format off */
    return test_gltf_write(
        "model.gltf",
        "'extensionsRequired': ['KHR_materials_variants'], 'nodes': [{'mesh': 0}],"
        "'extensions': {'KHR_materials_variants': {'variants': [%s]}},"
        "'materials': [" UNLIT("1, 0, 0") "," UNLIT("0, 1, 0") "," UNLIT("0, 0, 1") ","
                         UNLIT("1, 1, 1") "],"
        "'meshes': [{'primitives': [{'attributes': {}},"
        "{'attributes': {'POSITION': 0}, 'material': 0,"
        " 'extensions': {'KHR_materials_variants': {'mappings': [%s]}}},"
        "{'attributes': {'POSITION': 1}, 'material': 0, 'extensions': {'KHR_materials_variants':"
        " {'mappings': [{'material': 3, 'variants': [1]}]}}}]}]",
        names, mappings);
    /* clang-format on */
}

static drl_model load(void) {
    const drl_model model = drl_model_load(stage.assets, write_model(NAMES, MAPPINGS).text);
    cr_assert(model.generation, "%s", drl_error_message());
    return model;
}

static drl_entity spawn_at(drl_model model, float x) {
    const drl_entity root = drl_model_spawn(stage.world, stage.assets, model);
    drl_edit(stage.world, root, drl_transform)->position.x = x;
    return root;
}

static void assert_column(float x, uint32_t upper, uint32_t lower) {
    assert_shown(x, 0.5f, upper);
    assert_shown(x, -1.5f, lower);
}

static void check_three(void) {
    assert_column(-2.5f, GREEN, RED);
    assert_column(0, RED, RED);
    assert_column(2.5f, BLUE, WHITE);
}

Test(variants, each_spawn_shows_its_own_on_every_pathway) {
    const drl_model model = load();
    const drl_model_data *data = drl_model_get(stage.assets, model);
    cr_assert_eq(data->variant_count, 3);
    cr_assert_str_eq(data->variants[1], "sea");
    cr_assert_str_eq(data->variants[2], "variant_2");
    const drl_entity left = spawn_at(model, -2.5f);
    assert_ok(drl_model_set_variant(stage.world, left, "grass"));
    assert_ok(drl_set_parent(stage.world, spawn_at(model, 2.5f), left));
    assert_ok(drl_model_set_variant(stage.world, spawn_at(model, 2.5f), "sea"));
    cr_assert_gt(stage_each_way("static_mesh", check_three), 2);
    assert_ok(drl_model_set_variant(stage.world, left, NULL));
    stage_draw();
    assert_column(-2.5f, RED, RED);
    drl_edit(stage.world, left, drl_material_variant)->name = "sea";
    stage_draw();
    assert_column(-2.5f, BLUE, WHITE);
}

Test(variants, spawns_of_one_variant_share_their_draws_and_a_clone_keeps_its_choice) {
    const drl_entity first = spawn_at(load(), -2.5f);
    assert_ok(drl_model_set_variant(stage.world, first, "sea"));
    const uint32_t draw_calls = stage_draw().draw_calls;
    drl_edit(stage.world, drl_clone(stage.world, first), drl_transform)->position.x = 0;
    cr_assert_eq(stage_draw().draw_calls, draw_calls);
    assert_column(0, BLUE, WHITE);
}

Test(variants, one_can_be_picked_while_the_spawn_is_deferred) {
    const drl_model model = load();
    drl_defer_begin(stage.world);
    const drl_entity root = drl_model_spawn(stage.world, stage.assets, model);
    assert_ok(drl_model_set_variant(stage.world, root, "grass"));
    cr_assert_eq(drl_model_set_variant(stage.world, stage.camera, "grass"), DRL_ERROR_NOT_FOUND);
    assert_ok(drl_defer_end(stage.world));
    stage_draw();
    assert_column(0, GREEN, RED);
    cr_assert_not(drl_has(stage.world, stage.camera, drl_material_variant));
}

Test(variants, a_wrong_name_lists_the_right_ones_and_changes_nothing) {
    const drl_entity root = spawn_at(load(), 0);
    assert_ok(drl_model_set_variant(stage.world, root, "sea"));
    cr_assert_eq(drl_model_set_variant(stage.world, root, "Sea"), DRL_ERROR_NOT_FOUND);
    assert_failure(DRL_ERROR_NOT_FOUND, "\"Sea\": it has \"grass\", \"sea\", \"variant_2\"");
    cr_assert_str_eq(drl_get(stage.world, root, drl_material_variant)->name, "sea");
}

static void save_and_load(drl_entity root, drl_model model) {
    const test_path path = test_scratch_path("scene.json");
    assert_ok(drl_scene_save_tree(stage.world, stage.assets, root, path.text, NULL));
    assert_ok(drl_destroy(stage.world, root));
    assert_ok(drl_model_release(stage.assets, model));
    const drl_scene scene = drl_scene_load(stage.world, stage.assets, path.text, NULL);
    cr_assert(scene.generation, "%s", drl_error_message());
    cr_assert_eq(drl_scene_get(stage.assets, scene)->unknown_count, 0);
    stage_draw();
}

Test(variants, a_scene_saves_the_choice) {
    const drl_model model = load();
    const drl_entity root = spawn_at(model, 0);
    assert_ok(drl_model_set_variant(stage.world, root, "sea"));
    save_and_load(root, model);
    assert_column(0, BLUE, WHITE);
}

Test(variants, a_scene_saves_an_edit_to_a_material_that_only_a_variant_has) {
    const drl_model model = load();
    const drl_entity root = spawn_at(model, 0);
    const drl_material material = drl_model_get(stage.assets, model)->materials[2];
    drl_material_desc desc = *drl_material_get(stage.assets, material);
    desc.color.r = 1;
    assert_ok(drl_material_set(stage.assets, material, &desc));
    assert_ok(drl_model_set_variant(stage.world, root, "sea"));
    save_and_load(root, model);
    assert_column(0, RED | BLUE, WHITE);
}

Test(variants, a_reload_keeps_the_choice_by_name_and_warns_once_if_it_is_gone) {
    const drl_model model = load();
    assert_ok(drl_model_set_variant(stage.world, spawn_at(model, 0), "sea"));
    stage_draw();
    write_model("{'name': 'sea'}, {'name': 'grass'}", MAPPINGS);
    assert_ok(drl_model_reload(stage.assets, model));
    stage_draw();
    assert_column(0, GREEN, RED);
    test_log_capture();
    for (int i = 0; i < 2; i++) {
        write_model("{}, {}", MAPPINGS);
        assert_ok(drl_model_reload(stage.assets, model));
        stage_draw();
        assert_column(0, RED, RED);
    }
    cr_assert_eq(test_log_count("has no variant named \"sea\""), 1);
}

Test(variants, a_variant_gets_the_uv_set_that_only_it_needs) {
    test_gltf_floats("VEC3", -1, 0, 0, 1, 0, 0, 0, 2, 0);
    test_gltf_floats("VEC2", 7, 7, 7, 7, 7, 7);
    test_write_png("red.png", 1, RED);
    const test_path path = test_gltf_write(
        "model.gltf",
        "'nodes': [{'mesh': 0}], 'extensions': {'KHR_materials_variants': {'variants': [{}]}},"
        "'images': [{'uri': 'red.png'}], 'textures': [{'source': 0}],"
        "'materials': [{'emissiveTexture': {'index': 0, 'texCoord': 2}}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_2': 1}, 'extensions':"
        " {'KHR_materials_variants': {'mappings': [{'material': 0, 'variants': [0]}]}}}]}]");
    const drl_model_data *model =
        drl_model_get(stage.assets, drl_model_load(stage.assets, path.text));
    assert_floats(drl_mesh_get(stage.assets, model->nodes[0].mesh)->parts->uvs, 7, 7);
}

Test(variants, bad_files_are_refused) {
    static const char *const faults[][3] = {
        {NAMES, "{'variants': [0]}", "mappings[0]: material is missing"},
        {NAMES, "{'material': 4, 'variants': [0]}", "there is no materials[4]"},
        {NAMES, "{'material': 1, 'variants': [3]}", "there is no variants[3]: the file has 3"},
        {NAMES, "{'material': 1, 'variants': ['sea']}", "each variant must be a whole number"},
        {NAMES, "{'material': 1, 'variants': 0}", "variants must be an array"},
        {"{'name': 3}, {}", MAPPINGS, "variants[0]: name must be a string"},
    };
    for (size_t i = 0; i < DRL_COUNT_OF(faults); i++) {
        const test_path path = write_model(faults[i][0], faults[i][1]);
        cr_assert_eq(drl_model_load(stage.assets, path.text).generation, 0);
        assert_failure(DRL_ERROR_FORMAT, "KHR_materials_variants: ");
        assert_failure(DRL_ERROR_FORMAT, faults[i][2]);
    }
}

Test(variants, a_model_made_in_code_is_checked) {
    const drl_material material = stage_unlit(RED, 1);
    drl_variant_part part = {.mesh = drl_mesh_cube(stage.assets), .material = 1};
    const drl_model_data data = {.materials = &material,
                                 .material_count = 1,
                                 .variants = (const char *const[]){"red"},
                                 .variant_count = 1,
                                 .variant_parts = &part,
                                 .variant_part_count = 1};
    cr_assert_eq(drl_model_create(stage.assets, &data).generation, 0);
    assert_failure(DRL_ERROR_ARGUMENT,
                   "variant part 0: the model has no variant 0, or no material 1");
    part.material = 0;
    cr_assert(drl_model_create(stage.assets, &data).generation);
}
