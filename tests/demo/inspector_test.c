#include "tests/support/files.h"
#include "tests/support/programs.h"
#include "tests/support/stage.h"

NULL_STAGE_SUITE(inspector);

#define TAP(key) "press " #key "\nrelease " #key "\nframes 2\n"
#define OPEN "drawlane-recording 1\nsize 640 720\nframes 1\n" TAP(f1)

static void play(const char *lines, const char *check) {
    test_write_file("played.replay", lines, strlen(lines));
    assert_quiet_success(
        test_run("drawlane-demo --scene cubes --count 1 --headless --backend opengl "
                 "--validate --replay played.replay --stats stats.json "
                 "--save end.json --screenshot last.png && %s",
                 check));
}

Test(inspector, it_switches_the_backend_and_forces_a_pathway) {
    play(OPEN TAP(right) TAP(enter) TAP(down) TAP(enter) "end",
         "grep -q '\"backend\": \"vulkan\"' stats.json");
    play(OPEN TAP(right) TAP(right) TAP(enter) TAP(down) TAP(down) TAP(enter) "end",
         "grep -q sprite.opengl.geometry stats.json");
}

/* The tab, the first entity, past "Up" and "switched on" to the first field, and its first "+". */
Test(inspector, it_changes_a_field_of_an_entity) {
    play(OPEN TAP(right) TAP(right) TAP(right) TAP(right) TAP(enter) TAP(down) TAP(down) TAP(down)
             TAP(enter) TAP(tab) TAP(tab) TAP(enter) "end",
         "grep -q '\"position\": .0.1, ' end.json");
}

/* Each app writes its figures as it ends, and only the rooms have over 800 entities. */
Test(inspector, it_goes_over_to_another_scene) {
    assert_quiet_success(test_run_on_display(
        "rm -f stats.json\n"
        "find_window() { xdotool search \"$@\" --onlyvisible --name '^Drawlane$'; }\n"
        "try() { \"$@\" 2>/dev/null || true; sleep 0.1; }\n"
        "click_rooms() { xdotool mousemove --window $(find_window) 100 388 click 1; }\n"
        "leave() { xdotool windowfocus $(find_window) key Escape; }\n"
        "drawlane-demo --scene cubes --count 1 --size 424x500 --backend opengl \\\n"
        "    --stats stats.json --pathway sprite.portable &\n"
        "xdotool windowfocus --sync $(find_window --sync) key F1\n"
        "until [ -e stats.json ]; do try click_rooms; done\n"
        "until grep -q '\"entities\": 8..,' stats.json; do try leave; done\n"
        "wait $!\n"));
}
