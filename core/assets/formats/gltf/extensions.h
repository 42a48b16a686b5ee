/* Which glTF extensions are read. */
#ifndef DRL_ASSETS_FORMATS_GLTF_EXTENSIONS_H
#define DRL_ASSETS_FORMATS_GLTF_EXTENSIONS_H

#include "core/assets/formats/gltf/reader.h"

/* Fails if the file requires an extension that is not read, and warns of each that it only uses. */
drl_result drl_gltf_check_extensions(const drl_gltf *gltf);

#endif
