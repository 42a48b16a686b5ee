#ifndef DRL_ASSETS_IMAGE_H
#define DRL_ASSETS_IMAGE_H

#include "core/assets/file.h"

#include <drawlane/texture.h>

/* An SRGBA8 texture from the bytes of an image file. A failure gives the cause alone. */
drl_texture drl_texture_decode(drl_assets *assets, drl_bytes file);

#endif
