/* The follow camera, and tinting a whole tree. */
#include "tests/support/stage.h"

NULL_STAGE_SUITE(conveniences);

static void run_along_x(drl_span *span, const drl_tick *tick) {
    (void)span;
    drl_edit(tick->world, *(const drl_entity *)tick->user, drl_transform)->position.x +=
        6 * tick->dt;
}

Test(conveniences, a_follow_camera_trails_by_the_same_distance_at_any_frame_rate) {
    const int rates[] = {10, 30, 60, 144};
    drl_entity runner = stage_add(0, 0, 0);
    drl_system_add(stage.world, &(drl_system_desc){.run = run_along_x, .user = &runner});
    for (uint32_t i = 0; i < DRL_COUNT_OF(rates); i++) {
        drl_set(stage.world, runner, drl_transform);
        drl_set(stage.world, stage.camera, drl_follow_camera, .target = runner, .pitch = 0,
                .lag = 0.25f);
        assert_ok(drl_world_advance(stage.world, 0));
        assert_floats(drl_get(stage.world, stage.camera, drl_transform), 0, 1.5f, 5, 0, 0, 0, 1);
        for (int frame = 0; frame < rates[i] / 2; frame++) {
            assert_ok(drl_world_advance(stage.world, 1.0 / rates[i]));
        }
        cr_assert_float_eq(drl_get(stage.world, stage.camera, drl_transform)->position.x,
                           3 - 1.5f * (1 - expf(-2)), 1e-4f);
    }
}

Test(conveniences, a_follow_camera_looks_at_its_target_from_any_side) {
    const drl_entity target = stage_add(3, 1, -2);
    drl_set(stage.world, stage.camera, drl_follow_camera, .target = target, .yaw = 2,
            .pitch = 0.5f);
    assert_ok(drl_world_advance(stage.world, 0.1));
    const drl_transform *eye = drl_get(stage.world, stage.camera, drl_transform);
    const vec3s seen =
        glms_vec3_muladds(drl_transform_direction(eye, DRL_FORWARD), 5, eye->position);
    assert_floats(seen.raw, 3, 2.5f, -2);
    cr_assert_gt(eye->position.y, 4);
    drl_destroy(stage.world, target);
    assert_ok(drl_world_advance(stage.world, 0.1));
}

Test(conveniences, a_tint_reaches_a_whole_tree_also_one_that_is_pending) {
    const drl_color red = {1, 0, 0, 0.5f};
    const drl_entity other = stage_add(0, 0, 0);
    drl_add(stage.world, other, drl_sprite);
    for (int is_deferred = 0; is_deferred < 2; is_deferred++) {
        if (is_deferred) {
            drl_defer_begin(stage.world);
        }
        const drl_entity root = drl_create(stage.world);
        const drl_entity leaf =
            drl_attach(stage.world, drl_attach(stage.world, root, "branch"), "leaf");
        drl_add(stage.world, root, drl_sprite);
        drl_add(stage.world, leaf, drl_skeletal_mesh);
        assert_ok(drl_set_tint(stage.world, root, red));
        if (is_deferred) {
            assert_ok(drl_defer_end(stage.world));
        }
        assert_floats(&drl_get(stage.world, root, drl_sprite)->tint, 1, 0, 0, 0.5f);
        assert_floats(&drl_get(stage.world, leaf, drl_skeletal_mesh)->tint, 1, 0, 0, 0.5f);
    }
    assert_floats(&drl_get(stage.world, other, drl_sprite)->tint, 1, 1, 1, 1);
    cr_assert_eq(drl_set_tint(stage.world, DRL_NO_ENTITY, red), DRL_ERROR_STALE);
}
