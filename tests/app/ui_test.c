/* With the usual style, a panel at the top left starts at (12, 12), and its widgets at (24, 24).
 * Each control is 32 high, with 6 between. */
#include "tests/support/files.h"
#include "tests/support/play.h"
#include "tests/support/programs.h"
#include "tests/support/stage.h"

#include <stdio.h>

#define CLICK "press mouse_left;release mouse_left;"
#define TAP(control) "press " #control ";release " #control ";"

static drl_ui_box box;
static bool is_checked;
static float amount;

static void note_what_the_game_gets(const drl_input *input) {
    for (drl_control control = DRL_KEY_A; control < DRL_CONTROL_COUNT; control++) {
        const bool is_movement = control >= DRL_MOUSE_MOVE_LEFT && control <= DRL_MOUSE_MOVE_DOWN;
        if (!is_movement &&
            (drl_input_pressed(input, control) || drl_input_value(input, control))) {
            play_note("game:%s", drl_control_name(control));
        }
    }
    if (*drl_input_text(input)) {
        play_note("typed");
    }
}

static void button(drl_ui *ui, const char *label, const char *note) {
    if (drl_ui_button(ui, label)) {
        play_note("%s", note);
    }
}

static void show_form(drl_span *span, const drl_tick *tick) {
    (void)span;
    drl_ui *ui = drl_app_ui(tick->user);
    note_what_the_game_gets(drl_app_input(tick->user));
    drl_ui_panel(ui, &box);
    button(ui, "Go", "first");
    button(ui, "Go", "twin");
    if (drl_ui_check_box(ui, is_checked ? "On" : "Off", &is_checked)) {
        play_note("check=%d", is_checked);
    }
    if (drl_ui_slider(ui, "Amount", &amount, 0, 10)) {
        play_note("amount=%g", amount);
    }
    drl_ui_row(ui, NULL);
    button(ui, "L", "left");
    if (drl_input_pressed(drl_app_input(tick->user), DRL_KEY_F)) {
        drl_ui_focus_next(ui);
    }
    button(ui, "R", "right");
    drl_ui_end(ui);
    drl_ui_end(ui);
}

static void expect(drl_ui_box wanted, const char *lines, const char *expected) {
    char all[2048];
    snprintf(all, sizeof(all), "frames 1;%s;frames 1", lines);
    box = wanted;
    box.width = 224;
    is_checked = false;
    amount = 5;
    drl_app *app = play_open(all, "");
    play_each(app, DRL_PHASE_UPDATE, show_form);
    play_expect(app, expected);
}

static const drl_ui_box plain = {0};
static const drl_ui_box menu = {.is_menu = true};

Test(ui, a_click_reaches_one_widget_once_and_not_the_game) {
    expect(plain, "mouse 30 30;" CLICK "frames 2;mouse 30 70;" CLICK "frames 1;mouse 30 110;" CLICK,
           "first twin check=1");
    expect(plain, "mouse 15 15;" CLICK "set wheel_up 1", "");
    expect(plain, "mouse 300 30;" CLICK "set wheel_up 1", "game:mouse_left game:wheel_up");
}

Test(ui, a_press_counts_only_if_it_begins_and_ends_on_the_button) {
    expect(plain, "mouse 30 30;press mouse_left;frames 1;mouse 300 30;release mouse_left", "");
    expect(plain, "mouse 300 30;press mouse_left;mouse 30 30;release mouse_left",
           "game:mouse_left");
}

Test(ui, a_slider_follows_a_drag_past_its_ends) {
    expect(plain,
           "mouse 74 150;press mouse_left;frames 1;mouse 390 0;frames 1;mouse 0 0;frames 1;"
           "release mouse_left;mouse 124 150",
           "amount=2.5 amount=10 amount=0");
}

Test(ui, only_a_menu_takes_keys_and_only_its_own) {
    expect(plain, TAP(enter) TAP(down), "game:enter game:down");
    expect(menu, "press space;text 32;release space;" TAP(w), "game:w first");
    expect(menu, "set left_stick_left 0.3", "");
}

Test(ui, keys_move_the_focus_by_place_or_by_order) {
    expect(menu, TAP(down) TAP(down) TAP(enter) "frames 2;" TAP(enter), "check=1 check=0");
    expect(menu, TAP(up) TAP(enter) "frames 1;" TAP(left) TAP(enter), "right left");
    expect(menu, TAP(tab) TAP(tab) TAP(tab) TAP(right) TAP(right), "amount=6");
    expect(menu, "press left_shift;" TAP(tab) "release left_shift;" TAP(enter),
           "game:left_shift right");
    expect(menu, "mouse 30 70;" TAP(enter), "twin");
}

Test(ui, a_gamepad_moves_the_focus_and_a_held_direction_repeats) {
    expect(
        menu,
        "set left_stick_down 0.9;set left_stick_down 0.8;release left_stick_down;" TAP(gamepad_a),
        "twin");
    expect(menu,
           TAP(gamepad_down) TAP(gamepad_down) TAP(gamepad_down) "press gamepad_left;frames 30",
           "amount=4.5 amount=4 amount=3.5");
}

Test(ui, one_gamepad_at_rest_does_not_let_go_of_another) {
    expect(menu,
           "set left_stick_down 0.9;set left_stick_down 0.01 2;set left_stick_down 0.8;"
           "set left_stick_down 0.02 2;set left_stick_down 0.9;" TAP(gamepad_a),
           "twin");
}

Test(ui, the_program_can_give_the_focus) {
    expect(menu, TAP(f) "frames 1;" TAP(enter), "game:f right");
}

Test(ui, a_short_box_clips_and_scrolls_by_wheel_bar_and_focus) {
    const drl_ui_box low = {.height = 80, .is_menu = true};
    expect(low, "mouse 30 110;" CLICK, "game:mouse_left");
    expect(low, "mouse 30 30;set wheel_down 1;frames 1;mouse 30 60;" CLICK, "check=1");
    expect(low, "mouse 233 15;press mouse_left;mouse 233 200;release mouse_left;mouse 30 70;" CLICK,
           "left");
    expect(low, TAP(down) TAP(down) "frames 1;mouse 30 70;" CLICK, "check=1");
    expect(low, TAP(page_down) "mouse 30 70;" CLICK, "left");
}

Test(ui, anchors_and_the_display_scale_place_a_box) {
    /* The panel is 224 by 208. */
    expect((drl_ui_box){.anchor = DRL_ANCHOR_CENTER},
           "mouse 87 46;" CLICK "frames 1;mouse 88 46;" CLICK "mouse 100 58;" CLICK,
           "game:mouse_left first");
    expect((drl_ui_box){.anchor = DRL_ANCHOR_BOTTOM_RIGHT, .offset.x = -10},
           "mouse 377 287;" CLICK "frames 1;mouse 378 287;" CLICK, "game:mouse_left");
    expect(plain, "scale 2;frames 1;mouse 60 100;" CLICK, "first");
}

static drl_texture two_colors;

static void show_picture(drl_span *span, const drl_tick *tick) {
    (void)span;
    drl_ui *ui = drl_app_ui(tick->user);
    drl_ui_panel(ui, &(drl_ui_box){.width = 224, .height = 90});
    drl_ui_style *style = drl_ui_current_style(ui);
    style->panel = drl_srgb(BLUE);
    style->accent = drl_srgb(RED);
    style->widget = drl_srgb(GREEN);
    drl_ui_bar(ui, "", 0.25f);
    drl_ui_image(ui, two_colors, 40, 400);
    drl_ui_end(ui);
    drl_ui_column(ui, &(drl_ui_box){.anchor = DRL_ANCHOR_BOTTOM, .width = 100});
    drl_ui_current_style(ui)->panel = drl_srgb(RED);
    drl_ui_label(ui, "%s %s", "MMMMM", "MMMMM");
    drl_ui_end(ui);
    cr_assert(style->panel.r < 0.1f, "a style ends with its box");
    if (tick->count == 2) {
        cr_assert_eq(drl_viewport_report(drl_app_viewport(tick->user)).proxies_updated, 0);
    }
}

static int count_bright(drl_picture picture, int left, int top, int right, int bottom) {
    int count = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            count += pixel_of(picture, x, y) >> 16 > 0xC0;
        }
    }
    return count;
}

static drl_picture draw_picture(drl_assets *assets, const char *backend, int camera_count) {
    char flags[700];
    snprintf(flags, sizeof(flags), "--backend %s --validate --screenshot %s", backend,
             test_scratch_path("ui.png").text);
    drl_app *app = play_open("frames 3", flags);
    drl_world *world = drl_app_world(app);
    drl_destroy(world, drl_entity_after(world, DRL_NO_ENTITY));
    for (int i = 0; i < camera_count; i++) {
        drl_set(world, drl_create(world), drl_camera, .rect.x = 0.5f * (float)i,
                .rect.width = 0.5f);
    }
    const uint8_t white_over_red[] = {255, 255, 255, 255, 255, 0, 0, 255};
    two_colors =
        drl_texture_create(drl_app_assets(app),
                           &(drl_texture_desc){.width = 1, .height = 2, .pixels = white_over_red});
    play_each(app, DRL_PHASE_UPDATE, show_picture);
    play_expect(app, "");
    return test_load_picture(assets, "ui.png");
}

Test(ui, it_is_drawn_once_over_the_picture_with_any_cameras_or_none) {
    drl_assets *assets = drl_assets_create();
    const drl_picture picture = draw_picture(assets, "vulkan", 2);
    assert_pixel_of(picture, 11, 12, BLACK);
    assert_pixel_of(picture, 12, 12, BLUE);
    assert_pixel_of(picture, 73, 30, RED);
    assert_pixel_of(picture, 74, 30, GREEN);
    assert_pixel_of(picture, 223, 30, GREEN);
    assert_pixel_of(picture, 40, 101, WHITE);
    assert_pixel_of(picture, 40, 102, BLACK);
    assert_pixel_of(picture, 260, 60, BLACK);
    cr_assert_gt(count_bright(picture, 150, 250, 250, 269), 100);
    cr_assert_gt(count_bright(picture, 150, 269, 250, 288), 100, "the second word wraps");
    cr_assert_eq(count_bright(picture, 250, 200, 400, 300), 0);
    cr_assert_leq(drl_picture_difference(picture, draw_picture(assets, "opengl", 0)), 0.005f);
    drl_assets_destroy(assets);
}

static void forget_to_end(drl_span *span, const drl_tick *tick) {
    (void)span;
    drl_ui_panel(drl_app_ui(tick->user), NULL);
}

Test(ui, a_box_with_no_end_is_reported_once) {
    drl_app *app = play_open("frames 3", "");
    play_each(app, DRL_PHASE_UPDATE, forget_to_end);
    test_log_capture();
    cr_assert_eq(drl_app_run(app), 1);
    cr_assert_eq(test_log_count("no drl_ui_end"), 1);
}

static void show_a_label(drl_span *span, const drl_tick *tick) {
    (void)span;
    drl_ui_label(drl_app_ui(tick->user), "Score");
}

Test(ui, a_widget_in_the_fixed_update_is_reported_once) {
    drl_app *app = play_open("frames 3", "");
    play_each(app, DRL_PHASE_FIXED_UPDATE, show_a_label);
    test_log_capture();
    cr_assert_eq(drl_app_run(app), 1);
    cr_assert_eq(test_log_count("in a fixed step"), 1);
}
