
#include "core/assets/formats/gltf/textures.h"

#include "core/assets/formats/gltf/budget.h"
#include "core/assets/formats/gltf/buffers.h"
#include "core/assets/formats/gltf/members.h"
#include "core/assets/formats/gltf/uri.h"
#include "core/assets/texture/image.h"
#include "core/assets/texture/texture.h"
#include "core/base/saved_error.h"

/* glTF uses OpenGL's numbers. */
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

/* glTF ignores EXIF orientation, but the store's shared texture for a file applies it. So for a
 * rotated image, the model gets a texture of its own. */
static drl_texture load_as_stored(drl_assets *assets, const char *path, drl_format format) {
    const drl_texture shared = drl_texture_load_as(assets, path, format);
    if (!shared.generation || !drl_texture_is_turned(assets, shared)) {
        return shared;
    }
    drl_blob file = {0};
    drl_texture own = {0};
    if (drl_file_read(drl_texture_path(assets, shared), &file) == DRL_OK) {
        own = drl_texture_decode_as_stored(assets, drl_blob_bytes(file), format);
    }
    drl_free(file.data);
    drl_texture_release(assets, shared);
    if (!own.generation) {
        drl_file_blame(path);
    }
    return own;
}

static drl_result read_by_uri(drl_gltf *gltf, const char *uri, drl_format format,
                              drl_texture *texture) {
    if (drl_gltf_is_data(uri)) {
        drl_blob file = {0};
        DRL_TRY(drl_gltf_data(uri, &file));
        *texture = drl_texture_decode_as_stored(gltf->assets, drl_blob_bytes(file), format);
        drl_free(file.data);
    } else {
        char path[PATH_MAX];
        DRL_TRY(drl_gltf_path(gltf, uri, path));
        *texture = load_as_stored(gltf->assets, path, format);
    }
    return texture->generation ? drl_gltf_report_step(gltf) : drl_error_code();
}

static drl_result read_by_view(drl_gltf *gltf, drl_bytes file, drl_format format,
                               drl_texture *texture) {
    /* Each byte is decoded at most once per format, unless buffer views overlap. */
    gltf->bytes_decoded += file.size;
    if (gltf->bytes_decoded > 2 * gltf->bytes_read) {
        return drl_fail(DRL_ERROR_LIMIT, "its bytes belong to too many other images");
    }
    *texture = drl_texture_decode_as_stored(gltf->assets, file, format);
    return texture->generation ? drl_gltf_report_step(gltf) : drl_error_code();
}

static drl_texture *in_format(drl_gltf_image *image, drl_format format) {
    return format == DRL_FORMAT_SRGBA8 ? &image->colors : &image->data;
}

static drl_result read_image(drl_gltf *gltf, uint32_t index, const drl_json_value *image,
                             drl_format format, drl_texture *texture) {
    /* Check the cache first: even validating a data URI takes time in proportion to its length. */
    if (index < gltf->images.count && in_format(&gltf->images.items[index], format)->generation) {
        *texture = *in_format(&gltf->images.items[index], format);
        return DRL_OK;
    }
    const char *uri = NULL;
    drl_bytes file = {0};
    uint32_t view = 0;
    uint32_t stride = 0;
    DRL_TRY(drl_gltf_text(image, "uri", &uri));
    if (!uri) {
        DRL_TRY(drl_gltf_required_number(image, "bufferView", &view));
        DRL_TRY(drl_gltf_view(gltf, view, &file, &stride));
    }
    if (!DRL_ARRAY_EXTEND(&gltf->images, index + 1) ||
        !DRL_ARRAY_EXTEND(&gltf->images_by_view, view + 1)) {
        return DRL_ERROR_MEMORY;
    }
    drl_texture *cached =
        in_format(uri ? &gltf->images.items[index] : &gltf->images_by_view.items[view], format);
    if (!cached->generation) {
        DRL_TRY(uri ? read_by_uri(gltf, uri, format, cached)
                    : read_by_view(gltf, file, format, cached));
    }
    *texture = *cached;
    return DRL_OK;
}

static drl_wrap wrap_of(uint32_t number) {
    return number == CLAMP_TO_EDGE     ? DRL_WRAP_CLAMP
           : number == MIRRORED_REPEAT ? DRL_WRAP_MIRROR
                                       : DRL_WRAP_REPEAT;
}

static drl_result read_sampler(const drl_json_value *object, drl_sampler *sampler) {
    static const char *const keys[] = {"magFilter", "minFilter", "wrapS", "wrapT"};
    uint32_t numbers[DRL_COUNT_OF(keys)] = {0};
    for (uint32_t i = 0; i < DRL_COUNT_OF(keys); i++) {
        DRL_TRY(drl_gltf_number(object, keys[i], &numbers[i]));
    }
    const uint32_t minify = numbers[1];
    const bool is_blocky =
        minify == NEAREST || minify == NEAREST_MIPMAP_NEAREST || minify == NEAREST_MIPMAP_LINEAR;
    *sampler = (drl_sampler){
        .magnify = numbers[0] == NEAREST ? DRL_FILTER_NEAREST : DRL_FILTER_LINEAR,
        .minify = is_blocky ? DRL_FILTER_NEAREST : DRL_FILTER_LINEAR,
        .wrap_u = wrap_of(numbers[2]),
        .wrap_v = wrap_of(numbers[3]),
    };
    if (minify == NEAREST || minify == LINEAR) {
        sampler->mip = DRL_MIP_NONE;
    } else if (minify == NEAREST_MIPMAP_NEAREST || minify == LINEAR_MIPMAP_NEAREST) {
        sampler->mip = DRL_MIP_NEAREST;
    }
    return DRL_OK;
}

/* A texture with no image that can be read is an error if an extension gives it one. */
static drl_result refuse_other_sources(const drl_json_value *texture) {
    const drl_json_value *extensions = drl_json_member(texture, "extensions");
    for (uint32_t i = 0; drl_json_is(extensions, DRL_JSON_OBJECT) && i < extensions->count; i++) {
        if (drl_json_member(&extensions->members[i], "source")) {
            return drl_fail(DRL_ERROR_UNSUPPORTED,
                            "its image needs the extension %.100s, which is not supported, and it "
                            "has no fallback image",
                            extensions->members[i].key);
        }
    }
    return DRL_OK;
}

static drl_result read_source(drl_gltf *gltf, uint32_t index, drl_format format,
                              drl_texture *texture) {
    const drl_json_value *image = NULL;
    DRL_TRY(drl_gltf_element(gltf, "images", index, &image));
    return drl_gltf_within(read_image(gltf, index, image, format, texture), "images", index);
}

/* Leaves `texture` as none if the image is a kind of DDS that is not read. */
static drl_result try_dds(drl_gltf *gltf, uint32_t index, drl_format format, drl_texture *texture) {
    if (index < gltf->images.count && gltf->images.items[index].is_unsupported) {
        return DRL_OK;
    }
    drl_saved_error earlier;
    drl_error_save(&earlier);
    const drl_result result = read_source(gltf, index, format, texture);
    if (result != DRL_ERROR_UNSUPPORTED || index >= gltf->images.count) {
        return result;
    }
    gltf->images.items[index].is_unsupported = true;
    return drl_error_restore_if_ok(&earlier, DRL_OK);
}

static drl_result read_texture(drl_gltf *gltf, const drl_json_value *texture, drl_format format,
                               drl_map *map) {
    uint32_t source = DRL_GLTF_ABSENT;
    uint32_t dds = DRL_GLTF_ABSENT;
    uint32_t sampler = DRL_GLTF_ABSENT;
    const drl_json_value *element = NULL;
    DRL_TRY(drl_gltf_number(texture, "source", &source));
    /* Beside a WebP image, `source` is the fallback for a reader that lacks the format. */
    if (DRL_HAS_WEBP || source == DRL_GLTF_ABSENT) {
        DRL_TRY(
            drl_gltf_number(drl_gltf_extension(texture, "EXT_texture_webp"), "source", &source));
    }
    DRL_TRY(drl_gltf_number(drl_gltf_extension(texture, "MSFT_texture_dds"), "source", &dds));
    DRL_TRY(drl_gltf_number(texture, "sampler", &sampler));
    if (sampler != DRL_GLTF_ABSENT) {
        DRL_TRY(drl_gltf_element(gltf, "samplers", sampler, &element));
        DRL_TRY(drl_gltf_within(read_sampler(element, &map->sampler), "samplers", sampler));
    }
    if (source == DRL_GLTF_ABSENT) {
        return dds == DRL_GLTF_ABSENT ? refuse_other_sources(texture)
                                      : read_source(gltf, dds, format, &map->texture);
    }
    if (dds != DRL_GLTF_ABSENT) {
        DRL_TRY(try_dds(gltf, dds, format, &map->texture));
    }
    return map->texture.generation ? DRL_OK : read_source(gltf, source, format, &map->texture);
}

drl_result drl_gltf_texture_at(drl_gltf *gltf, uint32_t index, drl_format format, drl_map *map) {
    const drl_json_value *texture = NULL;
    DRL_TRY(drl_gltf_element(gltf, "textures", index, &texture));
    return drl_gltf_within(read_texture(gltf, texture, format, map), "textures", index);
}
