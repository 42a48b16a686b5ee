// Point and spot lights, by cluster: core/viewport/culling/clusters.h has the layout.
#include "pass.glsl"
#include "shadow_filter.glsl"

const uint DRL_CLUSTER_HAS_SHADOW = 0x80000000u;

uint drl_pass_word(uint word) {
    return drl_read(drl_pass_buffer, word / 4u)[word % 4u];
}

// The range of words in drl_pass_buffer that lists the lights of this fragment's cluster.
uvec2 drl_lights_near(vec3 from_eye) {
    const uvec3 CLUSTERS = uvec3(16, 8, 32);
    const float GROWTH = 256.0;
    float depth = (drl_offset_ahead(from_eye) - drl_cluster_start) / max(drl_cluster_depth, 1e-20);
    if (depth < -1e-4 || depth > 1.0001) {
        return uvec2(0);
    }
    vec3 place = vec3(drl_screen_place(), log2(1.0 + (GROWTH - 1.0) * depth) / log2(GROWTH));
    uvec3 cell = min(uvec3(max(place, 0.0) * vec3(CLUSTERS)), CLUSTERS - 1u);
    uint entry = drl_cluster_table + (cell.z * CLUSTERS.y + cell.y) * CLUSTERS.x + cell.x;
    return uvec2(drl_pass_word(entry), drl_pass_word(entry + 1u));
}

// The light that reaches a point from the light listed at `word`, with the range and cone
// attenuation of KHR_lights_punctual.
vec3 drl_local_light(uint word, vec3 from_eye, out vec3 to_light) {
    uint texel = drl_pass_word(word) & ~DRL_CLUSTER_HAS_SHADOW;
    vec4 place = drl_fetch(drl_pass_buffer, texel);
    vec4 color = drl_fetch(drl_pass_buffer, texel + 1u);
    vec4 axis = drl_fetch(drl_pass_buffer, texel + 2u);
    vec3 offset = place.xyz - from_eye;
    float squared = max(dot(offset, offset), 1e-8);
    to_light = offset * inversesqrt(squared);
    float reached = min(squared / (place.w * place.w), 1.0);
    float cone = clamp(dot(axis.xyz, -to_light) * color.w + axis.w, 0.0, 1.0);
    return color.rgb * (cone * cone * (1.0 - reached * reached) / squared);
}

// The lights that have shadow maps come first in a cluster's list.
bool drl_has_local_shadow(uint word) {
    return drl_pass_word(word) >= DRL_CLUSTER_HAS_SHADOW;
}

// The right, up and forward axes of the cube face that a direction points at, as in
// drl_cube_face_placement. `face` gets its number.
mat3 drl_cube_face_axes(vec3 direction, out float face) {
    vec3 size = abs(direction);
    float is_x = step(max(size.y, size.z), size.x);
    float is_y = (1.0 - is_x) * step(size.z, size.y);
    vec3 axis = vec3(is_x, is_y, 1.0 - is_x - is_y);
    float side = dot(direction, axis) < 0.0 ? -1.0 : 1.0;
    face = dot(axis, vec3(0.0, 2.0, 4.0)) + 0.5 - 0.5 * side;
    vec3 right = vec3(axis.y + axis.z * side, 0.0, -axis.x * side);
    vec3 up = vec3(0.0, 1.0 - axis.y, -axis.y * side);
    return mat3(right, up, axis * side);
}

// A drl_shadow_texels of clusters.h.
struct drl_shadow_map {
    mat3x4 to_local;
    vec2 corner;
    float side;
    float layer;
    float half_extent;
    float depth_scale;
    float depth_offset;
    float is_cube;
};

drl_shadow_map drl_shadow_map_of(uint word) {
    uint texel = (drl_pass_word(word) & ~DRL_CLUSTER_HAS_SHADOW) + 3u;
    vec4 tile = drl_fetch(drl_pass_buffer, texel + 3u);
    vec4 projection = drl_fetch(drl_pass_buffer, texel + 4u);
    return drl_shadow_map(drl_fetch_affine(drl_pass_buffer, texel), tile.xy, tile.z, tile.w,
                          projection.x, projection.y, projection.z, projection.w);
}

// The fraction of the light listed at `word` that is not shadowed. `normal` is the normal before any
// normal map.
float drl_local_shadow(uint word, vec3 from_eye, vec3 normal) {
    const mat3 SPOT_AXES = mat3(1, 0, 0, 0, 1, 0, 0, 0, -1);
    drl_shadow_map map = drl_shadow_map_of(word);
    vec3 local = vec4(from_eye, 1.0) * map.to_local;
    float face;
    mat3 axes = drl_cube_face_axes(local, face) * map.is_cube + SPOT_AXES * (1.0 - map.is_cube);
    face *= map.is_cube;
    vec3 point = local * axes;
    vec3 facing = (vec4(normal, 0.0) * map.to_local) * axes;

    // Normal-offset bias, as for the sun, in texels of the size that they have at this distance.
    float texel_size = 2.0 * map.half_extent * point.z / map.side;
    point += texel_size * (facing * (0.3 + 2.0 * length(facing.xy)) - normalize(point));
    point.z = max(point.z, 1e-9);

    // The faces lie in two rows of three tiles. The clamp keeps the filter within one tile.
    vec2 tile = vec2(mod(face + 0.5, 3.0) - 0.5, step(2.5, face));
    vec2 in_tile = (0.5 + 0.5 * vec2(point.x, -point.y) / (point.z * map.half_extent)) * map.side;
    vec2 place = map.corner + tile * map.side + clamp(in_tile, 2.0, map.side - 2.0);
    float depth = min(map.depth_scale / point.z - map.depth_offset, 1.0);
    return drl_shadow_filter(drl_pass_local_shadows, place, map.layer, depth);
}
