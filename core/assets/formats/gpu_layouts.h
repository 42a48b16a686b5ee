/* The pixel layouts that DDS and KTX2 files store, and their conversion to texture formats. */
#ifndef DRL_ASSETS_FORMATS_GPU_LAYOUTS_H
#define DRL_ASSETS_FORMATS_GPU_LAYOUTS_H

#include "core/assets/store/file.h"

#include <drawlane/texture.h>

typedef enum drl_pixel_coding {
    DRL_CODING_BLOCKS,
    DRL_CODING_SIGNED_BLOCKS, /* BC4 or BC5, from -1 to 1 */
    DRL_CODING_MASKS,         /* unsigned, normalised bit fields */
    DRL_CODING_HALVES,
    DRL_CODING_FLOATS,
    DRL_CODING_R11G11B10,
    DRL_CODING_RGB9E5,
} drl_pixel_coding;

typedef struct drl_gpu_layout {
    drl_pixel_coding coding;
    drl_format format;   /* the linear format that holds the converted pixels */
    uint32_t pixel_size; /* bytes in the file; 0 for blocks */
    uint64_t masks[4];   /* of red, green, blue and alpha. A missing colour is 0, and alpha 1. */
} drl_gpu_layout;

/* These two return NULL for a format that is not read. */
const drl_gpu_layout *drl_layout_of_dxgi(uint32_t code);
const drl_gpu_layout *drl_layout_of_vulkan(uint32_t code, bool *is_srgb);

/* The bytes that one layer of one level takes in the file. */
size_t drl_layout_size(const drl_gpu_layout *layout, uint32_t width, uint32_t height);

/* Converts whole pixels or blocks to the layout's `format`. */
void drl_layout_convert(const drl_gpu_layout *layout, drl_bytes stored, uint8_t *pixels);

#endif
