#include "core/assets/texture/format.h"

typedef struct format_info {
    uint32_t size; /* bytes of a pixel or, if compressed, of a block */
    drl_format decoded;
    drl_format srgb;
} format_info;

static const format_info formats[] = {
    [DRL_FORMAT_SRGBA8] = {4, DRL_FORMAT_SRGBA8, DRL_FORMAT_SRGBA8},
    [DRL_FORMAT_RGBA8] = {4, DRL_FORMAT_RGBA8, DRL_FORMAT_SRGBA8},
    [DRL_FORMAT_R8] = {1, DRL_FORMAT_R8, DRL_FORMAT_R8},
    [DRL_FORMAT_RGBA16F] = {8, DRL_FORMAT_RGBA16F, DRL_FORMAT_RGBA16F},
    [DRL_FORMAT_BC1] = {8, DRL_FORMAT_RGBA8, DRL_FORMAT_BC1_SRGB},
    [DRL_FORMAT_BC1_SRGB] = {8, DRL_FORMAT_SRGBA8, DRL_FORMAT_BC1_SRGB},
    [DRL_FORMAT_BC1_OPAQUE] = {8, DRL_FORMAT_RGBA8, DRL_FORMAT_BC1_OPAQUE_SRGB},
    [DRL_FORMAT_BC1_OPAQUE_SRGB] = {8, DRL_FORMAT_SRGBA8, DRL_FORMAT_BC1_OPAQUE_SRGB},
    [DRL_FORMAT_BC2] = {16, DRL_FORMAT_RGBA8, DRL_FORMAT_BC2_SRGB},
    [DRL_FORMAT_BC2_SRGB] = {16, DRL_FORMAT_SRGBA8, DRL_FORMAT_BC2_SRGB},
    [DRL_FORMAT_BC3] = {16, DRL_FORMAT_RGBA8, DRL_FORMAT_BC3_SRGB},
    [DRL_FORMAT_BC3_SRGB] = {16, DRL_FORMAT_SRGBA8, DRL_FORMAT_BC3_SRGB},
    [DRL_FORMAT_BC4] = {8, DRL_FORMAT_RGBA8, DRL_FORMAT_BC4},
    [DRL_FORMAT_BC5] = {16, DRL_FORMAT_RGBA8, DRL_FORMAT_BC5},
    [DRL_FORMAT_BC6H] = {16, DRL_FORMAT_RGBA16F, DRL_FORMAT_BC6H},
    [DRL_FORMAT_BC6H_SIGNED] = {16, DRL_FORMAT_RGBA16F, DRL_FORMAT_BC6H_SIGNED},
    [DRL_FORMAT_BC7] = {16, DRL_FORMAT_RGBA8, DRL_FORMAT_BC7_SRGB},
    [DRL_FORMAT_BC7_SRGB] = {16, DRL_FORMAT_SRGBA8, DRL_FORMAT_BC7_SRGB},
};

static format_info info_of(drl_format format) {
    const bool is_listed = (unsigned)format < DRL_COUNT_OF(formats) && formats[format].size > 0;
    return is_listed ? formats[format] : (format_info){0, format, format};
}

uint32_t drl_pixel_size(drl_format format) {
    return drl_format_is_compressed(format) ? 0 : info_of(format).size;
}

drl_format drl_format_decoded(drl_format format) {
    return info_of(format).decoded;
}

drl_format drl_format_as_srgb(drl_format format) {
    return info_of(format).srgb;
}

size_t drl_texture_layer_size(drl_format format, uint32_t width, uint32_t height) {
    const size_t side = drl_format_is_compressed(format) ? DRL_BLOCK_SIDE : 1;
    return (width + side - 1) / side * ((height + side - 1) / side) * info_of(format).size;
}
