#include "tests/support/texture_files.h"

#include "core/assets/formats/byte_order.h"
#include "tests/support/check.h"

#include <zlib.h>
#include <zstd.h>

static uint8_t file[1 << 16];

static void put_words(size_t offset, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        drl_put_little_endian(file + offset + 4 * i, 4, words[i]);
    }
}

#define PUT(offset, ...)                                                                           \
    put_words(offset, (const uint32_t[]){__VA_ARGS__},                                             \
              DRL_COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

drl_blob test_dds(const test_dds_desc *desc) {
    const char *four_cc = desc->dxgi ? "DX10" : desc->four_cc;
    const size_t header_size = desc->dxgi ? 148 : 128;
    const uint32_t *masks = desc->masks;
    memset(file, 0, sizeof(file));
    PUT(0, 0x20534444, 124, 0x1007, desc->height, desc->width, 0, 0, desc->level_count);
    PUT(76, 32, four_cc ? 4 : desc->pixel_flags,
        four_cc ? drl_little_32((const uint8_t *)four_cc) : 0, desc->bits, masks[0], masks[1],
        masks[2], masks[3], 0x1000, desc->is_cube ? 0xFE00 : 0);
    PUT(128, desc->dxgi, 3, desc->is_cube ? 4 : 0, desc->layers ? desc->layers : 1,
        desc->alpha_mode);
    cr_assert_leq(header_size + desc->pixels.size, sizeof(file));
    memcpy(file + header_size, desc->pixels.data, desc->pixels.size);
    return (drl_blob){file, header_size + desc->pixels.size};
}

static size_t put_level(test_ktx2_scheme scheme, drl_bytes level, size_t offset) {
    uLongf size = sizeof(file) - offset;
    if (scheme == TEST_KTX2_ZSTANDARD) {
        size = ZSTD_compress(file + offset, size, level.data, level.size, 3);
        cr_assert(!ZSTD_isError(size));
    } else if (scheme == TEST_KTX2_ZLIB) {
        cr_assert_eq(compress(file + offset, &size, level.data, level.size), Z_OK);
    } else {
        cr_assert_leq(level.size, size);
        memcpy(file + offset, level.data, level.size);
        size = level.size;
    }
    return size;
}

drl_blob test_ktx2(const test_ktx2_desc *desc) {
    enum {
        INDEX = 80,
        DESCRIPTOR = 176,
        DESCRIPTOR_SIZE = 28,
        METADATA = DESCRIPTOR + DESCRIPTOR_SIZE,
        PIXELS = 256,
    };
    uint32_t count = 0;
    while (count < DRL_COUNT_OF(desc->levels) && desc->levels[count].size > 0) {
        count++;
    }
    const uint32_t entry_size =
        desc->key ? (uint32_t)(strlen(desc->key) + strlen(desc->value) + 2) : 0;
    memset(file, 0, sizeof(file));
    PUT(0, 0x58544BAB, 0xBB303220, 0x0A1A0A0D, desc->format, 1, desc->width, desc->height, 0,
        desc->layers, desc->is_cube ? 6 : 1, count, desc->scheme, DESCRIPTOR, DESCRIPTOR_SIZE,
        desc->key ? METADATA : 0, desc->key ? 4 + (entry_size + 3) / 4 * 4 : 0);
    PUT(DESCRIPTOR, DESCRIPTOR_SIZE, 0, 24 << 16 | 2,
        desc->color_model | (uint32_t)desc->is_premultiplied << 24);
    if (desc->key) {
        PUT(METADATA, entry_size);
        char *key = memcpy(file + METADATA + 4, desc->key, strlen(desc->key) + 1);
        memcpy(key + strlen(key) + 1, desc->value, strlen(desc->value) + 1);
    }
    /* The smallest level comes first. */
    size_t end = PIXELS;
    for (uint32_t level = count; level-- > 0;) {
        const size_t size = put_level(desc->scheme, desc->levels[level], end);
        PUT(INDEX + 24 * level, (uint32_t)end, 0, (uint32_t)size, 0,
            (uint32_t)desc->levels[level].size);
        end += size;
    }
    return (drl_blob){file, end};
}
