/* Decodes compressed textures on the CPU, for code that reads their texels and for devices that
 * lack their format. */
#ifndef DRL_ASSETS_TEXTURE_BLOCKS_H
#define DRL_ASSETS_TEXTURE_BLOCKS_H

#include "core/assets/texture/format.h"

/* A decoded block, in rows. BC6H fills `halves`, and the other formats fill `bytes`. */
typedef union drl_decoded_block {
    uint8_t bytes[DRL_BLOCK_TEXELS][4];
    uint16_t halves[DRL_BLOCK_TEXELS][4];
} drl_decoded_block;

void drl_block_decode(drl_format format, const uint8_t *block, drl_decoded_block *decoded);

/* Decodes one layer, or whole rows of its blocks, into rows of drl_format_decoded's format. */
void drl_blocks_decode(drl_format format, drl_texture_level blocks, uint8_t *pixels);

/* Decodes all levels and layers, in the order in which drl_texture_desc takes them. */
void drl_levels_decode(const drl_texture_data *data, uint8_t *pixels);

#endif
