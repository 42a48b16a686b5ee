/* Small helpers for image formats, vertex formats, samplers and pixel rectangles. */
#ifndef DRL_DEVICE_FORMATS_H
#define DRL_DEVICE_FORMATS_H

#include "core/assets/texture/format.h"
#include "core/assets/texture/mipmaps.h"

#include <drawlane/gpu.h>

/* Whether an image of the frame graph can have the format. */
static inline bool drl_format_is_known(drl_format format) {
    return (unsigned)format <= DRL_FORMAT_R32UI;
}

static inline bool drl_format_is_depth(drl_format format) {
    return format == DRL_FORMAT_DEPTH || format == DRL_FORMAT_DEPTH_STENCIL;
}

/* Whether shaders read the format's one channel as (r, r, r, 1). */
static inline bool drl_format_is_grey(drl_format format) {
    return format == DRL_FORMAT_R8 || format == DRL_FORMAT_BC4;
}

/* The bits of drl_device's `compressed_formats` from `first` to `last`. */
static inline uint32_t drl_format_bits(drl_format first, drl_format last) {
    return (2u << last) - (1u << first);
}

/* Whether every device can both filter and blend the format. */
static inline bool drl_format_is_filterable(drl_format format) {
    return !drl_format_is_depth(format) && format != DRL_FORMAT_R32F && format != DRL_FORMAT_R32UI;
}

/* Whether compute shaders can write the format on every device that has them. */
static inline bool drl_format_can_be_storage(drl_format format) {
    return format == DRL_FORMAT_RGBA8 || format == DRL_FORMAT_RGBA16F ||
           format == DRL_FORMAT_R32F || format == DRL_FORMAT_R32UI;
}

static inline bool drl_pixel_rects_are_equal(drl_pixel_rect first, drl_pixel_rect second) {
    return first.x == second.x && first.y == second.y && first.width == second.width &&
           first.height == second.height;
}

/* The format must be known. Sizes are in bytes. */
const char *drl_format_name(drl_format format);
uint32_t drl_format_pixel_size(drl_format format);
uint32_t drl_vertex_format_size(drl_vertex_format format);

const char *drl_image_type_name(drl_image_type type);

enum {
    DRL_SAMPLER_COUNT = 5 * 2 * 2 * 3 * 3 * 3
};

/* A number below DRL_SAMPLER_COUNT for each way to sample, so that a backend can cache them. */
static inline uint32_t drl_sampler_index(const drl_gpu_texture *texture) {
    const drl_sampler *sampler = &texture->sampler;
    const uint32_t degree = texture->anisotropy ? (uint32_t)__builtin_ctz(texture->anisotropy) : 0;
    const uint32_t filters =
        ((degree * 2 + sampler->magnify) * 2 + sampler->minify) * 3 + sampler->mip;
    return (filters * 3 + sampler->wrap_u) * 3 + sampler->wrap_v;
}

/* The bytes of `rows` of a level, which are those that `image_write` gets. */
static inline size_t drl_written_size(drl_gpu_target destination, drl_range rows) {
    const drl_gpu_image *image = destination.image;
    return drl_texture_layer_size(image->format, drl_level_size(image->width, destination.level),
                                  rows.count);
}

/* Returns the layout with a default format or a zero stride replaced by the actual value. */
drl_vertex_layout drl_vertex_layout_complete(drl_vertex_layout layout, drl_stream stream);

#endif
