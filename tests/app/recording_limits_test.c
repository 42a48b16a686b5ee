#include "app/input/recording.h"
#include "tests/support/peak.h"

PEAK_SUITE(recording_limits);

static drl_result load_lines(const char *lines, uint32_t count) {
    test_text_add("drawlane-recording 1\n", 1);
    test_text_add(lines, count);
    test_text_add("frames 1\nend\n", 1);
    drl_replay replay = {0};
    const drl_result result = drl_replay_load(&replay, test_text_write("game.replay").text);
    drl_replay_free(&replay);
    return result;
}

Test(recording_limits, frames_cost_no_memory) {
    assert_ok(load_lines("frames 4294967295\n", 50));
    cr_assert_eq(load_lines("frames 4294967296\n", 1), DRL_ERROR_FORMAT);
    assert_failure(DRL_ERROR_FORMAT, "line 2: a number from 1 to 4294967295");
    assert_peak_below(16 * TEST_KIB);
}

Test(recording_limits, a_picture_has_at_most_the_pixels_of_8192_squared) {
    assert_ok(load_lines("size 16384 4096\n", 1));
    cr_assert_eq(load_lines("size 8193 8192\n", 1), DRL_ERROR_LIMIT);
    assert_failure(DRL_ERROR_LIMIT, "line 2: 8193 x 8192 is past the limit of 67108864 pixels");
    assert_peak_below(4 * TEST_KIB);
}

Test(recording_limits, events_cost_in_proportion_to_their_lines) {
    assert_ok(load_lines("focus\n", 100000));
    assert_peak_below((size_t)100000 * 160);
}

Test(recording_limits, a_value_at_its_bound_is_read_as_the_recorder_writes_it) {
    assert_ok(load_lines("mouse 1.00000002e+30 -1.00000002e+30\nscale 0.00999999978\n", 1));
    cr_assert_eq(load_lines("mouse 1.0000002e+30 0\n", 1), DRL_ERROR_FORMAT);
    cr_assert_eq(load_lines("scale 0.0099999\n", 1), DRL_ERROR_FORMAT);
    assert_failure(DRL_ERROR_FORMAT, "a number from 0.01 to 100 is expected");
}
