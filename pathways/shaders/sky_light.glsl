// The sky as a source of light, from the blurred copy in drl_pass_texture.
#include "pass.glsl"

// The sky's light from a direction, blurred by roughness.
vec3 drl_sky_specular(vec3 direction, float roughness) {
    vec2 uv = drl_panorama_uv(normalize(direction), drl_sky_turn);
    return drl_sky_colors * textureLod(drl_pass_texture, uv, 4.0 * roughness).rgb;
}

// The light that a white, diffuse surface gives back.
vec3 drl_sky_diffuse(vec3 normal) {
    return drl_sky_specular(normal, 1.0);
}
