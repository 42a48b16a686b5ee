// The second phase of occlusion culling: tests every instance against the depth pyramid, and removes
// those that are hidden. For a shadow map, it removes those whose whole shadow is hidden.
#pragma stages compute

#include "occlusion_common.glsl"

DRL_INPUT(0, sampler2D);

// occlusion_results in pathways/packet/merging/occlusion_culling.c.
DRL_STORAGE(3) buffer result_block {
    uint tested_work;
    uint hidden_work;
    uint receiver_drop_bits; // a float: how far below the eye the visible instances reach
};

// Whether the pyramid has something nearer than `depth` all over a rectangle of its level 0.
bool is_covered(ivec2 first, ivec2 last, float depth) {
    // At this level, the rectangle spans five texels at most.
    int level = max(findMSB(max(last.x - first.x, last.y - first.y)) - 1, 0);
    level = min(level, textureQueryLevels(drl_input0) - 1);
    first >>= level;
    last >>= level;
    float farthest = 1.0;
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            farthest = min(farthest, texelFetch(drl_input0, ivec2(x, y), level).r);
        }
    }
    // The slack keeps a surface that lies in a face of its own box from hiding itself.
    return depth * 1.0001 + 2e-6 < farthest;
}

// The box is given by its centre, as an offset from the eye, and by three half edges.
bool is_box_hidden(vec3 center, mat3 half_edges) {
    vec4 middle = drl_offset_to_clip * vec4(center, 1.0);
    mat3x4 edges = mat3x4(drl_offset_to_clip) * half_edges;
    vec3 low = vec3(1e30);
    vec3 high = vec3(-1e30);
    vec4 inside_sides = vec4(-1.0); // how far the corners reach into each side of the frustum
    vec2 past_near_plane = vec2(1e30, -1e30); // the least and the most
    for (int i = 0; i < 8; i++) {
        vec4 corner = middle + edges * (vec3(i & 1, i >> 1 & 1, i >> 2) * 2.0 - 1.0);
        inside_sides = max(inside_sides, corner.w * 1.001 + vec4(corner.xy, -corner.xy));
        float past = corner.w - corner.z;
        past_near_plane = vec2(min(past_near_plane.x, past), max(past_near_plane.y, past));
        low = min(low, corner.xyz / corner.w);
        high = max(high, corner.xyz / corner.w);
    }
    if (any(lessThan(inside_sides, vec4(0.0))) || past_near_plane.y < 0.0) {
        return true;
    }
    if (!(past_near_plane.x > 0.0)) {
        return false;
    }
    // The quarter of a texel is one pixel, which covers lines, points and rounding.
    vec2 end = pyramid_size - 0.125;
    vec2 first = clamp((0.5 + 0.5 * vec2(low.x, -high.y)) * pyramid_size - 0.25, vec2(0.0), end);
    vec2 last = clamp((0.5 + 0.5 * vec2(high.x, -low.y)) * pyramid_size + 0.25, vec2(0.0), end);
    return is_covered(ivec2(first), ivec2(last), high.z);
}

vec3 extent_of(mat3 half_edges) {
    return abs(half_edges[0]) + abs(half_edges[1]) + abs(half_edges[2]);
}

// Sweeps the box away from the light, to the end of the map or to below the lowest receiver. Each
// stretch is as long as all before it, as the part near the caster needs the closest fit.
bool is_shadow_hidden(vec3 center, vec3 extent) {
    float drop = max(uintBitsToFloat(receiver_drop_bits), untested_receiver_drop);
    float lowest = -1.001 * drop - 0.01 * shadow_margin;
    float sweep_length = dot(center, to_light) + dot(extent, abs(to_light)) - shadow_end;
    if (to_light.y > 1e-3) {
        sweep_length = min(sweep_length, (center.y + extent.y - lowest) / to_light.y);
    }
    float start = 0.0;
    float end = max(length(extent), sweep_length / 128.0);
    for (int stretch = 0; stretch < 9 && start <= sweep_length; stretch++) {
        vec3 from = center - start * to_light;
        vec3 to = center - min(end, sweep_length) * to_light;
        vec3 low = min(from, to) - extent;
        vec3 high = max(from, to) + extent;
        low.y = clamp(lowest, low.y, high.y);
        vec3 half_size = (high - low) / 2.0;
        mat3 half_edges = mat3(half_size.x, 0.0, 0.0, 0.0, half_size.y, 0.0, 0.0, 0.0, half_size.z);
        if (!is_box_hidden(low + half_size, half_edges)) {
            return false;
        }
        start = end;
        end *= 2.0;
    }
    return true;
}

bool is_hidden(uint slot, command_shape shape) {
    mat3x4 placement = drl_placement_from_eye(drl_item_placement(slot));
    vec3 center = vec4((shape.box_min + shape.box_max) / 2.0, 1.0) * placement;
    vec3 half_size = (shape.box_max - shape.box_min) / 2.0;
    mat3 half_edges = mat3(drl_column(placement, 0) * half_size.x, drl_column(placement, 1) * half_size.y,
                           drl_column(placement, 2) * half_size.z);
    if (tests_shadows != 0u) {
        return is_shadow_hidden(center, extent_of(half_edges) + shadow_margin);
    }
    if (is_box_hidden(center, half_edges)) {
        return true;
    }
    imageStore(drl_image0, texel_of_slot(slot), uvec4(frame));
    // Floats that are not negative are ordered as their bits are.
    float drop = abs(max(extent_of(half_edges).y - center.y, 0.0));
    atomicMax(receiver_drop_bits, floatBitsToUint(drop));
    return false;
}

void main() {
    uint number = first_command + gl_WorkGroupID.x;
    mesh_command command = commands[number];
    uint slot = 0u;
    bool is_kept = false;
    if (gl_LocalInvocationIndex < command.listed_count) {
        command_shape shape = read_shape(first_shape_texel, command.shape);
        slot = slots[command.first_item + gl_LocalInvocationIndex];
        is_kept = !shape.may_be_hidden || !is_hidden(slot, shape);
    }
    uvec2 kept = count_kept(is_kept);
    if (is_kept) {
        slots[command.first_item + kept.x] = slot;
    }
    if (gl_LocalInvocationIndex == 0u) {
        commands[number].instance_count = kept.y;
        // In units of 32 triangles, so that the sums do not overflow.
        uint work = command.corner_count / 96u;
        atomicAdd(tested_work, work * command.listed_count);
        atomicAdd(hidden_work, work * (command.listed_count - kept.y));
    }
}
