/* Primitives that KHR_draco_mesh_compression has packed. */
#ifndef DRL_ASSETS_FORMATS_GLTF_DRACO_H
#define DRL_ASSETS_FORMATS_GLTF_DRACO_H

#include "core/assets/formats/gltf/reader.h"

/* Sets `gltf->draco` for the primitive. A build without libdraco reads the primitive as a plain
 * one, if the file has the uncompressed data too. */
drl_result drl_gltf_draco_decode(drl_gltf *gltf, const drl_json_value *primitive);

/* Sets `*found` to the decoded data of an attribute, or to NULL if its accessor has the data. */
drl_result drl_gltf_draco_attribute(const drl_gltf *gltf, const drl_json_value *attributes,
                                    const char *name, const drl_draco_attribute **found);

#endif
