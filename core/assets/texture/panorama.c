#include "core/assets/texture/panorama.h"

#include <cglm/struct.h>

vec2s drl_panorama_uv(vec3s direction, float turn) {
    return (vec2s){{0.5f + (atan2f(direction.x, -direction.z) + turn) / (2 * GLM_PIf),
                    acosf(glm_clamp(direction.y, -1, 1)) / GLM_PIf}};
}

static vec3s texel_at(const drl_texture_data *image, uint32_t level, uint32_t x, uint32_t y) {
    const drl_color light = drl_texture_texel(image, level, x, y);
    return drl_vec3(light.r, light.g, light.b);
}

vec3s drl_panorama_read(const drl_texture_data *image, uint32_t level, vec2s uv) {
    const uint32_t width = image->levels[level].width;
    const uint32_t height = image->levels[level].height;
    const float around = glm_clamp_zo(fmaxf(uv.x - floorf(uv.x), 0));
    const float x = (around + 1) * (float)width - 0.5f;
    const float y = fminf(fmaxf(uv.y * (float)height - 0.5f, 0), (float)(height - 1));
    vec3s rows[2];
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t row = (uint32_t)y + i < height ? (uint32_t)y + i : height - 1;
        rows[i] =
            glms_vec3_lerp(texel_at(image, level, (uint32_t)x % width, row),
                           texel_at(image, level, ((uint32_t)x + 1) % width, row), x - floorf(x));
    }
    return glms_vec3_lerp(rows[0], rows[1], y - floorf(y));
}

vec3s drl_sky_shares(float height) {
    const float zenith = 1 - powf(1 - glm_clamp_zo(height), 5);
    const float ground = 1 - powf(1 - glm_clamp_zo(-height), 30);
    return drl_vec3(zenith, 1 - zenith - ground, ground);
}
