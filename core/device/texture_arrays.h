/* Array images whose layers are handed out to textures of one size and format. An array never
 * grows, which would mean copying it. Later arrays have more layers instead. */
#ifndef DRL_DEVICE_TEXTURE_ARRAYS_H
#define DRL_DEVICE_TEXTURE_ARRAYS_H

#include "core/base/array.h"
#include "core/device/objects.h"

typedef struct drl_texture_array {
    drl_gpu_image *image; /* NULL for an unused entry */
    uint32_t taken_count;
    uint64_t taken[DRL_MAX_TEXTURE_LAYERS / 64];
} drl_texture_array;

/* A drl_texture_layer's `array` is an index into this, plus 1. */
typedef DRL_ARRAY(drl_texture_array) drl_texture_arrays;

/* Takes a layer that can hold the 2D image `desc`. */
drl_result drl_texture_arrays_take(drl_texture_arrays *arrays, drl_objects *objects,
                                   const drl_gpu_image *desc, drl_texture_layer *layer);

/* Retires the array with its last layer. */
void drl_texture_arrays_give(drl_texture_arrays *arrays, drl_objects *objects,
                             drl_texture_layer layer);

static inline bool drl_layers_are_alike(const drl_gpu_image *first, const drl_gpu_image *second) {
    return first->width == second->width && first->height == second->height &&
           first->format == second->format && first->levels == second->levels;
}

#endif
