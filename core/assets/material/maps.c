#include "core/assets/material/maps.h"

#include <stddef.h>

#define MAP(member)                                                                                \
    { #member, offsetof(drl_material_desc, member) }

static const struct {
    const char *name;
    size_t offset;
} maps[DRL_MAP_COUNT] = {
    [DRL_MAP_COLOR] = MAP(color_map),
    [DRL_MAP_CUSTOM] = MAP(custom_map),
    [DRL_MAP_EMISSION] = MAP(emission_map),
    [DRL_MAP_METALLIC_ROUGHNESS] = MAP(metallic_roughness_map),
    [DRL_MAP_NORMAL] = MAP(normal_map),
    [DRL_MAP_OCCLUSION] = MAP(occlusion_map),
    [DRL_MAP_SECOND_CUSTOM] = MAP(second_custom_map),
    [DRL_MAP_THIRD_CUSTOM] = MAP(third_custom_map),
    [DRL_MAP_SPECULAR] = MAP(specular_map),
    [DRL_MAP_SPECULAR_COLOR] = MAP(specular_color_map),
    [DRL_MAP_CLEARCOAT] = MAP(clearcoat_map),
    [DRL_MAP_CLEARCOAT_ROUGHNESS] = MAP(clearcoat_roughness_map),
    [DRL_MAP_CLEARCOAT_NORMAL] = MAP(clearcoat_normal_map),
    [DRL_MAP_SHEEN_COLOR] = MAP(sheen_color_map),
    [DRL_MAP_SHEEN_ROUGHNESS] = MAP(sheen_roughness_map),
    [DRL_MAP_TRANSMISSION] = MAP(transmission_map),
    [DRL_MAP_THICKNESS] = MAP(thickness_map),
    [DRL_MAP_IRIDESCENCE] = MAP(iridescence_map),
    [DRL_MAP_IRIDESCENCE_THICKNESS] = MAP(iridescence_thickness_map),
    [DRL_MAP_ANISOTROPY] = MAP(anisotropy_map),
};

const drl_map *drl_map_of(const drl_material_desc *desc, drl_map_role role) {
    return (const drl_map *)((const char *)desc + maps[role].offset);
}

drl_map *drl_map_to_edit(drl_material_desc *desc, drl_map_role role) {
    return (drl_map *)((char *)desc + maps[role].offset);
}

const char *drl_map_name(drl_map_role role) {
    return maps[role].name;
}
