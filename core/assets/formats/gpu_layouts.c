#include "core/assets/formats/gpu_layouts.h"

#include "core/assets/formats/byte_order.h"
#include "core/math/half.h"

enum {
    ALPHA = 3,
    MAX_DXGI_CODES = 3,
    CHANNEL_BLOCK_SIZE = 8, /* one channel of BC4 or BC5 */
};

typedef struct known_layout {
    uint8_t dxgi[MAX_DXGI_CODES]; /* DXGI_FORMAT: typeless, plain and sRGB, or 0 */
    uint8_t vulkan;               /* VkFormat, or 0 */
    uint8_t vulkan_srgb;
    drl_gpu_layout layout;
} known_layout;

#define BLOCKS(name)                                                                               \
    { .coding = DRL_CODING_BLOCKS, .format = DRL_FORMAT_##name }
#define SIGNED_BLOCKS(name)                                                                        \
    { .coding = DRL_CODING_SIGNED_BLOCKS, .format = DRL_FORMAT_##name }
#define MASKS(size, ...)                                                                           \
    {                                                                                              \
        DRL_CODING_MASKS, DRL_FORMAT_RGBA8, size, {                                                \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define LIGHT(name, size)                                                                          \
    { .coding = DRL_CODING_##name, .format = DRL_FORMAT_RGBA16F, .pixel_size = (size) }

/* A single channel reads as grey, as DRL_FORMAT_R8 does. */
static const known_layout layouts[] = {
    {{0}, 131, 132, BLOCKS(BC1_OPAQUE)},
    {{70, 71, 72}, 133, 134, BLOCKS(BC1)},
    {{73, 74, 75}, 135, 136, BLOCKS(BC2)},
    {{76, 77, 78}, 137, 138, BLOCKS(BC3)},
    {{79, 80}, 139, 0, BLOCKS(BC4)},
    {{81}, 140, 0, SIGNED_BLOCKS(BC4)},
    {{82, 83}, 141, 0, BLOCKS(BC5)},
    {{84}, 142, 0, SIGNED_BLOCKS(BC5)},
    {{94, 95}, 143, 0, BLOCKS(BC6H)},
    {{96}, 144, 0, BLOCKS(BC6H_SIGNED)},
    {{97, 98, 99}, 145, 146, BLOCKS(BC7)},

    {{60, 61}, 9, 15, MASKS(1, 0xFF, 0xFF, 0xFF)},
    {{65}, 0, 0, MASKS(1, 0, 0, 0, 0xFF)},
    {{48, 49}, 16, 22, MASKS(2, 0xFF, 0xFF00)},
    {{0}, 23, 29, MASKS(3, 0xFF, 0xFF00, 0xFF0000)},
    {{0}, 30, 36, MASKS(3, 0xFF0000, 0xFF00, 0xFF)},
    {{27, 28, 29}, 37, 43, MASKS(4, 0xFF, 0xFF00, 0xFF0000, 0xFF000000)},
    {{0}, 51, 57, MASKS(4, 0xFF, 0xFF00, 0xFF0000, 0xFF000000)},
    {{90, 87, 91}, 44, 50, MASKS(4, 0xFF0000, 0xFF00, 0xFF, 0xFF000000)},
    {{92, 88, 93}, 0, 0, MASKS(4, 0xFF0000, 0xFF00, 0xFF)},
    {{0}, 2, 0, MASKS(2, 0xF000, 0xF00, 0xF0, 0xF)},
    {{115}, 0, 0, MASKS(2, 0xF00, 0xF0, 0xF, 0xF000)},
    {{85}, 4, 0, MASKS(2, 0xF800, 0x7E0, 0x1F)},
    {{0}, 6, 0, MASKS(2, 0xF800, 0x7C0, 0x3E, 0x1)},
    {{86}, 8, 0, MASKS(2, 0x7C00, 0x3E0, 0x1F, 0x8000)},
    {{24}, 64, 0, MASKS(4, 0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000)},
    {{56}, 70, 0, MASKS(2, 0xFFFF, 0xFFFF, 0xFFFF)},
    {{35}, 77, 0, MASKS(4, 0xFFFF, 0xFFFF0000)},
    {{0}, 84, 0, MASKS(6, 0xFFFF, 0xFFFF0000, 0xFFFF00000000)},
    {{11}, 91, 0, MASKS(8, 0xFFFF, 0xFFFF0000, 0xFFFF00000000, 0xFFFF000000000000)},

    {{54}, 76, 0, LIGHT(HALVES, 2)},
    {{34}, 83, 0, LIGHT(HALVES, 4)},
    {{0}, 90, 0, LIGHT(HALVES, 6)},
    {{10}, 97, 0, LIGHT(HALVES, 8)},
    {{41}, 100, 0, LIGHT(FLOATS, 4)},
    {{16}, 103, 0, LIGHT(FLOATS, 8)},
    {{6}, 106, 0, LIGHT(FLOATS, 12)},
    {{2}, 109, 0, LIGHT(FLOATS, 16)},
    {{26}, 122, 0, LIGHT(R11G11B10, 4)},
    {{67}, 123, 0, LIGHT(RGB9E5, 4)},
};

const drl_gpu_layout *drl_layout_of_dxgi(uint32_t code) {
    for (size_t i = 0; code != 0 && i < DRL_COUNT_OF(layouts); i++) {
        const uint8_t *codes = layouts[i].dxgi;
        if (code == codes[0] || code == codes[1] || code == codes[2]) {
            return &layouts[i].layout;
        }
    }
    return NULL;
}

const drl_gpu_layout *drl_layout_of_vulkan(uint32_t code, bool *is_srgb) {
    for (size_t i = 0; code != 0 && i < DRL_COUNT_OF(layouts); i++) {
        *is_srgb = code == layouts[i].vulkan_srgb;
        if (*is_srgb || code == layouts[i].vulkan) {
            return &layouts[i].layout;
        }
    }
    return NULL;
}

size_t drl_layout_size(const drl_gpu_layout *layout, uint32_t width, uint32_t height) {
    return layout->pixel_size ? (size_t)width * height * layout->pixel_size
                              : drl_texture_layer_size(layout->format, width, height);
}

/* Moves each endpoint into the unsigned range, in which normal maps are stored. The endpoints keep
 * their order, and so the indices keep their meaning. */
static void bias_endpoints(uint8_t *blocks, size_t size) {
    for (size_t at = 0; at < size; at += CHANNEL_BLOCK_SIZE) {
        blocks[at] ^= 0x80;
        blocks[at + 1] ^= 0x80;
    }
}

static void convert_channel(const drl_gpu_layout *layout, uint32_t channel, drl_bytes stored,
                            uint8_t *pixels) {
    const uint64_t mask = layout->masks[channel];
    const int shift = mask ? __builtin_ctzll(mask) : 0;
    const uint64_t largest = mask >> shift;
    const uint8_t missing = channel == ALPHA ? UINT8_MAX : 0;
    uint8_t *result = pixels + channel;
    for (size_t at = 0; at < stored.size; at += layout->pixel_size) {
        const uint64_t value =
            drl_little_endian(stored.data + at, layout->pixel_size) >> shift & largest;
        if (largest == UINT8_MAX) {
            *result = (uint8_t)value;
        } else {
            *result = mask ? (uint8_t)((value * UINT8_MAX + largest / 2) / largest) : missing;
        }
        result += 4;
    }
}

static void unpack_channels(const drl_gpu_layout *layout, const uint8_t *stored, float light[4]) {
    const uint32_t size = layout->coding == DRL_CODING_HALVES ? 2 : 4;
    for (size_t i = 0; i < layout->pixel_size / size; i++) {
        const uint32_t bits = (uint32_t)drl_little_endian(stored + i * size, size);
        memcpy(&light[i], &bits, sizeof(bits));
        light[i] = size == 2 ? drl_float_of_half((uint16_t)bits) : light[i];
    }
    if (layout->pixel_size == size) {
        light[1] = light[0];
        light[2] = light[0];
    }
}

static void unpack_light(const drl_gpu_layout *layout, const uint8_t *stored, float light[4]) {
    if (layout->coding == DRL_CODING_R11G11B10) {
        /* Each channel is a half that has lost its sign and its lowest bits. */
        const uint32_t bits = drl_little_32(stored);
        light[0] = drl_float_of_half((uint16_t)((bits & 0x7FF) << 4));
        light[1] = drl_float_of_half((uint16_t)((bits >> 11 & 0x7FF) << 4));
        light[2] = drl_float_of_half((uint16_t)(bits >> 22 << 5));
    } else if (layout->coding == DRL_CODING_RGB9E5) {
        const uint32_t bits = drl_little_32(stored);
        for (uint32_t i = 0; i < 3; i++) {
            light[i] = ldexpf((float)(bits >> (9 * i) & 0x1FF), (int)(bits >> 27) - 24);
        }
    } else {
        unpack_channels(layout, stored, light);
    }
}

/* Infinities and NaNs become the largest half, as filtering would spread them. */
static void convert_light(const drl_gpu_layout *layout, drl_bytes stored, uint8_t *pixels) {
    for (size_t at = 0; at < stored.size; at += layout->pixel_size) {
        float light[4] = {0, 0, 0, 1};
        unpack_light(layout, stored.data + at, light);
        for (int channel = 0; channel < 4; channel++) {
            const uint16_t half =
                drl_half_of_float(isnan(light[channel]) ? INFINITY : light[channel]);
            memcpy(pixels, &half, sizeof(half));
            pixels += sizeof(half);
        }
    }
}

void drl_layout_convert(const drl_gpu_layout *layout, drl_bytes stored, uint8_t *pixels) {
    switch (layout->coding) {
    case DRL_CODING_BLOCKS:
        memcpy(pixels, stored.data, stored.size);
        break;
    case DRL_CODING_SIGNED_BLOCKS:
        memcpy(pixels, stored.data, stored.size);
        bias_endpoints(pixels, stored.size);
        break;
    case DRL_CODING_MASKS:
        for (uint32_t channel = 0; channel < 4; channel++) {
            convert_channel(layout, channel, stored, pixels);
        }
        break;
    default:
        convert_light(layout, stored, pixels);
        break;
    }
}
