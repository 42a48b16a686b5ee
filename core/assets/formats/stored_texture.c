#include "core/assets/formats/stored_texture.h"

#include "core/assets/texture/blocks.h"
#include "core/assets/texture/mipmaps.h"
#include "core/assets/texture/texture.h"
#include "core/base/try.h"

#include <drawlane/memory.h>

drl_result drl_stored_texture_check(const drl_texture_desc *desc) {
    if (desc->layers > DRL_TEXTURE_MAX_LAYERS) {
        return drl_fail(DRL_ERROR_LIMIT, "an array of %u layers is past the limit of %d",
                        desc->layers, DRL_TEXTURE_MAX_LAYERS);
    }
    const drl_result result = drl_texture_check(desc);
    return result == DRL_ERROR_ARGUMENT ? drl_fail(DRL_ERROR_FORMAT, "%s", drl_error_message())
                                        : result;
}

drl_result drl_stored_texture_allocate(drl_stored_texture *texture) {
    texture->pixels = drl_allocate(drl_texture_given_size(&texture->desc), 1);
    texture->desc.pixels = texture->pixels;
    return texture->pixels ? DRL_OK : DRL_ERROR_MEMORY;
}

static drl_result decode(drl_stored_texture *texture) {
    drl_stored_texture decoded = {.desc = texture->desc};
    decoded.desc.format = drl_format_decoded(texture->desc.format);
    DRL_TRY(drl_stored_texture_check(&decoded.desc));
    DRL_TRY(drl_stored_texture_allocate(&decoded));
    drl_texture_data blocks;
    drl_texture_lay_out(&texture->desc, texture->pixels, &blocks);
    drl_levels_decode(&blocks, decoded.pixels);
    drl_free(texture->pixels);
    *texture = decoded;
    return DRL_OK;
}

static void flip_rows(uint8_t *pixels, size_t pitch, uint32_t height) {
    for (uint32_t row = 0; row < height / 2; row++) {
        uint8_t *upper = pixels + row * pitch;
        uint8_t *lower = pixels + (height - 1 - row) * pitch;
        for (size_t i = 0; i < pitch; i++) {
            const uint8_t byte = upper[i];
            upper[i] = lower[i];
            lower[i] = byte;
        }
    }
}

drl_result drl_stored_texture_flip(drl_stored_texture *texture) {
    const drl_texture_desc *desc = &texture->desc;
    DRL_TRY(drl_format_is_compressed(desc->format) ? decode(texture) : DRL_OK);
    uint8_t *pixels = texture->pixels;
    for (uint32_t level = 0; level < desc->level_count; level++) {
        const size_t pitch =
            drl_texture_layer_size(desc->format, drl_level_size(desc->width, level), 1);
        const uint32_t height = drl_level_size(desc->height, level);
        for (uint32_t layer = 0; layer < drl_texture_layer_count(desc->type, desc->layers);
             layer++) {
            flip_rows(pixels, pitch, height);
            pixels += pitch * height;
        }
    }
    return DRL_OK;
}
