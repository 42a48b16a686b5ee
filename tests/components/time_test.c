/* What follows an interpolated body, first frames, and clocks in long runs. A step is one second,
 * and frames fall halfway between steps. */
#include "tests/support/files.h"
#include "tests/support/stage.h"

#include <drawlane/scene.h>

static void (*next_step)(void);
static drl_entity body;
static drl_entity other;

static vec3s *position_of(drl_entity entity) {
    return &drl_edit(stage.world, entity, drl_transform)->position;
}

static void run_step(drl_span *span, const drl_tick *tick) {
    (void)span;
    (void)tick;
    if (next_step) {
        next_step();
    }
    next_step = NULL;
}

static void step(void (*change)(void)) {
    next_step = change;
    assert_ok(drl_world_advance(stage.world, 1));
}

static void move_body(void) {
    position_of(body)->x += 2;
}

/* Leaves `body` on its way from 0 to 2, with a trail of particles. */
static void open_moving(void) {
    stage_open_null();
    assert_ok(drl_world_set_fixed_step(stage.world, 1, 4));
    drl_system_add(stage.world,
                   &(drl_system_desc){.phase = DRL_PHASE_FIXED_UPDATE, .run = run_step});
    body = stage_add(0, 0, 0);
    drl_add(stage.world, body, drl_interpolation);
    drl_set(stage.world, body, drl_particles, .rate = 4, .lifetime = 100);
    assert_ok(drl_world_advance(stage.world, 0.5));
    step(move_body);
}

TestSuite(time, .init = open_moving, .fini = stage_close);

static float drawn_x(drl_entity entity) {
    drl_affine computed;
    assert_ok(drl_drawn_matrix_compute(stage.world, entity, &computed));
    stage_draw();
    assert_floats(&computed.rows[0][3], drl_world_matrix(stage.world, entity)->rows[0][3]);
    return computed.rows[0][3];
}

static const drl_particle_run *last_run(drl_entity entity) {
    const drl_particle_history *history = &drl_get(stage.world, entity, drl_particles)->history;
    return &history->runs[history->run_count - 1];
}

/* The entity, and the four particles of its last frame, are all at `x`. */
static void assert_no_streak(drl_entity entity, float x) {
    cr_assert_eq(drawn_x(entity), x, "%g", drawn_x(entity));
    assert_floats(&last_run(entity)->first_place.rows[0][3], x);
    assert_floats(&last_run(entity)->last_place.rows[0][3], x);
}

Test(time, particles_leave_from_where_their_body_is_drawn) {
    cr_assert_eq(drawn_x(body), 1);
    assert_floats(&last_run(body)->first_place.rows[0][3], 0.25f);
    assert_floats(&last_run(body)->last_place.rows[0][3], 1);
}

static void follow(drl_span *span, const drl_tick *tick) {
    drl_affine place;
    assert_ok(drl_drawn_matrix_compute(tick->world, body, &place));
    drl_write(span, drl_transform)->position.x = drl_affine_position(&place).x;
}

Test(time, a_frame_system_follows_the_drawn_place_and_declares_only_transforms) {
    drl_system_add(stage.world, &(drl_system_desc){.writes = DRL_TYPES(drl_transform),
                                                   .with = DRL_TYPES(drl_camera),
                                                   .run = follow});
    step(move_body);
    cr_assert_eq(drawn_x(stage.camera), 3);
    cr_assert_eq(drawn_x(body), 3);
}

static void move_and_read(void) {
    drl_affine place;
    assert_ok(drl_drawn_matrix_compute(stage.world, body, &place));
    cr_assert_eq(drl_affine_position(&place).x, 2);
    move_body();
}

Test(time, a_fixed_step_sees_no_blend) {
    step(move_and_read);
    cr_assert_eq(position_of(body)->x, 4);
}

Test(time, rays_and_projections_agree_with_the_picture) {
    assert_ok(drl_set_parent(stage.world, stage.camera, body));
    const drl_size size = {STAGE_SIZE, STAGE_SIZE};
    drl_ray ray;
    vec3s pixel;
    assert_ok(drl_camera_ray(stage.world, stage.camera, size, (vec2s){{64, 64}}, &ray));
    assert_ok(drl_camera_project(stage.world, stage.camera, size, drl_vec3(1, 0, 0), &pixel));
    assert_floats(&ray.origin.x, drawn_x(stage.camera));
    assert_floats(pixel.raw, 64, 64);
}

static void clone(void) {
    other = drl_clone(stage.world, body);
    position_of(other)->x = 50;
}

static void instantiate(void) {
    other = drl_instantiate(stage.world, drl_prefab_create(stage.world, body), DRL_NO_ENTITY);
    position_of(other)->x = 50;
}

static void load(void) {
    const test_path path = test_scratch_path("body.json");
    assert_ok(drl_scene_save_tree(stage.world, stage.assets, body, path.text, NULL));
    const drl_scene scene = drl_scene_load(stage.world, stage.assets, path.text, NULL);
    other = drl_scene_get(stage.assets, scene)->roots[0];
    position_of(other)->x = 50;
}

static void recycle(void) {
    other = drl_clone(stage.world, body);
    drl_set_active(stage.world, body, false);
    position_of(body)->x = 50;
    drl_set_active(stage.world, body, true);
    position_of(other)->x = 50;
}

Test(time, a_copy_or_a_reused_entity_appears_where_it_is_placed) {
    void (*const ways[])(void) = {clone, instantiate, load, recycle};
    for (uint32_t i = 0; i < DRL_COUNT_OF(ways); i++) {
        step(ways[i]);
        assert_no_streak(other, 50);
    }
    assert_no_streak(body, 50);
    step(move_body);
    cr_assert_eq(drawn_x(body), 51, "from then on it blends");
}

Test(time, a_copy_between_steps_does_not_repeat_the_last_move_of_its_original) {
    other = drl_clone(stage.world, body);
    assert_ok(drl_world_advance(stage.world, 0.25));
    assert_no_streak(other, 2);
}

static void place_other(void) {
    position_of(other)->x = 50;
}

Test(time, the_first_step_of_a_new_entity_places_it) {
    other = stage_add(0, 0, 0);
    drl_add(stage.world, other, drl_interpolation);
    step(place_other);
    cr_assert_eq(drawn_x(other), 50);
}

static void start_far_away(const drl_script_call *call) {
    position_of(call->entity)->x = 50;
}

Test(time, the_start_of_a_script_places_its_entity) {
    drl_script_register(stage.world, &(drl_script_desc){.name = "far", .start = start_far_away});
    drl_set_script(stage.world, body, "far");
    step(NULL);
    cr_assert_eq(drawn_x(body), 50);
}

static void pick_up(void) {
    drl_set_parent(stage.world, body, other);
    position_of(body)->x = 0;
}

static void drop_and_move(void) {
    drl_set_parent_in_place(stage.world, body, DRL_NO_ENTITY);
    move_body();
}

Test(time, a_new_parent_is_a_jump_unless_the_place_is_kept) {
    other = stage_add(50, 0, 0);
    step(pick_up);
    assert_no_streak(body, 50);
    step(drop_and_move);
    cr_assert_eq(drawn_x(body), 51);
}

static void teleport(void) {
    position_of(body)->x = 50;
    drl_edit(stage.world, body, drl_interpolation)->is_blending = false;
}

Test(time, a_teleported_body_leaves_no_trail) {
    step(teleport);
    assert_no_streak(body, 50);
}

static float shader_time;

static void note_time(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    (void)user;
    shader_time = drl_graph_uniforms(graph)->time;
}

Test(time, shader_time_stays_fine_and_its_wrap_does_not_show) {
    assert_ok(drl_feature_add(
        stage.viewport,
        &(drl_feature_desc){.name = "clock", .stage = DRL_AFTER_OPAQUE, .build = note_time}));
    drl_destroy(stage.world, body);
    assert_ok(drl_world_set_fixed_step(stage.world, 100000, 1));
    for (int i = 0; i < 50; i++) {
        assert_ok(drl_world_advance(stage.world, 1777.777));
        stage_draw();
        const double time = drl_world_loop(stage.world)->time;
        cr_assert_float_eq(remainder(shader_time - time, 100), 0, 0.00025);
        cr_assert_float_eq(sin(0.7 * shader_time), sin(0.7 * time), 0.006);
    }
}

Test(time, a_long_flipbook_keeps_its_speed) {
    drl_set(stage.world, body, drl_flipbook, .frame_count = 48, .rate = 0.001f, .time = 40000);
    for (int i = 0; i < 1000; i++) {
        assert_ok(drl_world_advance(stage.world, 0.001));
    }
    cr_assert_eq(drl_get(stage.world, body, drl_flipbook)->time, 40001);
}
