#include "core/assets/texture/texture.h"

#include "core/assets/store/history.h"
#include "core/assets/store/store.h"
#include "core/assets/store/transfer_plan.h"
#include "core/assets/texture/alpha.h"
#include "core/assets/texture/mipmaps.h"
#include "core/base/try.h"

#include <stdalign.h>
#include <string.h>

typedef struct texture_asset {
    drl_asset asset;
    drl_texture_data data;
    uint8_t *pixels;     /* all levels, one after another */
    drl_history history; /* of the rows of level 0 */
    bool is_turned;
    bool has_given_mipmaps;

    /* Once a texel is not opaque, blending needs other mipmaps than an opaque material does. */
    bool has_alpha;
    drl_texture_data weighted; /* level 0 and any given mipmaps are those of `data` */
    uint8_t *weighted_mipmaps; /* laid out as the levels from 1 on in `pixels`, or NULL */
} texture_asset;

static drl_asset_id id_of(drl_texture texture) {
    return DRL_ASSET_ID(DRL_ASSET_TEXTURE, texture);
}

static void dispose(drl_assets *assets, drl_asset *asset) {
    (void)assets;
    texture_asset *texture = (texture_asset *)asset;
    drl_free(texture->pixels);
    drl_free(texture->weighted_mipmaps);
}

static void move(const drl_transfer_plan *plan, drl_asset *asset, const drl_asset *old) {
    (void)plan;
    texture_asset *texture = (texture_asset *)asset;
    if (old) {
        texture->data.revision = ((const texture_asset *)old)->data.revision;
        drl_history_restart(&texture->history, &texture->data.revision);
    }
}

uint32_t drl_texture_layer_count(drl_image_type type, uint32_t layers) {
    return layers ? layers : type == DRL_IMAGE_CUBE ? 6 : 1;
}

static drl_result check_layers(const drl_texture_desc *desc) {
    const uint32_t layers = drl_texture_layer_count(desc->type, desc->layers);
    const bool is_valid = desc->type == DRL_IMAGE_ARRAY
                              ? layers <= DRL_TEXTURE_MAX_LAYERS
                              : (unsigned)desc->type <= DRL_IMAGE_CUBE &&
                                    layers == drl_texture_layer_count(desc->type, 0);
    if (!is_valid || (desc->type == DRL_IMAGE_CUBE && desc->width != desc->height)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "a texture has 1 layer, or up to %d as a DRL_IMAGE_ARRAY, or 6 square "
                        "ones as a DRL_IMAGE_CUBE",
                        DRL_TEXTURE_MAX_LAYERS);
    }
    return DRL_OK;
}

static drl_result check_levels(const drl_texture_desc *desc) {
    const uint32_t most = desc->no_mipmaps ? 1 : drl_mip_count(desc->width, desc->height);
    if (desc->level_count > most) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a texture of %u x %u%s has at most %u levels, not %u",
                        desc->width, desc->height, desc->no_mipmaps ? " with no_mipmaps" : "", most,
                        desc->level_count);
    }
    /* Scene files count a texture's bytes in 32 bits. */
    if (drl_texture_given_size(desc) > UINT32_MAX) {
        return drl_fail(DRL_ERROR_LIMIT, "a texture's layers must together take less than 4 GiB");
    }
    return DRL_OK;
}

drl_result drl_texture_check(const drl_texture_desc *desc) {
    if (!desc || desc->width == 0 || desc->height == 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a texture needs a width and a height");
    }
    if (desc->width > DRL_TEXTURE_MAX_SIZE || desc->height > DRL_TEXTURE_MAX_SIZE) {
        return drl_fail(DRL_ERROR_LIMIT, "a texture of %u x %u is past the limit of %d a side",
                        desc->width, desc->height, DRL_TEXTURE_MAX_SIZE);
    }
    if (drl_texture_layer_size(desc->format, 1, 1) == 0) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "a texture's format must be SRGBA8, RGBA8, R8, RGBA16F, or BC1 to BC7");
    }
    DRL_TRY(check_layers(desc));
    return check_levels(desc);
}

/* The bytes of the first `count` levels, with all their layers. */
static size_t size_of_levels(const drl_texture_desc *desc, uint32_t count) {
    size_t size = 0;
    for (uint32_t level = 0; level < count; level++) {
        size += drl_texture_layer_size(desc->format, drl_level_size(desc->width, level),
                                       drl_level_size(desc->height, level));
    }
    return size * drl_texture_layer_count(desc->type, desc->layers);
}

size_t drl_texture_given_size(const drl_texture_desc *desc) {
    return size_of_levels(desc, desc->level_count ? desc->level_count : 1);
}

static uint32_t level_count_of(const drl_texture_desc *desc) {
    if (desc->level_count) {
        return desc->level_count;
    }
    const bool has_mipmaps = !desc->no_mipmaps && !drl_format_is_compressed(desc->format);
    return has_mipmaps ? drl_mip_count(desc->width, desc->height) : 1;
}

void drl_texture_lay_out(const drl_texture_desc *desc, const uint8_t *pixels,
                         drl_texture_data *data) {
    *data = (drl_texture_data){.format = desc->format,
                               .pixel_size = drl_pixel_size(desc->format),
                               .level_count = level_count_of(desc),
                               .type = desc->type,
                               .layers = drl_texture_layer_count(desc->type, desc->layers),
                               .is_premultiplied = desc->is_premultiplied};
    for (uint32_t level = 0; level < data->level_count; level++) {
        data->levels[level] = (drl_texture_level){drl_level_size(desc->width, level),
                                                  drl_level_size(desc->height, level),
                                                  pixels + size_of_levels(desc, level)};
    }
}

static size_t layer_size(const drl_texture_data *data, uint32_t level) {
    return drl_texture_layer_size(data->format, data->levels[level].width,
                                  data->levels[level].height);
}

static size_t level_size(const drl_texture_data *data, uint32_t level) {
    return layer_size(data, level) * data->layers;
}

/* Rows are numbered on from one layer into the next. */
static uint32_t row_count(const drl_texture_data *data) {
    return data->levels[0].height * data->layers;
}

/* `rows` count from the top of that layer. `mipmaps` is where level 1 of `data` starts. */
static void update_mipmaps(drl_texture_data data, uint8_t *mipmaps, bool weights_by_alpha,
                           uint32_t layer, drl_range rows) {
    for (uint32_t level = 0; level + 1 < data.level_count; level++) {
        data.levels[level].pixels += layer * layer_size(&data, level);
        rows = drl_mip_rows(rows, data.levels[level].height);
        drl_mip_reduce(&data, level, rows, weights_by_alpha,
                       mipmaps + layer * layer_size(&data, level + 1));
        mipmaps += level_size(&data, level + 1);
    }
}

/* Starts the weighted mipmaps as a copy of the others, which they equal while all is opaque. */
static drl_result add_weighted_mipmaps(texture_asset *texture) {
    const drl_texture_data *data = &texture->data;
    const uint32_t last = data->level_count - 1;
    const uint8_t *first = data->levels[1].pixels;
    const size_t size = (size_t)(data->levels[last].pixels - first) + level_size(data, last);
    texture->weighted_mipmaps = drl_resize(NULL, 0, size, alignof(max_align_t));
    if (!texture->weighted_mipmaps) {
        return DRL_ERROR_MEMORY;
    }
    memcpy(texture->weighted_mipmaps, first, size);
    for (uint32_t level = 1; level <= last; level++) {
        texture->weighted.levels[level].pixels =
            texture->weighted_mipmaps + (data->levels[level].pixels - first);
    }
    return DRL_OK;
}

/* `pixels` may be NULL, for transparent ones. */
static bool brings_alpha(const drl_texture_data *data, const uint8_t *pixels, size_t size) {
    if (data->is_premultiplied || data->pixel_size < 4) {
        return false;
    }
    return !pixels || drl_pixels_have_alpha(data->format, pixels, size / data->pixel_size);
}

static drl_result write_rows(texture_asset *texture, drl_range rows, const uint8_t *pixels) {
    const drl_texture_data *data = &texture->data;
    const uint32_t height = data->levels[0].height;
    const size_t pitch = (size_t)data->levels[0].width * data->pixel_size;
    const bool has_alpha = texture->has_alpha || brings_alpha(data, pixels, rows.count * pitch);
    if (has_alpha && data->level_count > 1 && !texture->weighted_mipmaps) {
        DRL_TRY(add_weighted_mipmaps(texture));
    }
    texture->has_alpha = has_alpha;
    memmove(texture->pixels + rows.first * pitch, pixels, rows.count * pitch);
    const uint32_t end = rows.first + rows.count;
    for (uint32_t row = rows.first, count = 0; row < end; row += count) {
        const uint32_t rest_of_layer = height - row % height;
        count = end - row < rest_of_layer ? end - row : rest_of_layer;
        const drl_range part = {row % height, count};
        update_mipmaps(*data, texture->pixels + level_size(data, 0), false, row / height, part);
        if (texture->weighted_mipmaps) {
            update_mipmaps(texture->weighted, texture->weighted_mipmaps, true, row / height, part);
        }
    }
    return DRL_OK;
}

static drl_result fill(texture_asset *texture, const drl_texture_desc *desc) {
    const size_t size = size_of_levels(desc, level_count_of(desc));
    texture->pixels = drl_resize(NULL, 0, size, alignof(max_align_t));
    if (!texture->pixels) {
        return DRL_ERROR_MEMORY;
    }
    drl_texture_lay_out(desc, texture->pixels, &texture->data);
    texture->weighted = texture->data;
    texture->has_given_mipmaps = desc->level_count > 1;
    if (desc->pixels && size > drl_texture_given_size(desc)) {
        return write_rows(texture, (drl_range){0, row_count(&texture->data)}, desc->pixels);
    }
    texture->has_alpha = brings_alpha(&texture->data, desc->pixels, size);
    if (desc->pixels) {
        memcpy(texture->pixels, desc->pixels, size);
    } else {
        memset(texture->pixels, 0, size);
    }
    return DRL_OK;
}

drl_texture drl_texture_create(drl_assets *assets, const drl_texture_desc *desc) {
    texture_asset *texture =
        drl_texture_check(desc) == DRL_OK ? drl_allocate(1, sizeof(*texture)) : NULL;
    if (!texture) {
        return (drl_texture){0};
    }
    if (fill(texture, desc) != DRL_OK) {
        dispose(assets, &texture->asset);
        drl_free(texture);
        return (drl_texture){0};
    }
    drl_history_restart(&texture->history, &texture->data.revision);
    texture->asset.dispose = dispose;
    texture->asset.move = move;
    const drl_asset_id id = drl_asset_add(assets, DRL_ASSET_TEXTURE, &texture->asset);
    return DRL_ASSET_HANDLE(drl_texture, id);
}

drl_texture_desc drl_texture_describe(const drl_assets *assets, drl_texture texture) {
    const texture_asset *found = (const texture_asset *)drl_asset_find(assets, id_of(texture));
    const drl_texture_data *data = &found->data;
    return (drl_texture_desc){.width = data->levels[0].width,
                              .height = data->levels[0].height,
                              .format = data->format,
                              .pixels = found->pixels,
                              .no_mipmaps = data->level_count == 1,
                              .type = data->type,
                              .layers = data->type == DRL_IMAGE_ARRAY ? data->layers : 0,
                              .level_count = found->has_given_mipmaps ? data->level_count : 0,
                              .is_premultiplied = data->is_premultiplied};
}

const drl_texture_level *drl_texture_levels_to_blend(const drl_assets *assets,
                                                     drl_texture texture) {
    const texture_asset *found = (const texture_asset *)drl_asset_find(assets, id_of(texture));
    return found->has_alpha ? found->weighted.levels : NULL;
}

uint8_t *drl_texture_level_to_fill(drl_assets *assets, drl_texture texture, uint32_t level) {
    texture_asset *found = (texture_asset *)drl_asset_find(assets, id_of(texture));
    return found->pixels + (found->data.levels[level].pixels - found->pixels);
}

drl_result drl_texture_write(drl_assets *assets, drl_texture texture, drl_range rows,
                             const uint8_t *pixels) {
    texture_asset *target = (texture_asset *)drl_asset_require(assets, id_of(texture));
    if (!target) {
        return DRL_ERROR_STALE;
    }
    if (drl_format_is_compressed(target->data.format)) {
        return drl_fail(DRL_ERROR_UNSUPPORTED,
                        "texture %u is compressed, so it has no rows to write: create another",
                        texture.index);
    }
    const uint32_t height = row_count(&target->data);
    if (!drl_range_fits(rows, height)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "texture %u has %u rows, so %u from row %u do not fit",
                        texture.index, height, rows.count, rows.first);
    }
    if (rows.count == 0) {
        return DRL_OK;
    }
    if (!pixels) {
        return drl_fail(DRL_ERROR_ARGUMENT, "no pixels were given for texture %u", texture.index);
    }
    DRL_TRY(write_rows(target, rows, pixels));
    drl_history_advance(&target->history, &target->data.revision);
    drl_history_record(&target->history, target->data.revision, 0, rows);
    target->asset.is_changed = true;
    drl_assets_note_change(assets, DRL_ASSET_ID(DRL_ASSET_TEXTURE, texture));
    return DRL_OK;
}

drl_result drl_texture_release(drl_assets *assets, drl_texture texture) {
    return drl_asset_release(assets, id_of(texture));
}

const drl_texture_data *drl_texture_get(const drl_assets *assets, drl_texture texture) {
    const texture_asset *found = (const texture_asset *)drl_asset_find(assets, id_of(texture));
    return found ? &found->data : NULL;
}

/* As drl_mip_rows, for rows that may span several layers. */
static drl_range rows_of_next_level(drl_range rows, uint32_t height) {
    const uint32_t last = rows.first + rows.count - 1;
    const uint32_t top = rows.first % height;
    const drl_range in_first_layer = drl_mip_rows((drl_range){top, height - top}, height);
    const drl_range in_last_layer = drl_mip_rows((drl_range){0, last % height + 1}, height);
    const uint32_t first = rows.first / height * drl_mip_size(height) + in_first_layer.first;
    return (drl_range){first, last / height * drl_mip_size(height) + in_last_layer.count - first};
}

drl_range drl_texture_changes(const drl_assets *assets, drl_texture texture, uint32_t level,
                              uint32_t revision) {
    const texture_asset *found = (const texture_asset *)drl_asset_find(assets, id_of(texture));
    if (!found || level >= found->data.level_count) {
        return (drl_range){0};
    }
    const drl_texture_data *data = &found->data;
    drl_range rows =
        drl_history_since(&found->history, data->revision, revision, 0, row_count(data));
    for (uint32_t i = 0; rows.count > 0 && i < level; i++) {
        rows = rows_of_next_level(rows, data->levels[i].height);
    }
    return rows;
}

bool drl_texture_is_turned(const drl_assets *assets, drl_texture texture) {
    return ((const texture_asset *)drl_asset_find(assets, id_of(texture)))->is_turned;
}

void drl_texture_mark_turned(drl_assets *assets, drl_texture texture) {
    ((texture_asset *)drl_asset_find(assets, id_of(texture)))->is_turned = true;
}
