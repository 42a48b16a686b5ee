#include "tests/support/lit.h"

STAGE_SUITE(fog);

static uint32_t red_through(float optical_depth) {
    const float left = expf(-optical_depth);
    return encoded(left, 0, 1 - left);
}

static void add_fog(drl_fog fog) {
    fog.color = (drl_color){0, 0, 1, 1};
    drl_put(stage.world, drl_create(stage.world), drl_fog, &fog);
}

static void check_kinds(void) {
    assert_shown(-3, 0, red_through(0.1f * (10 - 2)));
    assert_shown(-1, 0, red_through(0.1f * (20 - 2)));
    assert_shown(1, 0, RED);
    assert_shown(3, 0, encoded(expf(-0.1f * (10 - 2)), 0, 0));
    assert_shown(0, 3, BLACK);
    assert_pixel(8, 8, RED);
}

Test(fog, veils_by_distance_but_only_dims_added_light_and_spares_the_screen) {
    const drl_color red = {1, 0, 0, 1};
    add_fog(DRL_MAKE(drl_fog, .density = 0.1f, .start = 2));
    drl_set(stage.world, stage_add(-3, 0, -0.5f), drl_static_mesh,
            .mesh = drl_mesh_cube(stage.assets), .material = stage_unlit(RED, 1));
    drl_set(stage.world, stage_add(-1, 0, -10), drl_sprite, .tint = red);
    drl_set(stage.world, stage_add(1, 0, 8.5f), drl_sprite, .tint = red);
    drl_set(stage.world, stage_add(3, 0, 0), drl_sprite, .tint = red, .blend = DRL_BLEND_ADDITIVE);
    drl_set(stage.world, stage_add(8, 8, 0), drl_sprite, .tint = red, .size = {{8, 8}},
            .facing = DRL_FACING_SCREEN);
    stage_each_way("sprite", check_kinds);
}

/* The density is summed in small steps, from 3 along the way to the wall at z = -20. */
static void check_against_a_sum(void) {
    const int steps = 2000;
    for (int y = 0; y < STAGE_SIZE; y += 7) {
        const int x = (y * 5) % STAGE_SIZE;
        const vec3s way = drl_vec3(((float)x + 0.5f) / 64 - 1, 1 - ((float)y + 0.5f) / 64, -1);
        const float step = (20 * glms_vec3_norm(way) - 3) / (float)steps;
        float sum = 0;
        for (int i = 0; i < steps; i++) {
            const float height = 4 + glms_vec3_normalize(way).y * (3 + ((float)i + 0.5f) * step);
            sum += 0.05f * expf(-0.1f * (height - 1)) * step;
        }
        assert_pixel(x, y, red_through(sum));
    }
}

Test(fog, thins_with_height_along_each_line_of_sight) {
    add_fog(DRL_MAKE(drl_fog, .density = 0.05f, .start = 3, .height = 1, .falloff = 0.1f));
    stage_look(drl_vec3(0, 4, 0), drl_vec3(0, 4, -1));
    drl_set(stage.world, stage_add(0, 0, -20), drl_sprite, .tint = {1, 0, 0, 1},
            .size = {{100, 100}});
    stage_each_way(NULL, check_against_a_sum);
}
