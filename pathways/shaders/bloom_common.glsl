// What bloom's two programs share. Every filter gives each source pixel the same total weight, and
// mirrors at the picture's edges, so a point of light glows equally wherever it lies.
#include "camera_pixels.glsl"

DRL_DRAW_BLOCK {
    float exposure;
    float threshold;
    float share;
};

#ifdef DRL_FRAGMENT
// The part of a pixel's light that blooms. Past FIREFLY_LEVEL it grows only with the logarithm, so
// that one stray highlight cannot flash across the picture.
vec3 blooming_part(vec3 light) {
    const float FIREFLY_LEVEL = 32.0;
    float peak = max(drl_brightest_channel(light) * exposure, 1e-20);
    float excess = max(peak - threshold, 0.0);
    float damped = min(excess, FIREFLY_LEVEL) + FIREFLY_LEVEL * log(max(excess / FIREFLY_LEVEL, 1.0));
    return light * (damped / peak);
}

// Three by three bilinear taps around this pixel, `spacing` texels apart. Along each axis, the outer
// two have the weight `side`.
vec3 blurred(sampler2D image, float spacing, float side) {
    vec2 stride = spacing / vec2(textureSize(image, 0));
    vec3 weights = vec3(side, 1.0 - 2.0 * side, side);
    vec3 sum = vec3(0.0);
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            vec2 mirrored = 1.0 - abs(1.0 - abs(drl_screen_place() + vec2(x - 1, y - 1) * stride));
            sum += weights[x] * weights[y] * textureLod(image, mirrored, 0.0).rgb;
        }
    }
    return sum;
}

// These taps cancel the pattern of the texels' grid, which a bilinear enlargement shows.
vec3 enlarged(sampler2D image) {
    return blurred(image, 2.0 / 3.0, 1.0 / 3.0);
}
#endif
