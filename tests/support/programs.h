/* Running the built programs as a user would. */
#ifndef TESTS_SUPPORT_PROGRAMS_H
#define TESTS_SUPPORT_PROGRAMS_H

#include <drawlane/viewport.h>

typedef struct test_outcome {
    int status;
    char output[16384];
    char errors[16384];
} test_outcome;

/* Runs a shell command in the test's own folder, with the built programs on the path and no
 * display. The outcome lasts until the next call. */
const test_outcome *test_run(const char *format, ...) DRL_PRINTF(1);

/* The same, with a display of its own. */
const test_outcome *test_run_on_display(const char *script);

/* The status is 0, and nothing went to standard error. */
void assert_quiet_success(const test_outcome *outcome);

/* That status, and one line on standard error, which has both texts. */
void assert_one_message(const test_outcome *outcome, int status, const char *thing,
                        const char *cause);

/* A picture in the test's own folder. It lasts as long as `assets`. */
drl_picture test_load_picture(drl_assets *assets, const char *name);

#endif
