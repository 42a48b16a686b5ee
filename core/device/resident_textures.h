/* The device's copies of texture assets, by asset slot. A copy is made at its first use, and then
 * gets only the rows that change. A texture with alpha may also have a premultiplied copy,
 * and each of the two may also be a layer of an array. */
#ifndef DRL_DEVICE_RESIDENT_TEXTURES_H
#define DRL_DEVICE_RESIDENT_TEXTURES_H

#include "core/base/array.h"
#include "core/device/texture_arrays.h"

typedef struct drl_texture_copy {
    uint32_t revision;
    drl_gpu_image *image;
    drl_texture_layer place; /* zeros, unless the image is a shared array */
} drl_texture_copy;

typedef struct drl_resident_texture {
    drl_texture texture;
    drl_texture_copy as_stored; /* also the only copy of a target */
    drl_texture_copy premultiplied;
    drl_texture_copy layer_as_stored;
    drl_texture_copy layer_premultiplied;
} drl_resident_texture;

typedef struct drl_resident_textures {
    drl_objects *objects;
    const drl_assets *assets;
    DRL_ARRAY(drl_resident_texture) copies;
    drl_texture_arrays arrays;
    DRL_ARRAY(uint8_t) converted; /* rows on their way to the device */
} drl_resident_textures;

/* Gets the device's copy, after uploading any changes. Call it during a frame. `*image` is NULL for
 * a zero or stale handle. With `is_target`, passes can write the image. */
drl_result drl_resident_texture_get(drl_resident_textures *textures, drl_texture texture,
                                    bool is_target, drl_gpu_image **image);

/* The same for a packet's texture: the copy that its sampler's `alpha` asks for. */
drl_result drl_resident_texture_sample(drl_resident_textures *textures,
                                       const drl_sampled_texture *sampled, drl_gpu_image **image);

/* The same as a layer of an array. `*copy` is zeroed for a target, a texture that is not 2D, and a
 * zero or stale handle. */
drl_result drl_resident_texture_layer(drl_resident_textures *textures,
                                      const drl_sampled_texture *sampled, drl_texture_copy *copy);

/* Retires the copies of the textures that have been freed since the store had that revision. */
void drl_resident_textures_sweep(drl_resident_textures *textures, uint64_t revision);
void drl_resident_textures_free(drl_resident_textures *textures);

#endif
