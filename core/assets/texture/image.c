#include "core/assets/texture/image.h"

#include "core/assets/formats/dds.h"
#include "core/assets/formats/jpeg.h"
#include "core/assets/formats/ktx2.h"
#include "core/assets/formats/pnm.h"
#include "core/assets/formats/stb.h"
#include "core/assets/formats/webp.h"
#include "core/assets/texture/texture.h"

#include <drawlane/memory.h>

static drl_result read_pixels(drl_bytes file, drl_pixels *pixels) {
    if (drl_is_webp(file)) {
        return drl_webp_read(file, pixels);
    }
    return drl_is_pnm(file) ? drl_pnm_read(file, pixels) : drl_stb_read(file, pixels);
}

/* A file that has no mipmaps gets them, unless it is compressed. */
static drl_texture read_stored(drl_assets *assets, drl_bytes file, drl_format format) {
    drl_stored_texture stored = {0};
    drl_texture texture = {0};
    if ((drl_is_dds(file) ? drl_dds_read : drl_ktx2_read)(file, format == DRL_FORMAT_SRGBA8,
                                                          &stored) == DRL_OK) {
        stored.desc.level_count = stored.desc.level_count > 1 ? stored.desc.level_count : 0;
        texture = drl_texture_create(assets, &stored.desc);
    }
    drl_free(stored.pixels);
    return texture;
}

/* `orientation` is EXIF's, in which 1 is upright. */
static drl_texture decode(drl_assets *assets, drl_bytes file, drl_format format,
                          uint32_t orientation) {
    if (drl_is_dds(file) || drl_is_ktx2(file)) {
        return read_stored(assets, file, format);
    }
    const bool is_turned = orientation != 1;
    drl_pixels pixels = {0};
    drl_texture texture = {0};
    if (read_pixels(file, &pixels) == DRL_OK &&
        (!is_turned || drl_pixels_turn_upright(&pixels, orientation) == DRL_OK)) {
        texture = drl_texture_create(
            assets,
            &(drl_texture_desc){.width = pixels.width,
                                .height = pixels.height,
                                .format = pixels.is_half_float ? DRL_FORMAT_RGBA16F : format,
                                .pixels = pixels.data});
    }
    drl_free(pixels.data);
    if (texture.generation && is_turned) {
        drl_texture_mark_turned(assets, texture);
    }
    return texture;
}

drl_texture drl_texture_decode(drl_assets *assets, drl_bytes file, drl_format format) {
    return decode(assets, file, format, drl_jpeg_orientation(file));
}

drl_texture drl_texture_decode_as_stored(drl_assets *assets, drl_bytes file, drl_format format) {
    return decode(assets, file, format, 1);
}
