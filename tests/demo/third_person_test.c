/* The example is compiled into this file, with its call of drl_app_run redirected, so that the
 * tests can watch its world and the example needs no code for them. */
#include "core/base/text.h"
#include "tests/support/files.h"
#include "tests/support/programs.h"
#include "tests/support/stage.h"

#include <drawlane/app.h>

#include <stdio.h>

static int run_example(int argc, char **argv);
static int run_watched(drl_app *app);

#define main run_example
#define drl_app_run run_watched
#include "demo/examples/third_person/main.c" /* NOLINT(bugprone-suspicious-include) */
#undef drl_app_run
#undef main

NULL_STAGE_SUITE(third_person);

#define HOLD(control, frames) "press " #control "\nframes " #frames "\nrelease " #control "\n"
#define RUN(control, frames) "press left_shift\n" HOLD(control, frames) "release left_shift\n"
#define WAIT(frames) "frames " #frames "\n"

#define assert_about(value, expected, margin)                                                      \
    cr_assert(fabsf((value) - (expected)) <= (margin), #value " is %g", (double)(value))

static char recording[2048] = "drawlane-recording 1\nsize 320 180\n";

/* The last frame of a run. */
static struct {
    vec3s feet;
    drl_character hero;
    char clip[32];
    float door_angle;
    float farthest_crate_z;
} seen;

static void watch_hero(drl_span *span, const drl_tick *tick) {
    const drl_entity figure = drl_first_child(tick->world, drl_span_entity(span, 0));
    const drl_animation *animation = drl_get(tick->world, figure, drl_animation);
    const drl_model_data *model = drl_model_get(tick->user, animation->model);
    seen.feet = drl_read(span, drl_transform)->position;
    seen.hero = *drl_read(span, drl_character);
    snprintf(seen.clip, sizeof(seen.clip), "%s", model->clips[animation->clip].name);
}

static void watch_door(drl_span *span, const drl_tick *tick) {
    (void)tick;
    seen.door_angle = drl_read(span, drl_physics_joint)->position;
}

static void watch_crates(drl_span *span, const drl_tick *tick) {
    (void)tick;
    const drl_body *bodies = drl_read(span, drl_body);
    const drl_transform *transforms = drl_read(span, drl_transform);
    for (uint32_t i = 0; i < span->count; i++) {
        if (bodies[i].type == DRL_BODY_DYNAMIC && transforms[i].position.y < 0.6f) {
            seen.farthest_crate_z = fminf(seen.farthest_crate_z, transforms[i].position.z);
        }
    }
}

static int run_watched(drl_app *app) {
    drl_system_desc watchers[] = {
        {.run = watch_hero, .reads = DRL_TYPES(drl_character, drl_transform)},
        {.run = watch_door, .reads = DRL_TYPES(drl_physics_joint)},
        {.run = watch_crates, .reads = DRL_TYPES(drl_body, drl_transform)}};
    for (size_t i = 0; i < DRL_COUNT_OF(watchers); i++) {
        watchers[i].phase = DRL_PHASE_LATE_UPDATE;
        watchers[i].is_exclusive = true;
        watchers[i].user = drl_app_assets(app);
        cr_assert(drl_system_add(drl_app_world(app), &watchers[i]).id, "%s", drl_error_message());
    }
    return drl_app_run(app);
}

/* Adds lines to the test's recording, and plays the whole recording and one more frame. */
static void play_on(const char *lines) {
    char text[sizeof(recording) + 16];
    drl_text_append(recording, sizeof(recording), "%s", lines);
    snprintf(text, sizeof(text), "%sframes 1\nend\n", recording);
    test_path path = test_write_file("played.replay", text, strlen(text));
    char words[][16] = {"third_person", "--headless", "--backend", "null", "--replay"};
    char *arguments[] = {words[0], words[1], words[2], words[3], words[4], path.text};
    seen.farthest_crate_z = 0;
    cr_assert_eq(run_example(DRL_COUNT_OF(arguments), arguments), 0);
}

Test(third_person, the_hero_climbs_the_stairs_rides_the_lift_opens_the_door_and_pushes_a_crate) {
    play_on(HOLD(w, 345));
    assert_about(seen.feet.y, 1.5f, 0.05f);
    assert_about(seen.feet.z, -7.5f, 0.6f);

    /* The lift is down from 10.5 to 13.5 seconds, and up from 16.5 to 19.5. */
    play_on(WAIT(300) HOLD(w, 72) WAIT(183));
    cr_assert(seen.hero.is_grounded);
    cr_assert_gt(seen.hero.ground_velocity.y, 1);
    assert_about(seen.feet.y, 3.05f, 0.2f);
    cr_assert_str_eq(seen.clip, "Idle");
    play_on(WAIT(120) HOLD(w, 90) WAIT(240));
    assert_about(seen.feet.y, 4.5f, 0.05f);

    /* Off the tower, and around the wall to the front of the door. */
    play_on(RUN(d, 120) RUN(s, 130) RUN(a, 57));
    assert_about(seen.feet.y, 0, 0.05f);
    assert_about(seen.feet.x, 5.2f, 0.3f);
    assert_about(seen.door_angle, 0, 0.02f);
    assert_about(seen.farthest_crate_z, -9, 0.05f);

    play_on(HOLD(w, 330));
    cr_assert_gt(seen.door_angle, 1);
    cr_assert_lt(seen.door_angle, 1.8f);
    cr_assert_lt(seen.feet.z, -9);
    cr_assert_lt(seen.farthest_crate_z, -10);
}

Test(third_person, the_gentle_slope_leads_to_the_terrace) {
    play_on(RUN(a, 42) RUN(w, 140));
    assert_about(seen.feet.y, 1.5f, 0.05f);
    cr_assert_lt(seen.feet.z, -5.5f);
}

Test(third_person, the_steep_slope_stops_the_hero) {
    play_on(RUN(a, 78) RUN(w, 240));
    cr_assert_lt(seen.feet.y, 0.4f);
    assert_about(seen.feet.z, -3.9f, 0.5f);
}

Test(third_person, the_clip_follows_the_motion) {
    play_on("press w\n" WAIT(40));
    cr_assert_str_eq(seen.clip, "Walk");
    play_on("release w\npress s\npress left_shift\n" WAIT(40));
    cr_assert_str_eq(seen.clip, "Run");
    play_on("release s\n" HOLD(space, 27));
    cr_assert_str_eq(seen.clip, "Jump");
    assert_about(seen.feet.y, 1.03f, 0.1f);
    play_on(WAIT(60));
    cr_assert_str_eq(seen.clip, "Idle");
}

Test(third_person, forward_is_where_the_mouse_or_the_stick_has_turned_the_camera) {
    play_on("mouse 0 0\n" WAIT(1) "mouse 524 0\npress w\n" WAIT(2));
    assert_about(seen.hero.walk_velocity.x, 2, 0.05f);
    play_on("connect 1\nset right_stick_left 1\n" WAIT(62));
    assert_about(seen.hero.walk_velocity.x, -2, 0.05f);
}

Test(third_person, tab_adds_debug_lines_to_the_picture) {
    const char lines[] = "drawlane-recording 1\n" WAIT(2) "press tab\n" WAIT(1) "end\n";
    test_write_file("tab.replay", lines, sizeof(lines) - 1);
    assert_quiet_success(
        test_run("for frames in 2 3; do third_person --headless --validate --size 320x180 "
                 "--replay tab.replay --frames $frames --screenshot $frames.png || exit; done"));
    cr_assert_gt(drl_picture_difference(test_load_picture(stage.assets, "2.png"),
                                        test_load_picture(stage.assets, "3.png")),
                 0.01f);
}

Test(third_person, a_model_that_cannot_serve_gives_one_message) {
    const char still[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    test_write_file("still.obj", still, sizeof(still) - 1);
    assert_one_message(test_run("third_person --headless --backend null --model still.obj"), 1,
                       "still.obj", "clips");
    assert_one_message(test_run("third_person --headless --backend null --model absent.glb"), 1,
                       "absent.glb", "no such file");
}
