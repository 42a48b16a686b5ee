// Point and spot lights, by cluster: core/viewport/culling/clusters.h has the layout.
#include "pass.glsl"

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
    uint texel = drl_pass_word(word);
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
