#include "tests/support/stage.h"

#include "tests/support/files.h"
#include "tests/support/gltf.h"

STAGE_SUITE(hidden);

static drl_entity add_square(drl_entity parent, float x, uint32_t rgb) {
    const drl_entity entity = stage_add(x, 0, 0);
    assert_ok(drl_set(stage.world, entity, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
                      .material = stage_unlit(rgb, 1)));
    assert_ok(drl_set_parent(stage.world, entity, parent));
    return entity;
}

static void assert_row(uint32_t left, uint32_t middle, uint32_t right) {
    stage_draw();
    assert_shown(-2, 0, left);
    assert_shown(0, 0, middle);
    assert_shown(2, 0, right);
}

Test(hidden, descendants_follow_the_tag_and_their_parents) {
    const drl_entity top = add_square(DRL_NO_ENTITY, -2, RED);
    const drl_entity middle = add_square(top, 2, GREEN);
    const drl_entity last = add_square(middle, 2, BLUE);
    assert_row(RED, GREEN, BLUE);
    assert_ok(drl_add_tag(stage.world, middle, drl_hidden));
    assert_row(RED, BLACK, BLACK);
    cr_assert_not_null(strstr(drl_viewport_why_not_drawn(stage.viewport, last), "hidden"));
    cr_assert_eq(stage_draw().proxies_updated, 0);
    assert_ok(drl_add_tag(stage.world, top, drl_hidden));
    assert_ok(drl_remove(stage.world, middle, drl_hidden));
    assert_row(BLACK, BLACK, BLACK);
    assert_ok(drl_set_parent(stage.world, last, DRL_NO_ENTITY));
    assert_row(BLACK, BLACK, BLUE);
    add_square(top, 0, WHITE);
    drl_edit(stage.world, middle, drl_static_mesh)->tint.g = 0.5f;
    assert_row(BLACK, BLACK, BLUE);
}

Test(hidden, changes_while_switched_off_count_and_a_new_entity_starts_shown) {
    const drl_entity lone = add_square(DRL_NO_ENTITY, -2, RED);
    const drl_entity parent = stage_add(0, 0, 0);
    add_square(parent, 0, GREEN);
    assert_ok(drl_add_tag(stage.world, lone, drl_hidden));
    assert_row(BLACK, GREEN, BLACK);
    assert_ok(drl_set_active(stage.world, lone, false));
    assert_ok(drl_set_active(stage.world, parent, false));
    stage_draw();
    assert_ok(drl_remove(stage.world, lone, drl_hidden));
    assert_ok(drl_add_tag(stage.world, parent, drl_hidden));
    assert_ok(drl_set_active(stage.world, lone, true));
    assert_ok(drl_set_active(stage.world, parent, true));
    assert_row(RED, BLACK, BLACK);
    assert_ok(drl_destroy(stage.world, parent));
    add_square(DRL_NO_ENTITY, 0, WHITE);
    add_square(DRL_NO_ENTITY, 2, BLUE);
    assert_row(RED, WHITE, BLUE);
}

Test(hidden, a_hidden_light_leaves_the_world_dark_and_a_hidden_camera_still_sees) {
    assert_ok(drl_set(stage.world, stage_add(0, 0, 0), drl_static_mesh,
                      .mesh = drl_mesh_cube(stage.assets)));
    const drl_entity lamp = stage_add(0, 0, 0);
    assert_ok(drl_set(stage.world, lamp, drl_directional_light, .intensity = 30));
    assert_ok(drl_set_parent(stage.world, lamp, stage.camera));
    add_square(DRL_NO_ENTITY, 2, BLUE);
    assert_row(BLACK, WHITE, BLUE);
    assert_ok(drl_add_tag(stage.world, stage.camera, drl_hidden));
    assert_row(BLACK, BLACK, BLUE);
    assert_ok(drl_remove(stage.world, stage.camera, drl_hidden));
    assert_row(BLACK, WHITE, BLUE);
}

/* The skinned mesh's node is mirrored, so its entity hangs from the model's root. */
static drl_entity spawn_skinned(const char *visible) {
    test_gltf_floats("VEC3", -1, -1, 0, 1, -1, 0, 0, 1, 0);
    test_gltf_values("'componentType': 5121, 'type': 'VEC4', 'count': 3", uint8_t, [11] = 0);
    test_gltf_floats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    const test_path path =
        test_gltf_write("model.gltf",
                        "'extensionsRequired': ['KHR_node_visibility'], 'skins': [{'joints': [2]}],"
                        "'nodes': [{'name': 'group', 'children': [1],"
                        " 'extensions': {'KHR_node_visibility': {'visible': %s}}},"
                        "{'mesh': 0, 'skin': 0, 'scale': [-1, 1, 1],"
                        " 'extensions': {'KHR_node_visibility': {'visible': true}}}, {}],"
                        "'materials': [{'extensions': {'KHR_materials_unlit': {}}}],"
                        "'meshes': [{'primitives': [{'material': 0,"
                        " 'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}]",
                        visible);
    return drl_model_spawn(stage.world, stage.assets, drl_model_load(stage.assets, path.text));
}

Test(hidden, a_file_hides_a_skinned_mesh_and_a_program_shows_it_and_saves_that) {
    const drl_entity root = spawn_skinned("false");
    const test_path path = test_scratch_path("scene.json");
    assert_row(BLACK, BLACK, BLACK);
    assert_ok(drl_scene_save_tree(stage.world, stage.assets, root, path.text, NULL));
    assert_ok(drl_remove(stage.world, drl_find(stage.world, "group"), drl_hidden));
    assert_row(BLACK, WHITE, BLACK);
    assert_ok(drl_destroy(stage.world, root));
    cr_assert(drl_scene_load(stage.world, stage.assets, path.text, NULL).generation);
    assert_row(BLACK, BLACK, BLACK);
    assert_ok(drl_remove(stage.world, drl_find(stage.world, "group"), drl_hidden));
    assert_row(BLACK, WHITE, BLACK);
}

Test(hidden, visible_must_be_true_or_false) {
    cr_assert(drl_entity_is_none(spawn_skinned("0")));
    assert_failure(DRL_ERROR_STALE, "nodes[0]: visible must be true or false");
}
