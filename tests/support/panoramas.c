#include "tests/support/panoramas.h"

#include "core/math/half.h"

void test_panorama_paint(sky_painter *paint, uint16_t texels[PANORAMA_HEIGHT][PANORAMA_WIDTH][4]) {
    for (int y = 0; y < PANORAMA_HEIGHT; y++) {
        for (int x = 0; x < PANORAMA_WIDTH; x++) {
            const float longitude = (((float)x + 0.5f) / PANORAMA_WIDTH - 0.5f) * 2 * GLM_PIf;
            const float latitude = (0.5f - ((float)y + 0.5f) / PANORAMA_HEIGHT) * GLM_PIf;
            const vec3s light = paint(drl_vec3(sinf(longitude) * cosf(latitude), sinf(latitude),
                                               -cosf(longitude) * cosf(latitude)));
            for (int i = 0; i < 3; i++) {
                texels[y][x][i] = drl_half_of_float(light.raw[i]);
            }
        }
    }
}

drl_texture test_panorama(sky_painter *paint) {
    uint16_t texels[PANORAMA_HEIGHT][PANORAMA_WIDTH][4] = {0};
    test_panorama_paint(paint, texels);
    return drl_texture_create(stage.assets, &(drl_texture_desc){.width = PANORAMA_WIDTH,
                                                                .height = PANORAMA_HEIGHT,
                                                                .format = DRL_FORMAT_RGBA16F,
                                                                .pixels = (const uint8_t *)texels});
}
