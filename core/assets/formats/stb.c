#include "core/assets/formats/stb.h"

#include "core/assets/formats/byte_order.h"
#include "core/assets/formats/jpeg.h"
#include "core/assets/formats/png_check.h"
#include "core/assets/formats/signatures.h"
#include "core/base/try.h"
#include "core/math/half.h"

#include <drawlane/memory.h>

#include <stdalign.h>
#include <stdlib.h>

/* A small file can make stb_image allocate any amount, so each block is limited to what the image's
 * size justifies. */
static _Thread_local size_t largest_block;
static _Thread_local bool is_out_of_memory;

static void *resize_within_budget(void *block, size_t kept, size_t size) {
    if (size > largest_block) {
        return NULL;
    }
    void *resized = drl_resize(block, kept, size, alignof(max_align_t));
    is_out_of_memory = is_out_of_memory || !resized;
    return resized;
}

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_PNM
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(size) resize_within_budget(NULL, 0, size)
#define STBI_REALLOC_SIZED(block, old_size, size) resize_within_budget(block, old_size, size)
#define STBI_FREE(block) drl_free(block)
/* Debian 12's copy declares a function that it never defines. */
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

enum {
    WORKING_BYTES = 1 << 20,
    PNG_HEADER_END = 26,
    BMP_HEADER_SIZE_AT = 14,
    BMP_COMPRESSION_AT = 30,
    PSD_DEPTH_AT = 22,
    PSD_MODE_AT = 24,
    PSD_MODE_RGB = 3,
};

static const char formats_read[] =
    "PNG, JPEG, WebP, TGA, BMP, GIF, PSD, PIC, HDR, PNM, DDS or KTX2";

/* Most of stb_image's decoders read zeros past the end of a file, and succeed. Feeding them through
 * callbacks lets us detect the overrun. */
typedef struct input {
    drl_bytes rest;
    const char *read_ahead_buffer; /* stb_image's buffer, whose refills may ask for too much */
    bool is_overrun;
} input;

static int input_read(void *user, char *bytes, int wanted) {
    input *from = user;
    from->read_ahead_buffer = from->read_ahead_buffer ? from->read_ahead_buffer : bytes;
    const size_t needed = bytes == from->read_ahead_buffer ? 1 : (size_t)wanted;
    const size_t count = (size_t)wanted < from->rest.size ? (size_t)wanted : from->rest.size;
    from->is_overrun = from->is_overrun || count < needed;
    memcpy(bytes, from->rest.data, count);
    from->rest = drl_bytes_from(from->rest, count);
    return (int)count;
}

static void input_skip(void *user, int count) {
    input *from = user;
    from->is_overrun = from->is_overrun || (size_t)count > from->rest.size;
    from->rest = drl_bytes_from(from->rest, (size_t)count);
}

static int input_has_ended(void *user) {
    const input *from = user;
    return from->is_overrun;
}

static const stbi_io_callbacks input_callbacks = {input_read, input_skip, input_has_ended};

/* Returns the most pixels per byte of file. Deflate compresses by 1,032 to 1 at best. stb_image has
 * already accepted the header. */
static size_t most_png_pixels(drl_bytes file) {
    const size_t best_ratio = 1032;
    static const uint8_t channels_of_type[] = {1, 0, 3, 1, 2, 0, 4};
    const uint8_t *header = file.data + 12;
    const size_t depth = header[12];
    const size_t type = header[13];
    /* Apple's PNG files have another chunk before IHDR. */
    const bool is_known = memcmp(header, "IHDR", 4) == 0 && type < sizeof(channels_of_type);
    const size_t bits = is_known ? depth * channels_of_type[type] : 0;
    return best_ratio * 8 / (bits ? bits : 1);
}

/* Returns the most pixels that one byte can encode in the file's format. */
static size_t most_pixels_for_a_byte(drl_bytes file) {
    static const struct {
        const char *start;
        size_t pixels;
    } formats[] = {
        {"\xFF", 1024},             /* JPEG: one bit per block, which may be upsampled */
        {"GIF8", 4096},             /* GIF: a 12-bit code for the longest string */
        {"\x53\x80\xF6\x34", 8192}, /* PIC: one run per row */
        {"BM", 8},                  /* BMP: one bit per pixel */
        {"#?", 16},                 /* HDR: four runs of 127, in two bytes each */
    };
    if (drl_bytes_start_with(file, "\x89PNG") && file.size >= PNG_HEADER_END) {
        return most_png_pixels(file);
    }
    for (uint32_t i = 0; i < DRL_COUNT_OF(formats); i++) {
        if (drl_bytes_start_with(file, formats[i].start)) {
            return formats[i].pixels;
        }
    }
    return 64; /* TGA and PSD: a run of 128 in two bytes */
}

static const char *unsupported_bmp_variant(drl_bytes file) {
    /* The oldest header, of 12 bytes, has no field for compression. */
    if (file.size < BMP_COMPRESSION_AT + 4 || drl_little_32(file.data + BMP_HEADER_SIZE_AT) <= 12) {
        return NULL;
    }
    switch (drl_little_32(file.data + BMP_COMPRESSION_AT)) {
    case 1:
    case 2:
        return "a BMP image with run-length coding (RLE)";
    case 4:
    case 5:
        return "a BMP image with a JPEG or PNG inside";
    default:
        return NULL;
    }
}

static const char *unsupported_psd_variant(drl_bytes file) {
    if (file.size < PSD_MODE_AT + 2 || drl_big_endian(file.data + 4, 2) != 1) {
        return NULL;
    }
    if (drl_big_endian(file.data + PSD_MODE_AT, 2) != PSD_MODE_RGB) {
        return "a PSD image in CMYK, greyscale or another mode than RGB";
    }
    return drl_big_endian(file.data + PSD_DEPTH_AT, 2) == 32 ? "a 32-bit PSD image" : NULL;
}

/* Names a format variant that stb_image would report as damaged. Otherwise NULL. */
static const char *unsupported_variant(drl_bytes file) {
    if (drl_bytes_start_with(file, "BM")) {
        return unsupported_bmp_variant(file);
    }
    return drl_bytes_start_with(file, "8BPS") ? unsupported_psd_variant(file)
                                              : drl_jpeg_unsupported_variant(file);
}

static drl_result refuse_header(drl_bytes file) {
    const char *name = drl_file_format_name(file);
    if (!name) {
        return drl_fail(DRL_ERROR_FORMAT, "it is not a %s image, or its header is damaged",
                        formats_read);
    }
    if (drl_bytes_start_with(file, "\x89PNG") || drl_bytes_start_with(file, "\xFF\xD8") ||
        drl_bytes_start_with(file, "GIF8")) {
        return drl_fail(DRL_ERROR_FORMAT, "it is %s whose header is cut short or damaged", name);
    }
    return drl_fail(DRL_ERROR_UNSUPPORTED, "it is %s, and an image must be %s", name, formats_read);
}

/* Sets the size of `pixels`, and stb_image's allocation limit. */
static drl_result read_header(drl_bytes file, drl_pixels *pixels) {
    const char *variant = unsupported_variant(file);
    if (variant) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "it is %s, which is not read: save it as PNG",
                        variant);
    }
    int width = 0;
    int height = 0;
    int channels = 0;
    largest_block = WORKING_BYTES;
    if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels)) {
        return is_out_of_memory ? DRL_ERROR_MEMORY : refuse_header(file);
    }
    /* A BMP whose rows run from the top has a negative height. */
    const size_t columns = (size_t)llabs(width);
    const size_t rows = (size_t)llabs(height);
    DRL_TRY(
        drl_pixels_check_size(columns, rows, file.size, file.size * most_pixels_for_a_byte(file)));
    largest_block += (columns + 32) * (rows + 32) * 16 + 2 * file.size;
    pixels->width = (uint32_t)columns;
    pixels->height = (uint32_t)rows;
    return DRL_OK;
}

static drl_bytes after_line(drl_bytes text) {
    const uint8_t *end = memchr(text.data, '\n', text.size);
    return drl_bytes_from(text, end ? (size_t)(end + 1 - text.data) : text.size);
}

/* stb_image loops for ever on a zero-length Radiance run. A truncated file also reads as ending in
 * one. */
static drl_result check_radiance_runs(drl_bytes file, const drl_pixels *pixels) {
    /* An empty line ends the header, and a line with the size follows. */
    drl_bytes rest = file;
    while (rest.size > 0 && rest.data[0] != '\n' && rest.data[0] != 0) {
        rest = after_line(rest);
    }
    rest = after_line(after_line(rest));
    for (uint32_t row = 0; pixels->width >= 8 && row < pixels->height; row++) {
        if (!drl_bytes_start_with(rest, "\2\2") || (rest.size > 2 && rest.data[2] & 0x80)) {
            break; /* the rows are not run-length coded */
        }
        rest = drl_bytes_from(rest, 4);
        for (uint32_t done = 0; done < 4 * pixels->width;) {
            if (rest.size == 0) {
                return drl_fail(DRL_ERROR_FORMAT, "the image is cut short");
            }
            const uint32_t code = rest.data[0];
            if (code == 0) {
                return drl_fail(DRL_ERROR_FORMAT,
                                "the image is damaged (it has a run of no pixels)");
            }
            done += code > 128 ? code - 128 : code;
            rest = drl_bytes_from(rest, code > 128 ? 2 : 1 + code);
        }
    }
    return DRL_OK;
}

/* Converts floats to halves in place, which works because a half is smaller. */
static uint8_t *load_halves(input *from, int size[2]) {
    int channels = 0;
    uint8_t *pixels = (uint8_t *)stbi_loadf_from_callbacks(&input_callbacks, from, &size[0],
                                                           &size[1], &channels, 4);
    for (size_t i = 0; pixels && i < (size_t)size[0] * (size_t)size[1] * 4; i++) {
        float value = 0;
        memcpy(&value, pixels + i * sizeof(value), sizeof(value));
        const uint16_t half = drl_half_of_float(value);
        memcpy(pixels + i * sizeof(half), &half, sizeof(half));
    }
    return pixels;
}

/* Rounds 16-bit samples to bytes. stb_image would truncate them. */
static uint8_t *load_rounded(input *from, int size[2]) {
    int channels = 0;
    uint8_t *pixels = (uint8_t *)stbi_load_16_from_callbacks(&input_callbacks, from, &size[0],
                                                             &size[1], &channels, 4);
    for (size_t i = 0; pixels && i < (size_t)size[0] * (size_t)size[1] * 4; i++) {
        uint16_t sample = 0;
        memcpy(&sample, pixels + i * sizeof(sample), sizeof(sample));
        pixels[i] = drl_nearest_byte(sample, UINT16_MAX);
    }
    return pixels;
}

/* stb_image's own test for 16 bits misses PSD files. */
static bool has_16_bits(drl_bytes file) {
    if (drl_bytes_start_with(file, "8BPS")) {
        return file.size >= PSD_MODE_AT && drl_big_endian(file.data + PSD_DEPTH_AT, 2) == 16;
    }
    return stbi_is_16_bit_from_memory(file.data, (int)file.size);
}

static drl_result decode(drl_bytes file, drl_pixels *pixels) {
    input from = {.rest = file};
    int size[2] = {0};
    int channels = 0;
    if (pixels->is_half_float) {
        pixels->data = load_halves(&from, size);
    } else if (has_16_bits(file)) {
        pixels->data = load_rounded(&from, size);
    } else {
        pixels->data =
            stbi_load_from_callbacks(&input_callbacks, &from, &size[0], &size[1], &channels, 4);
    }
    pixels->width = (uint32_t)size[0];
    pixels->height = (uint32_t)size[1];
    if (is_out_of_memory) {
        return drl_fail(DRL_ERROR_MEMORY, "out of memory: could not decode the image");
    }
    if (from.is_overrun) {
        return drl_fail(DRL_ERROR_FORMAT, "the image is cut short");
    }
    if (pixels->data) {
        return DRL_OK;
    }
    const char *reason = stbi_failure_reason();
    const bool is_bloated = reason && strstr(reason, "memory");
    return drl_fail(DRL_ERROR_FORMAT, "the image is damaged (%s)",
                    is_bloated ? "it unpacks to far more than its pixels need"
                    : reason   ? reason
                               : "no cause given");
}

drl_result drl_stb_read(drl_bytes file, drl_pixels *pixels) {
    if (file.size > INT32_MAX) {
        return drl_fail(DRL_ERROR_LIMIT, "an image file of %zu bytes is too large", file.size);
    }
    is_out_of_memory = false;
    DRL_TRY(drl_png_check(file));
    DRL_TRY(read_header(file, pixels));
    pixels->is_half_float = stbi_is_hdr_from_memory(file.data, (int)file.size);
    if (pixels->is_half_float) {
        DRL_TRY(check_radiance_runs(file, pixels));
    }
    return decode(file, pixels);
}
