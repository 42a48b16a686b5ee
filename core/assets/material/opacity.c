#include "core/assets/material/opacity.h"

#include <math.h>

static float greatest_vertex_alpha(const drl_mesh_part *part) {
    if (!part || !part->colors) {
        return 1;
    }
    float greatest = 0;
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        greatest = fmaxf(greatest, part->colors[i].a);
    }
    return greatest;
}

static bool is_shown(const drl_alpha_sources *sources, float alpha) {
    return sources->blend == DRL_BLEND_CUTOUT ? alpha >= sources->cutoff : alpha > 0;
}

static bool has_shown_texel(const drl_texture_data *texture, const drl_alpha_sources *sources,
                            float factor) {
    if (!texture || (texture->format != DRL_FORMAT_SRGBA8 && texture->format != DRL_FORMAT_RGBA8)) {
        return true;
    }
    const drl_texture_level *level = &texture->levels[0];
    const uint8_t *end = level->pixels + (size_t)4 * level->width * level->height;
    bool is_blank = true;
    for (const uint8_t *texel = level->pixels; texel < end; texel += 4) {
        if (is_shown(sources, factor * (float)texel[3] / 255)) {
            return true;
        }
        is_blank = is_blank && (texel[0] | texel[1] | texel[2] | texel[3]) == 0;
    }
    /* A blank texture with no mipmaps may be a target, whose pixels are only on the device. */
    return is_blank && texture->level_count == 1;
}

const char *drl_why_alpha_hides(const drl_assets *assets, const drl_alpha_sources *sources) {
    if (sources->blend == DRL_BLEND_OPAQUE) {
        return NULL;
    }
    const bool cuts_out = sources->blend == DRL_BLEND_CUTOUT;
    if (!is_shown(sources, sources->factor)) {
        return cuts_out ? "its colour's alpha is below its cutoff"
                        : "it is fully transparent: its colour's alpha is 0";
    }
    const float factor = sources->factor * greatest_vertex_alpha(sources->part);
    if (!is_shown(sources, factor)) {
        return cuts_out ? "the alpha of all its vertices is below its cutoff"
                        : "it is fully transparent: the alpha of all its vertices is 0";
    }
    if (!has_shown_texel(drl_texture_get(assets, sources->texture), sources, factor)) {
        return cuts_out ? "all of its texture's alpha is below its cutoff"
                        : "it is fully transparent: all of its texture's alpha is 0";
    }
    return NULL;
}
