#include "tests/support/play.h"

#include "core/base/text.h"
#include "tests/support/files.h"

#include <stdarg.h>
#include <stdio.h>

static char diary[4096];

drl_app *play_open(const char *lines, const char *flags) {
    static char words[2048];
    static char *arguments[32];
    char text[4096];
    snprintf(text, sizeof(text), "drawlane-recording 1;size 400 300;%s;end;", lines);
    for (char *end = strchr(text, ';'); end; end = strchr(end, ';')) {
        *end = '\n';
    }
    const test_path path = test_write_file("played.replay", text, strlen(text));
    snprintf(words, sizeof(words), "test --headless --backend null --replay %s %s", path.text,
             flags);
    int count = 0;
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " ")) {
        arguments[count++] = word;
    }
    diary[0] = '\0';
    drl_app *app = drl_app_create(&(drl_app_desc){.argc = count, .argv = arguments});
    cr_assert(app && !drl_app_is_done(app), "%s", drl_error_message());
    drl_add(drl_app_world(app), drl_create(drl_app_world(app)), drl_camera);
    return app;
}

void play_each(drl_app *app, drl_phase phase, drl_system_function *function) {
    const drl_system_desc desc = {.phase = phase, .run = function, .user = app};
    cr_assert(drl_system_add(drl_app_world(app), &desc).id);
}

void play_note(const char *format, ...) {
    char word[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(word, sizeof(word), format, arguments);
    va_end(arguments);
    drl_text_append(diary, sizeof(diary), "%s%s", diary[0] ? " " : "", word);
}

void play_expect_diary(const char *expected) {
    cr_assert_str_eq(diary, expected, "\n     got: %s\nexpected: %s", diary, expected);
    diary[0] = '\0';
}

void play_expect(drl_app *app, const char *expected) {
    cr_assert_eq(drl_app_run(app), 0);
    play_expect_diary(expected);
}
