/* A texture as a DDS or a KTX2 file gives it: with its format, its layers and its mipmaps. */
#ifndef DRL_ASSETS_FORMATS_STORED_TEXTURE_H
#define DRL_ASSETS_FORMATS_STORED_TEXTURE_H

#include "core/assets/store/file.h"

#include <drawlane/texture.h>

typedef struct drl_stored_texture {
    drl_texture_desc desc; /* its `level_count` is at least 1 */
    uint8_t *pixels;       /* those of `desc`; the caller frees this, even after a failure */
} drl_stored_texture;

/* Checks what a header claims, and blames the file for a texture that cannot be. */
drl_result drl_stored_texture_check(const drl_texture_desc *desc);

/* Gives the texture room for the levels that its `desc` describes. */
drl_result drl_stored_texture_allocate(drl_stored_texture *texture);

/* Turns each level upside down. Blocks cannot be turned, so this decodes a compressed texture. */
drl_result drl_stored_texture_flip(drl_stored_texture *texture);

#endif
