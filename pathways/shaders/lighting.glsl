// The metallic-roughness model of the glTF specification, under the pass's lights.
// Any shader may include this file. It declares nothing outside the fragment stage.
#include "pass.glsl"

#if defined(DRL_FRAGMENT) && !defined(DRL_LIGHTING_GLSL)
#define DRL_LIGHTING_GLSL

#include "environment.glsl"
#include "local_lights.glsl"
#include "shadows.glsl"

// A point to be lit. Its position and normal are in world space.
struct drl_surface {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec3 emission;
    float metallic;
    float roughness;
    float occlusion; // the fraction of ambient and sky light that arrives
};

// The (1 - cosine)^5 term of Schlick's Fresnel approximation.
float drl_schlick(float cosine) {
    float rest = 1.0 - clamp(cosine, 0.0, 1.0);
    return rest * (rest * rest) * (rest * rest);
}

// The BRDF times N.L: GGX specular and Lambert diffuse. `view` and `light` point away from the surface.
vec3 drl_brdf(drl_surface surface, vec3 view, vec3 light) {
    vec3 color = surface.color.rgb;
    vec3 between = view + light;
    vec3 halfway = between * inversesqrt(max(dot(between, between), 1e-12));
    float to_light = max(dot(surface.normal, light), 0.0);
    float to_view = max(dot(surface.normal, view), 1e-4);
    float to_halfway = clamp(dot(surface.normal, halfway), 0.0, 1.0);
    float alpha = max(surface.roughness * surface.roughness, 0.003);
    float alpha2 = alpha * alpha;

    float spread = to_halfway * to_halfway * (alpha2 - 1.0) + 1.0;
    float distribution = alpha2 / (DRL_PI * spread * spread);
    float visibility = 0.5 / (to_light * sqrt(to_view * to_view * (1.0 - alpha2) + alpha2) +
                              to_view * sqrt(to_light * to_light * (1.0 - alpha2) + alpha2));
    float grazing = drl_schlick(dot(view, halfway));
    vec3 fresnel = mix(mix(vec3(0.04), color, surface.metallic), vec3(1.0), grazing);
    vec3 diffuse = color * (1.0 - surface.metallic) * (1.0 - mix(0.04, 1.0, grazing)) / DRL_PI;
    return (diffuse + fresnel * distribution * visibility) * to_light;
}

// Fresnel's rise at grazing angles is damped by roughness. Light that is not reflected is
// diffused, so that a white surface under an even sky shows as bright as the sky.
vec3 drl_environment_reflected(drl_surface surface, drl_environment environment, vec3 view, vec3 reflection) {
    float grazing = drl_schlick(dot(surface.normal, view));
    float smoothness = 1.0 - surface.roughness;
    float fresnel = grazing * smoothness * smoothness;
    float coat = mix(0.04, 1.0, fresnel);
    vec3 specular = mix(vec3(coat), mix(surface.color.rgb, vec3(1.0), fresnel), surface.metallic);
    vec3 diffuse = surface.color.rgb * (1.0 - coat) * (1.0 - surface.metallic);
    return specular * drl_environment_specular(environment, reflection, surface.roughness) +
           diffuse * drl_environment_diffuse(environment, surface.normal);
}

// `geometric_normal` is the normal before any normal map. `from_eye` is the surface's offset from the
// eye, which is more exact than its position.
vec3 drl_lit(drl_surface surface, vec3 geometric_normal, vec3 from_eye) {
    drl_environment environment = drl_environment_at(from_eye, geometric_normal);
    vec3 view = normalize(drl_offset_to_eye(from_eye));
    vec3 normal = surface.normal;
    vec3 reflection = mix(reflect(-view, normal), normal, surface.roughness * surface.roughness);
    vec3 sum = surface.color.rgb * mix(drl_environment_ambient(environment, normal),
                                       drl_environment_ambient(environment, reflection), surface.metallic);
    if (DRL_HAS_ENVIRONMENT) {
        sum += drl_environment_reflected(surface, environment, view, reflection);
    }
    sum = sum * surface.occlusion * drl_ambient_occlusion() + surface.emission;
    float unshadowed = DRL_HAS_SHADOW_MAP ? drl_sunlight(from_eye, geometric_normal) : 1.0;
    // Light 0 is black if the scene has no directional light, so this needs no branch.
    sum += drl_light_colors[0].rgb * unshadowed *
           drl_brdf(surface, view, drl_light_directions[0].xyz);
    for (uint i = 1u; DRL_HAS_SEVERAL_SUNS && i < drl_light_count; i++) {
        sum += drl_light_colors[i].rgb * drl_brdf(surface, view, drl_light_directions[i].xyz);
    }
    if (DRL_HAS_LOCAL_LIGHTS) {
        uvec2 list = drl_lights_near(from_eye);
        for (uint word = list.x; word < list.y; word++) {
            vec3 to_light;
            vec3 light = drl_local_light(word, from_eye, to_light);
            sum += light * drl_brdf(surface, view, to_light);
        }
    }
    return sum;
}

// A surface with the other values of drl_material_defaults(). `normal` need not be of length 1.
drl_surface drl_make_surface(vec3 position, vec3 normal, vec4 color) {
    return drl_surface(position, normalize(normal), vec2(0.0), color, vec3(0.0), 0.0, 0.8, 1.0);
}

// The light that leaves the surface towards the eye, with the surface's alpha, for drl_write_color.
vec4 drl_light_surface(drl_surface surface) {
    vec3 from_eye = surface.position - drl_column(drl_eye, 3);
    return vec4(drl_lit(surface, surface.normal, from_eye), surface.color.a);
}

#endif
