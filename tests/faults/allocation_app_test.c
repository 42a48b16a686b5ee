/* An app's whole life, with each of its allocations failing in turn. */
#include "tests/support/allocator.h"
#include "tests/support/check.h"
#include "tests/support/files.h"
#include "tests/support/log.h"

#include <drawlane/drawlane.h>

typedef struct tally {
    int rings;
    int presses;
    int exits;
    int letters;
    uint32_t visible;
    drl_entity prefab;
} tally;

typedef struct charge {
    float power;
} charge;

DRL_COMPONENT_DEFINE(charge, .fields = DRL_FIELDS(DRL_FIELD(charge, power)));

static void ring(const drl_script_call *call) {
    ((tally *)call->user)->rings++;
}

static void idle(drl_span *span, const drl_tick *tick) {
    (void)span;
    (void)tick;
}

/* A program hears of a failure from the call, and this one passes it on through the log. */
static void require(bool has_worked) {
    if (!has_worked) {
        drl_log(DRL_LOG_ERROR, "%s", drl_error_message());
    }
}

static void enter(drl_app *app, drl_entity root, void *user) {
    require(drl_instantiate(drl_app_world(app), ((tally *)user)->prefab, root).generation);
    require(drl_game_state_add_system(app, &(drl_system_desc){.run = idle}).id);
}

static void leave(drl_app *app, drl_entity root, void *user) {
    (void)root;
    tally *counts = user;
    counts->exits++;
    counts->visible = drl_viewport_report(drl_app_viewport(app)).visible;
}

static void update(drl_app *app, drl_entity root, void *user) {
    (void)root;
    tally *counts = user;
    drl_ui *ui = drl_app_ui(app);
    drl_ui_panel(ui, &(drl_ui_box){.is_menu = true});
    drl_ui_label(ui, "%d", 1);
    counts->presses += drl_ui_button(ui, "I");
    drl_ui_end(ui);
    counts->letters += (int)strlen(drl_input_text(drl_app_input(app)));
    require(drl_debug_line(drl_app_debug_draw(app), DRL_UP, DRL_FORWARD, drl_srgb(0)) == DRL_OK);
}

static const drl_game_state playing = {"playing", .enter = enter, .exit = leave, .update = update};

static bool set_up(drl_app *app, tally *counts) {
    drl_world *world = drl_app_world(app);
    const drl_script_desc script = {"fuse", DRL_TYPE(charge), .timer = ring, .user = counts};
    drl_error_clear();
    drl_action_bind(drl_app_input(app), "fire", &(drl_binding){.controls = {DRL_KEY_F}});
    drl_script_register(world, &script);
    drl_create_with(world, DRL_VALUE_DEFAULT(drl_camera));
    const drl_entity prefab = drl_prefab_create(world, DRL_NO_ENTITY);
    drl_set(world, prefab, drl_transform, .position.z = -3);
    drl_set(world, prefab, drl_static_mesh, .mesh = drl_mesh_cube(drl_app_assets(app)));
    drl_set(world, prefab, drl_text, .text = "I");
    drl_set(world, prefab, drl_particles, .rate = 100);
    drl_set(world, prefab, drl_controller, .actions[0].name = "fire");
    drl_set(world, prefab, drl_script, .name = "fuse");
    drl_set(world, prefab, drl_timer, .seconds = 0.02);
    counts->prefab = prefab;
    drl_game_state_push(app, &playing, counts);
    require(drl_error_code() == DRL_OK);
    return drl_error_code() == DRL_OK;
}

static int live_once(char **arguments, int count, tally *counts) {
    drl_app *app = drl_app_create(&(drl_app_desc){.argc = count, .argv = arguments});
    if (app && !drl_app_is_done(app) && !set_up(app, counts)) {
        drl_app_destroy(app);
        return 1;
    }
    return drl_app_run(app);
}

Test(allocation, in_an_app_each_failure_is_told_of_or_harmless_and_leaks_nothing) {
    const char recording[] = "drawlane-recording 1\nframes 1\npress enter\ntext 97\nunfocus\n"
                             "frames 2\nend\n";
    test_path played = test_write_file("played.replay", recording, sizeof(recording) - 1);
    test_path stats = test_scratch_path("stats.json");
    char *arguments[] = {"test",      "--headless",        "--backend=null", "--threads=2",
                         "--replay",  played.text,         "--stats",        stats.text,
                         "--pathway", "particles.portable"};
    test_allocator_install();
    long successes = 0;
    for (bool has_failed = true; has_failed; successes++) {
        tally counts = {0};
        test_log_capture();
        test_allocator_fail_after(successes);
        const int status = live_once(arguments, DRL_COUNT_OF(arguments), &counts);
        has_failed = test_allocator_has_failed();

        const bool is_whole = status == 0 && counts.rings == 1 && counts.presses == 1 &&
                              counts.exits == 1 && counts.letters == 1 && counts.visible == 5;
        const bool is_told = test_log_count("memory") > 0 && status != 2;
        cr_assert(is_whole || (has_failed && is_told), "after %ld, status %d and %u visible: %s",
                  successes, status, counts.visible, test_log_last());
        cr_assert_eq(test_allocator_live_blocks(), 0, "after %ld allocations", successes);
    }
    cr_assert_gt(successes, 500);
}
