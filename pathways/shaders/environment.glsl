// Indirect light: all that reaches a surface from its surroundings, and not straight from a light.
#include "sky_light.glsl"

#define DRL_HAS_ENVIRONMENT (DRL_HAS_SKY || DRL_HAS_PROBES)

// The surroundings of one point.
struct drl_environment {
    float open_share; // the share of its indirect light that comes from the sky and the ambient lights
};

drl_environment drl_environment_at(vec3 from_eye, vec3 geometric_normal) {
    return drl_environment(1.0);
}

// The light of the drl_ambient_light components from a direction.
vec3 drl_environment_ambient(drl_environment environment, vec3 direction) {
    return environment.open_share * mix(drl_ambient[1].rgb, drl_ambient[0].rgb, 0.5 + 0.5 * direction.y);
}

// The next two need DRL_HAS_ENVIRONMENT. This is the light that a white, diffuse surface gives back.
vec3 drl_environment_diffuse(drl_environment environment, vec3 normal) {
    return environment.open_share * drl_sky_diffuse(normal);
}

// The light from a direction, blurred by roughness.
vec3 drl_environment_specular(drl_environment environment, vec3 direction, float roughness) {
    return environment.open_share * drl_sky_specular(direction, roughness);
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
