#include "core/assets/formats/gltf/material_members.h"

#include "core/assets/formats/gltf/members.h"

#include <string.h>

#define PBR "pbrMetallicRoughness"
#define AT(member) offsetof(drl_material_desc, member)

const drl_gltf_factor drl_gltf_factors[] = {
    {PBR, "baseColorFactor", AT(color), 4},
    {PBR, "metallicFactor", AT(metallic), 1},
    {PBR, "roughnessFactor", AT(roughness), 1},
    {NULL, "emissiveFactor", AT(emission), 3},
    {NULL, "alphaCutoff", AT(cutoff), 1},
    {"KHR_materials_ior", "ior", AT(ior), 1},
    {"KHR_materials_specular", "specularFactor", AT(specular), 1},
    {"KHR_materials_specular", "specularColorFactor", AT(specular_color), 3},
    {"KHR_materials_clearcoat", "clearcoatFactor", AT(clearcoat), 1},
    {"KHR_materials_clearcoat", "clearcoatRoughnessFactor", AT(clearcoat_roughness), 1},
    {"KHR_materials_sheen", "sheenColorFactor", AT(sheen_color), 3},
    {"KHR_materials_sheen", "sheenRoughnessFactor", AT(sheen_roughness), 1},
    {"KHR_materials_transmission", "transmissionFactor", AT(transmission), 1},
    {"KHR_materials_volume", "thicknessFactor", AT(thickness), 1},
    {"KHR_materials_volume", "attenuationColor", AT(attenuation_color), 3},
    {"KHR_materials_volume", "attenuationDistance", AT(attenuation_distance), 1},
    {"KHR_materials_dispersion", "dispersion", AT(dispersion), 1},
    {"KHR_materials_iridescence", "iridescenceFactor", AT(iridescence), 1},
    {"KHR_materials_iridescence", "iridescenceIor", AT(iridescence_ior), 1},
    {"KHR_materials_iridescence", "iridescenceThicknessMinimum", AT(iridescence_thickness_min), 1},
    {"KHR_materials_iridescence", "iridescenceThicknessMaximum", AT(iridescence_thickness), 1},
    {"KHR_materials_anisotropy", "anisotropyStrength", AT(anisotropy), 1},
    {"KHR_materials_anisotropy", "anisotropyRotation", AT(anisotropy_rotation), 1},
    {DRL_GLTF_SPECULAR_GLOSSINESS, "diffuseFactor", AT(color), 4},
    {DRL_GLTF_SPECULAR_GLOSSINESS, "specularFactor", AT(specular_color), 3},
    {DRL_GLTF_SPECULAR_GLOSSINESS, "glossinessFactor", AT(roughness), 1},
    {0},
};

/* The two maps that use only alpha are read as colours: files pack each into the image of its
 * feature's colour, and alpha is linear in either format. */
const drl_gltf_map drl_gltf_maps[] = {
    {PBR, "baseColorTexture", DRL_MAP_COLOR, DRL_FORMAT_SRGBA8, NULL, 0},
    {DRL_GLTF_SPECULAR_GLOSSINESS, "diffuseTexture", DRL_MAP_COLOR, DRL_FORMAT_SRGBA8, NULL, 0},
    {NULL, "emissiveTexture", DRL_MAP_EMISSION, DRL_FORMAT_SRGBA8, NULL, 0},
    {NULL, "normalTexture", DRL_MAP_NORMAL, DRL_FORMAT_RGBA8, "scale", AT(normal_strength)},
    {PBR, "metallicRoughnessTexture", DRL_MAP_METALLIC_ROUGHNESS, DRL_FORMAT_RGBA8, NULL, 0},
    {DRL_GLTF_SPECULAR_GLOSSINESS, "specularGlossinessTexture", DRL_MAP_SPECULAR_COLOR,
     DRL_FORMAT_SRGBA8, NULL, 0},
    {NULL, "occlusionTexture", DRL_MAP_OCCLUSION, DRL_FORMAT_RGBA8, "strength",
     AT(occlusion_strength)},
    {"KHR_materials_transmission", "transmissionTexture", DRL_MAP_TRANSMISSION, DRL_FORMAT_RGBA8,
     NULL, 0},
    {"KHR_materials_volume", "thicknessTexture", DRL_MAP_THICKNESS, DRL_FORMAT_RGBA8, NULL, 0},
    {"KHR_materials_specular", "specularTexture", DRL_MAP_SPECULAR, DRL_FORMAT_SRGBA8, NULL, 0},
    {"KHR_materials_specular", "specularColorTexture", DRL_MAP_SPECULAR_COLOR, DRL_FORMAT_SRGBA8,
     NULL, 0},
    {"KHR_materials_clearcoat", "clearcoatTexture", DRL_MAP_CLEARCOAT, DRL_FORMAT_RGBA8, NULL, 0},
    {"KHR_materials_clearcoat", "clearcoatRoughnessTexture", DRL_MAP_CLEARCOAT_ROUGHNESS,
     DRL_FORMAT_RGBA8, NULL, 0},
    {"KHR_materials_clearcoat", "clearcoatNormalTexture", DRL_MAP_CLEARCOAT_NORMAL,
     DRL_FORMAT_RGBA8, "scale", AT(clearcoat_normal_strength)},
    {"KHR_materials_sheen", "sheenColorTexture", DRL_MAP_SHEEN_COLOR, DRL_FORMAT_SRGBA8, NULL, 0},
    {"KHR_materials_sheen", "sheenRoughnessTexture", DRL_MAP_SHEEN_ROUGHNESS, DRL_FORMAT_SRGBA8,
     NULL, 0},
    {"KHR_materials_iridescence", "iridescenceTexture", DRL_MAP_IRIDESCENCE, DRL_FORMAT_RGBA8, NULL,
     0},
    {"KHR_materials_iridescence", "iridescenceThicknessTexture", DRL_MAP_IRIDESCENCE_THICKNESS,
     DRL_FORMAT_RGBA8, NULL, 0},
    {"KHR_materials_anisotropy", "anisotropyTexture", DRL_MAP_ANISOTROPY, DRL_FORMAT_RGBA8, NULL,
     0},
    {0},
};

drl_result drl_gltf_material_owner(const drl_json_value *material, const char *owner,
                                   const drl_json_value **object) {
    *object = owner ? NULL : material;
    if (!owner) {
        return DRL_OK;
    }
    const bool is_core = strcmp(owner, PBR) == 0;
    const drl_json_value *parent = is_core ? material : drl_json_member(material, "extensions");
    return drl_gltf_member(parent, owner, DRL_JSON_OBJECT, object);
}

bool drl_gltf_is_superseded(const drl_json_value *material, const char *owner) {
    return owner && drl_gltf_extension(material, DRL_GLTF_SPECULAR_GLOSSINESS) &&
           (strcmp(owner, PBR) == 0 || strcmp(owner, "KHR_materials_specular") == 0);
}

bool drl_gltf_is_material_extension(const char *name) {
    for (const drl_gltf_factor *factor = drl_gltf_factors; factor->key; factor++) {
        if (factor->owner && strcmp(name, factor->owner) == 0) {
            return strcmp(name, PBR) != 0;
        }
    }
    return false;
}
