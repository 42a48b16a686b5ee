/* drl_viewport_pick, held against the picture. */
#include "tests/support/random.h"
#include "tests/support/stage.h"

STAGE_SUITE(pick);

static drl_entity pick_at(int x, int y, vec3s *point) {
    return drl_viewport_pick(stage.viewport, (vec2s){{(float)x + 0.5f, (float)y + 0.5f}},
                             DRL_ALL_LAYERS, point);
}

static uint32_t color_of(uint32_t number) {
    return (number * 0x9E3779u | 0x202020) & WHITE;
}

Test(pick, it_finds_what_each_pixel_shows) {
    enum {
        COUNT = 150
    };
    drl_entity entities[COUNT];
    test_random lots = {5};
    drl_set(stage.world, stage.camera, drl_camera, .rect = {0.25f, 0, 0.75f, 0.75f},
            .tone_mapping = false);
    for (uint32_t i = 0; i < COUNT; i++) {
        const vec3s place =
            drl_vec3(test_random_between(&lots, -5, 5), test_random_between(&lots, -5, 5),
                     test_random_between(&lots, -9, 3));
        const drl_material material = stage_unlit(color_of(i), 1);
        entities[i] = stage_add(place.x, place.y, place.z);
        drl_transform_rotate(drl_edit(stage.world, entities[i], drl_transform), place, (float)i);
        if (i % 3 == 0) {
            drl_set(stage.world, entities[i], drl_sprite, .material = material,
                    .facing = DRL_FACING_CAMERA);
        } else {
            drl_set(stage.world, entities[i], drl_static_mesh, .material = material,
                    .mesh = i % 3 == 1 ? drl_mesh_cube(stage.assets) : drl_mesh_plane(stage.assets),
                    .visibility.is_hidden = i % 10 == 0);
        }
    }
    stage_draw();
    int wrong_count = 0;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const drl_entity picked = pick_at(i % STAGE_SIZE, i / STAGE_SIZE, NULL);
        uint32_t color = BLACK;
        for (uint32_t number = 0; number < COUNT; number++) {
            color = drl_entity_equal(entities[number], picked) ? color_of(number) : color;
        }
        wrong_count += color != pixel_of(stage.picture, i % STAGE_SIZE, i / STAGE_SIZE);
    }
    cr_assert_gt(stage_covered(), 3000);
    cr_assert_lt(wrong_count, stage_covered() / 200, "only pixels on edges may differ, not %d",
                 wrong_count);
}

Test(pick, it_gives_the_point_and_heeds_layers_the_screen_and_later_changes) {
    const drl_entity cube = stage_add(0, 0, 1);
    const drl_entity label = stage_add(64, 64, 0);
    drl_add(stage.world, drl_create(stage.world), drl_sky);
    drl_set(stage.world, cube, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets));
    drl_set(stage.world, label, drl_sprite, .facing = DRL_FACING_SCREEN, .size = {{4, 4}},
            .visibility.layers = DRL_LAYER(3));
    cr_assert(drl_entity_is_none(pick_at(64, 64, NULL)), "nothing has been drawn");
    stage_draw();
    vec3s point;
    cr_assert(drl_entity_equal(pick_at(64, 64, NULL), label));
    cr_assert(drl_entity_equal(
        drl_viewport_pick(stage.viewport, (vec2s){{64, 64}}, DRL_LAYER(0), NULL), cube));
    cr_assert(drl_entity_equal(pick_at(68, 59, &point), cube));
    assert_floats(point.raw, 4.5f / 16, 4.5f / 16, 1.5f);
    cr_assert(drl_entity_is_none(pick_at(74, 64, NULL)));
    cr_assert(drl_entity_is_none(pick_at(-5, 64, NULL)));
    drl_destroy(stage.world, cube);
    cr_assert(drl_entity_is_none(pick_at(68, 59, NULL)));
}

static drl_entity skinned;

static void check_both_halves(void) {
    assert_shown(-2.25f, 0.25f, RED);
    assert_shown(2.25f, 0.25f, RED);
    cr_assert(drl_entity_equal(pick_at(64 - 36, 60, NULL), skinned));
    cr_assert(drl_entity_is_none(pick_at(64, 60, NULL)));
}

Test(pick, triangles_that_a_joint_mirrors_are_drawn_and_picked_as_posed) {
    skinned = stage_add(0, 0, 0);
    drl_joint joints[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(drl_joint_bind(stage.world, skinned, stage_add(0, 0, 0), &joints[i]));
    }
    const vec3s corners[] = {{{2, 0, 0}}, {{3, 0, 0}}, {{2, 1, 0}},
                             {{2, 0, 0}}, {{3, 0, 0}}, {{2, 1, 0}}};
    const float indices[6 * 4] = {[12] = 1, [16] = 1, [20] = 1};
    const float weights[6 * 4] = {[0] = 1, [4] = 1, [8] = 1, [12] = 1, [16] = 1, [20] = 1};
    const drl_mesh_part part = {
        .vertex_count = 6, .positions = corners, .joints = indices, .weights = weights};
    drl_set(stage.world, skinned, drl_skeletal_mesh,
            .mesh = drl_mesh_create(stage.assets, &part, 1), .material = stage_unlit(RED, 1),
            .joints = joints, .joint_count = 2);
    drl_edit(stage.world, joints[1].entity, drl_transform)->scale.x = -1;
    stage_each_way("skeletal_mesh", check_both_halves);
}
