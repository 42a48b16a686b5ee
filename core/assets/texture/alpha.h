/* Finds and applies the alpha of uncompressed pixels. */
#ifndef DRL_ASSETS_TEXTURE_ALPHA_H
#define DRL_ASSETS_TEXTURE_ALPHA_H

#include <drawlane/texture.h>

/* Whether any of `count` pixels is not opaque. Always false for a compressed format. */
bool drl_pixels_have_alpha(drl_format format, const uint8_t *pixels, size_t count);

/* Multiplies the colours by alpha, in linear light. `format` is SRGBA8, RGBA8 or RGBA16F. */
void drl_pixels_premultiply(drl_format format, const uint8_t *pixels, size_t count,
                            uint8_t *result);

#endif
