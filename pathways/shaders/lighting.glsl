// The materials of the glTF specification, under the pass's lights.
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

#include "layers.glsl"

// `geometric_normal` is the normal before any normal map. `from_eye` is the surface's offset from the
// eye, which is more exact than its position. `transmittance` is for drl_transmit.
vec3 drl_lit(drl_surface surface, vec3 geometric_normal, vec3 from_eye, out vec3 transmittance) {
    drl_environment environment = drl_environment_at(from_eye, geometric_normal);
    drl_layer_terms terms = drl_layer_terms_of(surface, normalize(drl_offset_to_eye(from_eye)));
    vec3 sum = drl_indirect_light(surface, terms, environment, transmittance);
    sum = sum * surface.occlusion * drl_ambient_occlusion() + surface.emission * (1.0 - terms.coat_fresnel);
    if (DRL_HAS_PROBES) {
        surface.roughness = max(surface.roughness, drl_highlight_roughness);
    }
    if (DRL_HAS_PROBES && DRL_USES(DRL_CLEARCOAT)) {
        drl_extensions.clearcoat_roughness = max(drl_extensions.clearcoat_roughness, drl_highlight_roughness);
    }
    float unshadowed = DRL_HAS_SHADOW_MAP ? drl_sunlight(from_eye, geometric_normal) : 1.0;
    // Light 0 is black if the scene has no directional light, so this needs no branch.
    sum += drl_light_colors[0].rgb * unshadowed *
           drl_brdf(surface, terms, drl_light_directions[0].xyz);
    for (uint i = 1u; DRL_HAS_SEVERAL_SUNS && i < drl_light_count; i++) {
        sum += drl_light_colors[i].rgb * drl_brdf(surface, terms, drl_light_directions[i].xyz);
    }
    if (DRL_HAS_LOCAL_LIGHTS) {
        uvec2 list = drl_lights_near(from_eye);
        uint word = list.x;
        // Two loops, as software devices would run the shadow's side of an `if` for every light.
        for (; DRL_HAS_LOCAL_SHADOWS && word < list.y && drl_has_local_shadow(word); word++) {
            vec3 to_light;
            vec3 light = drl_local_light(word, from_eye, to_light);
            light *= drl_local_shadow(word, from_eye, geometric_normal);
            sum += light * drl_brdf(surface, terms, to_light);
        }
        for (; word < list.y; word++) {
            vec3 to_light;
            vec3 light = drl_local_light(word, from_eye, to_light);
            sum += light * drl_brdf(surface, terms, to_light);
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
    vec3 transmittance;
    return vec4(drl_lit(surface, surface.normal, from_eye, transmittance), surface.color.a);
}

#endif
