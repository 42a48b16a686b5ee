// The uniforms of both ambient occlusion programs, and the surfaces that they find in the depth image.
// Positions are in the view's space, with X to the right, Y down and Z ahead.
#include "camera_pixels.glsl"

DRL_DRAW_BLOCK {
    float radius;
    float strength;
};

#ifdef DRL_FRAGMENT
DRL_INPUT(0, sampler2D);

const float FARTHEST_DEPTH = 0.0;

// The pass has the same rectangle as its images.
drl_camera_area camera_area() {
    return drl_camera_area(ivec2(drl_origin), ivec2(drl_size));
}

bool is_in_view(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), uvec2(drl_size)));
}

float depth_at(ivec2 pixel) {
    return drl_camera_pixel(drl_input0, camera_area(), pixel).r;
}

// The factor by which the view is wider at this distance than drl_half_extent.
float spread_at(float ahead) {
    return mix(ahead, 1.0, drl_is_orthographic != 0u);
}

float pixel_size_at(float ahead) {
    return 2.0 * drl_half_extent.y / drl_size.y * spread_at(ahead);
}

vec3 position_at(ivec2 pixel, float depth) {
    float ahead = drl_depth_to_distance(depth);
    return vec3((vec2(pixel) + 0.5 - 0.5 * drl_size) * pixel_size_at(ahead), ahead);
}

// Floating-point depth is more precise near 0, unless the clip range is -1 to 1.
float depth_error(float depth) {
#ifdef DRL_OPENGL
    depth = DRL_HAS_CLIP_CONTROL ? depth : 1.0;
#endif
    return max(depth, 1.0 / 32.0) / 8388608.0;
}

float distance_error(float depth) {
    return (drl_depth_to_distance(depth) - drl_depth_to_distance(depth + 8.0 * depth_error(depth))) / 8.0;
}

// Returns -1 or 1: the side along `axis` on which this pixel's own surface goes on. Depth is linear
// in pixels on any plane, so that is the side whose two neighbours are more in line with this pixel.
int smoother_side(ivec2 pixel, float depth, ivec2 axis) {
    float before = abs(depth - 2.0 * depth_at(pixel - axis) + depth_at(pixel - 2 * axis));
    float after = abs(depth - 2.0 * depth_at(pixel + axis) + depth_at(pixel + 2 * axis));
    bool is_clearly_before = before + 4.0 * depth_error(depth) < after;
    return is_in_view(pixel - axis) && (is_clearly_before || !is_in_view(pixel + axis)) ? -1 : 1;
}
#endif
