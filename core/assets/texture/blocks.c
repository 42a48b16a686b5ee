#include "core/assets/texture/blocks.h"

#include "core/assets/formats/byte_order.h"
#include "core/assets/texture/bptc.h"

enum {
    ALPHA = 3,
    HALF_BLOCK = 8, /* bytes */
};

/* Returns the value that is `step` of `steps` from `first` to `second`. */
static uint8_t between(uint32_t first, uint32_t second, uint32_t step, uint32_t steps) {
    return (uint8_t)((first * (steps - step) + second * step + steps / 2) / steps);
}

static void unpack_565(uint32_t color, uint8_t channels[4]) {
    const uint32_t red = color >> 11;
    const uint32_t green = color >> 5 & 63;
    const uint32_t blue = color & 31;
    channels[0] = (uint8_t)(red << 3 | red >> 2);
    channels[1] = (uint8_t)(green << 2 | green >> 4);
    channels[2] = (uint8_t)(blue << 3 | blue >> 2);
    channels[ALPHA] = UINT8_MAX;
}

/* In BC1 alone, endpoints in rising order give three colours and black. */
static void decode_colors(drl_format format, const uint8_t *block, drl_decoded_block *decoded) {
    const uint32_t first = drl_little_16(block);
    const uint32_t second = drl_little_16(block + 2);
    const bool has_black = format < DRL_FORMAT_BC2 && first <= second;
    uint8_t palette[4][4];
    unpack_565(first, palette[0]);
    unpack_565(second, palette[1]);
    for (uint32_t i = 0; i < 4; i++) {
        palette[2][i] = between(palette[0][i], palette[1][i], 1, has_black ? 2 : 3);
        palette[3][i] = has_black ? 0 : between(palette[0][i], palette[1][i], 2, 3);
    }
    if (format == DRL_FORMAT_BC1_OPAQUE || format == DRL_FORMAT_BC1_OPAQUE_SRGB) {
        palette[3][ALPHA] = UINT8_MAX;
    }
    const uint32_t indices = drl_little_32(block + 4);
    for (uint32_t texel = 0; texel < DRL_BLOCK_TEXELS; texel++) {
        memcpy(decoded->bytes[texel], palette[indices >> (2 * texel) & 3], 4);
    }
}

/* A BC4 block, which is also BC3's alpha and each half of BC5. */
static void decode_channel(const uint8_t *block, uint32_t channel, drl_decoded_block *decoded) {
    uint8_t palette[8] = {block[0], block[1], [6] = 0, [7] = UINT8_MAX};
    const uint32_t steps = block[0] > block[1] ? 7 : 5;
    for (uint32_t step = 1; step < steps; step++) {
        palette[step + 1] = between(block[0], block[1], step, steps);
    }
    const uint64_t indices = drl_little_endian(block + 2, 6);
    for (uint32_t texel = 0; texel < DRL_BLOCK_TEXELS; texel++) {
        decoded->bytes[texel][channel] = palette[indices >> (3 * texel) & 7];
    }
}

static void decode_explicit_alpha(const uint8_t *block, drl_decoded_block *decoded) {
    const uint64_t alphas = drl_little_endian(block, HALF_BLOCK);
    for (uint32_t texel = 0; texel < DRL_BLOCK_TEXELS; texel++) {
        decoded->bytes[texel][ALPHA] = (uint8_t)((alphas >> (4 * texel) & 15) * 17);
    }
}

/* BC4 reads as grey, and BC5 as red and green. */
static void decode_data(drl_format format, const uint8_t *block, drl_decoded_block *decoded) {
    const bool is_grey = format == DRL_FORMAT_BC4;
    decode_channel(block, 0, decoded);
    decode_channel(is_grey ? block : block + HALF_BLOCK, 1, decoded);
    for (uint32_t texel = 0; texel < DRL_BLOCK_TEXELS; texel++) {
        decoded->bytes[texel][2] = is_grey ? decoded->bytes[texel][0] : 0;
        decoded->bytes[texel][ALPHA] = UINT8_MAX;
    }
}

void drl_block_decode(drl_format format, const uint8_t *block, drl_decoded_block *decoded) {
    switch (format) {
    case DRL_FORMAT_BC2:
    case DRL_FORMAT_BC2_SRGB:
        decode_colors(format, block + HALF_BLOCK, decoded);
        decode_explicit_alpha(block, decoded);
        break;
    case DRL_FORMAT_BC3:
    case DRL_FORMAT_BC3_SRGB:
        decode_colors(format, block + HALF_BLOCK, decoded);
        decode_channel(block, ALPHA, decoded);
        break;
    case DRL_FORMAT_BC4:
    case DRL_FORMAT_BC5:
        decode_data(format, block, decoded);
        break;
    case DRL_FORMAT_BC6H:
    case DRL_FORMAT_BC6H_SIGNED:
        drl_bc6h_decode(block, format == DRL_FORMAT_BC6H_SIGNED, decoded->halves);
        break;
    case DRL_FORMAT_BC7:
    case DRL_FORMAT_BC7_SRGB:
        drl_bc7_decode(block, decoded->bytes);
        break;
    default:
        decode_colors(format, block, decoded);
        break;
    }
}

static size_t part_of_block(uint32_t start, uint32_t size) {
    return size - start < DRL_BLOCK_SIDE ? size - start : DRL_BLOCK_SIDE;
}

void drl_blocks_decode(drl_format format, drl_texture_level blocks, uint8_t *pixels) {
    const size_t block_size = drl_texture_layer_size(format, 1, 1);
    const size_t pixel_size = drl_pixel_size(drl_format_decoded(format));
    const uint8_t *block = blocks.pixels;
    for (uint32_t y = 0; y < blocks.height; y += DRL_BLOCK_SIDE) {
        for (uint32_t x = 0; x < blocks.width; x += DRL_BLOCK_SIDE) {
            drl_decoded_block decoded;
            drl_block_decode(format, block, &decoded);
            block += block_size;
            for (size_t row = 0; row < part_of_block(y, blocks.height); row++) {
                memcpy(pixels + ((y + row) * blocks.width + x) * pixel_size,
                       (const uint8_t *)&decoded + row * DRL_BLOCK_SIDE * pixel_size,
                       part_of_block(x, blocks.width) * pixel_size);
            }
        }
    }
}

void drl_levels_decode(const drl_texture_data *data, uint8_t *pixels) {
    const drl_format decoded = drl_format_decoded(data->format);
    for (uint32_t level = 0; level < data->level_count; level++) {
        drl_texture_level blocks = data->levels[level];
        for (uint32_t layer = 0; layer < data->layers; layer++) {
            drl_blocks_decode(data->format, blocks, pixels);
            blocks.pixels += drl_texture_layer_size(data->format, blocks.width, blocks.height);
            pixels += drl_texture_layer_size(decoded, blocks.width, blocks.height);
        }
    }
}
