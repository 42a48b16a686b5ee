#include "core/assets/formats/dds.h"

#include "core/assets/formats/byte_order.h"
#include "core/assets/formats/gpu_layouts.h"
#include "core/assets/formats/pixels.h"
#include "core/assets/texture/mipmaps.h"
#include "core/assets/texture/texture.h"
#include "core/base/try.h"

/* Offsets from the start of the file. Each field has 32 bits. */
enum {
    HEIGHT = 12,
    WIDTH = 16,
    DEPTH = 24,
    LEVEL_COUNT = 28,
    PIXEL_FLAGS = 80,
    FOUR_CC = 84,
    PIXEL_BITS = 88,
    MASKS = 92,
    SURFACE_FLAGS = 112,
    LEGACY_HEADER_SIZE = 128,
    DXGI_FORMAT = 128,
    DIMENSION = 132,
    RESOURCE_FLAGS = 136,
    ARRAY_SIZE = 140,
    ALPHA_MODE = 144,
    DX10_HEADER_SIZE = 148,
};

/* Values of the fields above. */
enum {
    PIXELS_HAVE_ALPHA = 0x1,
    PIXELS_ARE_ALPHA = 0x2,
    PIXELS_HAVE_FOUR_CC = 0x4,
    PIXELS_ARE_RGB = 0x40,
    PIXELS_ARE_LUMINANCE = 0x20000,
    SURFACE_IS_CUBE = 0x200,
    SURFACE_HAS_SIX_FACES = 0xFC00,
    SURFACE_IS_VOLUME = 0x200000,
    DIMENSION_3D = 4,
    RESOURCE_IS_CUBE = 0x4,
    ALPHA_MODE_BITS = 0x7,
    ALPHA_IS_PREMULTIPLIED = 2,
    ALPHA_IS_OPAQUE = 3,
};

enum {
    MAX_STORED_LEVELS = 32,
};

typedef struct dds_header {
    drl_gpu_layout layout;
    size_t size;
    uint32_t stored_levels; /* some writers go on past 1 x 1 */
} dds_header;

/* The legacy codes, with the DXGI_FORMAT of each. Direct3D 9's floats are numbers, not letters. */
static const struct {
    char four_cc[5];
    uint32_t dxgi;
} legacy_codes[] = {
    {"DXT1", 71}, {"DXT2", 74}, {"DXT3", 74}, {"DXT4", 77}, {"DXT5", 77}, {"ATI1", 80},
    {"BC4U", 80}, {"BC4S", 81}, {"ATI2", 83}, {"BC5U", 83}, {"BC5S", 84}, {{36}, 11},
    {{111}, 54},  {{112}, 34},  {{113}, 10},  {{114}, 41},  {{115}, 16},  {{116}, 2},
};

static uint32_t field(drl_bytes file, size_t offset) {
    return drl_little_32(file.data + offset);
}

static bool has_four_cc(drl_bytes file, const char *code) {
    return (field(file, PIXEL_FLAGS) & PIXELS_HAVE_FOUR_CC) &&
           memcmp(file.data + FOUR_CC, code, 4) == 0;
}

static drl_result read_four_cc(drl_bytes file, drl_gpu_layout *layout) {
    for (size_t i = 0; i < DRL_COUNT_OF(legacy_codes); i++) {
        if (has_four_cc(file, legacy_codes[i].four_cc)) {
            *layout = *drl_layout_of_dxgi(legacy_codes[i].dxgi);
            return DRL_OK;
        }
    }
    char name[5] = "";
    for (size_t i = 0; i < 4; i++) {
        const uint8_t letter = file.data[FOUR_CC + i];
        name[i] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    return drl_fail(
        DRL_ERROR_UNSUPPORTED,
        "the DDS texture's FourCC is %s (0x%08X), which is not read: save it as BC1 to BC7", name,
        field(file, FOUR_CC));
}

static drl_result read_masks(drl_bytes file, drl_gpu_layout *layout) {
    const uint32_t flags = field(file, PIXEL_FLAGS);
    const uint32_t bits = field(file, PIXEL_BITS);
    if (!(flags & (PIXELS_ARE_RGB | PIXELS_ARE_LUMINANCE | PIXELS_ARE_ALPHA))) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the DDS texture has a palette, or YUV or signed "
                                               "pixels, which are not read: save it as RGBA");
    }
    if (bits == 0 || bits > 32 || bits % 8 != 0) {
        return drl_fail(DRL_ERROR_FORMAT, "the DDS texture has pixels of %u bits", bits);
    }
    *layout = (drl_gpu_layout){
        .coding = DRL_CODING_MASKS, .format = DRL_FORMAT_RGBA8, .pixel_size = bits / 8};
    const bool is_grey =
        (flags & PIXELS_ARE_LUMINANCE) || !(field(file, MASKS + 4) | field(file, MASKS + 8));
    for (size_t i = 0; i < 3; i++) {
        layout->masks[i] = field(file, is_grey ? MASKS : MASKS + 4 * i);
    }
    layout->masks[3] = flags & (PIXELS_HAVE_ALPHA | PIXELS_ARE_ALPHA) ? field(file, MASKS + 12) : 0;
    return DRL_OK;
}

static drl_result refuse_volume(void) {
    return drl_fail(DRL_ERROR_UNSUPPORTED, "the DDS texture is a 3D volume, which is not read");
}

static drl_result read_legacy(drl_bytes file, drl_gpu_layout *layout, drl_texture_desc *desc) {
    const uint32_t surface = field(file, SURFACE_FLAGS);
    if ((surface & SURFACE_IS_VOLUME) && field(file, DEPTH) > 1) {
        return refuse_volume();
    }
    if ((surface & SURFACE_IS_CUBE) && (surface & SURFACE_HAS_SIX_FACES) != SURFACE_HAS_SIX_FACES) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the DDS texture is a cube that lacks some faces");
    }
    desc->type = surface & SURFACE_IS_CUBE ? DRL_IMAGE_CUBE : DRL_IMAGE_2D;
    desc->is_premultiplied = has_four_cc(file, "DXT2") || has_four_cc(file, "DXT4");
    return field(file, PIXEL_FLAGS) & PIXELS_HAVE_FOUR_CC ? read_four_cc(file, layout)
                                                          : read_masks(file, layout);
}

static drl_result read_dx10(drl_bytes file, drl_gpu_layout *layout, drl_texture_desc *desc) {
    const drl_gpu_layout *known = drl_layout_of_dxgi(field(file, DXGI_FORMAT));
    const bool is_cube = field(file, RESOURCE_FLAGS) & RESOURCE_IS_CUBE;
    if (!known) {
        return drl_fail(
            DRL_ERROR_UNSUPPORTED,
            "the DDS texture has DXGI_FORMAT %u, which is not read: save it as BC1 to BC7",
            field(file, DXGI_FORMAT));
    }
    if (field(file, DIMENSION) == DIMENSION_3D && field(file, DEPTH) > 1) {
        return refuse_volume();
    }
    const uint32_t count = field(file, ARRAY_SIZE);
    if (is_cube && count > 1) {
        return drl_fail(DRL_ERROR_UNSUPPORTED,
                        "the DDS texture is an array of cubes, which is not read");
    }
    desc->type = is_cube ? DRL_IMAGE_CUBE : count > 1 ? DRL_IMAGE_ARRAY : DRL_IMAGE_2D;
    desc->layers = is_cube ? 0 : count;
    *layout = *known;
    const uint32_t alpha_mode = field(file, ALPHA_MODE) & ALPHA_MODE_BITS;
    desc->is_premultiplied = alpha_mode == ALPHA_IS_PREMULTIPLIED;
    if (alpha_mode == ALPHA_IS_OPAQUE) {
        layout->masks[3] = 0;
        layout->format = layout->format == DRL_FORMAT_BC1 ? DRL_FORMAT_BC1_OPAQUE : layout->format;
    }
    return DRL_OK;
}

static drl_result read_header(drl_bytes file, dds_header *header, drl_texture_desc *desc) {
    const bool is_dx10 = file.size >= LEGACY_HEADER_SIZE && has_four_cc(file, "DX10");
    header->size = is_dx10 ? DX10_HEADER_SIZE : LEGACY_HEADER_SIZE;
    if (file.size < header->size) {
        return drl_fail(DRL_ERROR_FORMAT, "the DDS texture is cut short in its header");
    }
    DRL_TRY((is_dx10 ? read_dx10 : read_legacy)(file, &header->layout, desc));
    desc->width = field(file, WIDTH);
    desc->height = field(file, HEIGHT);
    DRL_TRY(drl_pixels_check_size(desc->width, desc->height, file.size, SIZE_MAX));
    header->stored_levels = field(file, LEVEL_COUNT) ? field(file, LEVEL_COUNT) : 1;
    if (header->stored_levels > MAX_STORED_LEVELS) {
        return drl_fail(DRL_ERROR_FORMAT, "the DDS texture claims %u levels",
                        header->stored_levels);
    }
    const uint32_t most = drl_mip_count(desc->width, desc->height);
    desc->level_count = header->stored_levels < most ? header->stored_levels : most;
    return DRL_OK;
}

static size_t stored_size(const dds_header *header, const drl_texture_desc *desc, uint32_t level) {
    return drl_layout_size(&header->layout, drl_level_size(desc->width, level),
                           drl_level_size(desc->height, level));
}

/* The bytes from one layer to the next, as the file holds each layer's levels together. */
static size_t layer_stride(const dds_header *header, const drl_texture_desc *desc) {
    size_t size = 0;
    for (uint32_t level = 0; level < header->stored_levels; level++) {
        size += stored_size(header, desc, level);
    }
    return size;
}

static void convert_levels(const dds_header *header, const uint8_t *stored,
                           drl_stored_texture *texture) {
    const drl_texture_desc *desc = &texture->desc;
    const size_t stride = layer_stride(header, desc);
    uint8_t *pixels = texture->pixels;
    for (uint32_t level = 0; level < desc->level_count; level++) {
        const size_t size = stored_size(header, desc, level);
        for (uint32_t layer = 0; layer < drl_texture_layer_count(desc->type, desc->layers);
             layer++) {
            drl_layout_convert(&header->layout, (drl_bytes){stored + layer * stride, size}, pixels);
            pixels += drl_texture_layer_size(desc->format, drl_level_size(desc->width, level),
                                             drl_level_size(desc->height, level));
        }
        stored += size;
    }
}

drl_result drl_dds_read(drl_bytes file, bool is_color, drl_stored_texture *texture) {
    drl_texture_desc *desc = &texture->desc;
    dds_header header = {0};
    DRL_TRY(read_header(file, &header, desc));
    desc->format = is_color ? drl_format_as_srgb(header.layout.format) : header.layout.format;
    DRL_TRY(drl_stored_texture_check(desc));
    const size_t size =
        layer_stride(&header, desc) * drl_texture_layer_count(desc->type, desc->layers);
    if (file.size - header.size < size) {
        return drl_fail(DRL_ERROR_FORMAT, "the DDS texture is cut short: it has %zu bytes of %zu",
                        file.size, header.size + size);
    }
    DRL_TRY(drl_stored_texture_allocate(texture));
    convert_levels(&header, file.data + header.size, texture);
    return DRL_OK;
}
