#include "tests/support/log.h"
#include "tests/support/play.h"

static drl_result note_value(const char *value, void *user) {
    (void)user;
    play_note("%s", value);
    return DRL_OK;
}

static int run_with(const drl_flag *flags) {
    char *arguments[] = {"test",     "one.json", "--backend",  "null",
                         "--frames", "1",        "--headless", "two.json"};
    test_log_capture();
    return drl_app_run(drl_app_create(
        &(drl_app_desc){.argc = DRL_COUNT_OF(arguments), .argv = arguments, .flags = flags}));
}

Test(options, plain_arguments_go_to_the_flag_with_no_dash) {
    cr_assert_eq(run_with((const drl_flag[]){{.name = "LEVEL", .take = note_value}, {0}}), 0);
    play_expect_diary("one.json two.json");
    cr_assert_eq(run_with(NULL), 2);
    cr_assert_eq(test_log_count("one.json"), 1);
}
