/* Makes each level of a texture from the one above, with a box filter that gives every texel the
 * same weight, also at odd sizes. */
#ifndef DRL_ASSETS_TEXTURE_MIPMAPS_H
#define DRL_ASSETS_TEXTURE_MIPMAPS_H

#include <drawlane/texture.h>

static inline uint32_t drl_mip_size(uint32_t size) {
    return size > 1 ? size / 2 : 1;
}

/* The width or the height of a mipmap. */
static inline uint32_t drl_level_size(uint32_t size, uint32_t level) {
    return size >> level ? size >> level : 1;
}

/* The number of levels down to 1 by 1, for a size that is not 0. */
static inline uint32_t drl_mip_count(uint32_t width, uint32_t height) {
    return 32 - (uint32_t)__builtin_clz(width | height);
}

/* The rows of the next level that depend on `rows` of a level of this height. */
drl_range drl_mip_rows(drl_range rows, uint32_t height);

/* Computes `rows` of level `level + 1`, whose pixels start at `next`. With `weights_by_alpha`, a
 * texel's colour counts as much as it covers, as it should where the texture is blended. */
void drl_mip_reduce(const drl_texture_data *texture, uint32_t level, drl_range rows,
                    bool weights_by_alpha, uint8_t *next);

#endif
