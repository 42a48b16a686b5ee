/* KHR_materials_variants. */
#ifndef DRL_ASSETS_FORMATS_GLTF_VARIANTS_H
#define DRL_ASSETS_FORMATS_GLTF_VARIANTS_H

#include "core/assets/formats/gltf/reader.h"

/* Reads the primitive's other materials, and appends them to `gltf->variant_parts` with no mesh.
 * Updates the UV sets in `usual`, the primitive's own material, to serve them all. */
drl_result drl_gltf_primitive_variants(drl_gltf *gltf, const drl_json_value *primitive,
                                       uint32_t part, drl_gltf_material *usual);

/* Fills in the model's variants, once its meshes have been read. */
drl_result drl_gltf_variants(drl_gltf *gltf, drl_model_data *model);

#endif
