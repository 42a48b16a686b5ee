#include "tests/support/every_api.h"

/* Covers all that is below a line through the middle of the picture. */
static drl_entity add_half_plane(float angle, drl_color tint) {
    const drl_entity entity = stage_add(0, 0, 0);
    drl_edit(stage.world, entity, drl_transform)->rotation =
        drl_rotation_about(drl_vec3(0, 0, 1), angle);
    drl_set(stage.world, entity, drl_sprite, .size = {{20, 20}}, .pivot.y = 0,
            .facing = DRL_FACING_FLAT, .tint = tint);
    return entity;
}

/* The squared error of the picture's red against the share of each pixel that the half plane
 * covers, which 16 by 16 samples give. */
static float coverage_error(float angle, float inside, float outside) {
    float sum = 0;
    for (int y = 16; y < 112; y++) {
        for (int x = 16; x < 112; x++) {
            int covered = 0;
            for (int i = 0; i < 256; i++) {
                const int row = i / 16;
                const float right = (float)x - 64 + ((float)(i % 16) + 0.5f) / 16;
                const float up = 64 - (float)y - ((float)row + 0.5f) / 16;
                covered += up * cosf(angle) < right * sinf(angle);
            }
            const float error =
                stage_light_at(x, y, 0) - glm_lerp(outside, inside, (float)covered / 256);
            sum += error * error;
        }
    }
    return sum;
}

static void assert_smoothed(float angle, float inside, float outside) {
    stage_camera()->fxaa = false;
    stage_draw();
    const float jagged = coverage_error(angle, inside, outside);
    stage_camera()->fxaa = true;
    stage_draw();
    const float smoothed = coverage_error(angle, inside, outside);
    cr_assert_lt(smoothed, jagged / 4, "at %g the error goes from %g to %g", (double)angle,
                 (double)jagged, (double)smoothed);
}

TEST_ON_EVERY_API(fxaa, edges_come_near_their_true_coverage_however_bright) {
    static const float angles[] = {0.07f, 0.3f, 1.4f, 2.9f, 4.9f};
    for (size_t i = 0; i < DRL_COUNT_OF(angles); i++) {
        const drl_entity half = add_half_plane(angles[i], (drl_color){i % 2 ? 500 : 1, 1, 1, 1});
        assert_smoothed(angles[i], 1, 0);
        drl_destroy(stage.world, half);
    }
}

TEST_ON_EVERY_API(fxaa, a_black_outline_over_a_kept_background_is_smoothed) {
    drl_set(stage.world, stage_add(0, 0, 10), drl_camera, .order = -1, .layers = 0,
            .background = {1, 1, 1, 1});
    stage_camera()->keeps_background = true;
    add_half_plane(0.2f, (drl_color){0, 0, 0, 1});
    assert_smoothed(0.2f, 0, 1);
}

TEST_ON_EVERY_API(fxaa, faint_detail_level_edges_the_overlay_and_other_cameras_are_untouched) {
    stage_camera()->background = (drl_color){0.5f, 0.5f, 0.5f, 1};
    stage_camera()->tone_mapping = true;
    stage_camera()->rect.width = 0.5f;
    drl_set(stage.world, stage_add(0, 0, 10), drl_camera, .order = -1, .layers = 0, .rect.x = 0.5f,
            .tone_mapping = true);
    add_half_plane(0.2f, (drl_color){0.55f, 0.55f, 0.55f, 1});
    drl_set(stage.world, stage_add(0, 3, 0), drl_sprite, .size = {{20, 1}}, .tint = {0, 0, 0, 1});
    const drl_entity badge = stage_add(32, 96, 0);
    drl_edit(stage.world, badge, drl_transform)->rotation =
        drl_rotation_about(drl_vec3(0, 0, 1), 0.2f);
    drl_set(stage.world, badge, drl_sprite, .size = {{30, 30}}, .facing = DRL_FACING_SCREEN);
    stage_draw();
    const drl_picture plain = stage.picture;
    assert_pixel(32, 96, WHITE);
    stage_camera()->fxaa = true;
    stage_draw();
    cr_assert_leq(largest_difference(plain, stage.picture), 1);
}
