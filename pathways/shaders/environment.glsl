// Indirect light: all that reaches a surface from its surroundings, and not straight from a light.
#include "probes.glsl"
#include "sky_light.glsl"

#define DRL_HAS_ENVIRONMENT (DRL_HAS_SKY || DRL_HAS_PROBES)

// The surroundings of one point.
struct drl_environment {
    vec3 from_eye;
    uvec2 probes;      // the first texels of the two light probes that count most
    vec2 probe_shares; // of its indirect light
    float open_share;  // the rest, which comes from the sky and the ambient lights
};

// Probes come smallest first. Each takes its weight out of what the earlier ones have left, so two that
// fade into each other, as in a doorway, leave nothing to the sky.
drl_environment drl_environment_at(vec3 from_eye, vec3 geometric_normal) {
    drl_environment found = drl_environment(from_eye, uvec2(drl_probe_table), vec2(0.0), 1.0);
    for (uint i = 0u; DRL_HAS_PROBES && i < drl_probe_count && found.open_share > 0.0; i++) {
        uint texel = drl_probe_table + i * DRL_PROBE_TEXELS;
        float share = min(found.open_share, drl_probe_weight(texel, from_eye, geometric_normal));
        found.open_share -= share;
        if (share > found.probe_shares.x) {
            found.probes = uvec2(texel, found.probes.x);
            found.probe_shares = vec2(share, found.probe_shares.x);
        } else if (share > found.probe_shares.y) {
            found.probes.y = texel;
            found.probe_shares.y = share;
        }
    }
    if (DRL_HAS_PROBES) {
        // The two that are kept make up for any others, so that no sky shows where three meet.
        float kept = max(found.probe_shares.x + found.probe_shares.y, 1e-20);
        found.probe_shares *= (1.0 - found.open_share) / kept;
    }
    return found;
}

// The light of the drl_ambient_light components from a direction.
vec3 drl_environment_ambient(drl_environment environment, vec3 direction) {
    return environment.open_share * mix(drl_ambient[1].rgb, drl_ambient[0].rgb, 0.5 + 0.5 * direction.y);
}

// The next two need DRL_HAS_ENVIRONMENT. This is the light that a white, diffuse surface gives back.
vec3 drl_environment_diffuse(drl_environment environment, vec3 normal) {
    vec3 light = DRL_HAS_SKY ? environment.open_share * drl_sky_diffuse(normal) : vec3(0.0);
    for (int i = 0; DRL_HAS_PROBES && i < 2 && environment.probe_shares[i] > 0.0; i++) {
        light += environment.probe_shares[i] * drl_probe_diffuse(environment.probes[i], normal);
    }
    return light;
}

// The light from a direction, blurred by roughness.
vec3 drl_environment_specular(drl_environment environment, vec3 direction, float roughness) {
    vec3 light = DRL_HAS_SKY ? environment.open_share * drl_sky_specular(direction, roughness) : vec3(0.0);
    for (int i = 0; DRL_HAS_PROBES && i < 2 && environment.probe_shares[i] > 0.0; i++) {
        light += environment.probe_shares[i] *
                 drl_probe_specular(environment.probes[i], environment.from_eye, direction, roughness);
    }
    return light;
}

// The share of indirect light that the camera's ambient occlusion leaves to this fragment. With MSAA,
// the pixel's centre may show another surface, and then the neighbour nearest in distance is used.
float drl_ambient_occlusion() {
    if (!DRL_HAS_AMBIENT_OCCLUSION || DRL_BLEND >= 2u) {
        return 1.0;
    }
    float ahead = drl_depth_to_distance(gl_FragCoord.z);
    vec2 best = drl_input_at(drl_pass_occlusion, drl_screen_place()).rg;
    float rounding = abs(ahead) / 512.0;
    if (abs(best.y - ahead) > rounding) {
        for (int i = 0; i < 9; i++) {
            vec2 place = drl_screen_place() + vec2(i % 3 - 1, i / 3 - 1) / drl_size;
            vec2 other = drl_input_at(drl_pass_occlusion, place).rg;
            best = abs(other.y - ahead) < abs(best.y - ahead) ? other : best;
        }
    }
    return best.x;
}
