// The sky as a source of light, from the blurred copy in drl_pass_texture.
#include "pass.glsl"

// The sky's light from a direction, blurred by roughness. core/assets/texture/prefilter.h has the layout.
vec3 drl_sky_specular(vec3 direction, float roughness) {
    const float ROUGHEST_LEVEL = 5.0;
    const float HEIGHT = 512.0;
    float bounded = clamp(roughness, 0.0, 1.0);
    float level = ROUGHEST_LEVEL * bounded * (2.0 - bounded);
    vec2 uv = drl_panorama_uv(normalize(direction), drl_sky_turn);
    uv.y += (0.5 - uv.y) * exp2(level) / HEIGHT; // the outer rows are centred on the poles
    return drl_sky_colors * textureLod(drl_pass_texture, uv, level).rgb;
}

// The light that a white, diffuse surface gives back.
vec3 drl_sky_diffuse(vec3 normal) {
    return drl_sky_specular(normal, 1.0);
}
