/* One image of a frame graph: its description, and which parts of it have been written so far. */
#ifndef DRL_VIEWPORT_GRAPH_IMAGES_H
#define DRL_VIEWPORT_GRAPH_IMAGES_H

#include "core/base/arena.h"

#include <drawlane/gpu.h>
#include <drawlane/graph.h>

typedef struct drl_image_node {
    drl_image_desc desc; /* with no defaults left */
    drl_pixel_rect rect; /* the part of level 0 that passes use */
    uint32_t id;         /* of its handles */
    bool is_storage;     /* a compute shader writes it */

    /* An image with none of these three is transient: it lasts only while passes need it. */
    bool is_picture;     /* it is the viewport's picture, or a camera's part of that */
    drl_texture texture; /* it is the device's copy of this asset */
    uint64_t keep_id;    /* it is kept between frames */
    bool is_new;         /* as drl_graph_is_new */

    uint16_t *written_levels; /* for each layer, a bit for each level */
    uint32_t write_count;
    struct drl_operation *last_writer;
    struct drl_image_node *resolved; /* of a multisampled image; NULL after each write */

    bool is_needed; /* set by pruning */

    /* For occlusion_scope.h, as indices of cameras' entities, or 0. */
    uint32_t opaque_depth_camera; /* the camera whose opaque depths the image holds */
    uint32_t
        only_reader_camera; /* the camera whose drawables alone read it, or DRL_OTHER_READERS */
} drl_image_node;

#define DRL_OTHER_READERS UINT32_MAX

/* The part of an image that an operation reads or writes. */
typedef struct drl_image_use {
    drl_image_node *image; /* NULL for none */
    drl_range levels;
    uint32_t layer; /* of a target or a read-back; other uses have all layers */
    bool clears;
    bool is_unresolved; /* the pass reads each sample of a multisampled image */
} drl_image_use;

/* The size and the rectangle that a camera-sized image has at a scale of 1. */
typedef struct drl_camera_area {
    drl_size size;
    drl_pixel_rect rect;
} drl_camera_area;

/* Checks a descriptor against the device, and fills in the node's `desc` and `rect`. */
drl_result drl_image_describe(drl_image_node *image, const drl_image_desc *desc,
                              const drl_device *device, drl_camera_area area);

drl_size drl_image_level_size(const drl_image_node *image, uint32_t level);
drl_pixel_rect drl_image_level_rect(const drl_image_node *image, uint32_t level);

/* Fails unless `rect` is inside that level, and is not empty. */
drl_result drl_image_check_rect(const drl_image_node *image, uint32_t level, drl_pixel_rect rect);

bool drl_image_is_written(const drl_image_node *image, uint32_t level, uint32_t layer);
void drl_image_mark_written(drl_image_node *image, drl_range levels, drl_range layers);

/* How many levels in a row, from `first`, are written in all layers. */
uint32_t drl_image_written_level_count(const drl_image_node *image, uint32_t first);

static inline bool drl_image_is_transient(const drl_image_node *image) {
    return !image->is_picture && !image->texture.generation && !image->keep_id;
}

/* The image that the device must make for a node. */
drl_gpu_image drl_image_for_device(const drl_image_node *image);

static inline bool drl_rect_is_none(drl_pixel_rect rect) {
    return (rect.x | rect.y | rect.width | rect.height) == 0;
}

#endif
