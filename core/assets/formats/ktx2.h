/* Reads KTX 2.0 files, plain or supercompressed by Zstandard or zlib. */
#ifndef DRL_ASSETS_FORMATS_KTX2_H
#define DRL_ASSETS_FORMATS_KTX2_H

#include "core/assets/formats/stored_texture.h"

static inline bool drl_is_ktx2(drl_bytes file) {
    return drl_bytes_start_with(file, "\xABKTX 20\xBB");
}

/* The texture is sRGB if the file says so and `is_color` is set. */
drl_result drl_ktx2_read(drl_bytes file, bool is_color, drl_stored_texture *texture);

#endif
