/* Access to a material's texture maps by role. */
#ifndef DRL_ASSETS_MATERIAL_MAPS_H
#define DRL_ASSETS_MATERIAL_MAPS_H

#include <drawlane/material.h>

#include <math.h>

/* Scene files store these numbers. The core maps are in the order of material.glsl's textures. */
typedef enum drl_map_role {
    DRL_MAP_COLOR,
    DRL_MAP_CUSTOM,
    DRL_MAP_EMISSION,
    DRL_MAP_METALLIC_ROUGHNESS,
    DRL_MAP_NORMAL,
    DRL_MAP_OCCLUSION,
    DRL_MAP_SECOND_CUSTOM,
    DRL_MAP_THIRD_CUSTOM,
    DRL_MAP_SPECULAR,
    DRL_MAP_SPECULAR_COLOR,
    DRL_MAP_CLEARCOAT,
    DRL_MAP_CLEARCOAT_ROUGHNESS,
    DRL_MAP_CLEARCOAT_NORMAL,
    DRL_MAP_SHEEN_COLOR,
    DRL_MAP_SHEEN_ROUGHNESS,
    DRL_MAP_TRANSMISSION,
    DRL_MAP_THICKNESS,
    DRL_MAP_IRIDESCENCE,
    DRL_MAP_IRIDESCENCE_THICKNESS,
    DRL_MAP_ANISOTROPY,
    DRL_MAP_COUNT,
    DRL_CORE_MAP_COUNT = DRL_MAP_SPECULAR,
} drl_map_role;

const drl_map *drl_map_of(const drl_material_desc *desc, drl_map_role role);
drl_map *drl_map_to_edit(drl_material_desc *desc, drl_map_role role);

/* The name of the map's member in drl_material_desc. */
const char *drl_map_name(drl_map_role role);

static inline drl_sampled_texture drl_map_texture(const drl_map *map) {
    return (drl_sampled_texture){map->texture, map->sampler};
}

static inline bool drl_map_has_transform(const drl_map *map) {
    return map->uses_second_uvs || map->scale.x != 1 || map->scale.y != 1 || map->rotation != 0 ||
           map->offset.x != 0 || map->offset.y != 0;
}

/* Transforms (u, v, 1) to texture coordinates. */
typedef struct drl_uv_matrix {
    float rows[2][3];
} drl_uv_matrix;

static inline drl_uv_matrix drl_map_matrix(const drl_map *map) {
    const float cosine = cosf(map->rotation);
    const float sine = sinf(map->rotation);
    return (drl_uv_matrix){{{cosine * map->scale.x, sine * map->scale.y, map->offset.x},
                            {-sine * map->scale.x, cosine * map->scale.y, map->offset.y}}};
}

#endif
