// Light probes. core/viewport/culling/probe_table.h has the layout of their table.
#include "octahedral.glsl"
#include "pass.glsl"

const uint DRL_PROBE_TEXELS = 5u;
const float DRL_PROBE_ROUGHEST_LEVEL = 4.0;

// How much of a surface's indirect light the probe at `texel` gives. That is all of it inside the box,
// and fades with the distance outside. A surface near the box counts as nearer if it faces the box, and
// as farther if it faces away, so the two sides of a wall each keep their own light.
float drl_probe_weight(uint texel, vec3 from_eye, vec3 normal) {
    mat3x4 to_box = drl_fetch_affine(drl_pass_buffer, texel);
    vec4 half_size_and_blend = drl_fetch(drl_pass_buffer, texel + 3u);
    vec3 place = vec4(from_eye, 1.0) * to_box;
    vec3 outside = place - clamp(place, -half_size_and_blend.xyz, half_size_and_blend.xyz);
    float gap = length(outside) / half_size_and_blend.w;
    float facing_away = dot(vec4(normal, 0.0) * to_box, outside) / max(length(outside), 1e-20);
    float shift = facing_away * clamp(10.0 * gap, 0.0, 1.0) * (facing_away < 0.0 ? min(gap, 0.5) : 1.0);
    return clamp(1.0 - gap - shift, 0.0, 1.0);
}

vec3 drl_probe_level(uint texel, vec3 direction, float level) {
    float size = float(textureSize(drl_pass_probes, 0).x) / exp2(level);
    float layer = drl_fetch(drl_pass_buffer, texel + 4u).w;
    return textureLod(drl_pass_probes, vec3(drl_octahedral_uv(direction, size), layer), level).rgb;
}

// The light that a white, diffuse surface gives back.
vec3 drl_probe_diffuse(uint texel, vec3 normal) {
    return drl_probe_level(texel, normal, DRL_PROBE_ROUGHEST_LEVEL);
}

// Box projection: follows a ray to the side of the box, and gives the direction in which the probe saw
// that point.
vec3 drl_probe_project(uint texel, vec3 from_eye, vec3 direction) {
    mat3x4 to_box = drl_fetch_affine(drl_pass_buffer, texel);
    vec3 half_size = drl_fetch(drl_pass_buffer, texel + 3u).xyz;
    vec3 start = clamp(vec4(from_eye, 1.0) * to_box, -half_size, half_size);
    vec3 along = vec4(direction, 0.0) * to_box;
    vec3 reaches = (half_size - start * sign(along)) / max(abs(along), 1e-6);
    vec3 hit = start + along * min(reaches.x, min(reaches.y, reaches.z));
    return normalize(mat3(to_box) * (hit - drl_fetch(drl_pass_buffer, texel + 4u).xyz) + 1e-6 * direction);
}

// The light from a direction, blurred by roughness. A wide lobe is projected less, since one ray says
// little about where all of it lands.
vec3 drl_probe_specular(uint texel, vec3 from_eye, vec3 direction, float roughness) {
    direction = normalize(direction);
    vec3 seen = mix(drl_probe_project(texel, from_eye, direction), direction, roughness * roughness);
    float level = clamp(roughness, 0.0, 1.0) * DRL_PROBE_ROUGHEST_LEVEL;
    float sharper = min(floor(level), DRL_PROBE_ROUGHEST_LEVEL - 1.0);
    return mix(drl_probe_level(texel, seen, sharper), drl_probe_level(texel, seen, sharper + 1.0),
               level - sharper);
}
