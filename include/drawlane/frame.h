/* A frame, as data: the viewport compiles it from the frame graph, and a backend carries it out. */
#ifndef DRAWLANE_FRAME_H
#define DRAWLANE_FRAME_H

#include <drawlane/packet.h>

DRL_BEGIN_API

/* An index into the frame's targets. */
typedef uint32_t drl_target_id;

#define DRL_NO_TARGET UINT32_MAX

/* Target 0 is the picture: DRL_FORMAT_SRGBA8 at the frame's size, shown and read back. */
#define DRL_OUTPUT_TARGET 0u

/* An image that passes draw into and later passes read. Row 0 is the top, on every backend. */
typedef struct drl_target {
    uint32_t width;
    uint32_t height;
    drl_format format;
    uint32_t layers; /* at least 1 */
    /* If set, the image is the device's copy of this texture. Pixels that are drawn into it stay
     * until the asset is changed. */
    drl_texture texture;
    /* The image has DRL_SAMPLE_COUNT samples for each pixel. It must have one layer and no
     * `texture`, and no pass may read it. Needs DRL_CAN_RUN_PACKETS. */
    bool is_multisampled;
} drl_target;

enum {
    DRL_SAMPLE_COUNT = 4 /* guaranteed by both Vulkan and OpenGL */
};

typedef enum drl_pass_type {
    DRL_PASS_COMPUTE, /* has no targets */
    DRL_PASS_DEPTH,   /* has no colour target */
    DRL_PASS_OPAQUE,
    DRL_PASS_TRANSPARENT,
    DRL_PASS_FULL_SCREEN,
    DRL_PASS_OVERLAY,
} drl_pass_type;

typedef struct drl_pass {
    drl_pass_type type;
    const char *name;

    /* Each of these four targets may be DRL_NO_TARGET. `color` and `depth` have the same size, and
     * are both multisampled or neither. */
    drl_target_id color;
    drl_target_id depth;
    drl_target_id color_input; /* drl_pass_color in shaders: filtered and clamped */
    /* drl_pass_depth in shaders: all layers, filtered, and compared by "greater or equal". */
    drl_target_id depth_input;
    uint32_t depth_layer;
    /* If `color` is multisampled: a single-sampled target of the same size and format, which gets
     * the mean of each pixel's samples as the pass ends. DRL_NO_TARGET for none. */
    drl_target_id resolve;

    /* The next two inputs are optional. */
    drl_texture texture_input; /* drl_pass_texture in shaders: trilinear, repeats in U only */
    drl_buffer buffer_input;   /* drl_pass_buffer in shaders */

    /* Clip space fills this rectangle. Pixels outside it are neither cleared nor drawn. */
    drl_pixel_rect rect;
    bool clears_color;
    bool clears_depth; /* to 0, the farthest: depth is reversed */
    drl_color clear_color;

    /* The DRL_PASS_BLOCK of shaders: std140, up to DRL_MAX_UNIFORM_SIZE bytes. */
    const void *uniforms;
    uint32_t uniform_size;

    /* All the pass's images, as the backend's own objects. NULL unless the backend uses gpu.h. */
    const struct drl_gpu_pass *gpu;

    uint32_t anisotropy; /* the most samples that a trilinear sampler may take; 0 or 1 for one */

    /* The pass draws a shadow map, in which a one-sided surface blocks light from both sides. */
    bool draws_casters;

    /* For occlusion culling: the index of a camera's entity, or 0. The pass needs nothing that the
     * camera's opaque drawables hide. With `draws_casters`, it needs no shadow that they hide. */
    uint32_t camera_index;
} drl_pass;

typedef struct drl_frame {
    const drl_target *targets;
    uint32_t target_count;
    const drl_pass *passes;
    uint32_t pass_count;
    bool is_timed; /* the backend should measure each pass's GPU time */
} drl_frame;

enum {
    DRL_MAX_TIMED_PASSES = 63
};

typedef struct drl_pass_time {
    const char *name;  /* lasts as long as the viewport */
    float cpu_seconds; /* spent handing the pass to the driver */
    float gpu_seconds; /* negative if the device has not reported it */
} drl_pass_time;

DRL_END_API

#endif
