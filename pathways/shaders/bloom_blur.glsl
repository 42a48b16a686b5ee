// Makes bloom's images: the first from the scene, and each of the others from its neighbour.
#pragma stages vertex fragment

#include "bloom_common.glsl"
#include "full_screen.glsl"

// The variant's own bits: a blur_step of pathways/features/bloom.c.
#define STEP ((DRL_VARIANT >> 8) & 3u)
const uint EXTRACT = 0u;
const uint DOWNSAMPLE = 1u;

#ifdef DRL_FRAGMENT
// The area under a quadratic B-spline, from its middle to `x`. A narrower filter would make the glow
// of a point swell and shrink as the point moves.
const float SPLINE_REACH = 1.5;

vec2 spline_area(vec2 x) {
    vec2 outer = max(SPLINE_REACH - abs(x), 0.0);
    vec2 inner = max(0.5 - abs(x), 0.0);
    return sign(x) * (0.5 - outer * outer * outer / 6.0 + inner * inner * inner / 2.0);
}

// Shrinks the scene by any ratio. It reads pixel by pixel, as blooming_part() must come before mixing.
vec3 extract() {
    drl_camera_area area = drl_camera_area_of(drl_pass_color);
    vec2 ratio = vec2(area.size) / drl_size;
    vec2 center = drl_screen_place() * vec2(area.size);
    ivec2 first = ivec2(floor(center - SPLINE_REACH * ratio));
    ivec2 end = ivec2(ceil(center + SPLINE_REACH * ratio));
    vec3 sum = vec3(0.0);
    for (int y = first.y; y < end.y; y++) {
        for (int x = first.x; x < end.x; x++) {
            ivec2 pixel = ivec2(x, y);
            vec2 offset = vec2(pixel) - center;
            vec2 weights = spline_area((offset + 1.0) / ratio) - spline_area(offset / ratio);
            ivec2 mirrored = min(max(pixel, -1 - pixel), 2 * area.size - 1 - pixel);
            vec4 scene = drl_finite_light(drl_camera_pixel(drl_pass_color, area, mirrored));
            sum += weights.x * weights.y * blooming_part(scene.rgb);
        }
    }
    return sum;
}

void main() {
    if (STEP == EXTRACT) {
        drl_output = vec4(extract(), 1.0);
    } else if (STEP == DOWNSAMPLE) {
        drl_output = vec4(blurred(drl_pass_color, 1.0, 0.25), 1.0);
    } else {
        drl_output = share * vec4(enlarged(drl_pass_color), 1.0);
    }
}
#endif
