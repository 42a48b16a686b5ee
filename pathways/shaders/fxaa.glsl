// Timothy Lottes's FXAA method. A pixel on an edge follows the edge both ways to the ends of its
// stair step, which tell how much of the pixel the other side covers, and mixes in that neighbour.
#pragma stages vertex fragment

#include "camera_pixels.glsl"
#include "full_screen.glsl"

#ifdef DRL_FRAGMENT
// An edge needs both this contrast, and this share of its brighter side's luma.
const float LEAST_CONTRAST = 1.0 / 24.0;
const float LEAST_RELATIVE_CONTRAST = 1.0 / 8.0;
// The most that a detail of one pixel is mixed with its neighbour.
const float SUBPIXEL_MIX = 0.5;

const int STRIDE_COUNT = 12;
const int STRIDES[STRIDE_COUNT] = int[](1, 1, 1, 1, 1, 1, 2, 2, 2, 4, 8, 8);

drl_camera_area area;
ivec2 here;
// Over another picture, a dark object's outline shows only in alpha, which then stands in for luma.
bool follows_alpha;

// Clamped as the display will, or a very bright side would swamp any mixture.
vec4 color_at(ivec2 offset) {
    return min(drl_finite_light(drl_camera_pixel(drl_pass_color, area, here + offset)), 1.0);
}

// The square root makes linear light nearly perceptual.
vec2 luma_and_alpha(vec4 color) {
    return vec2(sqrt(dot(color.rgb, vec3(0.299, 0.587, 0.114))), color.a);
}

float chosen(vec2 pair) {
    return follows_alpha ? pair.y : pair.x;
}

float luma_at(ivec2 offset) {
    return chosen(luma_and_alpha(color_at(offset)));
}

// Walks along an edge until the mean luma of its two sides leaves `mean` by `tolerance`. Returns
// the distance from this pixel's centre to that end, and the change in luma there, or 0 for no end.
vec2 find_end(ivec2 along, ivec2 across, float mean, float tolerance) {
    int walked = 0;
    for (int i = 0; i < STRIDE_COUNT; i++) {
        walked += STRIDES[i];
        float change = 0.5 * (luma_at(walked * along) + luma_at(walked * along + across)) - mean;
        if (abs(change) >= tolerance) {
            return vec2(float(walked) - 0.5 * float(STRIDES[i]), change);
        }
    }
    return vec2(walked, 0.0);
}

// The share of this pixel that belongs to the edge's other side. The true edge crosses the middle of
// the pixel at the end where the other side takes over, and leaves the pixel halfway along the step.
float edge_coverage(ivec2 across, float own, float other) {
    ivec2 along = abs(across.yx);
    float mean = 0.5 * (own + other);
    float tolerance = 0.25 * abs(other - own);
    vec2 back = find_end(-along, across, mean, tolerance);
    vec2 forth = find_end(along, across, mean, tolerance);
    vec2 nearer = back.x < forth.x ? back : forth;
    return nearer.y * (other - own) > 0.0 ? 0.5 - nearer.x / (back.x + forth.x) : 0.0;
}

// Each argument holds three lumas of a row, from left to right.
vec4 smooth_edge(vec4 color, vec3 above, vec3 level, vec3 below, float contrast) {
    const vec3 TENT = vec3(1.0, 2.0, 1.0);
    const vec3 BEND = vec3(1.0, -2.0, 1.0);
    float vertical_bend = dot(abs(above - 2.0 * level + below), TENT);
    float horizontal_bend = dot(abs(vec3(dot(above, BEND), dot(level, BEND), dot(below, BEND))), TENT);
    bool is_horizontal = vertical_bend >= horizontal_bend;
    float own = level.y;
    vec2 sides = is_horizontal ? vec2(above.y, below.y) : level.xz;
    bool is_first_side = abs(sides.x - own) >= abs(sides.y - own);
    ivec2 across = (is_horizontal ? ivec2(0, 1) : ivec2(1, 0)) * (is_first_side ? -1 : 1);

    // Beside a straight edge, the neighbours' mean differs by a third of the contrast. Only a pixel
    // that stands out by more is a detail, so that level and upright edges stay sharp.
    float around = (dot(above + below, TENT) + 2.0 * (level.x + level.z)) / 12.0;
    float detail = smoothstep(1.0 / 3.0, 1.0, abs(around - own) / contrast);
    float coverage = edge_coverage(across, own, is_first_side ? sides.x : sides.y);
    return mix(color, color_at(across), max(coverage, SUBPIXEL_MIX * detail));
}

void main() {
    area = drl_camera_area_of(drl_pass_color);
    here = ivec2(drl_screen_place() * vec2(area.size));
    vec4 color = color_at(ivec2(0));
    vec2 center = luma_and_alpha(color);
    vec2 up = luma_and_alpha(color_at(ivec2(0, -1)));
    vec2 down = luma_and_alpha(color_at(ivec2(0, 1)));
    vec2 left = luma_and_alpha(color_at(ivec2(-1, 0)));
    vec2 right = luma_and_alpha(color_at(ivec2(1, 0)));
    vec2 most = max(center, max(max(up, down), max(left, right)));
    vec2 contrast = most - min(center, min(min(up, down), min(left, right)));
    follows_alpha = contrast.y > contrast.x;
    if (chosen(contrast) < max(LEAST_CONTRAST, LEAST_RELATIVE_CONTRAST * chosen(most))) {
        drl_output = drl_picture_here();
        return;
    }
    vec3 above = vec3(luma_at(ivec2(-1, -1)), chosen(up), luma_at(ivec2(1, -1)));
    vec3 level = vec3(chosen(left), chosen(center), chosen(right));
    vec3 below = vec3(luma_at(ivec2(-1, 1)), chosen(down), luma_at(ivec2(1, 1)));
    drl_output = smooth_edge(color, above, level, below, chosen(contrast));
}
#endif
