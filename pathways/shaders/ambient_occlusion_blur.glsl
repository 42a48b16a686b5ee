// Averages ambient occlusion over one period of its pattern, along one axis, and never across an
// object's outline. The second pass, which goes down, also applies the strength, and its image keeps
// the distance in green.
#pragma stages vertex fragment

#include "ambient_occlusion_depth.glsl"
#include "full_screen.glsl"

#define BLURS_DOWN ((DRL_VARIANT & 256u) != 0u)

#ifdef DRL_FRAGMENT
DRL_INPUT(1, sampler2D);

// A neighbour this many pixel widths off the surface counts for nothing.
const float TOLERANCE = 6.0;

void main() {
    ivec2 axis = BLURS_DOWN ? ivec2(0, 1) : ivec2(1, 0);
    ivec2 pixel = ivec2(gl_FragCoord.xy - drl_origin);
    float depth = depth_at(pixel);
    float ahead = drl_depth_to_distance(depth);
    if (depth == FARTHEST_DEPTH) {
        drl_output = vec4(1.0, DRL_LARGEST_HALF, 0.0, 1.0);
        return;
    }
    int side = smoother_side(pixel, depth, axis);
    float slope = float(side) * (depth_at(pixel + side * axis) - depth);
    float tolerance = TOLERANCE * (pixel_size_at(ahead) + distance_error(depth));
    vec2 sum = vec2(drl_camera_pixel(drl_input1, camera_area(), pixel).r, 1.0);
    for (int i = -2; i <= 2; i++) {
        ivec2 neighbour = pixel + i * axis;
        float found = drl_depth_to_distance(depth_at(neighbour));
        float expected = drl_depth_to_distance(max(depth + float(i) * slope, FARTHEST_DEPTH));
        float gap = min(abs(found - ahead), abs(found - expected));
        float likeness = 1.0 - smoothstep(0.5, 1.0, gap / tolerance);
        // The two ends are the same cell of the pattern, so they share one weight.
        float weight = i == 0 || !is_in_view(neighbour) ? 0.0 : abs(i) == 2 ? 0.5 : 1.0;
        sum += weight * likeness * vec2(drl_camera_pixel(drl_input1, camera_area(), neighbour).r, 1.0);
    }
    float visibility = sum.x / sum.y;
    drl_output = vec4(BLURS_DOWN ? pow(max(visibility, 1e-6), strength) : visibility,
                      clamp(ahead, -DRL_LARGEST_HALF, DRL_LARGEST_HALF), 0.0, 1.0);
}
#endif
