#include "core/viewport/state.h"
#include "tests/support/stage.h"

#include <shaders/test_instance.h>

STAGE_SUITE(instances);

static drl_material instance_material(void) {
    drl_material_desc desc = *drl_material_get(stage.assets, stage_unlit(WHITE, 1));
    desc.shader = &test_instance_code;
    return drl_material_create(stage.assets, &desc);
}

/* Red, green and raised, blue by its id, and one with no data, against a white wall. */
static void add_row(drl_entity entities[4]) {
    for (int i = 0; i < 4; i++) {
        entities[i] = stage_add(2 * (float)i - 3, 0, 0);
    }
    drl_set(stage.world, entities[0], drl_instance_data, .values = {1, 0, 0, 0});
    drl_set(stage.world, entities[1], drl_instance_data, .values = {0, 1, 0, 2});
    drl_set(stage.world, entities[2], drl_instance_data, .ids[3] = 0xFFFFFFFD);
    drl_set(stage.world, stage_add(0, 0, -2), drl_sprite, .size = {{8, 8}});
}

static void check_row(void) {
    assert_shown(-3, 0, RED);
    assert_shown(-1, 0, WHITE);
    assert_shown(-1, 2, GREEN);
    assert_shown(1, 0, BLUE);
    assert_shown(3, 0, BLACK);
}

Test(instances, static_meshes_share_a_draw_call_and_follow_changes_to_their_data) {
    drl_entity row[4];
    add_row(row);
    const drl_material material = instance_material();
    for (int i = 0; i < 4; i++) {
        drl_set(stage.world, row[i], drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
                .material = material);
    }
    stage_each_way(NULL, check_row);
    cr_assert_eq(stage_draw().draw_calls, 2, "one for the cubes, and one for the wall");

    drl_edit(stage.world, row[0], drl_instance_data)->values[1] = 1;
    assert_ok(drl_remove(stage.world, row[1], drl_instance_data));
    drl_set(stage.world, row[3], drl_instance_data, .values = {0, 1, 0, 0});
    drl_destroy(stage.world, row[2]);
    drl_set(stage.world, stage_add(1, 0, 0), drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
            .material = material);
    stage_draw();
    assert_shown(-3, 0, 0xFFFF00);
    assert_shown(-1, 0, BLACK);
    assert_shown(1, 0, BLACK);
    assert_shown(3, 0, GREEN);
}

Test(instances, dynamic_meshes_have_their_data) {
    drl_entity row[4];
    add_row(row);
    const drl_material material = instance_material();
    for (int i = 0; i < 4; i++) {
        drl_set(stage.world, row[i], drl_dynamic_mesh, .mesh = drl_mesh_cube(stage.assets),
                .material = material);
    }
    stage_each_way(NULL, check_row);
}

Test(instances, skeletal_meshes_have_their_data_on_every_pathway) {
    drl_entity row[4];
    add_row(row);
    const drl_material material = instance_material();
    for (int i = 0; i < 4; i++) {
        drl_set(stage.world, row[i], drl_skeletal_mesh, .mesh = drl_mesh_cube(stage.assets),
                .material = material);
    }
    cr_assert_eq(stage_each_way("skeletal_mesh", check_row), 6);
}

/* Enough cubes for the device to cull them, or for their data to take several small buffers. */
static void add_crowd(void) {
    const drl_material material = instance_material();
    for (int i = 0; i < 400; i++) {
        const drl_entity entity = stage_add(i % 100 == 99 ? (float)(i - 249) / 50 : 50, 0, 0);
        drl_set(stage.world, entity, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
                .material = material);
        drl_set(stage.world, entity, drl_instance_data,
                .values = {i == 99, i == 199, i >= 299, i == 399 ? 2 : 0});
    }
}

static void check_crowd(void) {
    assert_shown(-3, 0, RED);
    assert_shown(-1, 0, GREEN);
    assert_shown(1, 0, BLUE);
    assert_shown(3, 2, BLUE);
}

Test(instances, a_crowd_has_its_data_on_every_pathway) {
    add_crowd();
    stage_each_way("static_mesh", check_crowd);
}

Test(instances, data_that_fills_several_buffers_reaches_the_right_meshes) {
    stage.viewport->owner.device->max_buffer_size = 4096;
    add_crowd();
    cr_assert_gt(stage_draw().draw_calls, 1);
    check_crowd();
}
