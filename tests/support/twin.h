/* A second viewport on the stage's world, as a reference for the pictures of the first. */
#ifndef TESTS_SUPPORT_TWIN_H
#define TESTS_SUPPORT_TWIN_H

#include "tests/support/stage.h"

/* It has the stage's backend, and that pathway forced. Destroy it before the stage closes. */
drl_viewport *twin_create(const char *pathway);

/* Draws with the twin, and counts the pixels that differ at all from the stage's last picture. */
int twin_count_differences(drl_viewport *twin);

#endif
