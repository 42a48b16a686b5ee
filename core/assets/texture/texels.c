/* Reads textures of any format on the CPU. */
#include "core/assets/texture/blocks.h"
#include "core/assets/texture/srgb.h"
#include "core/assets/texture/texture.h"
#include "core/math/half.h"

#include <drawlane/memory.h>

static drl_color color_of(drl_format format, const uint8_t *pixel) {
    float channels[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < (format == DRL_FORMAT_R8 ? 3 : 4); i++) {
        if (format == DRL_FORMAT_RGBA16F) {
            uint16_t half = 0;
            memcpy(&half, pixel + i * sizeof(half), sizeof(half));
            channels[i] = drl_float_of_half(half);
        } else if (format == DRL_FORMAT_SRGBA8 && i < 3) {
            channels[i] = (float)drl_srgb_tables_get()->to_linear[pixel[i]] / UINT16_MAX;
        } else {
            channels[i] = (float)pixel[format == DRL_FORMAT_R8 ? 0 : i] / UINT8_MAX;
        }
    }
    return (drl_color){channels[0], channels[1], channels[2], channels[3]};
}

drl_color drl_texture_texel(const drl_texture_data *data, uint32_t level, uint32_t x, uint32_t y) {
    const drl_texture_level *image =
        data && level < data->level_count ? &data->levels[level] : NULL;
    if (!image || x >= image->width || y / image->height >= data->layers) {
        return (drl_color){0};
    }
    const drl_format format = data->format;
    if (!drl_format_is_compressed(format)) {
        return color_of(format, image->pixels + ((size_t)y * image->width + x) * data->pixel_size);
    }
    const uint32_t row = y % image->height;
    const size_t layers_above =
        y / image->height * drl_texture_layer_size(format, image->width, image->height);
    const size_t above = drl_texture_layer_size(format, image->width, row - row % DRL_BLOCK_SIDE);
    const size_t before = drl_texture_layer_size(format, x - x % DRL_BLOCK_SIDE, 1);
    drl_decoded_block block;
    drl_block_decode(format, image->pixels + layers_above + above + before, &block);
    const drl_format decoded = drl_format_decoded(format);
    const size_t texel = row % DRL_BLOCK_SIDE * DRL_BLOCK_SIDE + x % DRL_BLOCK_SIDE;
    return color_of(decoded, (const uint8_t *)&block + texel * drl_pixel_size(decoded));
}

drl_texture drl_texture_create_decoded(drl_assets *assets, const drl_texture_data *data) {
    drl_texture_desc desc = {.width = data->levels[0].width,
                             .height = data->levels[0].height,
                             .format = drl_format_decoded(data->format),
                             .type = data->type,
                             .layers = data->layers,
                             .level_count = data->level_count,
                             .is_premultiplied = data->is_premultiplied};
    uint8_t *pixels =
        drl_texture_check(&desc) == DRL_OK ? drl_allocate(drl_texture_given_size(&desc), 1) : NULL;
    if (!pixels) {
        return (drl_texture){0};
    }
    drl_levels_decode(data, pixels);
    desc.pixels = pixels;
    const drl_texture texture = drl_texture_create(assets, &desc);
    drl_free(pixels);
    return texture;
}
