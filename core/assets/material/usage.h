/* Which features and maps a material uses. The store works this out when a material changes, so
 * that a draw never looks at the members that it does not need. */
#ifndef DRL_ASSETS_MATERIAL_USAGE_H
#define DRL_ASSETS_MATERIAL_USAGE_H

#include <drawlane/material.h>

/* As extensions.glsl has them. */
typedef enum drl_material_feature {
    DRL_USES_SPECULAR = 1 << 0, /* or an index of refraction: a reflectance other than 4% */
    DRL_USES_GLOSSINESS = 1 << 1,
    DRL_USES_CLEARCOAT = 1 << 2,
    DRL_USES_SHEEN = 1 << 3,
    DRL_USES_TRANSMISSION = 1 << 4,
    DRL_USES_VOLUME = 1 << 5,
    DRL_USES_DISPERSION = 1 << 6,
    DRL_USES_IRIDESCENCE = 1 << 7,
    DRL_USES_ANISOTROPY = 1 << 8,
} drl_material_feature;

typedef struct drl_material_usage {
    uint32_t features; /* drl_material_feature bits; none if the material is unlit */
    uint32_t maps;     /* a bit for each drl_map_role that has a texture and whose feature is on */
} drl_material_usage;

drl_material_usage drl_material_usage_of(const drl_material_desc *desc);

typedef struct drl_stored_material {
    drl_material_usage usage;
    drl_material_desc desc;
    uint64_t revision; /* the store's, at the last drl_material_set; 0 before that */
} drl_stored_material;

/* As drl_material_get, with the usage. */
const drl_stored_material *drl_material_find(const drl_assets *assets, drl_material material);

/* The non-metal's head-on reflectance before its map, which may be above 1. Alpha is `specular`. */
drl_color drl_material_reflectance(const drl_material_desc *desc);

static inline float drl_material_ior(const drl_material_desc *desc) {
    return desc->ior > 0 ? desc->ior : 1.5f;
}

static inline float drl_material_film_ior(const drl_material_desc *desc) {
    return desc->iridescence_ior > 0 ? desc->iridescence_ior : 1.3f;
}

#endif
