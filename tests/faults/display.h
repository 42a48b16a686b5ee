/* A real window on a display of the test's own, whose calls go by the drivers' stand-ins. */
#ifndef TESTS_FAULTS_DISPLAY_H
#define TESTS_FAULTS_DISPLAY_H

#include <drawlane/window.h>

const drl_window *test_display_open(drl_size size);

/* Once the viewport is gone. Does nothing if it is not open. */
void test_display_close(void);

bool test_window_is_open(void);
void test_window_show(void);

/* Returns once the window has that size. */
void test_window_resize(drl_size size);

#endif
