#include "tests/support/files.h"
#include "tests/support/play.h"
#include "tests/support/programs.h"

#include <stdlib.h>

static void note_change(const drl_event *event, void *user) {
    static const char *const names[] = {"gained", "lost", "resized", "closing"};
    const drl_window_change change = drl_event_read(event, drl_window_event)->change;
    play_note("%s@%g", names[change], drl_app_display_scale(user));
    if (change == DRL_WINDOW_CLOSING && drl_input_down(drl_app_input(user), DRL_KEY_N)) {
        drl_app_cancel_quit(user);
    }
}

Test(window, its_events_reach_the_world_and_closing_can_be_taken_back) {
    drl_app *app = play_open("frames 1;scale 2;unfocus;focus;frames 1;press n;close;frames 1;"
                             "release n;close;frames 1;focus;frames 1",
                             "");
    drl_listener_add(
        drl_app_world(app),
        &(drl_listener_desc){.type = DRL_TYPE(drl_window_event), .call = note_change, .user = app});
    play_expect(app, "resized@1 resized@2 lost@2 gained@2 closing@2 closing@2");
}

Test(window, a_user_has_a_folder_for_the_app) {
    char *home = realpath(test_scratch_path("").text, NULL);
    setenv("HOME", home, 1);
    unsetenv("XDG_DATA_HOME");
    free(home);
    assert_quiet_success(test_run("rm -rf .local"));
    drl_app *app = play_open("frames 1", "");
    cr_assert_not_null(strstr(drl_app_data_path(app, "a.json"), "/.local/share/Drawlane/a.json"));
    assert_quiet_success(test_run("test -d .local/share/Drawlane"));
    setenv("XDG_DATA_HOME", "/dev/null", 1);
    cr_assert_null(drl_app_data_path(app, "a.json"));
    assert_failure(DRL_ERROR_IO, "/dev/null/Drawlane");
    drl_app_destroy(app);
}

/* The recording shows what the app heard. A sleep never ends early, so no frame is too short. */
Test(window, real_text_the_wheel_full_screen_and_the_frame_cap_arrive) {
    assert_quiet_success(test_run_on_display(
        "rm -f run.replay\n"
        "wait_for() { until grep -q \"$1\" run.replay 2>/dev/null; do sleep 0.05; done; }\n"
        "drawlane-demo --scene cubes --count 1 --size 200x150 --backend opengl --frame-cap 20 \\\n"
        "    --record run.replay &\n"
        "window=$(xdotool search --sync --onlyvisible --name '^Drawlane$')\n"
        "xdotool windowfocus --sync $window mousemove --window $window 150 100 key X click 4 key "
        "F11\n"
        "wait_for 'size 800 600'\n"
        "xdotool key F11\n"
        "until [ $(grep -c 'size 200 150' run.replay) = 2 ]; do sleep 0.05; done\n"
        "xdotool windowfocus --sync $window key Escape\n"
        "wait $!\n"
        "for line in 'text 88' 'press wheel_up' 'mouse 150 100' 'scale ' focus end; do\n"
        "    grep -q \"^$line\" run.replay\n"
        "done\n"
        "awk '$1 == \"frames\" { count += $2; sum += $2 * $3 }\n"
        "     END { exit sum < 0.049 * (count - 1) }' run.replay\n"));
}
