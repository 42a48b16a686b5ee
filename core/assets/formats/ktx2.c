#include "core/assets/formats/ktx2.h"

#include "core/assets/formats/byte_order.h"
#include "core/assets/formats/gpu_layouts.h"
#include "core/assets/formats/pixels.h"
#include "core/assets/texture/mipmaps.h"
#include "core/assets/texture/texture.h"
#include "core/base/try.h"

#include <drawlane/memory.h>

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* Offsets from the start of the file. Each field has 32 bits. */
enum {
    LINE_ENDS = 8,
    VULKAN_FORMAT = 12,
    WIDTH = 20,
    HEIGHT = 24,
    DEPTH = 28,
    LAYER_COUNT = 32,
    FACE_COUNT = 36,
    LEVEL_COUNT = 40,
    SCHEME = 44,
    DESCRIPTOR = 48, /* an offset and a length, as is the next */
    METADATA = 56,
    LEVEL_INDEX = 80,
    LEVEL_ENTRY_SIZE = 24, /* an offset, a length and the unpacked length, of 64 bits each */
};

/* Offsets of bytes in the data format descriptor, and their values. */
enum {
    COLOR_MODEL = 12,
    TRANSFER_FUNCTION = 14,
    DESCRIPTOR_FLAGS = 15,
    MODEL_ETC1S = 163,
    MODEL_UASTC = 166,
    MODEL_UASTC_HDR = 167,
    TRANSFER_SRGB = 2,
    FLAG_PREMULTIPLIED = 1,
};

typedef enum supercompression {
    SCHEME_NONE,
    SCHEME_BASIS_LZ,
    SCHEME_ZSTANDARD,
    SCHEME_ZLIB,
} supercompression;

/* Ranges of VkFormat that an error names. */
enum {
    FIRST_ETC2_FORMAT = 147,
    FIRST_ASTC_FORMAT = 157,
    LAST_ASTC_FORMAT = 184,
};

/* A few bytes of Zstandard can claim gigabytes. */
enum {
    FREE_BYTES = 128 << 20,
    BYTES_FOR_ONE_READ = 1024,
};

typedef struct ktx_file {
    drl_bytes bytes;
    drl_gpu_layout layout;
    bool is_bottom_up;
} ktx_file;

static uint32_t field(drl_bytes file, size_t offset) {
    return drl_little_32(file.data + offset);
}

static drl_result find_section(drl_bytes file, uint64_t offset, uint64_t size, const char *name,
                               drl_bytes *section) {
    if (size > 0 && (offset > file.size || size > file.size - offset)) {
        return drl_fail(DRL_ERROR_FORMAT, "the KTX2 texture is cut short in its %s", name);
    }
    *section = (drl_bytes){drl_bytes_from(file, offset).data, size};
    return DRL_OK;
}

static drl_result refuse_format(uint32_t format, uint32_t model, uint32_t scheme) {
    const char *const remedy = "save it as BC1 to BC7";
    if (scheme == SCHEME_BASIS_LZ || model == MODEL_ETC1S || model == MODEL_UASTC ||
        model == MODEL_UASTC_HDR) {
        return drl_fail(DRL_ERROR_UNSUPPORTED,
                        "the KTX2 texture is Basis Universal (%s), for which Drawlane has no "
                        "transcoder: %s, as with `ktx transcode`",
                        model >= MODEL_UASTC ? "UASTC" : "ETC1S", remedy);
    }
    if (format >= FIRST_ETC2_FORMAT && format <= LAST_ASTC_FORMAT) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the KTX2 texture is %s, which is not read: %s",
                        format < FIRST_ASTC_FORMAT ? "ETC2 or EAC" : "ASTC", remedy);
    }
    return drl_fail(DRL_ERROR_UNSUPPORTED,
                    "the KTX2 texture has VkFormat %u, which is not read: %s", format, remedy);
}

static drl_result read_format(ktx_file *ktx, bool is_color, drl_texture_desc *desc) {
    const drl_bytes file = ktx->bytes;
    drl_bytes descriptor = {0};
    DRL_TRY(find_section(file, field(file, DESCRIPTOR), field(file, DESCRIPTOR + 4),
                         "format descriptor", &descriptor));
    uint8_t basics[DESCRIPTOR_FLAGS + 1] = {0};
    if (descriptor.size >= sizeof(basics)) {
        memcpy(basics, descriptor.data, sizeof(basics));
    }
    bool is_srgb = false;
    const drl_gpu_layout *layout = drl_layout_of_vulkan(field(file, VULKAN_FORMAT), &is_srgb);
    const uint32_t scheme = field(file, SCHEME);
    if (!layout || scheme == SCHEME_BASIS_LZ) {
        return refuse_format(field(file, VULKAN_FORMAT), basics[COLOR_MODEL], scheme);
    }
    if (scheme > SCHEME_ZLIB) {
        return drl_fail(DRL_ERROR_UNSUPPORTED,
                        "the KTX2 texture has supercompression scheme %u, and only Zstandard and "
                        "zlib are read",
                        scheme);
    }
    is_srgb = is_srgb || basics[TRANSFER_FUNCTION] == TRANSFER_SRGB;
    ktx->layout = *layout;
    desc->format = is_srgb && is_color ? drl_format_as_srgb(layout->format) : layout->format;
    desc->is_premultiplied = basics[DESCRIPTOR_FLAGS] & FLAG_PREMULTIPLIED;
    return DRL_OK;
}

static drl_result read_shape(drl_bytes file, drl_texture_desc *desc) {
    const uint32_t faces = field(file, FACE_COUNT);
    const uint32_t layers = field(file, LAYER_COUNT);
    if (faces != 1 && faces != 6) {
        return drl_fail(DRL_ERROR_FORMAT, "the KTX2 texture has %u faces", faces);
    }
    if (field(file, DEPTH) > 1 || (faces == 6 && layers > 1)) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the KTX2 texture is %s, which is not read",
                        faces == 6 ? "an array of cubes" : "a 3D volume");
    }
    desc->type = faces == 6 ? DRL_IMAGE_CUBE : layers > 0 ? DRL_IMAGE_ARRAY : DRL_IMAGE_2D;
    desc->layers = faces == 6 ? 0 : layers;
    desc->width = field(file, WIDTH);
    desc->height = field(file, HEIGHT) ? field(file, HEIGHT) : 1;
    desc->level_count = field(file, LEVEL_COUNT) ? field(file, LEVEL_COUNT) : 1;
    DRL_TRY(drl_pixels_check_size(desc->width, desc->height, file.size, SIZE_MAX));
    return drl_stored_texture_check(desc);
}

/* Bit fields can be swizzled freely. Any other layout must read that way already. */
static drl_result apply_swizzle(const uint8_t letters[4], drl_gpu_layout *layout) {
    static const char names[] = {'r', 'g', 'b', 'a'};
    const drl_gpu_layout stored = *layout;
    const bool is_grey = stored.format == DRL_FORMAT_BC4;
    for (size_t i = 0; i < 4; i++) {
        const char *source = memchr(names, letters[i], sizeof(names));
        const bool is_missing = letters[i] == (i == 3 ? '1' : '0');
        if (stored.coding == DRL_CODING_MASKS && (source || is_missing)) {
            layout->masks[i] = source ? stored.masks[source - names] : 0;
        } else if (!is_missing && source != &names[i] && !(is_grey && i < 3 && source == names)) {
            return drl_fail(DRL_ERROR_UNSUPPORTED, "the KTX2 texture has a KTXswizzle that cannot "
                                                   "be applied to its format: save it without one");
        }
    }
    return DRL_OK;
}

/* Returns the value, or an empty span if the entry has another key. */
static drl_bytes value_of(drl_bytes entry, const char *key) {
    const size_t size = strlen(key) + 1;
    const bool matches = entry.size >= size && memcmp(entry.data, key, size) == 0;
    return drl_bytes_from(entry, matches ? size : entry.size);
}

static drl_result read_metadata(ktx_file *ktx) {
    drl_bytes rest = {0};
    DRL_TRY(find_section(ktx->bytes, field(ktx->bytes, METADATA), field(ktx->bytes, METADATA + 4),
                         "metadata", &rest));
    while (rest.size >= 4) {
        drl_bytes entry = {0};
        DRL_TRY(find_section(rest, 4, field(rest, 0), "metadata", &entry));
        const drl_bytes orientation = value_of(entry, "KTXorientation");
        const drl_bytes swizzle = value_of(entry, "KTXswizzle");
        ktx->is_bottom_up = ktx->is_bottom_up || drl_bytes_start_with(orientation, "ru");
        DRL_TRY(swizzle.size >= 4 ? apply_swizzle(swizzle.data, &ktx->layout) : DRL_OK);
        rest = drl_bytes_from(rest, 4 + (entry.size + 3) / 4 * 4);
    }
    return DRL_OK;
}

/* The bytes of all layers of a level, without supercompression. */
static size_t stored_size(const ktx_file *ktx, const drl_texture_desc *desc, uint32_t level) {
    return drl_layout_size(&ktx->layout, drl_level_size(desc->width, level),
                           drl_level_size(desc->height, level)) *
           drl_texture_layer_count(desc->type, desc->layers);
}

static drl_result find_levels(const ktx_file *ktx, const drl_texture_desc *desc,
                              drl_bytes *levels) {
    const drl_bytes file = ktx->bytes;
    const bool is_packed = field(file, SCHEME) != SCHEME_NONE;
    drl_bytes index = {0};
    DRL_TRY(find_section(file, LEVEL_INDEX, (uint64_t)desc->level_count * LEVEL_ENTRY_SIZE,
                         "level index", &index));
    for (uint32_t level = 0; level < desc->level_count; level++) {
        const uint8_t *entry = index.data + (size_t)level * LEVEL_ENTRY_SIZE;
        DRL_TRY(find_section(file, drl_little_endian(entry, 8), drl_little_endian(entry + 8, 8),
                             "pixels", &levels[level]));
        const uint64_t claimed = is_packed ? drl_little_endian(entry + 16, 8) : levels[level].size;
        if (claimed != stored_size(ktx, desc, level)) {
            return drl_fail(DRL_ERROR_FORMAT,
                            "level %u of the KTX2 texture has %ju bytes, and needs %zu", level,
                            (uintmax_t)claimed, stored_size(ktx, desc, level));
        }
    }
    return DRL_OK;
}

static drl_result check_growth(const ktx_file *ktx, drl_texture_desc desc) {
    desc.format = ktx->is_bottom_up ? drl_format_decoded(desc.format) : desc.format;
    const uint64_t allowance = FREE_BYTES + (uint64_t)ktx->bytes.size * BYTES_FOR_ONE_READ;
    if (drl_texture_given_size(&desc) > allowance || stored_size(ktx, &desc, 0) > allowance) {
        return drl_fail(
            DRL_ERROR_LIMIT,
            "the KTX2 texture unpacks to more than %ju bytes, the limit for a file of %zu",
            (uintmax_t)allowance, ktx->bytes.size);
    }
    return DRL_OK;
}

/* `result` must come out exactly full. */
static drl_result unpack(supercompression scheme, drl_bytes packed, drl_blob result,
                         uint32_t level) {
    bool is_whole = false;
    bool lacks_memory = false;
    if (scheme == SCHEME_ZSTANDARD) {
        const size_t size = ZSTD_decompress(result.data, result.size, packed.data, packed.size);
        is_whole = size == result.size;
        lacks_memory = ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation;
    } else {
        uLongf size = result.size;
        const int status = uncompress(result.data, &size, packed.data, packed.size);
        is_whole = status == Z_OK && size == result.size;
        lacks_memory = status == Z_MEM_ERROR;
    }
    if (lacks_memory) {
        return drl_fail(DRL_ERROR_MEMORY, "out of memory: could not unpack the KTX2 texture");
    }
    return is_whole ? DRL_OK
                    : drl_fail(DRL_ERROR_FORMAT, "level %u of the KTX2 texture is damaged", level);
}

/* `scratch` has room for the largest level, or is empty if the file has no supercompression. */
static drl_result convert_levels(const ktx_file *ktx, const drl_bytes *levels, drl_blob scratch,
                                 drl_stored_texture *texture) {
    const drl_texture_desc *desc = &texture->desc;
    drl_texture_data result;
    drl_texture_lay_out(desc, texture->pixels, &result);
    for (uint32_t level = 0; level < desc->level_count; level++) {
        drl_bytes stored = levels[level];
        if (scratch.data) {
            const drl_blob unpacked = {scratch.data, stored_size(ktx, desc, level)};
            DRL_TRY(unpack((supercompression)field(ktx->bytes, SCHEME), stored, unpacked, level));
            stored = drl_blob_bytes(unpacked);
        }
        drl_layout_convert(&ktx->layout, stored,
                           texture->pixels + (result.levels[level].pixels - texture->pixels));
    }
    return DRL_OK;
}

static drl_result read_levels(const ktx_file *ktx, drl_stored_texture *texture) {
    drl_bytes levels[DRL_TEXTURE_MAX_LEVELS] = {0};
    DRL_TRY(find_levels(ktx, &texture->desc, levels));
    DRL_TRY(check_growth(ktx, texture->desc));
    DRL_TRY(drl_stored_texture_allocate(texture));
    if (field(ktx->bytes, SCHEME) == SCHEME_NONE) {
        return convert_levels(ktx, levels, (drl_blob){0}, texture);
    }
    const size_t size = stored_size(ktx, &texture->desc, 0);
    const drl_blob scratch = {drl_allocate(size, 1), size};
    const drl_result result =
        scratch.data ? convert_levels(ktx, levels, scratch, texture) : DRL_ERROR_MEMORY;
    drl_free(scratch.data);
    return result;
}

drl_result drl_ktx2_read(drl_bytes file, bool is_color, drl_stored_texture *texture) {
    if (file.size < LEVEL_INDEX) {
        return drl_fail(DRL_ERROR_FORMAT, "the KTX2 texture is cut short in its header");
    }
    if (memcmp(file.data + LINE_ENDS, "\r\n\x1A\n", 4) != 0) {
        return drl_fail(DRL_ERROR_FORMAT,
                        "the KTX2 texture is damaged, as by a transfer in text mode");
    }
    ktx_file ktx = {.bytes = file};
    DRL_TRY(read_format(&ktx, is_color, &texture->desc));
    DRL_TRY(read_shape(file, &texture->desc));
    DRL_TRY(read_metadata(&ktx));
    DRL_TRY(read_levels(&ktx, texture));
    return ktx.is_bottom_up ? drl_stored_texture_flip(texture) : DRL_OK;
}
