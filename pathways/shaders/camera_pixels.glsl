// For the built-in effects, which read a camera's pixels one by one, with no filtering.
#ifndef DRL_CAMERA_PIXELS_GLSL
#define DRL_CAMERA_PIXELS_GLSL

#include "pass.glsl"

const float DRL_LARGEST_HALF = 65504.0; // of a 16-bit float

// The camera's part of a camera-sized image, in pixels.
struct drl_camera_area {
    ivec2 first;
    ivec2 size;
};

drl_camera_area drl_camera_area_of(sampler2D image) {
    vec2 size = vec2(textureSize(image, 0));
    ivec2 first = ivec2(drl_camera_rect.xy * size + 0.5);
    ivec2 end = ivec2((drl_camera_rect.xy + drl_camera_rect.zw) * size + 0.5);
    return drl_camera_area(first, max(end - first, 1));
}

// `pixel` counts from the area's top left. It is clamped, so it never reaches another camera's pixels.
vec4 drl_camera_pixel(sampler2D image, drl_camera_area area, ivec2 pixel) {
    return texelFetch(image, area.first + clamp(pixel, ivec2(0), area.size - 1), 0);
}

// Makes NaN and negative values 0, and infinity the largest half float. It tests the bits, because
// a compiler may assume that no float is NaN, and clamp(NaN) is undefined.
vec4 drl_finite_light(vec4 light) {
    const uint POSITIVE_INFINITY = 0x7F800000u;
    bvec4 is_invalid = greaterThan(floatBitsToUint(light), uvec4(POSITIVE_INFINITY));
    return min(mix(light, vec4(0.0), is_invalid), DRL_LARGEST_HALF);
}

float drl_brightest_channel(vec3 light) {
    return max(light.r, max(light.g, light.b));
}

#endif
