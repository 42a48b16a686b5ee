#include "core/assets/formats/obj/textures.h"

#include "core/assets/formats/obj/paths.h"
#include "core/assets/formats/obj/pixels.h"
#include "core/assets/texture/texture.h"
#include "core/base/try.h"

#include <drawlane/log.h>

#include <stdio.h>

enum {
    FREE_PIXELS = 4096 * 4096,
    PIXELS_FOR_ONE_READ = 8,
};

/* How a texture was made. Each value is a separate scope for texture names. */
typedef enum origin {
    COLOR_FILE,
    DATA_FILE,
    PLACEHOLDER,
    DECODED,
    COLOR_WITH_OPACITY,
    ROUGHNESS_WITH_METALLIC,
    NORMALS_FROM_HEIGHTS,
} origin;

/* Finds or adds a texture's cache entry. `*kept` is valid until the next call. */
static drl_result look_up(drl_obj_library *library, origin scope, const char *name,
                          drl_obj_texture **kept, bool *is_new) {
    uint32_t number = 0;
    if (scope == COLOR_FILE || scope == DATA_FILE) {
        DRL_TRY(drl_obj_file_number(&library->texture_names, scope, name, &number));
    } else {
        DRL_TRY(drl_obj_names_number(&library->texture_names, scope, name, &number));
    }
    *is_new = number == library->textures.count;
    if (!DRL_ARRAY_EXTEND(&library->textures, number + 1)) {
        return DRL_ERROR_MEMORY;
    }
    *kept = &library->textures.items[number];
    return DRL_OK;
}

static uint64_t pixels_of(const drl_obj_library *library, drl_texture texture) {
    const drl_texture_data *image = drl_texture_get(library->assets, texture);
    return image ? (uint64_t)image->levels[0].width * image->levels[0].height : 0;
}

static drl_result load(drl_obj_library *library, const drl_obj_map *map, origin scope,
                       drl_texture *texture) {
    *texture = (drl_texture){0};
    if (!map) {
        return DRL_OK;
    }
    char path[PATH_MAX];
    drl_obj_texture *kept = NULL;
    bool is_new = false;
    if (!drl_obj_find_file(library->assets, map->library, map->name, path)) {
        char beside_model[PATH_MAX];
        if (drl_obj_find_file(library->assets, library->path, map->name, beside_model)) {
            memcpy(path, beside_model, sizeof(path));
        }
    }
    DRL_TRY(look_up(library, scope, path, &kept, &is_new));
    if (is_new) {
        kept->handle = drl_texture_load_as(
            library->assets, path, scope == COLOR_FILE ? DRL_FORMAT_SRGBA8 : DRL_FORMAT_RGBA8);
        library->pixels_read += pixels_of(library, kept->handle);
    }
    if (is_new && !kept->handle.generation) {
        if (drl_error_code() == DRL_ERROR_MEMORY) {
            return DRL_ERROR_MEMORY;
        }
        drl_log(DRL_LOG_WARNING, "%s: line %u: %s", map->library, map->line, drl_error_message());
    }
    *texture = kept->handle;
    return DRL_OK;
}

static drl_result placeholder(drl_obj_library *library, drl_texture *texture) {
    enum {
        SIDE = 32,
        SQUARE = 4
    };
    static const uint8_t colors[2][4] = {{255, 0, 255, 255}, {64, 64, 64, 255}};
    drl_obj_texture *kept = NULL;
    bool is_new = false;
    DRL_TRY(look_up(library, PLACEHOLDER, "", &kept, &is_new));
    if (is_new) {
        uint8_t pixels[SIDE * SIDE][4];
        for (int i = 0; i < SIDE * SIDE; i++) {
            memcpy(pixels[i], colors[(i % SIDE / SQUARE + i / SIDE / SQUARE) % 2], 4);
        }
        kept->handle = drl_texture_create(
            library->assets,
            &(drl_texture_desc){.width = SIDE, .height = SIDE, .pixels = (const uint8_t *)pixels});
    }
    *texture = kept->handle;
    return texture->generation ? DRL_OK : drl_error_code();
}

/* Replaces a compressed texture with a copy whose pixels can be read. */
static drl_result make_readable(drl_obj_library *library, drl_texture *texture) {
    const drl_texture_data *image = drl_texture_get(library->assets, *texture);
    if (!image || !drl_format_is_compressed(image->format)) {
        return DRL_OK;
    }
    char name[16];
    snprintf(name, sizeof(name), "%u", texture->index);
    drl_obj_texture *kept = NULL;
    bool is_new = false;
    DRL_TRY(look_up(library, DECODED, name, &kept, &is_new));
    if (is_new) {
        kept->handle = drl_texture_create_decoded(library->assets, image);
    }
    *texture = kept->handle;
    return texture->generation ? DRL_OK : drl_error_code();
}

/* One of the images that a texture is made from. */
typedef struct source_image {
    drl_texture texture;
    char channel;
} source_image;

static drl_result load_source_image(drl_obj_library *library, const drl_obj_map *map,
                                    source_image *loaded) {
    *loaded = (source_image){.channel = 'l'};
    if (map && map->channel) {
        loaded->channel = map->channel;
    }
    DRL_TRY(load(library, map, DATA_FILE, &loaded->texture));
    return make_readable(library, &loaded->texture);
}

static drl_texture make(drl_assets *assets, origin recipe, source_image first,
                        source_image second) {
    const drl_obj_channel one = {drl_texture_get(assets, first.texture), first.channel};
    const drl_obj_channel other = {drl_texture_get(assets, second.texture), second.channel};
    if (recipe == COLOR_WITH_OPACITY) {
        const drl_obj_channel channels[] = {
            {one.image, 'r'}, {one.image, 'g'}, {one.image, 'b'}, other};
        return drl_obj_merge_channels(assets, channels, DRL_FORMAT_SRGBA8);
    }
    if (recipe == ROUGHNESS_WITH_METALLIC) {
        const drl_obj_channel channels[] = {{0}, one, other, {0}};
        return drl_obj_merge_channels(assets, channels, DRL_FORMAT_RGBA8);
    }
    return drl_obj_normals_from_heights(assets, one);
}

/* Limits the pixels of combined textures, since a short MTL file can pair a few images and channels
 * in very many ways. */
static drl_result charge_for_combining(drl_obj_library *library, source_image first,
                                       source_image second) {
    const uint64_t one = pixels_of(library, first.texture);
    const uint64_t other = pixels_of(library, second.texture);
    const uint64_t allowance = FREE_PIXELS + library->pixels_read * PIXELS_FOR_ONE_READ;
    library->pixels_made += one > other ? one : other;
    if (library->pixels_made > allowance) {
        return drl_fail(DRL_ERROR_LIMIT,
                        "its maps combine into more than %ju pixels, the limit for images of %ju",
                        (uintmax_t)allowance, (uintmax_t)library->pixels_read);
    }
    return DRL_OK;
}

static drl_result combine(drl_obj_library *library, origin recipe, source_image first,
                          source_image second, drl_obj_texture *texture) {
    char name[64];
    snprintf(name, sizeof(name), "%u %d %u %d", first.texture.index, first.channel,
             second.texture.index, second.channel);
    drl_obj_texture *kept = NULL;
    bool is_new = false;
    DRL_TRY(look_up(library, recipe, name, &kept, &is_new));
    if (is_new) {
        DRL_TRY(charge_for_combining(library, first, second));
        kept->handle = make(library->assets, recipe, first, second);
        if (!kept->handle.generation) {
            return drl_error_code();
        }
        kept->blend = drl_obj_blend_for(drl_texture_get(library->assets, kept->handle));
    }
    *texture = *kept;
    return DRL_OK;
}

drl_result drl_obj_color_texture(drl_obj_library *library, const drl_obj_map *color,
                                 const drl_obj_map *opacity, drl_obj_texture *texture) {
    *texture = (drl_obj_texture){0};
    DRL_TRY(load(library, color, COLOR_FILE, &texture->handle));
    if (color && !texture->handle.generation) {
        DRL_TRY(placeholder(library, &texture->handle));
    }
    source_image mask = {0};
    DRL_TRY(load_source_image(library, opacity, &mask));
    const drl_texture_data *image = drl_texture_get(library->assets, mask.texture);
    if (!opacity || !image) {
        return DRL_OK;
    }
    /* Blender names the colour image as the opacity map, and means its alpha channel. */
    const bool is_shared = color && strcmp(color->name, opacity->name) == 0;
    if (!opacity->channel && (is_shared || drl_obj_image_has_alpha(image))) {
        mask.channel = 'm';
    }
    DRL_TRY(make_readable(library, &texture->handle));
    return combine(library, COLOR_WITH_OPACITY, (source_image){texture->handle, 0}, mask, texture);
}

drl_result drl_obj_emission_texture(drl_obj_library *library, const drl_obj_map *emission,
                                    drl_texture *texture) {
    return load(library, emission, COLOR_FILE, texture);
}

/* A bump map should hold heights, but Blender and others also export normal maps as bump maps. */
drl_result drl_obj_normal_texture(drl_obj_library *library, const drl_obj_map *normals_or_heights,
                                  drl_texture *texture) {
    DRL_TRY(load(library, normals_or_heights, DATA_FILE, texture));
    const drl_texture_data *stored = drl_texture_get(library->assets, *texture);
    if (!stored || stored->format == DRL_FORMAT_BC5) {
        return DRL_OK;
    }
    source_image source = {0};
    DRL_TRY(load_source_image(library, normals_or_heights, &source));
    drl_obj_texture normals = {.handle = *texture};
    const drl_texture_data *image = drl_texture_get(library->assets, source.texture);
    if (drl_obj_image_is_grey(image)) {
        DRL_TRY(combine(library, NORMALS_FROM_HEIGHTS, source, (source_image){0}, &normals));
    }
    *texture = normals.handle;
    return DRL_OK;
}

drl_result drl_obj_surface_texture(drl_obj_library *library, const drl_obj_map **roughness,
                                   const drl_obj_map **metallic, drl_texture *texture) {
    source_image rough = {0};
    source_image metal = {0};
    DRL_TRY(load_source_image(library, *roughness, &rough));
    DRL_TRY(load_source_image(library, *metallic, &metal));
    *roughness = rough.texture.generation ? *roughness : NULL;
    *metallic = metal.texture.generation ? *metallic : NULL;
    drl_obj_texture both = {0};
    if (*roughness || *metallic) {
        DRL_TRY(combine(library, ROUGHNESS_WITH_METALLIC, rough, metal, &both));
    }
    *texture = both.handle;
    return DRL_OK;
}
