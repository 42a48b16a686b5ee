#include "tests/support/stage.h"

STAGE_SUITE(particles);

static void advance(int frames) {
    for (int i = 0; i < frames; i++) {
        assert_ok(drl_world_advance(stage.world, 0.05));
    }
}

static const drl_particles *emitter_of(drl_entity entity) {
    return drl_get(stage.world, entity, drl_particles);
}

static void check_clouds(void) {
    cr_assert_gt(stage_covered(), 1500);
    /* After half a second: x = -3 + 4 t, y = 3 - 4 t^2, at half of its life. */
    assert_shown(-1, 2, 0xBC00BC);
    assert_shown(-1.3f, 2, BLACK);
}

Test(particles, every_pathway_moves_them_alike) {
    for (int shape = 0; shape < 3; shape++) {
        const drl_entity entity = stage_add(2.5f * (float)(shape - 1), -2, 0);
        drl_edit(stage.world, entity, drl_transform)->rotation = drl_rotation_about(DRL_RIGHT, 1);
        drl_set(stage.world, entity, drl_particles, .rate = 330, .burst = 20,
                .seed = (uint32_t)shape, .lifetime = 0.45f, .lifetime_variation = 0.5f,
                .shape = (drl_particle_shape)shape, .extent = {{0.8f, 0.8f, 0.8f}}, .spread = 2,
                .velocity.y = 1, .drag = (float)shape, .acceleration.y = -3, .start_size = 0.3f,
                .end_color = {1, 0, 0, 0.5f}, .is_in_world = shape != 1);
    }
    drl_set(stage.world, stage_add(-3, 3, 0), drl_particles, .burst = 1, .velocity.x = 4,
            .acceleration.y = -8, .start_size = 0.75f, .end_size = 0.25f,
            .start_color = drl_srgb(RED), .end_color = drl_srgb(BLUE));
    advance(11);
    cr_assert_eq(stage_each_way("particles", check_clouds), 4);
}

static int list_xs(drl_entity entity, float *xs) {
    const drl_particles *emitter = emitter_of(entity);
    int count = 0;
    for (uint32_t run = 0; run < emitter->history.run_count; run++) {
        for (uint32_t i = 0; i < emitter->history.runs[run].count; i++) {
            xs[count++] = drl_particle_at(emitter, &emitter->history.runs[run], i).position.x;
        }
    }
    return count;
}

static void check_trail(void) {
    for (int i = 1; i <= 8; i++) {
        assert_shown(-4.5f + (float)i, 0, WHITE);
        assert_shown(-4.9f + (float)i, 0, BLACK);
    }
}

Test(particles, a_fast_emitter_leaves_an_even_trail_and_a_teleport_none) {
    const drl_entity comet = stage_add(-4.5f, 0, 0);
    drl_set(stage.world, comet, drl_particles, .rate = 80, .lifetime = 10, .start_size = 0.3f,
            .end_size = 0.3f);
    drl_world_advance(stage.world, 0.125);
    drl_edit(stage.world, comet, drl_transform)->position.x = 5.5f;
    drl_world_advance(stage.world, 0.125);
    drl_edit(stage.world, comet, drl_transform)->position.x = -30;
    drl_edit(stage.world, comet, drl_particles)->has_teleported = true;
    drl_world_advance(stage.world, 0.125);
    float xs[64];
    cr_assert_eq(list_xs(comet, xs), 30);
    assert_floats(xs + 9, -4.5f, -3.5f, -2.5f, -1.5f, -0.5f, 0.5f, 1.5f, 2.5f, 3.5f, 4.5f, 5.5f,
                  -30, -30);
    stage_each_way("particles", check_trail);
}

Test(particles, local_ones_move_with_their_emitter) {
    const drl_entity entity = stage_add(-2, 0, 0);
    drl_set(stage.world, entity, drl_particles, .burst = 1, .start_size = 1, .is_in_world = false);
    advance(1);
    drl_edit(stage.world, entity, drl_transform)->position.x = 2;
    stage_draw();
    assert_shown(2, 0, WHITE);
    assert_shown(-2, 0, BLACK);
}

Test(particles, they_may_outlive_their_emitter) {
    const drl_entity entity = stage_add(0, 0, 0);
    drl_set(stage.world, entity, drl_particles, .rate = 100, .start_size = 1,
            .outlives_entity = true);
    advance(2);
    drl_destroy(stage.world, entity);
    advance(2);
    stage_draw();
    assert_shown(0, 0, WHITE);
    advance(20);
    stage_draw();
    cr_assert_eq(stage_covered(), 0);
    cr_assert_eq(drl_entity_count(stage.world), 1);
}

Test(particles, a_steady_emitter_keeps_one_run_however_many_are_alive) {
    const drl_entity entity = stage_add(0, 0, 0);
    drl_set(stage.world, entity, drl_particles, .rate = 1000000);
    advance(100);
    cr_assert_eq(emitter_of(entity)->history.run_count, 1);
    cr_assert_float_eq(drl_particles_count(emitter_of(entity)), 1000000, 2);
    drl_edit(stage.world, entity, drl_particles)->rate = 1e30f;
    advance(2);
    cr_assert_leq(drl_particles_count(emitter_of(entity)), DRL_MAX_PARTICLES);
}

Test(particles, bounds_hold_every_one) {
    const drl_entity entity = stage_add(30, 0, 0);
    drl_set(stage.world, entity, drl_particles, .burst = 1, .velocity.x = -20,
            .acceleration.x = -20, .lifetime = 2, .start_size = 1, .end_size = 1);
    advance(21);
    stage_draw();
    assert_shown(0, 0, WHITE);
}
