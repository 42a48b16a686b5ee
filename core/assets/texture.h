#ifndef DRL_ASSETS_TEXTURE_H
#define DRL_ASSETS_TEXTURE_H

#include <drawlane/texture.h>

/* In bytes, or 0 for a format that no texture can have. */
uint32_t drl_pixel_size(drl_format format);

/* For a texture that was just made, and whose levels are to be other than plain mipmaps. */
uint8_t *drl_texture_level_to_fill(drl_assets *assets, drl_texture texture, uint32_t level);

#endif
