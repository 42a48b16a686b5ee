#include "core/scene/files/asset_codec.h"

#include "core/assets/texture/texture.h"
#include "core/base/try.h"

#include <string.h>

const drl_enumerator drl_format_names[] = {
    {"srgba8", DRL_FORMAT_SRGBA8},
    {"rgba8", DRL_FORMAT_RGBA8},
    {"r8", DRL_FORMAT_R8},
    {"rgba16f", DRL_FORMAT_RGBA16F},
    {"bc1", DRL_FORMAT_BC1},
    {"bc1_srgb", DRL_FORMAT_BC1_SRGB},
    {"bc1_opaque", DRL_FORMAT_BC1_OPAQUE},
    {"bc1_opaque_srgb", DRL_FORMAT_BC1_OPAQUE_SRGB},
    {"bc2", DRL_FORMAT_BC2},
    {"bc2_srgb", DRL_FORMAT_BC2_SRGB},
    {"bc3", DRL_FORMAT_BC3},
    {"bc3_srgb", DRL_FORMAT_BC3_SRGB},
    {"bc4", DRL_FORMAT_BC4},
    {"bc5", DRL_FORMAT_BC5},
    {"bc6h", DRL_FORMAT_BC6H},
    {"bc6h_signed", DRL_FORMAT_BC6H_SIGNED},
    {"bc7", DRL_FORMAT_BC7},
    {"bc7_srgb", DRL_FORMAT_BC7_SRGB},
    {0},
};

static const drl_enumerator type_names[] = {
    {"2d", DRL_IMAGE_2D},
    {"array", DRL_IMAGE_ARRAY},
    {"cube", DRL_IMAGE_CUBE},
    {0},
};

typedef struct texture_record {
    uint32_t width;
    uint32_t height;
    drl_format format;
    bool no_mipmaps;
    drl_image_type type;
    uint32_t layers; /* of an array */
    const uint8_t *pixels;
    uint32_t size;
    uint32_t level_count; /* in `pixels`, if the mipmaps were given */
    bool is_premultiplied;
} texture_record;

#define SIZE_FIELDS                                                                                \
    DRL_FIELD(texture_record, width), DRL_FIELD(texture_record, height),                           \
        DRL_FIELD_AS(texture_record, format, DRL_AS_ENUM(drl_format_names)),                       \
        DRL_FIELD_AS(texture_record, type, DRL_AS_ENUM(type_names)),                               \
        DRL_FIELD(texture_record, layers), DRL_FIELD(texture_record, level_count)

static const drl_field fields[] = {
    SIZE_FIELDS,
    DRL_FIELD(texture_record, no_mipmaps),
    DRL_FIELD(texture_record, is_premultiplied),
    DRL_FIELD_LIST(texture_record, pixels, size, DRL_AS_UINT),
    {0},
};

/* Without this limit, a few bytes of a file could ask for all the memory there is. */
static bool take_blank_bytes(size_t *taken, size_t size) {
    const bool fits = size <= DRL_SCENE_MAX_BLANK_BYTES - *taken;
    *taken += fits ? size : 0;
    return fits;
}

drl_result drl_texture_store(drl_asset_writer *writer, drl_asset_id id, drl_data_node *record) {
    const drl_texture_desc desc =
        drl_texture_describe(writer->assets, DRL_ASSET_HANDLE(drl_texture, id));
    texture_record saved = {.width = desc.width,
                            .height = desc.height,
                            .format = desc.format,
                            .no_mipmaps = desc.no_mipmaps,
                            .pixels = desc.pixels,
                            .type = desc.type,
                            .layers = desc.layers,
                            .size = (uint32_t)drl_texture_given_size(&desc),
                            .level_count = desc.level_count,
                            .is_premultiplied = desc.is_premultiplied};
    const bool is_blank =
        saved.pixels[0] == 0 && memcmp(saved.pixels, saved.pixels + 1, saved.size - 1) == 0;
    if (is_blank && take_blank_bytes(&writer->blank_bytes, saved.size)) {
        saved.size = 0;
    }
    return drl_encode(&writer->codec, fields, &saved, record);
}

static drl_texture_desc desc_of(const texture_record *saved) {
    return (drl_texture_desc){saved->width,  saved->height,      saved->format,
                              saved->pixels, saved->no_mipmaps,  saved->type,
                              saved->layers, saved->level_count, saved->is_premultiplied};
}

static size_t size_of(const texture_record *saved) {
    const drl_texture_desc desc = desc_of(saved);
    return drl_texture_given_size(&desc);
}

drl_result drl_texture_claim(drl_arena *arena, drl_data_node *record, size_t *blank_bytes) {
    static const drl_field size_fields[] = {SIZE_FIELDS, {0}};
    if (drl_data_find(record, "file")) {
        return DRL_OK;
    }
    texture_record saved = {0};
    DRL_TRY(drl_decode(&(drl_codec){.arena = arena}, size_fields, record, NULL, &saved));
    if (saved.width > DRL_TEXTURE_MAX_SIZE || saved.height > DRL_TEXTURE_MAX_SIZE) {
        return drl_fail(DRL_ERROR_LIMIT, "line %u: %u x %u is past the limit of %d a side",
                        record->line, saved.width, saved.height, DRL_TEXTURE_MAX_SIZE);
    }
    if (saved.level_count > DRL_TEXTURE_MAX_LEVELS) {
        return drl_data_fail(record, NULL, "it claims %u levels", saved.level_count);
    }
    const drl_data_node *pixels = drl_data_find(record, "pixels");
    if ((!pixels || pixels->count == 0) && !take_blank_bytes(blank_bytes, size_of(&saved))) {
        return drl_fail(DRL_ERROR_LIMIT,
                        "line %u: the textures that have no pixels pass the limit of %zu MiB",
                        record->line, DRL_SCENE_MAX_BLANK_BYTES >> 20);
    }
    return DRL_OK;
}

drl_result drl_texture_restore(drl_asset_reader *reader, drl_data_node *record, drl_asset_id *id) {
    texture_record saved = {0};
    DRL_TRY(drl_decode(&reader->codec, fields, record, NULL, &saved));
    if (saved.pixels && saved.size != size_of(&saved)) {
        return drl_data_fail(record, NULL, "its pixels have %u bytes, and %u x %u take %zu",
                             saved.size, saved.width, saved.height, size_of(&saved));
    }
    const drl_texture_desc desc = desc_of(&saved);
    const drl_texture texture = drl_texture_create(reader->assets, &desc);
    *id = DRL_ASSET_ID(DRL_ASSET_TEXTURE, texture);
    return drl_asset_made(record, *id);
}
