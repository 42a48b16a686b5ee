#ifndef DRL_ASSETS_TEXTURE_TEXTURE_H
#define DRL_ASSETS_TEXTURE_TEXTURE_H

#include "core/assets/texture/format.h"

/* The number of layers that a descriptor's `type` and `layers` stand for. */
uint32_t drl_texture_layer_count(drl_image_type type, uint32_t layers);

/* Fails as drl_texture_create would, without reading the pixels. */
drl_result drl_texture_check(const drl_texture_desc *desc);

/* The bytes that a valid descriptor's `pixels` must hold. */
size_t drl_texture_given_size(const drl_texture_desc *desc);

/* Describes the texture that a valid descriptor gives, with all its levels at `pixels`. */
void drl_texture_lay_out(const drl_texture_desc *desc, const uint8_t *pixels,
                         drl_texture_data *data);

/* A descriptor that would create the same texture again. `texture` must be alive. */
drl_texture_desc drl_texture_describe(const drl_assets *assets, drl_texture texture);

/* Creates an uncompressed copy of a compressed texture. */
drl_texture drl_texture_create_decoded(drl_assets *assets, const drl_texture_data *data);

/* The levels to premultiply for DRL_ALPHA_PREMULTIPLIED, whose mipmaps weight colours by alpha.
 * NULL if the texture has only one form. `texture` must be alive. */
const drl_texture_level *drl_texture_levels_to_blend(const drl_assets *assets, drl_texture texture);

/* Returns a level's pixels for writing, so that a new texture can replace its default mipmaps. */
uint8_t *drl_texture_level_to_fill(drl_assets *assets, drl_texture texture, uint32_t level);

/* Whether loading rotated or mirrored the texture, following its EXIF orientation. `texture` must
 * be alive. */
bool drl_texture_is_turned(const drl_assets *assets, drl_texture texture);
void drl_texture_mark_turned(drl_assets *assets, drl_texture texture);

#endif
