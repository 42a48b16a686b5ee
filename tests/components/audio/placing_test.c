/* Where sounds are heard from. OpenAL's own panning law varies by version, so levels are held
 * against that of a sound straight ahead. */
#include "tests/components/audio/studio.h"

STUDIO_SUITE(audio_placing);

static void move(drl_entity entity, float x, float y, float z) {
    drl_add(studio.world, entity, drl_transform)->position = drl_vec3(x, y, z);
    studio_listen();
}

static void assert_heard_on(int side, double hertz) {
    const double near = studio_level(side, hertz);
    const double far = studio_level(side == LEFT ? RIGHT : LEFT, hertz);
    cr_assert(near > 0.2 && far < near / 10, "%g against %g", near, far);
}

Test(audio_placing, a_sound_is_heard_on_its_side) {
    const drl_entity hum = studio_hum(400, 1);
    move(hum, -2, 0, 0);
    assert_heard_on(LEFT, 400);
    move(hum, 2, 0, 0);
    assert_heard_on(RIGHT, 400);
    move(hum, 0, 0, -2);
    cr_assert(studio_level(LEFT, 400) > 0.25 && studio_level(LEFT, 400) < 0.36);
    assert_level(RIGHT, 400, studio_level(LEFT, 400));
}

Test(audio_placing, the_level_halves_as_the_distance_doubles_and_ends_at_the_range) {
    const drl_entity hum = studio_hum(400, 1);
    drl_edit(studio.world, hum, drl_sound)->range = 40;
    move(hum, 0, 0, -1);
    const double full = studio_level(LEFT, 400);
    const float cases[][2] = {{0, 1},         {5, 1},  {10, 0.5f}, {20, 0.25f},
                              {35, 0.5f / 7}, {40, 0}, {99, 0},    {10, 0.5f}};
    for (size_t i = 0; i < DRL_COUNT_OF(cases); i++) {
        move(hum, 0, 0, -cases[i][0]);
        assert_level(LEFT, 400, full * cases[i][1]);
    }
}

Test(audio_placing, the_listener_moves_and_turns_with_its_parent_and_ignores_scale) {
    const drl_entity body = studio_place(100, 0, 0);
    drl_edit(studio.world, body, drl_transform)->scale = drl_vec3(9, 9, 9);
    assert_ok(
        drl_add_tag(studio.world, drl_attach(studio.world, body, "ears"), drl_sound_listener));
    const drl_entity hum = studio_hum(400, 1);
    move(hum, 100, 0, -3);
    cr_assert_gt(studio_level(LEFT, 400), 0.25);
    assert_level(RIGHT, 400, studio_level(LEFT, 400));
    /* It turns to its left, which leaves the sound on its right. */
    drl_transform_rotate(drl_edit(studio.world, body, drl_transform), DRL_UP, GLM_PI_2f);
    studio_listen();
    assert_heard_on(RIGHT, 400);
    drl_transform_rotate(drl_edit(studio.world, body, drl_transform), DRL_UP, GLM_PIf);
    studio_listen();
    assert_heard_on(LEFT, 400);
}

Test(audio_placing, the_first_active_listener_hears) {
    const drl_entity first = studio_place(-1, 0, 0);
    drl_add_tag(studio.world, studio_place(1, 0, 0), drl_sound_listener);
    drl_add_tag(studio.world, first, drl_sound_listener);
    move(studio_hum(400, 1), 0, 0, 0);
    assert_heard_on(RIGHT, 400);
    drl_set_active(studio.world, first, false);
    studio_listen();
    assert_heard_on(LEFT, 400);
}

Test(audio_placing, both_channels_of_placed_stereo_come_from_its_place) {
    const drl_entity hum = studio_hum(400, 2);
    move(hum, 2, 0, 0);
    assert_heard_on(RIGHT, 400);
    assert_heard_on(RIGHT, 800);
    drl_edit(studio.world, hum, drl_sound)->is_placed = false;
    move(hum, 1000, 0, 0);
    assert_level(LEFT, 400, 0.5);
    assert_level(RIGHT, 400, 0);
}

Test(audio_placing, a_sound_with_no_transform_takes_its_ancestor_s_place_or_has_none) {
    drl_add_tag(studio.world, studio_place(500, 0, 0), drl_sound_listener);
    const drl_entity hum = studio_hum(400, 1);
    drl_set(studio.world, DRL_SINGLETONS, drl_sound, .clip = studio_tone(600, 1, 1));
    studio_listen();
    cr_assert_gt(studio_level(LEFT, 400), 0.25);
    assert_level(RIGHT, 400, studio_level(LEFT, 400));
    assert_level(RIGHT, 600, studio_level(LEFT, 400));
    assert_ok(drl_set_parent(studio.world, hum, studio_place(498, 0, 0)));
    studio_listen();
    assert_heard_on(LEFT, 400);
}

Test(audio_placing, a_placed_one_shot_stays_where_it_was_played) {
    const drl_entity ears = studio_place(0, 0, 0);
    drl_add_tag(studio.world, ears, drl_sound_listener);
    assert_ok(drl_sound_play_at(studio.world, drl_vec3(2, 0, 0), .clip = studio_tone(400, 1, 1)));
    studio_listen();
    assert_heard_on(RIGHT, 400);
    move(ears, 4, 0, 0);
    assert_heard_on(LEFT, 400);
}

static void cross_over(drl_span *span, const drl_tick *tick) {
    (void)tick;
    drl_write(span, drl_transform)->position.x = 2;
}

Test(audio_placing, an_interpolated_sound_or_listener_is_where_it_is_drawn) {
    const drl_entity hum = studio_hum(400, 1);
    const drl_entity listener = studio_place(0, 0, 0);
    assert_ok(drl_add_tag(studio.world, listener, drl_sound_listener));
    assert_ok(drl_world_set_fixed_step(studio.world, 10, 1));
    drl_system_add(studio.world, &(drl_system_desc){.phase = DRL_PHASE_FIXED_UPDATE,
                                                    .writes = DRL_TYPES(drl_transform),
                                                    .with = DRL_TYPES(drl_interpolation),
                                                    .run = cross_over});
    for (int turn = 0; turn < 2; turn++) {
        const drl_entity mover = turn ? listener : hum;
        move(turn ? hum : listener, 0, 0, 0);
        drl_add(studio.world, mover, drl_interpolation);
        move(mover, -2, 0, 0);
        assert_ok(drl_world_advance(studio.world, 10));
        studio_listen();
        cr_assert_eq(drl_get(studio.world, mover, drl_transform)->position.x, 2);
        assert_heard_on(turn ? RIGHT : LEFT, 400);
        assert_ok(drl_remove(studio.world, mover, drl_interpolation));
    }
}
