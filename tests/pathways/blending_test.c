#include "tests/support/stage.h"

STAGE_SUITE(blending);

static drl_entity add_cube(float x, float z, uint32_t rgb, float alpha) {
    const drl_entity entity = stage_add(x, 0, z);
    drl_set(stage.world, entity, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
            .material = stage_unlit(rgb, alpha));
    return entity;
}

static void check_grey_and_half(void) {
    cr_assert_leq(abs((int)(pixel_of(stage.picture, 32, 64) & 255) - 128), 1);
    assert_shown(2, 0, 0xBC00BC);
}

Test(blending, it_is_linear_and_leaves_the_picture_opaque) {
    add_cube(-2, 0, 0x808080, 1);
    add_cube(2, 2, RED, 0.5f);
    add_cube(2, 0, BLUE, 1);
    stage_each_way("static_mesh", check_grey_and_half);
}

/* From the back, halves of a colour leave 1/8, 1/4 and 1/2: 0x63, 0x89 and 0xBC. */
static void check_orders(void) {
    assert_shown(-2, 0, 0x6389BC);
    assert_shown(0, 0, 0xBC6389);
    assert_shown(2, 0, 0x89BC63);
}

Test(blending, sprites_meshes_and_particles_sort_among_each_other) {
    for (int i = 0; i < 3; i++) {
        const float x = 2 * (float)(i - 1);
        drl_set(stage.world, stage_add(x, 0, 2 * (float)((3 - i) % 3)), drl_sprite,
                .tint = {1, 0, 0, 0.5f});
        add_cube(x, 2 * (float)((4 - i) % 3), GREEN, 0.5f);
        drl_set(stage.world, stage_add(x, 0, 2 * (float)((5 - i) % 3)), drl_particles, .burst = 1,
                .start_size = 1, .start_color = {0, 0, 1, 0.5f});
    }
    drl_world_advance(stage.world, 0);
    stage_each_way(NULL, check_orders);
    assert_ok(drl_pathway_force(stage.viewport, "static_mesh.portable"));
    assert_ok(drl_pathway_force(stage.viewport, "sprite.portable"));
    stage_each_way("particles", check_orders);
}

Test(blending, two_cubes_with_one_centre_keep_their_order_while_others_churn) {
    drl_entity others[8];
    for (int i = 0; i < 8; i++) {
        others[i] = add_cube(3, 0, WHITE, 0.5f);
    }
    add_cube(0, 0, RED, 0.5f);
    add_cube(0, 0, BLUE, 0.5f);
    for (int frame = 0; frame < 20; frame++) {
        stage_draw();
        assert_shown(0, 0, 0x8900BC);
        drl_destroy(stage.world, others[frame * 3 % 8]);
        others[frame * 3 % 8] =
            frame % 2 ? add_cube(3, (float)(frame % 3), WHITE, 0.5f) : drl_create(stage.world);
    }
}

static void check_single_channel(void) {
    for (int i = 0; i < 25; i++) {
        const float value = (float)(10 * i + 10) / 255;
        const uint32_t shown = (uint32_t)lroundf(255 * (1.055f * powf(value, 1 / 2.4f) - 0.055f));
        cr_assert_leq(abs((int)(pixel_of(stage.picture, i % 5, i / 5) >> 8 & 255) - (int)shown), 1,
                      "%s: texel %d", stage.route, i);
        assert_pixel(i % 5, i / 5, 0x010101 * shown);
    }
}

Test(blending, a_single_channel_texture_of_5_by_5_keeps_each_texel) {
    uint8_t texels[25];
    for (int i = 0; i < 25; i++) {
        texels[i] = (uint8_t)(10 * i + 10);
    }
    const drl_texture texture = drl_texture_create(
        stage.assets,
        &(drl_texture_desc){.width = 5, .height = 5, .format = DRL_FORMAT_R8, .pixels = texels});
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .texture = texture, .size = {{5, 5}},
            .pivot = {{0, 0}}, .facing = DRL_FACING_SCREEN, .filter = DRL_FILTER_NEAREST);
    stage_each_way(NULL, check_single_channel);
}
