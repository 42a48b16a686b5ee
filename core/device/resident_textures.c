#include "core/device/resident_textures.h"

#include "core/assets/store/change_log.h"
#include "core/assets/texture/alpha.h"
#include "core/assets/texture/blocks.h"
#include "core/assets/texture/texture.h"
#include "core/base/try.h"
#include "core/device/formats.h"

/* Rows are converted this many at a time, which is a whole number of blocks. */
enum {
    STRIP_HEIGHT = 64
};

/* The levels that a copy is filled from, and what they need on the way. */
typedef struct pixel_source {
    const drl_texture_data *data;
    const drl_texture_level *levels;
    bool premultiplies;
} pixel_source;

/* A texture that is too large for the device starts at a later mipmap: the first that fits, or else
 * the last. */
static uint32_t first_level_of(const drl_device *device, const drl_texture_data *data) {
    uint32_t level = 0;
    while (level + 1 < data->level_count &&
           (data->levels[level].width > device->max_texture_size ||
            data->levels[level].height > device->max_texture_size)) {
        level++;
    }
    return level;
}

static drl_gpu_image describe(const drl_resident_textures *textures, drl_texture texture,
                              const drl_texture_data *data, bool is_target) {
    const drl_device *device = textures->objects->device;
    const uint32_t first = first_level_of(device, data);
    const char *path = drl_texture_path(textures->assets, texture);
    /* Allow storage from the start, as recreating the image for a later compute pass would lose the
     * pixels that were drawn into it. */
    const bool can_be_storage =
        (device->capabilities & DRL_CAN_COMPUTE) && drl_format_can_be_storage(data->format);
    const bool is_sampled_as_stored = device->compressed_formats >> data->format & 1;
    return (drl_gpu_image){
        .name = path ? path : "a texture",
        .width = data->levels[first].width,
        .height = data->levels[first].height,
        .format = is_sampled_as_stored ? data->format : drl_format_decoded(data->format),
        .type = data->type,
        .layers = data->layers,
        .levels = data->level_count - first,
        .is_target = is_target,
        .is_storage = is_target && can_be_storage,
        .is_texture = true,
    };
}

static drl_result write_image(drl_objects *objects, drl_gpu_target destination, drl_range rows,
                              const uint8_t *pixels) {
    objects->device->counters.asset_bytes_uploaded += drl_written_size(destination, rows);
    return objects->api.image_write(objects->device, destination, rows, pixels);
}

/* `layer` is one layer of a level, and `rows` count from its top. */
static drl_result upload_layer(drl_resident_textures *textures, const pixel_source *source,
                               drl_texture_level layer, drl_gpu_target destination,
                               drl_range rows) {
    const drl_format format = source->data->format;
    const uint8_t *pixels = layer.pixels + drl_texture_layer_size(format, layer.width, rows.first);
    if (!source->premultiplies && format == destination.image->format) {
        return write_image(textures->objects, destination, rows, pixels);
    }
    for (uint32_t done = 0; done < rows.count; done += STRIP_HEIGHT) {
        const uint32_t rest = rows.count - done;
        const drl_range strip = {rows.first + done, rest < STRIP_HEIGHT ? rest : STRIP_HEIGHT};
        if (!DRL_ARRAY_RESERVE(&textures->converted,
                               (uint32_t)drl_written_size(destination, strip))) {
            return DRL_ERROR_MEMORY;
        }
        uint8_t *converted = textures->converted.items;
        if (source->premultiplies) {
            drl_pixels_premultiply(format, pixels, (size_t)layer.width * strip.count, converted);
        } else {
            drl_blocks_decode(format, (drl_texture_level){layer.width, strip.count, pixels},
                              converted);
        }
        DRL_TRY(write_image(textures->objects, destination, strip, converted));
        pixels += drl_texture_layer_size(format, layer.width, strip.count);
    }
    return DRL_OK;
}

/* `rows` counts through all layers, as if they were stacked into one tall image. */
static drl_result upload_rows(drl_resident_textures *textures, const pixel_source *source,
                              const drl_texture_level *level, drl_gpu_target destination,
                              drl_range rows) {
    const size_t layer_size =
        drl_texture_layer_size(source->data->format, level->width, level->height);
    const uint32_t first_layer = destination.layer;
    const uint32_t end = rows.first + rows.count;
    for (uint32_t row = rows.first; row < end;) {
        const uint32_t first = row % level->height;
        const uint32_t room = level->height - first;
        const uint32_t count = end - row < room ? end - row : room;
        destination.layer = first_layer + row / level->height;
        drl_texture_level layer = *level;
        layer.pixels += row / level->height * layer_size;
        DRL_TRY(upload_layer(textures, source, layer, destination, (drl_range){first, count}));
        row += count;
    }
    return DRL_OK;
}

static drl_result upload(drl_resident_textures *textures, drl_texture texture,
                         const pixel_source *source, drl_texture_copy *copy) {
    const drl_texture_data *data = source->data;
    const uint32_t first = data->level_count - copy->image->levels;
    const uint32_t revision = copy->revision;
    /* Revision 0 makes the next attempt upload everything, in case this one fails part of the
     * way. */
    copy->revision = 0;
    for (uint32_t level = first; level < data->level_count; level++) {
        const drl_gpu_target destination = {
            .image = copy->image, .level = level - first, .layer = copy->place.layer};
        const drl_range rows = drl_texture_changes(textures->assets, texture, level, revision);
        DRL_TRY(upload_rows(textures, source, &source->levels[level], destination, rows));
    }
    copy->revision = data->revision;
    return DRL_OK;
}

static void drop_copy(drl_resident_textures *textures, drl_texture_copy *copy) {
    if (copy->place.array) {
        drl_texture_arrays_give(&textures->arrays, textures->objects, copy->place);
    } else {
        drl_image_object_retire(textures->objects, copy->image);
    }
    *copy = (drl_texture_copy){0};
}

static void drop(drl_resident_textures *textures, drl_resident_texture *resident) {
    drop_copy(textures, &resident->as_stored);
    drop_copy(textures, &resident->premultiplied);
    drop_copy(textures, &resident->layer_as_stored);
    drop_copy(textures, &resident->layer_premultiplied);
    resident->texture = (drl_texture){0};
}

/* A texture stays a target, so that it keeps what was drawn, unless it is reloaded as compressed.
 */
static bool stays_target(const drl_resident_texture *resident, const drl_texture_data *data) {
    const drl_gpu_image *image = resident->as_stored.image;
    return image && image->is_target && !drl_format_is_compressed(data->format);
}

static drl_result update(drl_resident_textures *textures, drl_resident_texture *resident,
                         const drl_texture_data *data, drl_texture_copy *copy, bool is_target) {
    const drl_gpu_image wanted = describe(textures, resident->texture, data, is_target);
    if (!copy->image || copy->image->is_target != is_target ||
        !drl_images_are_alike(copy->image, &wanted)) {
        drop_copy(textures, copy);
        textures->objects->device->counters.new_targets += is_target;
        copy->image = drl_image_object_create(textures->objects, &wanted);
    }
    const drl_texture_level *to_blend =
        drl_texture_levels_to_blend(textures->assets, resident->texture);
    if (is_target || !to_blend) {
        drop_copy(textures, &resident->premultiplied);
    }
    /* Passes blend with premultiplied colours, so a colour target starts with those. */
    const bool premultiplies = to_blend && (copy == &resident->premultiplied ||
                                            (is_target && data->format == DRL_FORMAT_SRGBA8));
    const pixel_source source = {data, premultiplies ? to_blend : data->levels, premultiplies};
    return copy->image ? upload(textures, resident->texture, &source, copy) : drl_error_code();
}

/* Returns the entry of a texture that exists, or NULL when memory runs out. */
static drl_resident_texture *entry_of(drl_resident_textures *textures, drl_texture texture) {
    if (!DRL_ARRAY_EXTEND(&textures->copies, texture.index + 1)) {
        return NULL;
    }
    drl_resident_texture *resident = &textures->copies.items[texture.index];
    if (resident->texture.generation != texture.generation) {
        drop(textures, resident);
        resident->texture = texture;
    }
    return resident;
}

static drl_result get(drl_resident_textures *textures, drl_texture texture, drl_alpha_mode mode,
                      bool is_target, drl_gpu_image **image) {
    const drl_texture_data *data = drl_texture_get(textures->assets, texture);
    *image = NULL;
    if (!data) {
        return DRL_OK;
    }
    drl_resident_texture *resident = entry_of(textures, texture);
    if (!resident) {
        return DRL_ERROR_MEMORY;
    }
    is_target = is_target || stays_target(resident, data);
    const bool is_premultiplied = mode == DRL_ALPHA_PREMULTIPLIED && !is_target &&
                                  drl_texture_levels_to_blend(textures->assets, texture);
    drl_texture_copy *copy = is_premultiplied ? &resident->premultiplied : &resident->as_stored;
    if (!copy->image || copy->revision != data->revision || copy->image->is_target != is_target) {
        DRL_TRY(update(textures, resident, data, copy, is_target));
    }
    *image = copy->image;
    return DRL_OK;
}

static drl_result update_layer(drl_resident_textures *textures, drl_texture texture,
                               const pixel_source *source, drl_texture_copy *copy) {
    const drl_gpu_image wanted = describe(textures, texture, source->data, false);
    if (!copy->image || !drl_layers_are_alike(copy->image, &wanted)) {
        drop_copy(textures, copy);
        DRL_TRY(
            drl_texture_arrays_take(&textures->arrays, textures->objects, &wanted, &copy->place));
        copy->image = textures->arrays.items[copy->place.array - 1].image;
    }
    return upload(textures, texture, source, copy);
}

drl_result drl_resident_texture_layer(drl_resident_textures *textures,
                                      const drl_sampled_texture *sampled, drl_texture_copy *copy) {
    const drl_texture_data *data = drl_texture_get(textures->assets, sampled->texture);
    *copy = (drl_texture_copy){0};
    if (!data || data->type != DRL_IMAGE_2D) {
        return DRL_OK;
    }
    drl_resident_texture *resident = entry_of(textures, sampled->texture);
    if (!resident || stays_target(resident, data)) {
        return resident ? DRL_OK : DRL_ERROR_MEMORY;
    }
    const drl_texture_level *to_blend =
        sampled->sampler.alpha == DRL_ALPHA_PREMULTIPLIED
            ? drl_texture_levels_to_blend(textures->assets, sampled->texture)
            : NULL;
    drl_texture_copy *own = to_blend ? &resident->layer_premultiplied : &resident->layer_as_stored;
    if (own->revision != data->revision) {
        const pixel_source source = {data, to_blend ? to_blend : data->levels, to_blend != NULL};
        DRL_TRY(update_layer(textures, sampled->texture, &source, own));
    }
    *copy = *own;
    return DRL_OK;
}

drl_result drl_resident_texture_get(drl_resident_textures *textures, drl_texture texture,
                                    bool is_target, drl_gpu_image **image) {
    return get(textures, texture, DRL_ALPHA_STRAIGHT, is_target, image);
}

drl_result drl_resident_texture_sample(drl_resident_textures *textures,
                                       const drl_sampled_texture *sampled, drl_gpu_image **image) {
    return get(textures, sampled->texture, sampled->sampler.alpha, false, image);
}

void drl_resident_textures_sweep(drl_resident_textures *textures, uint64_t revision) {
    drl_changed_assets changed =
        drl_assets_changed_since(textures->assets, DRL_ASSET_TEXTURE, revision);
    while (drl_changed_assets_next(&changed)) {
        if (changed.index < textures->copies.count &&
            !drl_texture_get(textures->assets, textures->copies.items[changed.index].texture)) {
            drop(textures, &textures->copies.items[changed.index]);
        }
    }
}

void drl_resident_textures_free(drl_resident_textures *textures) {
    for (uint32_t i = 0; i < textures->copies.count; i++) {
        drop(textures, &textures->copies.items[i]);
    }
    DRL_ARRAY_FREE(&textures->copies);
    DRL_ARRAY_FREE(&textures->arrays);
    DRL_ARRAY_FREE(&textures->converted);
}
