/* The game's states, and its start. */
#include "demo/scenes/game/game.h"

#include <errno.h>
#include <stdio.h>

static const drl_game_state title;
static const drl_game_state playing;
static const drl_game_state paused;
static const drl_game_state game_over;

static const char saved_name[] = "barrel-run.json";

static drl_ui *begin_menu(const game *play, const char *heading) {
    drl_ui *ui = drl_app_ui(play->app);
    drl_ui_panel(ui, &(drl_ui_box){heading, 440, .is_menu = true, .anchor = DRL_ANCHOR_CENTER});
    drl_ui_heading(ui, "%s", heading);
    if (play->notice[0]) {
        drl_ui_label(ui, "%s", play->notice);
    }
    return ui;
}

/* Switches to the state `next` on success. Otherwise shows the error in the current menu. */
static void switch_state(game *play, bool succeeded, const drl_game_state *next) {
    snprintf(play->notice, sizeof(play->notice), "%s", succeeded ? "" : drl_error_message());
    drl_sound_play(play->world, .clip = play->chime, .pitch = succeeded ? 2 : 0.5f,
                   .ignores_pause = true);
    if (succeeded) {
        drl_game_state_switch(play->app, next, play);
    }
}

static bool is_missing(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno == ENOENT;
    }
    fclose(file);
    return false;
}

static bool load_round(game *play) {
    const char *path = drl_app_data_path(play->app, saved_name);
    play->loaded_scene =
        path ? drl_scene_load(play->world, play->assets, path, NULL) : (drl_scene){0};
    const drl_scene_data *data = drl_scene_get(play->assets, play->loaded_scene);
    if (!data && path && is_missing(path)) {
        drl_fail(DRL_ERROR_NOT_FOUND, "No round has been saved yet.");
    }
    const arena_round *round =
        data && data->root_count == 1 ? drl_get(play->world, data->roots[0], arena_round) : NULL;
    if (!data || (round && drl_has(play->world, round->pilot, drl_controller))) {
        return data != NULL;
    }
    for (uint32_t i = 0; i < data->root_count; i++) {
        drl_destroy(play->world, data->roots[i]);
    }
    drl_scene_release(play->assets, play->loaded_scene);
    play->loaded_scene = (drl_scene){0};
    drl_fail(DRL_ERROR_FORMAT, "%s: it is not a round of this game", path);
    return false;
}

static void place_camera(const game *play, vec3s focus) {
    drl_transform *transform = drl_edit(play->world, play->camera, drl_transform);
    const drl_size area = drl_mouse_area(drl_app_input(play->app));
    const float back = fmaxf(1.7f * (float)area.height / (float)area.width, 1);
    transform->position = drl_vec3(0.15f * focus.x, 27 * back, 15 * back + 0.15f * focus.z);
    drl_transform_look_at(transform, drl_vec3(0.15f * focus.x, 0, 0.15f * focus.z), DRL_UP);
}

static void enter_title(drl_app *app, drl_entity root, void *user) {
    (void)app;
    const game *play = user;
    for (uint32_t i = 0; i < 14; i++) {
        const vec3s place = drl_vec3((i % 2 ? 11.0f : -13.0f) + 2 * demo_random(i), 1 + (float)i,
                                     12 * demo_random(i + 20) - 6);
        game_spawn(play, i % 5 ? play->barrel : play->glowing_barrel, root, place);
    }
}

static void show_title(drl_app *app, drl_entity root, void *user) {
    (void)root;
    place_camera(user, glms_vec3_zero());
    drl_ui *ui = begin_menu(user, "BARREL RUN");
    drl_ui_label(ui, "WASD moves. Aim with the mouse and click, or fire with the arrows.\n"
                     "Lead drones to barrels. Green ones heal.");
    if (drl_ui_button(ui, "Play")) {
        switch_state(user, true, &playing);
    }
    if (drl_ui_button(ui, "Continue")) {
        switch_state(user, load_round(user), &playing);
    }
    if (drl_ui_button(ui, "Quit")) {
        drl_app_quit(app);
    }
    drl_ui_end(ui);
}

static void follow_pilot(drl_span *span, const drl_tick *tick) {
    drl_affine pilot;
    if (drl_drawn_matrix_compute(tick->world, drl_span_entity(span, 0), &pilot) == DRL_OK) {
        place_camera(tick->user, drl_affine_position(&pilot));
    }
}

static void pause_on_focus_loss(const drl_event *event, void *user) {
    game *play = user;
    play->has_lost_focus |=
        drl_event_read(event, drl_window_event)->change == DRL_WINDOW_FOCUS_LOST &&
        drl_game_state_current(play->app) == &playing;
}

static void enter_round(drl_app *app, drl_entity root, void *user) {
    game *play = user;
    drl_world *world = play->world;
    if (play->loaded_scene.generation) {
        play->round = drl_scene_get(play->assets, play->loaded_scene)->roots[0];
        drl_game_state_push(app, &paused, play);
    } else {
        play->round = drl_attach(world, root, "round");
        const drl_entity pilot = game_spawn(play, play->pilot, play->round, drl_vec3(0, 0.6f, 0));
        drl_set(world, play->round, arena_round, .pilot = pilot, .health = FULL_HEALTH,
                .rolls = 1000 * (uint32_t)drl_world_loop(world)->step_count);
        drl_set(world, play->round, drl_script, .name = "round");
        drl_set(world, play->round, drl_timer, .seconds = 0.1);
    }
    drl_set_parent(world, play->round, root);
    drl_listener_add(world,
                     &(drl_listener_desc){DRL_TYPE(drl_window_event), .call = pause_on_focus_loss,
                                          .user = play, .owner = root});
    drl_game_state_add_system(app, &(drl_system_desc){.reads = DRL_TYPES(drl_transform),
                                                      .with = DRL_TYPES(drl_controller),
                                                      .is_exclusive = true,
                                                      .run = follow_pilot,
                                                      .user = play});
}

static void exit_round(drl_app *app, drl_entity root, void *user) {
    (void)root;
    game *play = user;
    const arena_round *round = drl_get(drl_app_world(app), play->round, arena_round);
    printf("score %u, wave %u, health %d\n", round->score, round->wave, round->health);
    drl_destroy(play->world, play->round);
    drl_scene_release(play->assets, play->loaded_scene);
    play->loaded_scene = (drl_scene){0};
}

static void show_hud(drl_app *app, drl_entity root, void *user) {
    (void)root;
    game *play = user;
    const arena_round *round = drl_get(play->world, play->round, arena_round);
    drl_ui *ui = drl_app_ui(app);
    drl_ui_column(ui, &(drl_ui_box){.width = 260});
    drl_ui_current_style(ui)->accent = drl_srgb(round->health > 30 ? 0x2E9E55 : 0xE03C32);
    drl_ui_bar(ui, "Hull", (float)round->health / FULL_HEALTH);
    drl_ui_end(ui);
    drl_ui_column(ui, &(drl_ui_box){.anchor = DRL_ANCHOR_TOP});
    drl_ui_heading(ui, round->combo > 1 ? "%u  ×%u" : "%u", round->score, round->combo);
    drl_ui_end(ui);
    drl_ui_column(ui, &(drl_ui_box){.anchor = DRL_ANCHOR_TOP_RIGHT});
    drl_ui_label(ui, "Wave %u: %u left", round->wave, round->waiting + round->alive);
    drl_ui_end(ui);
    if (round->health <= 0) {
        play->best_score = round->score > play->best_score ? round->score : play->best_score;
        drl_game_state_push(app, &game_over, play);
    } else if (play->has_lost_focus || drl_action_get(drl_app_input(app), "pause").pressed) {
        drl_game_state_push(app, &paused, play);
    }
    play->has_lost_focus = false;
}

static void show_pause_menu(drl_app *app, drl_entity root, void *user) {
    (void)root;
    game *play = user;
    drl_ui *ui = begin_menu(play, "Paused");
    if (drl_ui_button(ui, "Resume") || drl_action_get(drl_app_input(app), "pause").pressed) {
        drl_game_state_pop(app);
    }
    float volume = drl_audio_volume(play->world, DRL_SOUND_MASTER);
    if (drl_ui_slider(ui, "Volume", &volume, 0, 1)) {
        drl_audio_set_volume(play->world, DRL_SOUND_MASTER, volume);
    }
    if (drl_ui_button(ui, "Save and leave")) {
        const char *path = drl_app_data_path(app, saved_name);
        switch_state(
            play, path && !drl_scene_save_tree(play->world, play->assets, play->round, path, NULL),
            &title);
    }
    if (drl_ui_button(ui, "Quit")) {
        drl_app_quit(app);
    }
    drl_ui_end(ui);
}

static void show_game_over(drl_app *app, drl_entity root, void *user) {
    (void)root;
    game *play = user;
    const arena_round *round = drl_get(drl_app_world(app), play->round, arena_round);
    drl_ui *ui = begin_menu(play, "Game over");
    drl_ui_label(ui, "%u points, in wave %u\nYour best is %u", round->score, round->wave,
                 play->best_score);
    if (drl_ui_button(ui, "Play again")) {
        switch_state(play, true, &playing);
    }
    if (drl_ui_button(ui, "Leave")) {
        switch_state(play, true, &title);
    }
    drl_ui_end(ui);
}

static const drl_game_state title = {"title", .enter = enter_title, .update = show_title};
static const drl_game_state playing = {"playing", .enter = enter_round, .exit = exit_round,
                                       .update = show_hud};
static const drl_game_state paused = {"paused", .update = show_pause_menu, .stops_time = true};
static const drl_game_state game_over = {"game over", .update = show_game_over, .stops_time = true};

static const struct {
    const char *name;
    drl_binding binding;
} actions[] = {
    {"move_x", {{DRL_KEY_D, DRL_LEFT_STICK_RIGHT}, .negative = {DRL_KEY_A, DRL_LEFT_STICK_LEFT}}},
    {"move_z", {{DRL_KEY_S, DRL_LEFT_STICK_DOWN}, .negative = {DRL_KEY_W, DRL_LEFT_STICK_UP}}},
    {"aim_x",
     {{DRL_KEY_RIGHT, DRL_RIGHT_STICK_RIGHT}, .negative = {DRL_KEY_LEFT, DRL_RIGHT_STICK_LEFT}}},
    {"aim_z", {{DRL_KEY_DOWN, DRL_RIGHT_STICK_DOWN}, .negative = {DRL_KEY_UP, DRL_RIGHT_STICK_UP}}},
    {"fire", {.controls = {DRL_MOUSE_LEFT, DRL_GAMEPAD_RIGHT_TRIGGER}}},
    {"pause", {.controls = {DRL_KEY_ESCAPE, DRL_KEY_P, DRL_GAMEPAD_START}}},
};

drl_result demo_game(demo_stage *stage) {
    static game play;
    play = (game){.app = stage->app, .world = stage->world, .assets = stage->assets};
    stage->is_game = true;
    drl_physics_start(play.world, play.assets, NULL);
    drl_physics_set_gravity(play.world, drl_vec3(0, -25, 0));
    drl_audio_start(play.world, play.assets,
                    &(drl_audio_desc){.is_loopback = drl_app_is_headless(play.app)});
    for (uint32_t i = 0; i < DRL_COUNT_OF(actions); i++) {
        drl_action_bind(drl_app_input(play.app), actions[i].name, &actions[i].binding);
    }
    game_add_scripts(&play);
    game_make_sounds(&play);
    game_make_arena(&play, demo_is_high_quality(stage));
    stage->camera = play.camera;
    game_make_prefabs(&play);
    drl_set(play.world, DRL_SINGLETONS, drl_sound, .clip = play.music, .loops = true,
            .group = DRL_SOUND_MUSIC, .ignores_pause = true);

    drl_ui_fit(drl_app_ui(play.app), (drl_size){960, 540});
    drl_ui_style *style = drl_ui_current_style(drl_app_ui(play.app));
    style->text_size = 18;
    style->heading_size = 40;
    style->align = DRL_ALIGN_CENTER;
    style->padding = 20;
    style->spacing = 10;
    style->accent = drl_srgb(0xFFA033);
    drl_game_state_push(play.app, &title, &play);
    return drl_error_code();
}
