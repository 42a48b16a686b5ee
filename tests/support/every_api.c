#include "tests/support/every_api.h"

#include "tests/support/opengl_33.h"

#include <stdlib.h>

void stage_open_opengl(void) {
    setenv("DRAWLANE_ASSUME_HARDWARE", "1", 1);
    stage_open_on(drl_opengl_backend());
}

void stage_open_opengl_33(void) {
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    test_limit_opengl_to_33();
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    stage_open_opengl();
}

drl_camera *stage_camera(void) {
    return drl_edit(stage.world, stage.camera, drl_camera);
}

float stage_light_at(int x, int y, int channel) {
    const size_t pixel = (size_t)y * stage.picture.size.width + (size_t)x;
    const float coded = (float)stage.picture.pixels[4 * pixel + (size_t)channel] / 255;
    return coded <= 0.04045f ? coded / 12.92f : powf((coded + 0.055f) / 1.055f, 2.4f);
}

int largest_difference(drl_picture first, drl_picture second) {
    int largest = 0;
    for (size_t i = 0; i < (size_t)4 * first.size.width * first.size.height; i++) {
        const int difference = abs(first.pixels[i] - second.pixels[i]);
        largest = difference > largest ? difference : largest;
    }
    return largest;
}
