#include "core/assets/image.h"

#include "core/assets/half.h"
#include "core/assets/png_check.h"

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
    WORKING_BYTES = 1 << 20,
};

/* Deflate packs 1,032 bytes into one at best. stb_image has accepted the header by now. */
static size_t most_png_pixels(drl_bytes padded) {
    const size_t best_ratio = 1032;
    static const uint8_t channels_of_type[] = {1, 0, 3, 1, 2, 0, 4};
    const uint8_t *header = padded.data + 12;
    const size_t depth = header[12];
    const size_t type = header[13];
    /* Apple's files have another chunk first. */
    const bool is_known = memcmp(header, "IHDR", 4) == 0 && type < sizeof(channels_of_type);
    const size_t bits = is_known ? depth * channels_of_type[type] : 0;
    return best_ratio * 8 / (bits ? bits : 1);
}

/* What one byte of a file can hold at its format's best. A decoder takes room for all that the
 * header claims before it reads a pixel, so this bounds what a false claim costs. */
static size_t most_pixels_for_a_byte(drl_bytes padded) {
    static const struct {
        const char *start;
        size_t pixels;
    } formats[] = {
        {"\xFF", 1024},             /* JPEG: a bit for a block, and a block may be stretched */
        {"GIF8", 4096},             /* a code of 12 bits for the longest string */
        {"\x53\x80\xF6\x34", 8192}, /* PIC: one run for a row */
        {"BM", 8},                  /* a bit each */
        {"#?", 16},                 /* HDR: four runs of 127, in two bytes each */
        {"P5", 1},
        {"P6", 1},
    };
    if (drl_bytes_start_with(padded, "\x89PNG")) {
        return most_png_pixels(padded);
    }
    for (uint32_t i = 0; i < DRL_COUNT_OF(formats); i++) {
        if (drl_bytes_start_with(padded, formats[i].start)) {
            return formats[i].pixels;
        }
    }
    return 64; /* TGA and PSD: a run of 128 in two bytes */
}

static drl_result check_header(drl_bytes padded, size_t file_size) {
    int width = 0;
    int height = 0;
    int channels = 0;
    largest_block = WORKING_BYTES;
    if (!stbi_info_from_memory(padded.data, (int)padded.size, &width, &height, &channels)) {
        return has_run_out ? DRL_ERROR_MEMORY
                           : drl_fail(DRL_ERROR_FORMAT,
                                      "it is not a PNG, JPEG, TGA, BMP, GIF, PSD, PIC, HDR "
                                      "or PNM image, or its header is damaged");
    }
    /* A BMP whose rows run from the top has a negative height. */
    const size_t columns = (size_t)llabs(width);
    const size_t rows = (size_t)llabs(height);
    if (columns > DRL_TEXTURE_MAX_SIZE || rows > DRL_TEXTURE_MAX_SIZE) {
        return drl_fail(DRL_ERROR_LIMIT, "an image of %zu x %zu is past the limit of %d a side",
                        columns, rows, DRL_TEXTURE_MAX_SIZE);
    }
    if (columns == 0 || rows == 0) {
        return drl_fail(DRL_ERROR_FORMAT, "the image's header gives it no pixels");
    }
    if (columns * rows > file_size * most_pixels_for_a_byte(padded)) {
        return drl_fail(DRL_ERROR_FORMAT,
                        "the image is cut short: %zu bytes cannot hold %zu x %zu pixels", file_size,
                        columns, rows);
    }
    largest_block += (columns + 32) * (rows + 32) * 16 + 2 * padded.size;
    return DRL_OK;
}

/* stb_image never gets past a run of no length, which is also what a cut file seems to end in. */
static bool has_empty_run(stbi__context *stream) {
    int width = 0;
    int height = 0;
    stbi__hdr_info(stream, &width, &height, NULL);
    for (int row = 0; width >= 8 && row < height; row++) {
        const bool is_packed = stbi__get16be(stream) == 0x0202 && stbi__get16be(stream) == width;
        if (!is_packed) {
            break;
        }
        for (int done = 0; done < 4 * width;) {
            const int code = stbi__get8(stream);
            if (code == 0) {
                return true;
            }
            done += code > 128 ? code - 128 : code;
            stbi__skip(stream, code > 128 ? 1 : code);
        }
    }
    stbi__rewind(stream);
    return false;
}

/* In place, as a half is smaller than the float that it comes from. */
static uint8_t *load_halves(stbi__context *stream, int size[2]) {
    if (has_empty_run(stream)) {
        return stbi__errpuc("", "it has a run of no pixels");
    }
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

static uint8_t nearest_byte(uint32_t sample, uint32_t largest) {
    return sample >= largest ? UINT8_MAX : (uint8_t)((sample * UINT8_MAX + largest / 2) / largest);
}

/* stb_image ignores the largest value that the header gives, and overruns with 16-bit samples. */
static uint8_t *load_pnm(stbi__context *stream, int size[2]) {
    int channels = 0;
    stbi__pnm_info(stream, &size[0], &size[1], &channels);
    /* The header ends with that value and one blank. */
    uint32_t largest = 0;
    const uint8_t *digit = stream->img_buffer - 2;
    for (uint32_t place = 1; place <= UINT16_MAX && *digit >= '0' && *digit <= '9'; place *= 10) {
        largest += (uint32_t)(*digit-- - '0') * place;
    }
    if (largest == 0) {
        return stbi__errpuc("", "its header gives no largest value");
    }
    const size_t count = (size_t)size[0] * (size_t)size[1];
    uint8_t *pixels = resize_within_budget(NULL, 0, count * 4);
    for (size_t i = 0; pixels && i < count; i++) {
        uint8_t *pixel = pixels + i * 4;
        for (int channel = 0; channel < channels; channel++) {
            const int sample = largest > UINT8_MAX ? stbi__get16be(stream) : stbi__get8(stream);
            pixel[channel] = nearest_byte((uint32_t)sample, largest);
        }
        memset(pixel + channels, pixel[0], (size_t)(3 - channels));
        pixel[3] = UINT8_MAX;
    }
    return pixels;
}

/* stb_image would cut 16-bit samples down to bytes, where this rounds them. */
static uint8_t *load_bytes(stbi__context *stream, int size[2]) {
    int channels = 0;
    stbi__result_info loaded;
    uint8_t *pixels = stbi__load_main(stream, &size[0], &size[1], &channels, 4, &loaded, 16);
    const bool is_deep = pixels && loaded.bits_per_channel == 16;
    for (size_t i = 0; is_deep && i < (size_t)size[0] * (size_t)size[1] * 4; i++) {
        uint16_t sample = 0;
        memcpy(&sample, pixels + i * sizeof(sample), sizeof(sample));
        pixels[i] = nearest_byte(sample, UINT16_MAX);
    }
    return pixels;
}

static drl_texture decode(drl_assets *assets, drl_bytes padded, size_t file_size,
                          drl_format format) {
    stbi__context stream;
    int size[2] = {0};
    stbi__start_mem(&stream, padded.data, (int)padded.size);
    format = stbi__hdr_test(&stream) ? DRL_FORMAT_RGBA16F : format;
    uint8_t *pixels = format == DRL_FORMAT_RGBA16F ? load_halves(&stream, size)
                      : stbi__pnm_test(&stream)    ? load_pnm(&stream, size)
                                                   : load_bytes(&stream, size);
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
    if (drl_png_check(file) != DRL_OK) {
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
