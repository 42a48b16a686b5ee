/* Writes DDS and KTX2 files. Each result lasts until the next call. */
#ifndef TESTS_SUPPORT_TEXTURE_FILES_H
#define TESTS_SUPPORT_TEXTURE_FILES_H

#include "core/base/byte_span.h"

typedef struct test_dds_desc {
    uint32_t width;
    uint32_t height;
    uint32_t level_count;
    uint32_t dxgi; /* if set, the file has a DX10 header */
    uint32_t layers;
    uint32_t alpha_mode;
    bool is_cube;
    const char *four_cc; /* otherwise the next three describe the pixels */
    uint32_t pixel_flags;
    uint32_t bits;
    uint32_t masks[4];
    drl_bytes pixels;
} test_dds_desc;

drl_blob test_dds(const test_dds_desc *desc);

typedef enum test_ktx2_scheme {
    TEST_KTX2_PLAIN,
    TEST_KTX2_BASIS,
    TEST_KTX2_ZSTANDARD,
    TEST_KTX2_ZLIB,
} test_ktx2_scheme;

typedef struct test_ktx2_desc {
    uint32_t width;
    uint32_t height;
    uint32_t format; /* a VkFormat */
    uint32_t layers;
    bool is_cube;
    test_ktx2_scheme scheme;
    uint8_t color_model;
    bool is_premultiplied;
    const char *key; /* optional metadata */
    const char *value;
    drl_bytes levels[4]; /* largest first, up to the first that is empty */
} test_ktx2_desc;

drl_blob test_ktx2(const test_ktx2_desc *desc);

#define TEST_BYTES(...)                                                                            \
    ((drl_bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

#endif
