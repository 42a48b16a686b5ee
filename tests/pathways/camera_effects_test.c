/* What a camera's effects have in common: no cost while off, and a warning for nonsense. */
#include "tests/support/every_api.h"
#include "tests/support/features.h"

#include "core/viewport/state.h"

NULL_STAGE_SUITE(camera_effects);

static void turn_all(bool is_on) {
    stage_camera()->bloom = is_on;
    stage_camera()->ambient_occlusion = is_on;
    stage_camera()->fxaa = is_on;
    stage_camera()->tone_mapper = is_on ? DRL_TONE_MAPPER_AGX : DRL_TONE_MAPPER_DEFAULT;
}

static void assert_no_effect_runs(void) {
    stage_draw();
    cr_assert_str_eq(test_pass_names(), "opaque ");
    cr_assert_eq(stage.viewport->compiled.targets.targets.count, 2, "the picture and its depth");
}

Test(camera_effects, they_run_in_order_and_cost_nothing_while_off) {
    stage_add_chalk(glms_vec3_zero(), glms_vec3_one());
    assert_no_effect_runs();
    turn_all(true);
    stage_draw();
    cr_assert_str_eq(test_pass_names(), "ambient_occlusion.depth ambient_occlusion.horizons "
                                        "ambient_occlusion.blur ambient_occlusion opaque "
                                        "bloom.extract bloom.down bloom.down bloom.down bloom.up "
                                        "bloom.up bloom.up bloom tone_mapping fxaa ");
    stage_draw();
    const uint64_t allocations = drl_allocation_count();
    stage_draw();
    cr_assert_eq(drl_allocation_count(), allocations);
    turn_all(false);
    assert_no_effect_runs();
    stage_camera()->bloom = true;
    stage_camera()->bloom_intensity = 0;
    stage_camera()->ambient_occlusion = true;
    stage_camera()->ambient_occlusion_strength = 0;
    assert_no_effect_runs();
}

Test(camera_effects, they_fit_a_picture_of_any_shape) {
    static const drl_size sizes[] = {{1, 1}, {1, 700}, {700, 1}, {3, 9}, {4096, 4096}};
    stage_add_chalk(glms_vec3_zero(), glms_vec3_one());
    turn_all(true);
    for (size_t i = 0; i < DRL_COUNT_OF(sizes); i++) {
        drl_viewport_resize(stage.viewport, sizes[i]);
        cr_assert_eq(stage_draw().status, DRL_FRAME_DRAWN);
    }
}

static void assert_left_out(drl_camera camera, const char *pass, const char *message) {
    test_log_capture();
    *stage_camera() = camera;
    for (int frame = 0; frame < 2; frame++) {
        cr_assert_eq(stage_draw().status, DRL_FRAME_DRAWN);
        cr_assert_null(strstr(test_pass_names(), pass));
    }
    cr_assert_eq(test_log_count(message), 1, "%s", test_log_last());
    *stage_camera() = DRL_MAKE(drl_camera);
    turn_all(true);
    stage_draw();
    cr_assert_not_null(strstr(test_pass_names(), pass));
}

Test(camera_effects, one_with_nonsense_is_left_out_and_reported_once) {
    stage_add_chalk(glms_vec3_zero(), glms_vec3_one());
    const float nonsense[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < DRL_COUNT_OF(nonsense); i++) {
        assert_left_out(DRL_MAKE(drl_camera, .bloom = true, .bloom_intensity = nonsense[i]),
                        "bloom", "without bloom, as its bloom_intensity");
        assert_left_out(DRL_MAKE(drl_camera, .bloom = true, .bloom_threshold = nonsense[i]),
                        "bloom", "its bloom_threshold");
        assert_left_out(DRL_MAKE(drl_camera, .ambient_occlusion = true,
                                 .ambient_occlusion_radius = nonsense[i]),
                        "ambient_occlusion", "its ambient_occlusion_radius");
        assert_left_out(DRL_MAKE(drl_camera, .ambient_occlusion = true,
                                 .ambient_occlusion_strength = nonsense[i]),
                        "ambient_occlusion", "its ambient_occlusion_strength");
    }
    assert_left_out(DRL_MAKE(drl_camera, .tone_mapper = 7), "tone_mapping", "its tone_mapper");
    assert_left_out(DRL_MAKE(drl_camera, .exposure = NAN), "tone_mapping", "its exposure");
}
