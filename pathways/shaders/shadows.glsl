// The sun's cascades, as core/viewport/shadows.c lays them out.
#include "pass.glsl"

float drl_cascade_light(uint cascade, vec3 position, vec3 lift) {
    vec3 lifted = position + lift * drl_shadow_texels[cascade];
    vec3 place = (drl_shadow_matrices[cascade] * vec4(lifted, 1.0)).xyz;
    vec2 texel = 1.0 / vec2(textureSize(drl_pass_depth, 0).xy);
    float lit = 0.0;
    for (int i = 0; i < 9; i++) {
        vec2 uv = place.xy + texel * vec2(i % 3 - 1, i / 3 - 1);
        lit += texture(drl_pass_depth, vec4(uv, float(cascade), min(place.z, 1.0)));
    }
    return lit / 9.0;
}

// The share of light 0 that arrives. `normal` is the geometry's own, before any map.
float drl_sunlight(vec3 position, vec3 normal) {
    const float FADE_SHARE = 0.15;
    float ahead = drl_distance_ahead(position);
    uint cascade = 0u;
    float start = drl_near_plane;
    while (cascade < drl_shadow_cascades && ahead > drl_shadow_ends[cascade]) {
        start = drl_shadow_ends[cascade++];
    }
    if (cascade == drl_shadow_cascades) {
        return 1.0;
    }
    // Looking up a point off the surface keeps it from shadowing itself within the filter's width.
    vec3 to_light = drl_light_directions[0].xyz;
    vec3 lift = normal * (0.3 + 2.0 * length(cross(normal, to_light))) + to_light;
    float lit = drl_cascade_light(cascade, position, lift);
    float end = drl_shadow_ends[cascade];
    float own_share = (end - ahead) / ((end - start) * FADE_SHARE);
    if (own_share < 1.0) {
        bool is_last = cascade + 1u == drl_shadow_cascades;
        lit = mix(is_last ? 1.0 : drl_cascade_light(cascade + 1u, position, lift), lit, own_share);
    }
    return lit;
}
