#include "app/input.h"

#include <criterion/criterion.h>
#include <drawlane/ecs.h>

static drl_input input;

static void key(drl_key which, bool is_down) {
    drl_input_feed(&input,
                   &(drl_window_event){.type = DRL_WINDOW_KEY, .key = which, .is_down = is_down});
}

static void button(drl_mouse_button which, bool is_down) {
    drl_input_feed(
        &input,
        &(drl_window_event){.type = DRL_WINDOW_MOUSE_BUTTON, .button = which, .is_down = is_down});
}

static void move(float x, float y) {
    drl_input_feed(&input,
                   &(drl_window_event){.type = DRL_WINDOW_MOUSE_MOVE, .position = {{x, y}}});
}

static bool is_at(vec2s vector, float x, float y) {
    return vector.x == x && vector.y == y;
}

Test(input, a_held_key_is_pressed_in_its_first_frame_only) {
    key(DRL_KEY_W, true);
    cr_assert(drl_key_down(&input, DRL_KEY_W) && drl_key_pressed(&input, DRL_KEY_W));
    cr_assert_not(drl_key_down(&input, DRL_KEY_S) || drl_key_pressed(&input, DRL_KEY_S));

    drl_input_begin_frame(&input);
    key(DRL_KEY_W, true);
    cr_assert(drl_key_down(&input, DRL_KEY_W));
    cr_assert_not(drl_key_pressed(&input, DRL_KEY_W));
}

Test(input, a_tap_within_one_frame_counts) {
    key(DRL_KEY_SPACE, true);
    key(DRL_KEY_SPACE, false);
    button(DRL_MOUSE_RIGHT, true);
    button(DRL_MOUSE_RIGHT, false);
    cr_assert(drl_key_pressed(&input, DRL_KEY_SPACE) && drl_mouse_pressed(&input, DRL_MOUSE_RIGHT));
    cr_assert_not(drl_key_down(&input, DRL_KEY_SPACE) || drl_mouse_down(&input, DRL_MOUSE_RIGHT));

    drl_input_begin_frame(&input);
    cr_assert_not(drl_key_pressed(&input, DRL_KEY_SPACE));
    cr_assert_not(drl_mouse_pressed(&input, DRL_MOUSE_RIGHT));
}

Test(input, movement_and_scrolling_add_up_over_one_frame) {
    const drl_window_event scroll = {.type = DRL_WINDOW_SCROLL, .scroll = {{0.5f, -1}}};
    move(100, 50);
    cr_assert(is_at(drl_mouse_movement(&input), 0, 0));
    move(110, 45);
    move(112, 40);
    drl_input_feed(&input, &scroll);
    drl_input_feed(&input, &scroll);
    cr_assert(is_at(drl_mouse_movement(&input), 12, -10));
    cr_assert(is_at(drl_mouse_scroll(&input), 1, -2));

    drl_input_begin_frame(&input);
    cr_assert(is_at(drl_mouse_position(&input), 112, 40));
    cr_assert(is_at(drl_mouse_movement(&input), 0, 0));
    cr_assert(is_at(drl_mouse_scroll(&input), 0, 0));
}

Test(input, losing_the_focus_releases_everything) {
    key(DRL_KEY_LEFT_ALT, true);
    button(DRL_MOUSE_LEFT, true);
    cr_assert(drl_mouse_down(&input, DRL_MOUSE_LEFT));
    drl_input_feed(&input, &(drl_window_event){.type = DRL_WINDOW_FOCUS_LOST});
    cr_assert_not(drl_key_down(&input, DRL_KEY_LEFT_ALT) || drl_mouse_down(&input, DRL_MOUSE_LEFT));
}

Test(input, a_value_past_the_last_key_is_never_down) {
    button(DRL_MOUSE_LEFT, true);
    key(DRL_KEY_COUNT, true);
    cr_assert_not(drl_key_down(&input, DRL_KEY_COUNT) || drl_key_pressed(&input, DRL_KEY_COUNT));
}

typedef struct taps {
    int count;
} taps;
DRL_COMPONENT_DEFINE(taps);

static void count_taps(drl_span *span, const drl_tick *tick) {
    (void)span;
    drl_add(tick->world, DRL_SINGLETONS, taps)->count += drl_key_pressed(tick->user, DRL_KEY_SPACE);
}

static void run_frame(drl_world *world, drl_input *state, double steps, bool is_tapped) {
    drl_input_begin_frame(state);
    for (int is_down = 1; is_tapped && is_down >= 0; is_down--) {
        drl_input_feed(
            state,
            &(drl_window_event){.type = DRL_WINDOW_KEY, .key = DRL_KEY_SPACE, .is_down = is_down});
    }
    drl_world_advance(world, steps / 60);
}

Test(input, the_fixed_step_sees_a_tap_once_in_a_frame_of_no_steps_or_of_three) {
    drl_input state = {0};
    drl_world *world = drl_world_create();
    cr_assert_eq(drl_input_follow_steps(&state, world), DRL_OK);
    drl_system_add(world, &(drl_system_desc){
                              .phase = DRL_PHASE_FIXED_UPDATE, .run = count_taps, .user = &state});
    run_frame(world, &state, 0.25, true);
    cr_assert(drl_key_pressed(&state, DRL_KEY_SPACE));
    run_frame(world, &state, 0.25, false);
    cr_assert_not(drl_key_pressed(&state, DRL_KEY_SPACE));
    run_frame(world, &state, 2, false);
    cr_assert_eq(drl_get(world, DRL_SINGLETONS, taps)->count, 1);
    run_frame(world, &state, 3, true);
    cr_assert_eq(drl_get(world, DRL_SINGLETONS, taps)->count, 2);
    drl_world_destroy(world);
}
