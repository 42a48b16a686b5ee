/* Where each number and texture of a glTF material goes in drl_material_desc. */
#ifndef DRL_ASSETS_FORMATS_GLTF_MATERIAL_MEMBERS_H
#define DRL_ASSETS_FORMATS_GLTF_MATERIAL_MEMBERS_H

#include "core/assets/formats/json.h"
#include "core/assets/material/maps.h"

/* An `owner` is the object that has the member: NULL for the material itself,
 * "pbrMetallicRoughness", or the name of one of the material's extensions. */

typedef struct drl_gltf_factor {
    const char *owner;
    const char *key; /* NULL ends the table */
    size_t offset;   /* in drl_material_desc */
    uint32_t count;  /* of floats */
} drl_gltf_factor;

typedef struct drl_gltf_map {
    const char *owner;
    const char *key; /* NULL ends the table */
    drl_map_role role;
    drl_format format;
    const char *strength_key; /* of a number in the texture's reference, or NULL */
    size_t strength_offset;
} drl_gltf_map;

/* Values go into their members as they are, and then need drl_material_clamp. Three need more: the
 * emission is multiplied by KHR_materials_emissive_strength, an `ior` of 0 becomes
 * DRL_GLTF_INFINITE_IOR, and "glossinessFactor" becomes 1 - `roughness`. */
extern const drl_gltf_factor drl_gltf_factors[];

/* In the order in which they claim a mesh's two sets of UVs. */
extern const drl_gltf_map drl_gltf_maps[];

#define DRL_GLTF_INFINITE_IOR 1e6f
#define DRL_GLTF_SPECULAR_GLOSSINESS "KHR_materials_pbrSpecularGlossiness"

/* The object that `owner` names, or NULL if the material lacks it. */
drl_result drl_gltf_material_owner(const drl_json_value *material, const char *owner,
                                   const drl_json_value **object);

/* Whether the material's specular-glossiness takes the place of `owner`. A file may have the other
 * two ways to give a reflectance as fallbacks. */
bool drl_gltf_is_superseded(const drl_json_value *material, const char *owner);

/* Whether the tables cover this extension. */
bool drl_gltf_is_material_extension(const char *name);

static inline float *drl_material_floats(drl_material_desc *desc, size_t offset) {
    return (float *)((char *)desc + offset);
}

#endif
