#ifndef DRL_ASSETS_TEXTURE_IMAGE_H
#define DRL_ASSETS_TEXTURE_IMAGE_H

#include "core/assets/store/file.h"

#include <drawlane/texture.h>

/* Creates a texture from the bytes of an image file. `format` is SRGBA8 for colours or RGBA8 for
 * data, but a Radiance file always gives RGBA16F, and DDS and KTX2 have formats of their own. The
 * error message omits the path. */
drl_texture drl_texture_decode(drl_assets *assets, drl_bytes file, drl_format format);

/* Like drl_texture_decode, but ignores a JPEG's EXIF orientation. */
drl_texture drl_texture_decode_as_stored(drl_assets *assets, drl_bytes file, drl_format format);

#endif
