/* What the library knows about each format that a texture can have. */
#ifndef DRL_ASSETS_TEXTURE_FORMAT_H
#define DRL_ASSETS_TEXTURE_FORMAT_H

#include <drawlane/texture.h>

enum {
    DRL_BLOCK_SIDE = 4, /* of a compressed block, in texels */
    DRL_BLOCK_TEXELS = DRL_BLOCK_SIDE * DRL_BLOCK_SIDE,
};

static inline bool drl_format_is_compressed(drl_format format) {
    return format >= DRL_FORMAT_BC1 && format <= DRL_FORMAT_BC7_SRGB;
}

/* Returns the bytes per pixel, or 0 for a compressed format and one that no texture can have. */
uint32_t drl_pixel_size(drl_format format);

/* The format that a compressed one decodes to: SRGBA8, RGBA8 or RGBA16F. Any other is returned as
 * it is. */
drl_format drl_format_decoded(drl_format format);

/* The sRGB twin of a linear format. A format that has none is returned as it is. */
drl_format drl_format_as_srgb(drl_format format);

/* Whether the format is compressed, and has an alpha that is independent of its colour. */
static inline bool drl_format_has_compressed_alpha(drl_format format) {
    return (format >= DRL_FORMAT_BC2 && format <= DRL_FORMAT_BC3_SRGB) ||
           format == DRL_FORMAT_BC7 || format == DRL_FORMAT_BC7_SRGB;
}

#endif
