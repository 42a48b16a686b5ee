// How the built-in programs read textures: without dark fringes, with cutouts that keep their coverage,
// and anisotropically where the device does not do that. Include it before the DRL_DRAW_BLOCK.
#ifndef DRL_SAMPLING_GLSL
#define DRL_SAMPLING_GLSL

#include "pass.glsl"

// The bits of DRL_SECOND_VARIANT and the struct below, as pathways/packet/sampling.h has them.
#define DRL_KEEPS_COVERAGE ((DRL_SECOND_VARIANT & (1u << 28)) != 0u)
#define DRL_IS_MULTISAMPLED ((DRL_SECOND_VARIANT & (1u << 29)) != 0u)
#define DRL_EMULATES_ANISOTROPY ((DRL_SECOND_VARIANT & (1u << 30)) != 0u)
#define DRL_WEIGHTS_BY_ALPHA ((DRL_SECOND_VARIANT >> 31) != 0u)

// A shader that samples in branches defines this first, as implicit derivatives are undefined there.
#ifndef DRL_SAMPLES_IN_BRANCHES
#define DRL_SAMPLES_IN_BRANCHES false
#endif

struct drl_sampling {
    uint anisotropic; // each of these four has a bit for each of the packet's textures
    uint premultiplied;
    uint weighted;
    uint mipmapped;
    float anisotropy;
};

#ifdef DRL_FRAGMENT
// The part of a texture that this pixel shows.
struct drl_footprint {
    vec2 uv;
    vec2 across;
    vec2 down;
    float layer; // used only with DRL_TEXTURE_ARRAYS
};

#ifdef DRL_TEXTURE_ARRAYS
#define DRL_IN_LAYER(at, place) vec3(place, at.layer)
#else
#define DRL_IN_LAYER(at, place) (place)
#endif

// Under MSAA, a pixel's centre may lie outside its triangle, and so in the next cell of an atlas. `uv`
// is a centroid varying, which stays inside. Only the UV at the centre has true derivatives.
drl_footprint drl_footprint_at(vec2 uv, vec2 center_uv) {
    return drl_footprint(uv, dFdx(center_uv), dFdy(center_uv), 0.0);
}

bool drl_has_bit(uint bits, uint number) {
    return (bits >> number & 1u) != 0u;
}

// The footprint's two sides, in texels of the first level.
mat2 drl_texel_sides(DRL_TEXTURE image, drl_footprint at) {
    vec2 size = vec2(textureSize(image, 0).xy);
    return mat2(at.across * size, at.down * size);
}

float drl_longer_side(mat2 sides) {
    return sqrt(max(max(dot(sides[0], sides[0]), dot(sides[1], sides[1])), 1e-12));
}

// Averages trilinear samples along the long axis of the footprint's ellipse, each as wide as the ellipse.
vec4 drl_anisotropic_texel(DRL_TEXTURE image, drl_footprint at, float anisotropy) {
    const float SPACING = 1.5; // in widths
    mat2 sides = drl_texel_sides(image, at);
    mat2 ellipse = sides * transpose(sides);
    float mean = 0.5 * (ellipse[0][0] + ellipse[1][1]);
    vec2 skew = vec2(0.5 * (ellipse[0][0] - ellipse[1][1]), ellipse[0][1]);
    float spread = length(skew);
    float major = sqrt(mean + spread);
    float minor = sqrt(max(mean - spread, 1e-12));
    float width = min(max(minor, major / anisotropy), drl_longer_side(sides));
    vec2 axis = skew.x > 0.0 ? vec2(spread + skew.x, skew.y) : vec2(skew.y, spread - skew.x);
    axis *= major * inversesqrt(max(dot(axis, axis), 1e-20)) / vec2(textureSize(image, 0).xy);
    float count = min(max(ceil(major / (SPACING * max(width, 1.0))), 1.0), anisotropy);
    float level = log2(width);
    // The loop has no constant bound, or Mesa would unroll it, and llvmpipe would run every step.
    // It is not a do-while, in which lavapipe 22.3 adds a sample to pixels that have left the loop.
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < count; i++) {
        sum += textureLod(image, DRL_IN_LAYER(at, at.uv + axis * (i / count - 0.5)), level);
    }
    return sum / count;
}

vec4 drl_sample(DRL_TEXTURE image, uint slot, drl_sampling sampling, drl_footprint at) {
    if (DRL_EMULATES_ANISOTROPY) {
        float anisotropy = drl_has_bit(sampling.anisotropic, slot) ? sampling.anisotropy : 1.0;
        return drl_anisotropic_texel(image, at, anisotropy);
    }
    if (DRL_IS_MULTISAMPLED || DRL_SAMPLES_IN_BRANCHES) {
        return textureGrad(image, DRL_IN_LAYER(at, at.uv), at.across, at.down);
    }
    return texture(image, DRL_IN_LAYER(at, at.uv));
}

// BCn textures cannot be premultiplied, so this filters the four nearest texels again, by their alpha. Where
// their alphas are alike, the `filtered` colour is right as it is.
vec3 drl_weighted_color(DRL_TEXTURE image, drl_footprint at, vec3 filtered) {
    ivec2 whole = textureSize(image, 0).xy;
    float last = floor(log2(float(max(whole.x, whole.y))));
    float level = clamp(ceil(log2(drl_longer_side(drl_texel_sides(image, at))) - 0.01), 0.0, last);
    vec2 size = vec2(max(whole >> int(level), 1));
    vec2 place = at.uv * size - 0.5;
    vec4 sum = vec4(0.0);
    vec2 alphas = vec2(1.0, 0.0); // the least and the greatest
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1);
        vec4 texel = textureLod(image, DRL_IN_LAYER(at, (floor(place) + corner + 0.5) / size), level);
        vec2 weights = abs(1.0 - corner - fract(place));
        sum += weights.x * weights.y * texel.a * vec4(texel.rgb, 1.0);
        alphas = vec2(min(alphas.x, texel.a), max(alphas.y, texel.a));
    }
    return alphas.x < 0.9 * alphas.y && sum.a > 0.0 ? sum.rgb / sum.a : filtered;
}

// Two numbers from 0 to 1 that depend only on the cell.
vec2 drl_cell_noise(vec2 cell) {
    uint bits = uint(int(cell.x)) * 0x9E3779B1u ^ uint(int(cell.y)) * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 13) * 0x297A2D39u;
    return vec2((bits ^ bits >> 16) & 0xFFFFu, bits >> 16) / 65536.0;
}

// Whether the pixel lies on the edge of a shape that is larger than a pixel: a step, or an even ramp.
bool drl_is_on_outline(DRL_TEXTURE image, drl_footprint at, float alpha) {
    const mat3x2 TAP_OFFSETS = mat3x2(1.5, 0.0, -0.75, 1.3, -0.75, -1.3); // in pixels
    vec3 around;
    for (int i = 0; i < 3; i++) {
        vec2 tap = at.uv + mat2(at.across, at.down) * TAP_OFFSETS[i];
        around[i] = textureGrad(image, DRL_IN_LAYER(at, tap), at.across, at.down).a;
    }
    float most = max(max(around.x, around.y), max(around.z, alpha));
    float least = min(min(around.x, around.y), min(around.z, alpha));
    float bend = abs(dot(around, vec3(1.0 / 3.0)) - alpha);
    return most - least > min(0.6, 0.05 + 16.0 * bend);
}

// Filtering pulls alpha towards its mean, so distant leaves would vanish or fill in. One point of the
// first level passes any cutoff as often as the area around it does. Within detail that is finer than a
// pixel, the point is a random one that is fixed to the texture, which avoids moire and sparkle.
float drl_cutout_alpha(DRL_TEXTURE image, drl_footprint at, float filtered) {
    mat2 sides = drl_texel_sides(image, at);
    float width = abs(determinant(sides)) / drl_longer_side(sides);
    vec2 place = at.uv;
    if (width > 1.0 && !drl_is_on_outline(image, at, filtered)) {
        vec2 cell_size = exp2(floor(log2(width) + 0.5)) / vec2(textureSize(image, 0).xy);
        vec2 cell = floor(at.uv / cell_size);
        place = (cell + drl_cell_noise(cell)) * cell_size;
    }
    float alpha = textureLod(image, DRL_IN_LAYER(at, place), 0.0).a;
    return abs(alpha - filtered) < 0.1 * filtered * (1.0 - filtered) ? filtered : alpha;
}

// A colour that is not premultiplied. `cuts_out` says that its alpha will be tested, and not blended.
vec4 drl_sample_color(DRL_TEXTURE image, uint slot, drl_sampling sampling, drl_footprint at, bool cuts_out) {
    vec4 texel = drl_sample(image, slot, sampling, at);
    if (DRL_BLEND == 0u && !cuts_out) {
        return texel;
    }
    // Additive light in a render texture has colour and no alpha. A trace of alpha carries it through.
    float coverage = max(texel.a, 1e-4 * min(max(texel.r, max(texel.g, texel.b)), 10.0));
    bool is_premultiplied = drl_has_bit(sampling.premultiplied, slot);
    vec4 color = mix(texel, vec4(texel.rgb / max(coverage, 1e-12), coverage), bvec4(is_premultiplied));
    // Each bit is folded into a number, as lavapipe may recompile a shader for each draw if it branches
    // on a uniform alone.
    float partial = texel.a * (1.0 - texel.a);
    if (DRL_WEIGHTS_BY_ALPHA && float(sampling.weighted >> slot & 1u) * partial > 0.0) {
        color.rgb = drl_weighted_color(image, at, color.rgb);
    }
    if (DRL_KEEPS_COVERAGE && cuts_out && float(sampling.mipmapped >> slot & 1u) * partial > 0.0) {
        color.a = drl_cutout_alpha(image, at, texel.a);
    }
    return color;
}
#endif

#endif
