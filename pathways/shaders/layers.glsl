// How a surface's layers reflect light: the base, then a thin film, sheen and clearcoat. A layer that
// the material does not use is compiled out. It needs drl_surface and environment.glsl.
#include "extensions.glsl"
#include "microfacets.glsl"
#include "thin_film.glsl"

// The terms that are the same for every light.
struct drl_layer_terms {
    vec3 view;
    float to_view;
    vec3 f0; // the reflectance of the non-metal
    float grazing;
    float transmission;
    mat3 frame; // the direction of anisotropy, the one across it, and the normal
    float film; // the thin film's weight, and its Fresnel term over each base
    vec3 film_on_non_metal;
    vec3 film_on_metal;
    float sheen_albedo;
    float coat_fresnel;
};

float drl_largest(vec3 color) {
    return max(max(color.r, color.g), color.b);
}

// A direction that is zero, as on a mesh without UVs, is replaced by any in the surface.
mat3 drl_anisotropy_frame(vec3 normal, vec3 direction) {
    vec3 across = cross(normal, direction);
    vec3 any_across = cross(normal, abs(normal.x) < 0.9 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0));
    across = normalize(dot(across, across) > 1e-12 ? across : any_across);
    return mat3(cross(across, normal), across, normal);
}

drl_layer_terms drl_layer_terms_of(drl_surface surface, vec3 view) {
    drl_layer_terms terms;
    terms.view = view;
    terms.to_view = drl_view_cosine(surface.normal, view);
    terms.grazing = DRL_USES(DRL_SPECULAR) ? drl_extensions.specular : 1.0;
    terms.f0 = DRL_USES(DRL_SPECULAR) ? drl_extensions.reflectance * terms.grazing : vec3(0.04);
    terms.transmission = DRL_USES(DRL_TRANSMISSION) ? drl_extensions.transmission : 0.0;
    if (DRL_USES(DRL_ANISOTROPY)) {
        terms.frame = drl_anisotropy_frame(surface.normal, drl_extensions.anisotropy_direction);
    }
    if (DRL_USES(DRL_IRIDESCENCE)) {
        float ior = drl_extensions.iridescence_ior;
        float thickness = drl_extensions.iridescence_thickness;
        terms.film = thickness > 0.0 ? drl_extensions.iridescence : 0.0;
        terms.film_on_non_metal = drl_thin_film(terms.f0, ior, thickness, terms.to_view);
        terms.film_on_metal = drl_thin_film(surface.color.rgb, ior, thickness, terms.to_view);
    }
    if (DRL_USES(DRL_SHEEN)) {
        terms.sheen_albedo = drl_sheen_albedo(terms.to_view, drl_extensions.sheen_roughness);
    }
    terms.coat_fresnel = 0.0;
    if (DRL_USES(DRL_CLEARCOAT)) {
        float grazing = drl_schlick(dot(drl_extensions.clearcoat_normal, view));
        terms.coat_fresnel = drl_extensions.clearcoat * mix(0.04, 1.0, grazing);
    }
    return terms;
}

// The BRDF times N.L, for one light. `light` points away from the surface.
vec3 drl_brdf(drl_surface surface, drl_layer_terms terms, vec3 light) {
    vec3 between = terms.view + light;
    vec3 halfway = between * inversesqrt(max(dot(between, between), 1e-12));
    float to_light = clamp(dot(surface.normal, light), 0.0, 1.0);
    float grazing = drl_schlick(dot(terms.view, halfway));
    vec3 non_metal = mix(terms.f0, vec3(terms.grazing), grazing);
    vec3 metal = mix(surface.color.rgb, vec3(1.0), grazing);
    if (DRL_USES(DRL_IRIDESCENCE)) {
        non_metal = mix(non_metal, terms.film_on_non_metal, terms.film);
        metal = mix(metal, terms.film_on_metal, terms.film);
    }
    float lobe = DRL_USES(DRL_ANISOTROPY)
                     ? drl_anisotropic_ggx(terms.frame, terms.view, light, halfway, surface.roughness,
                                           drl_extensions.anisotropy)
                     : drl_ggx(surface.normal, terms.view, light, halfway, surface.roughness);
    float scattered = (1.0 - surface.metallic) * (1.0 - terms.transmission);
    float diffuse = scattered * (1.0 - drl_largest(non_metal)) / DRL_PI;
    vec3 sum = surface.color.rgb * diffuse + mix(non_metal, metal, surface.metallic) * lobe;
    if (DRL_USES(DRL_SHEEN)) {
        vec3 color = drl_extensions.sheen_color;
        float roughness = drl_extensions.sheen_roughness;
        sum *= 1.0 - drl_largest(color) * max(terms.sheen_albedo, drl_sheen_albedo(to_light, roughness));
        sum += color * drl_sheen(terms.to_view, to_light, dot(surface.normal, halfway), roughness);
    }
    sum *= to_light;
    if (DRL_USES(DRL_CLEARCOAT)) {
        vec3 normal = drl_extensions.clearcoat_normal;
        float coat = drl_ggx(normal, terms.view, light, halfway, drl_extensions.clearcoat_roughness);
        sum = mix(sum, vec3(coat * max(dot(normal, light), 0.0)), terms.coat_fresnel);
    }
    return sum;
}

// The middle of a lobe, which leans towards the normal as the surface gets rougher.
vec3 drl_lobe_direction(vec3 normal, vec3 view, float roughness) {
    return mix(reflect(-view, normal), normal, roughness * roughness);
}

// The normal that KHR_materials_anisotropy suggests for reflections: it turns towards the eye along
// the direction of anisotropy.
vec3 drl_bent_normal(drl_surface surface, drl_layer_terms terms) {
    vec3 towards_eye = terms.view - terms.frame[1] * dot(terms.frame[1], terms.view);
    float kept = 1.0 - drl_extensions.anisotropy * (1.0 - surface.roughness);
    vec3 turned = normalize(towards_eye + 1e-6 * surface.normal);
    return normalize(mix(turned, surface.normal, kept * kept * kept * kept));
}

// The head-on reflectance for which Schlick's term is `fresnel` at this angle.
vec3 drl_f0_for(vec3 fresnel, float grazing, float to_view) {
    float share = min(drl_schlick(to_view), 0.9999);
    return clamp((fresnel - grazing * share) / (1.0 - share), 0.0, 1.0);
}

// The shares of indirect light that the base reflects in its lobe, and scatters or lets through.
struct drl_base_albedo {
    vec3 specular;
    vec3 diffuse;
    vec3 transmitted;
};

// All that is not reflected enters the surface, so white shows as bright as an even sky.
drl_base_albedo drl_base_albedo_of(drl_surface surface, drl_layer_terms terms) {
    vec3 f0 = terms.f0;
    vec3 metal_color = surface.color.rgb;
    if (DRL_USES(DRL_IRIDESCENCE)) {
        vec3 filmed_non_metal = drl_f0_for(terms.film_on_non_metal, terms.grazing, terms.to_view);
        vec3 filmed_metal = drl_f0_for(terms.film_on_metal, 1.0, terms.to_view);
        f0 = mix(f0, filmed_non_metal, terms.film);
        metal_color = mix(metal_color, filmed_metal, terms.film);
    }
    vec2 albedo = drl_ggx_albedo(terms.to_view, surface.roughness);
    drl_bounces non_metal = drl_bounces_of(albedo, f0, terms.grazing);
    drl_bounces metal = drl_bounces_of(albedo, metal_color, 1.0);
    float reflected = drl_largest(non_metal.first + non_metal.scattered);
    vec3 entering = surface.color.rgb * (1.0 - surface.metallic) * (1.0 - reflected);
    vec3 scattered = mix(non_metal.scattered, metal.scattered, surface.metallic);
    return drl_base_albedo(mix(non_metal.first, metal.first, surface.metallic),
                           scattered + entering * (1.0 - terms.transmission),
                           entering * terms.transmission);
}

// The indirect light that the surface reflects. `transmittance` is the share of the light from behind
// that passes all the layers.
vec3 drl_indirect_light(drl_surface surface, drl_layer_terms terms, drl_environment environment,
                        out vec3 transmittance) {
    vec3 bent_normal = DRL_USES(DRL_ANISOTROPY) ? drl_bent_normal(surface, terms) : surface.normal;
    vec3 reflection = drl_lobe_direction(bent_normal, terms.view, surface.roughness);
    drl_base_albedo base = drl_base_albedo_of(surface, terms);
    vec3 diffuse_light = drl_environment_ambient(environment, surface.normal);
    vec3 specular_light = drl_environment_ambient(environment, reflection);
    // An ambient light shows a plain base in its own colour, with no Fresnel term.
    vec3 sum = DRL_USES(DRL_SPECULAR | DRL_TRANSMISSION | DRL_IRIDESCENCE)
                   ? base.diffuse * diffuse_light + base.specular * specular_light
                   : surface.color.rgb * mix(diffuse_light, specular_light, surface.metallic);
    if (DRL_HAS_ENVIRONMENT) {
        vec3 irradiance = drl_environment_diffuse(environment, surface.normal);
        vec3 radiance = drl_environment_specular(environment, reflection, surface.roughness);
        sum += base.diffuse * irradiance + base.specular * radiance;
        diffuse_light += irradiance;
    }
    transmittance = base.transmitted;
    if (DRL_USES(DRL_SHEEN)) {
        vec3 sheen = drl_extensions.sheen_color * terms.sheen_albedo;
        sum = sum * (1.0 - drl_largest(sheen)) + sheen * diffuse_light;
        transmittance *= 1.0 - drl_largest(sheen);
    }
    if (DRL_USES(DRL_CLEARCOAT)) {
        vec3 normal = drl_extensions.clearcoat_normal;
        float roughness = drl_extensions.clearcoat_roughness;
        vec3 direction = drl_lobe_direction(normal, terms.view, roughness);
        vec3 light = drl_environment_ambient(environment, direction);
        if (DRL_HAS_ENVIRONMENT) {
            light += drl_environment_specular(environment, direction, roughness);
        }
        vec2 albedo = drl_ggx_albedo(drl_view_cosine(normal, terms.view), roughness);
        float coat = drl_extensions.clearcoat * (0.04 * albedo.x + albedo.y);
        sum = mix(sum, light, coat);
        transmittance *= 1.0 - coat;
    }
    return sum;
}
