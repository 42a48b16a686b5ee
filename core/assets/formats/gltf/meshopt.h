/* Buffer views that EXT_meshopt_compression or KHR_meshopt_compression has packed. */
#ifndef DRL_ASSETS_FORMATS_GLTF_MESHOPT_H
#define DRL_ASSETS_FORMATS_GLTF_MESHOPT_H

#include "core/assets/formats/gltf/reader.h"

/* Unpacks `packed` as the view's `extension` object describes it, into the view's `length` bytes.
 * Fails with DRL_ERROR_UNSUPPORTED if the stream is too new for libmeshoptimizer. */
drl_result drl_gltf_meshopt_decode(drl_gltf *gltf, const drl_json_value *extension,
                                   drl_bytes packed, uint32_t length, drl_bytes *bytes);

#endif
