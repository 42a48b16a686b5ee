/* A headless app of 400 by 300 that plays a recording, for tests of what a game sees. */
#ifndef TESTS_SUPPORT_PLAY_H
#define TESTS_SUPPORT_PLAY_H

#include "tests/support/check.h"

#include <drawlane/drawlane.h>

/* `lines` are a recording's, without its first and its last; a semicolon ends a line too. `flags`
 * are split at spaces, and follow "--backend null". */
drl_app *play_open(const char *lines, const char *flags);

/* Has `function` called in that phase, with the app as its user pointer. */
void play_each(drl_app *app, drl_phase phase, drl_system_function *function);

/* Adds a word to the diary, which shows what happened in which order. */
void play_note(const char *format, ...) DRL_PRINTF(1);

/* The diary's words have spaces between them. It is then empty again. */
void play_expect_diary(const char *expected);

/* Runs the app first, which must succeed. */
void play_expect(drl_app *app, const char *expected);

#endif
