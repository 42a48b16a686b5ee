// The features that a material may add to the metallic-roughness model, and their values at a pixel.
#ifndef DRL_EXTENSIONS_GLSL
#define DRL_EXTENSIONS_GLSL

// material.glsl defines this. In any other shader, the second variant is the shader's own.
#ifndef DRL_MATERIAL_FEATURES
#define DRL_MATERIAL_FEATURES 0u
#endif
#define DRL_USES(features) ((DRL_MATERIAL_FEATURES & (features)) != 0u)

// As drl_material_feature has them in C.
const uint DRL_SPECULAR = 1u;
const uint DRL_GLOSSINESS = 2u;
const uint DRL_CLEARCOAT = 4u;
const uint DRL_SHEEN = 8u;
const uint DRL_TRANSMISSION = 16u;
const uint DRL_VOLUME = 32u;
const uint DRL_DISPERSION = 64u;
const uint DRL_IRIDESCENCE = 128u;
const uint DRL_ANISOTROPY = 256u;

#ifdef DRL_FRAGMENT
// As in drl_material_desc, with the maps applied. A member counts only if the material uses its feature.
struct drl_extension_values {
    vec3 reflectance; // head on, from `ior` and `specular_color`
    float specular;
    float clearcoat;
    float clearcoat_roughness;
    vec3 clearcoat_normal;
    vec3 sheen_color;
    float sheen_roughness;
    float transmission;
    float ior;       // for refraction
    float thickness; // in the world
    vec3 attenuation_color;
    float attenuation_distance;
    float dispersion;
    float iridescence;
    float iridescence_ior;
    float iridescence_thickness;
    float anisotropy;
    vec3 anisotropy_direction; // in the world
};

drl_extension_values drl_extensions;
#endif

#endif
