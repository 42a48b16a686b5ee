/* Decodes the blocks of BC6H and BC7, which share their partitions and their interpolation. */
#ifndef DRL_ASSETS_TEXTURE_BPTC_H
#define DRL_ASSETS_TEXTURE_BPTC_H

#include "core/assets/texture/format.h"

void drl_bc6h_decode(const uint8_t *block, bool is_signed, uint16_t halves[DRL_BLOCK_TEXELS][4]);
void drl_bc7_decode(const uint8_t *block, uint8_t texels[DRL_BLOCK_TEXELS][4]);

#endif
