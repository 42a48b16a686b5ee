/* Small panoramas, painted by a function of the direction. */
#ifndef DRL_TESTS_SUPPORT_PANORAMAS_H
#define DRL_TESTS_SUPPORT_PANORAMAS_H

#include "tests/support/stage.h"

enum {
    PANORAMA_WIDTH = 64,
    PANORAMA_HEIGHT = 32,
};

typedef vec3s sky_painter(vec3s direction);

void test_panorama_paint(sky_painter *paint, uint16_t texels[PANORAMA_HEIGHT][PANORAMA_WIDTH][4]);

drl_texture test_panorama(sky_painter *paint);

#endif
