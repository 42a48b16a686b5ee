// Brings light of any brightness into the range that a display has. Both tone mapping programs include this.
#include "camera_pixels.glsl"
#include "full_screen.glsl"

// The variant's own bits: a drl_tone_mapper, and above it whether the default one is turned on.
#define TONE_MAPPER ((DRL_VARIANT >> 8) & 3u)
#define ROLLS_OFF ((DRL_VARIANT & 1024u) != 0u)
const uint PBR_NEUTRAL = 1u;
const uint AGX = 2u;

DRL_DRAW_BLOCK {
    float exposure;
};

#ifdef DRL_FRAGMENT
// Leaves colours under the knee as they are, so that art keeps its hues. Above it, the brightest
// channel nears 1 along a hyperbola of matching slope, and the colour fades towards white: by half
// once it has lost `half_white` of its light.
vec3 roll_off(vec3 light, float knee, float half_white) {
    float peak = drl_brightest_channel(light);
    if (peak <= knee) {
        return light;
    }
    float room = 1.0 - knee;
    float excess = peak - knee;
    float shown = knee + room * excess / (excess + room);
    float whiteness = (peak - shown) / (peak - shown + half_white);
    return mix(light * (shown / peak), vec3(shown), whiteness);
}

// Khronos PBR Neutral: takes away a dielectric's 4% reflection, with a parabolic toe, and rolls off.
vec3 pbr_neutral(vec3 light) {
    const float REFLECTION = 0.04;
    const float DESATURATION = 0.15;
    float toe = min(min(light.r, light.g), min(light.b, 2.0 * REFLECTION));
    float offset = toe - toe * toe / (4.0 * REFLECTION);
    return roll_off(light - offset, 0.8 - REFLECTION, 1.0 / DESATURATION);
}

// Troy Sobotka's AgX, with no look. The primaries move towards white, and each channel's exposure,
// from 10 stops under middle grey to 6.5 over, goes through a sigmoid that gives a 2.2 gamma signal.
// Here and in aces(), each line of a matrix is a row, so the colour multiplies from the left.
vec3 agx(vec3 light) {
    const mat3 INSET = mat3(0.8424791, 0.0784336, 0.0792237,
                            0.0423282, 0.8784686, 0.0791661,
                            0.0423757, 0.0784336, 0.8791430);
    const mat3 OUTSET = mat3(1.1968790, -0.0980209, -0.0990297,
                             -0.0528969, 1.1519031, -0.0989612,
                             -0.0529716, -0.0980435, 1.1510737);
    vec3 stops = clamp(log2(max(light * INSET, 1e-10) / 0.18), -10.0, 6.5);
    // The sigmoid has a slope of 2 at middle grey. Each half's scale makes it end at 0 or 1.
    vec3 line = 2.0 * stops / 16.5;
    bvec3 is_shoulder = greaterThan(stops, vec3(0.0));
    vec3 power = mix(vec3(3.0), vec3(3.25), is_shoulder);
    vec3 scale = mix(vec3(0.512277), vec3(0.541464), is_shoulder);
    vec3 signal = 0.5 + line / pow(1.0 + pow(abs(line) / scale, power), 1.0 / power);
    return pow(clamp(signal * OUTSET, 0.0, 1.0), vec3(2.2));
}

// Stephen Hill's fit to ACES 1.0: the reference rendering transform, and the output transform for sRGB.
vec3 aces(vec3 light) {
    const mat3 TO_RENDERING_SPACE = mat3(0.59719, 0.35458, 0.04823,
                                         0.07600, 0.90834, 0.01566,
                                         0.02840, 0.13383, 0.83777);
    const mat3 TO_SRGB = mat3(1.60475, -0.53108, -0.07367,
                              -0.10208, 1.10813, -0.00605,
                              -0.00327, -0.07276, 1.07602);
    vec3 x = light * TO_RENDERING_SPACE;
    vec3 shown = (x * x + 0.0245786 * x - 0.000090537) / (0.983729 * x * x + 0.432951 * x + 0.238081);
    return clamp(shown * TO_SRGB, 0.0, 1.0);
}

vec3 curve(vec3 light) {
    return TONE_MAPPER == PBR_NEUTRAL ? pbr_neutral(light) : TONE_MAPPER == AGX ? agx(light) : aces(light);
}

// These curves bend dark colours too, so a surface's colour is mapped before its alpha is applied.
// Light in excess of the alpha is a glow, which dividing by a small alpha would crush.
vec3 map_premultiplied(vec3 light, float alpha) {
    vec3 shown = curve(light);
    if (alpha > 0.0 && alpha < 1.0) {
        vec3 surface = min(light, alpha);
        shown += alpha * curve(surface / alpha) - curve(surface);
    }
    return max(shown, 0.0);
}

vec3 tone_mapped(vec4 scene) {
    vec3 light = min(scene.rgb * exposure, DRL_LARGEST_HALF);
    if (TONE_MAPPER != 0u) {
        return map_premultiplied(light, scene.a);
    }
    return ROLLS_OFF ? roll_off(light, 0.75, 8.0) : light;
}
#endif
