/* The stage of tests/support, on the drivers' stand-ins, in a window or not. */
#ifndef TESTS_FAULTS_RIG_H
#define TESTS_FAULTS_RIG_H

#include "tests/faults/display.h"
#include "tests/faults/driver.h"
#include "tests/support/stage.h"

typedef struct rig_options {
    bool has_window;
    bool validates;
} rig_options;

/* All but the viewport. */
void rig_prepare(rig_options options);

/* False, with the failure recorded, if the viewport cannot be made. */
bool rig_try(const char *backend);

/* Both, with the counting allocator. */
void rig_open(const char *backend, rig_options options);

/* Destroys the viewport, which must leave no object in either driver, and no window. */
void rig_stop(void);
void rig_close(void);

#define RIG_SUITE(name) TestSuite(name, .fini = rig_close)

const char *rig_backend(void);

/* A frame, as a game draws it. */
drl_result rig_draw(void);

/* Reads the picture back: the first to keep it, and the second to see that it is still the same. */
void rig_keep_picture(void);
void rig_assert_same_picture(const char *after);

#endif
