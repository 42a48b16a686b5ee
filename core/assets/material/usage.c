#include "core/assets/material/usage.h"

#include "core/assets/material/maps.h"

/* The feature that reads each map; none for the core maps. */
static const drl_material_feature readers[DRL_MAP_COUNT] = {
    [DRL_MAP_SPECULAR] = DRL_USES_SPECULAR,
    [DRL_MAP_SPECULAR_COLOR] = DRL_USES_SPECULAR,
    [DRL_MAP_CLEARCOAT] = DRL_USES_CLEARCOAT,
    [DRL_MAP_CLEARCOAT_ROUGHNESS] = DRL_USES_CLEARCOAT,
    [DRL_MAP_CLEARCOAT_NORMAL] = DRL_USES_CLEARCOAT,
    [DRL_MAP_SHEEN_COLOR] = DRL_USES_SHEEN,
    [DRL_MAP_SHEEN_ROUGHNESS] = DRL_USES_SHEEN,
    [DRL_MAP_TRANSMISSION] = DRL_USES_TRANSMISSION,
    [DRL_MAP_THICKNESS] = DRL_USES_VOLUME,
    [DRL_MAP_IRIDESCENCE] = DRL_USES_IRIDESCENCE,
    [DRL_MAP_IRIDESCENCE_THICKNESS] = DRL_USES_IRIDESCENCE,
    [DRL_MAP_ANISOTROPY] = DRL_USES_ANISOTROPY,
};

static bool is_grey(drl_color color, float level) {
    return color.r == level && color.g == level && color.b == level;
}

static bool changes_specular(const drl_material_desc *desc) {
    return desc->uses_specular &&
           (desc->is_specular_glossiness || desc->specular != 1 ||
            !is_grey(desc->specular_color, 1) || desc->specular_map.texture.generation ||
            desc->specular_color_map.texture.generation);
}

static uint32_t features_of(const drl_material_desc *desc) {
    const bool has_volume = desc->transmission > 0 && desc->thickness > 0;
    uint32_t features = 0;
    features |= changes_specular(desc) || drl_material_ior(desc) != 1.5f ? DRL_USES_SPECULAR : 0u;
    features |= desc->uses_specular && desc->is_specular_glossiness ? DRL_USES_GLOSSINESS : 0u;
    features |= desc->clearcoat > 0 ? DRL_USES_CLEARCOAT : 0u;
    features |= !is_grey(desc->sheen_color, 0) ? DRL_USES_SHEEN : 0u;
    features |= desc->transmission > 0 ? DRL_USES_TRANSMISSION : 0u;
    features |= has_volume ? DRL_USES_VOLUME : 0u;
    features |= has_volume && desc->dispersion > 0 ? DRL_USES_DISPERSION : 0u;
    features |= desc->iridescence > 0 ? DRL_USES_IRIDESCENCE : 0u;
    features |= desc->anisotropy > 0 ? DRL_USES_ANISOTROPY : 0u;
    return features;
}

drl_material_usage drl_material_usage_of(const drl_material_desc *desc) {
    drl_material_usage usage = {.features = desc->is_unlit ? 0 : features_of(desc)};
    const uint32_t reading =
        desc->uses_specular ? usage.features : usage.features & ~(uint32_t)DRL_USES_SPECULAR;
    for (drl_map_role role = 0; role < DRL_MAP_COUNT; role++) {
        if (drl_map_of(desc, role)->texture.generation && !(readers[role] & ~reading)) {
            usage.maps |= 1u << role;
        }
    }
    return usage;
}

drl_color drl_material_reflectance(const drl_material_desc *desc) {
    const float amplitude = (drl_material_ior(desc) - 1) / (drl_material_ior(desc) + 1);
    const float from_ior = amplitude * amplitude;
    if (!desc->uses_specular) {
        return (drl_color){from_ior, from_ior, from_ior, 1};
    }
    const float base = desc->is_specular_glossiness ? 1 : from_ior;
    const drl_color tint = desc->specular_color;
    return (drl_color){base * tint.r, base * tint.g, base * tint.b, desc->specular};
}
