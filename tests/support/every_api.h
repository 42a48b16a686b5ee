/* Tests that run on the stage three times: on Vulkan, on OpenGL, and on a true OpenGL 3.3. */
#ifndef DRL_TESTS_SUPPORT_EVERY_API_H
#define DRL_TESTS_SUPPORT_EVERY_API_H

#include "tests/support/lit.h"

void stage_open_opengl(void);
void stage_open_opengl_33(void);

#define TEST_ON_EVERY_API(suite, name)                                                             \
    static void name(void);                                                                        \
    Test(suite, name##_on_vulkan, .init = stage_open, .fini = stage_close) {                       \
        name();                                                                                    \
    }                                                                                              \
    Test(suite, name##_on_opengl, .init = stage_open_opengl, .fini = stage_close) {                \
        name();                                                                                    \
    }                                                                                              \
    Test(suite, name##_on_opengl_33, .init = stage_open_opengl_33, .fini = stage_close) {          \
        name();                                                                                    \
    }                                                                                              \
    static void name(void)

drl_camera *stage_camera(void);

/* One channel of the stage's picture, in linear light. */
float stage_light_at(int x, int y, int channel);

/* The largest difference in any channel, from 0 to 255, between two pictures of one size. */
int largest_difference(drl_picture first, drl_picture second);

#endif
