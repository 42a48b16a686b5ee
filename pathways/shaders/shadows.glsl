// Samples the sun's cascaded shadow maps, as pathways/features/shadows.c lays them out.
#include "pass.glsl"
#include "shadow_filter.glsl"

float drl_cascade_light(uint cascade, vec3 from_eye, vec3 bias) {
    vec3 biased = from_eye + bias * drl_shadow_texels[cascade];
    vec3 place = mat3(drl_shadow_matrices[cascade]) * biased + drl_shadow_eye_places[cascade].xyz;
    vec2 size = vec2(textureSize(drl_pass_depth, 0).xy);
    return drl_shadow_filter(drl_pass_depth, place.xy * size, float(cascade), place.z);
}

// The fraction of light 0 that is not shadowed. `normal` is the normal before any normal map.
float drl_sunlight(vec3 from_eye, vec3 normal) {
    const float FADE_FRACTION = 0.15;
    float ahead = drl_offset_ahead(from_eye);
    // Normal-offset bias: sampling a little off the surface avoids self-shadowing within the filter.
    vec3 to_light = drl_light_directions[0].xyz;
    vec3 bias = normal * (0.3 + 2.0 * length(cross(normal, to_light))) + to_light;
    vec4 starts = vec4(drl_near_plane, drl_shadow_ends.xyz);
    vec4 weights = (drl_shadow_ends - ahead) / ((drl_shadow_ends - starts) * FADE_FRACTION);
    float lit = 0.0;
    float rest = 1.0;
    // A loop, as software devices run both sides of an `if`. It runs twice only where cascades fade.
    for (uint cascade = uint(dot(step(drl_shadow_ends, vec4(ahead)), vec4(1.0)));
         cascade < drl_shadow_cascades && rest > 0.0; cascade++) {
        float weight = rest * min(weights[cascade], 1.0);
        lit += weight * drl_cascade_light(cascade, from_eye, bias);
        rest -= weight;
    }
    return lit + rest;
}
