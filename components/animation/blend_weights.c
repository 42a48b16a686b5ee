#include "components/animation/blend_weights.h"

#include <cglm/struct.h>

/* Falls from 1 at the point to 0 at each other point. */
static float influence_of(const drl_blended_clip *points, uint32_t count, uint32_t index,
                          vec2s at) {
    const vec2s offset = glms_vec2_sub(at, points[index].at);
    float influence = 1;
    for (uint32_t other = 0; other < count; other++) {
        const vec2s towards = glms_vec2_sub(points[other].at, points[index].at);
        const float square = glms_vec2_norm2(towards);
        if (square > 0) {
            influence = fminf(influence, 1 - glms_vec2_dot(offset, towards) / square);
        }
    }
    return fmaxf(influence, 0);
}

void drl_blend_weights(const drl_blended_clip *points, uint32_t count, vec2s at, float *weights) {
    float total = 0;
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = influence_of(points, count, i, at);
        total += weights[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = total > 0 ? weights[i] / total : 1 / (float)count;
    }
}
