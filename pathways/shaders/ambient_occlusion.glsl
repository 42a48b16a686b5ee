// Ground-truth ambient occlusion (Jimenez et al., 2016). Each pixel cuts the depth image with planes
// through its view ray, finds the horizon on both sides, and integrates the light that those hide.
// Horizons are measured from the surface's own plane, so a flat surface hides exactly nothing.
#pragma stages vertex fragment

#include "ambient_occlusion_depth.glsl"
#include "full_screen.glsl"

#ifdef DRL_FRAGMENT
const int SLICE_COUNT = 3;
const int STEP_COUNT = 6;
// The radius shrinks for near surfaces, to this share of the view's height.
const float LARGEST_REACH = 0.25;
// The slope under which a horizon is ignored: the facets of a smooth mesh, and rasterisation's errors.
const float LEAST_SLOPE = 0.04;
// The share of a horizon that is lost at each step past its occluder.
const float THIN_OCCLUDER_FADE = 0.35;

// Each square of 4 by 4 pixels uses each rotation of the slices once, and the blur averages them.
const int TURNS[16] = int[](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);
const float GOLDEN_RATIO = 1.618034;

struct receiver {
    ivec2 pixel;
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    float reach;        // the radius, in pixels
    float height_error; // of a neighbouring pixel above this one's plane
};

// Returns the cosine of the horizon's elevation above `tangent`. `stride` is the way to walk, in
// pixels, `tilt` is the length of the normal's projection into the slice, and `jitter` moves the steps.
float find_horizon(receiver own, vec2 stride, vec3 tangent, float tilt, float jitter) {
    float range = own.reach * pixel_size_at(own.position.z);
    float horizon = 1.0;
    for (int i = 0; i < STEP_COUNT; i++) {
        float share = (float(i) + jitter) / float(STEP_COUNT);
        ivec2 offset = ivec2(round(stride * mix(1.0, own.reach, share * share)));
        ivec2 pixel = own.pixel + offset;
        float depth = depth_at(pixel);
        vec3 away = position_at(pixel, depth) - own.position;
        float apart = length(away);
        float error = LEAST_SLOPE * apart + own.height_error * float(abs(offset.x) + abs(offset.y));
        float height = (dot(away, own.normal) - error) / tilt;
        if (height > 0.0 && is_in_view(pixel) && depth != FARTHEST_DEPTH) {
            // Far things fade out, or an object would darken whatever is seen beside it.
            float weight = 1.0 - smoothstep(0.4 * range, range, apart);
            horizon = min(horizon, mix(1.0, normalize(vec2(dot(away, tangent), height)).x, weight));
        } else if (is_in_view(pixel)) {
            // The occluder has ended, so it is narrow, and is probably not deep either.
            horizon = mix(horizon, 1.0, THIN_OCCLUDER_FADE);
        }
    }
    return horizon;
}

// The cosine-weighted light between the tangent and the horizon. The eye's elevation is `eye`, and
// slices crowd together towards the eye: this is the integral of sin(e) sin(eye - e).
float hidden_light(float horizon_cosine, float eye) {
    float horizon = min(acos(clamp(horizon_cosine, -1.0, 1.0)), eye);
    return 0.25 * (sin(2.0 * horizon - eye) + sin(eye)) - 0.5 * horizon * cos(eye);
}

// `slice` counts through the slices of all sixteen pixels, in the order of their angles.
float slice_occlusion(receiver own, int slice) {
    float angle = DRL_PI * (float(slice) + 0.5) / float(16 * SLICE_COUNT);
    float jitter = fract((float(slice) + 0.5) * GOLDEN_RATIO);
    vec3 right = normalize(cross(own.to_eye, vec3(0.0, 1.0, 0.0)));
    vec3 sideways = cos(angle) * right + sin(angle) * cross(right, own.to_eye);
    vec2 stride = normalize(sideways.xy - own.to_eye.xy * (sideways.z / own.to_eye.z));
    vec2 projected = vec2(dot(own.normal, sideways), max(dot(own.normal, own.to_eye), 1e-4));
    float tilt = length(projected);
    vec3 tangent = (projected.y * sideways - projected.x * own.to_eye) / tilt;
    float eye = 0.5 * DRL_PI + atan(projected.x, projected.y);
    return tilt * (hidden_light(find_horizon(own, stride, tangent, tilt, jitter), eye) +
                   hidden_light(find_horizon(own, -stride, -tangent, tilt, jitter), DRL_PI - eye));
}

// The surface's direction along one of the picture's axes.
vec3 tangent_along(receiver own, float depth, ivec2 axis) {
    ivec2 neighbour = own.pixel + axis * smoother_side(own.pixel, depth, axis);
    return normalize(position_at(neighbour, depth_at(neighbour)) - own.position);
}

void main() {
    receiver own;
    own.pixel = ivec2(gl_FragCoord.xy - drl_origin);
    float depth = depth_at(own.pixel);
    own.position = position_at(own.pixel, depth);
    own.reach = min(radius / pixel_size_at(own.position.z), LARGEST_REACH * drl_size.y);
    if (depth == FARTHEST_DEPTH || own.reach < 1.0) {
        drl_output = vec4(1.0);
        return;
    }
    own.to_eye = -normalize(mix(own.position, vec3(0.0, 0.0, 1.0), bvec3(drl_is_orthographic != 0u)));
    vec3 across = tangent_along(own, depth, ivec2(1, 0));
    vec3 down = tangent_along(own, depth, ivec2(0, 1));
    own.normal = normalize(cross(across, down));
    own.normal *= dot(own.normal, own.to_eye) < 0.0 ? -1.0 : 1.0;
    own.height_error = 2.0 * distance_error(depth) * dot(own.normal, own.to_eye) / -own.to_eye.z;
    int turn = TURNS[4 * (own.pixel.y & 3) + (own.pixel.x & 3)];
    float occlusion = 0.0;
    for (int i = 0; i < SLICE_COUNT; i++) {
        occlusion += slice_occlusion(own, 16 * i + turn);
    }
    drl_output = vec4(1.0 - occlusion / float(SLICE_COUNT));
}
#endif
