#include "tests/support/log.h"

#include <drawlane/log.h>

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_LINES = 256
};

static char lines[MOST_LINES][2048];
static atomic_int logged;

static int kept_count(void) {
    return logged < MOST_LINES ? logged : MOST_LINES;
}

static void keep(drl_log_level level, const char *message, void *user) {
    (void)user;
    if (level == DRL_LOG_INFO) {
        return;
    }
    const int line = logged++;
    if (line < MOST_LINES) {
        snprintf(lines[line], sizeof(lines[line]), "%s", message);
    }
}

void test_log_capture(void) {
    logged = 0;
    drl_log_set_hook(keep, NULL);
}

int test_log_count(const char *text) {
    int count = 0;
    for (int i = 0; i < kept_count(); i++) {
        count += strstr(lines[i], text) != NULL;
    }
    return count;
}

const char *test_log_last(void) {
    return logged ? lines[kept_count() - 1] : "";
}
