#include "core/assets/image.h"

#include "core/assets/half.h"

#include <drawlane/memory.h>

#include <stdalign.h>
#include <stdlib.h>

/* A small file can ask stb_image for any amount, so no block may pass what its picture explains. */
static _Thread_local size_t largest_block;
static _Thread_local bool has_run_out;

static void *resize_within_budget(void *block, size_t kept, size_t size) {
    if (size > largest_block) {
        return NULL;
    }
    void *resized = drl_resize(block, kept, size, alignof(max_align_t));
    has_run_out = has_run_out || !resized;
    return resized;
}

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(size) resize_within_budget(NULL, 0, size)
#define STBI_REALLOC_SIZED(block, old_size, size) resize_within_budget(block, old_size, size)
#define STBI_FREE(block) drl_free(block)
/* Debian 12's copy declares a function that it never defines. */
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

enum {
    /* Most decoders take the end of a file for zeros. With more zeros after it than the longest row
     * has bytes, how far they read shows whether the file was cut. */
    PADDING = DRL_TEXTURE_MAX_SIZE * 16,
    /* More than one bit a pixel at deflate's best gives. */
    MOST_PIXELS_FOR_A_BYTE = 10000,
    WORKING_BYTES = 1 << 20,
};

static drl_result check_header(drl_bytes padded, size_t file_size) {
    int width = 0;
    int height = 0;
    int channels = 0;
    largest_block = WORKING_BYTES;
    if (!stbi_info_from_memory(padded.data, (int)padded.size, &width, &height, &channels)) {
        return has_run_out
                   ? DRL_ERROR_MEMORY
                   : drl_fail(DRL_ERROR_FORMAT, "it is not a PNG, JPEG, TGA, BMP, GIF, PSD, HDR "
                                                "or PNM image, or its header is damaged");
    }
    /* A BMP whose rows run from the top has a negative height. */
    const size_t columns = (size_t)llabs(width);
    const size_t rows = (size_t)llabs(height);
    if (columns > DRL_TEXTURE_MAX_SIZE || rows > DRL_TEXTURE_MAX_SIZE) {
        return drl_fail(DRL_ERROR_LIMIT, "an image of %zu x %zu is past the limit of %d a side",
                        columns, rows, DRL_TEXTURE_MAX_SIZE);
    }
    if (columns * rows > file_size * MOST_PIXELS_FOR_A_BYTE) {
        return drl_fail(DRL_ERROR_FORMAT,
                        "the image is cut short: %zu bytes cannot hold %zu x %zu pixels", file_size,
                        columns, rows);
    }
    largest_block += (columns + 32) * (rows + 32) * 16 + 2 * padded.size;
    return DRL_OK;
}

/* In place, as a half is smaller than the float that it comes from. */
static uint8_t *load_halves(stbi__context *stream, int size[2]) {
    int channels = 0;
    uint8_t *pixels = (uint8_t *)stbi__loadf_main(stream, &size[0], &size[1], &channels, 4);
    for (size_t i = 0; pixels && i < (size_t)size[0] * (size_t)size[1] * 4; i++) {
        float value = 0;
        memcpy(&value, pixels + i * sizeof(value), sizeof(value));
        const uint16_t half = drl_half_of_float(value);
        memcpy(pixels + i * sizeof(half), &half, sizeof(half));
    }
    return pixels;
}

static drl_texture decode(drl_assets *assets, drl_bytes padded, size_t file_size,
                          drl_format format) {
    stbi__context stream;
    int size[2] = {0};
    int channels = 0;
    stbi__start_mem(&stream, padded.data, (int)padded.size);
    format = stbi__hdr_test(&stream) ? DRL_FORMAT_RGBA16F : format;
    uint8_t *pixels =
        format == DRL_FORMAT_RGBA16F
            ? load_halves(&stream, size)
            : stbi__load_and_postprocess_8bit(&stream, &size[0], &size[1], &channels, 4);
    drl_texture texture = {0};
    if (has_run_out) {
        drl_fail(DRL_ERROR_MEMORY, "out of memory: could not decode the image");
    } else if (stream.img_buffer > padded.data + file_size) {
        drl_fail(DRL_ERROR_FORMAT, "the image is cut short");
    } else if (!pixels) {
        const char *reason = stbi_failure_reason();
        const bool is_bloated = reason && strstr(reason, "memory");
        drl_fail(DRL_ERROR_FORMAT, "the image is damaged (%s)",
                 is_bloated ? "it unpacks to far more than its pixels need"
                 : reason   ? reason
                            : "no cause given");
    } else {
        texture = drl_texture_create(assets, &(drl_texture_desc){.width = (uint32_t)size[0],
                                                                 .height = (uint32_t)size[1],
                                                                 .format = format,
                                                                 .pixels = pixels});
    }
    drl_free(pixels);
    return texture;
}

drl_texture drl_texture_decode(drl_assets *assets, drl_bytes file, drl_format format) {
    if (file.size > (size_t)INT32_MAX - PADDING) {
        drl_fail(DRL_ERROR_LIMIT, "an image file of %zu bytes is too large", file.size);
        return (drl_texture){0};
    }
    uint8_t *bytes = drl_allocate(file.size + PADDING, 1);
    drl_texture texture = {0};
    if (bytes) {
        const drl_bytes padded = {memcpy(bytes, file.data, file.size), file.size + PADDING};
        has_run_out = false;
        texture = check_header(padded, file.size) == DRL_OK
                      ? decode(assets, padded, file.size, format)
                      : texture;
    }
    drl_free(bytes);
    return texture;
}
