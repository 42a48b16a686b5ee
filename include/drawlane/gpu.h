/* For writing a backend that runs shaders. The library's device layer validates every packet, owns
 * the handles, keeps assets on the device and defers releases. The backend only makes the calls to
 * its graphics API, and may trust all its arguments. */
#ifndef DRAWLANE_GPU_H
#define DRAWLANE_GPU_H

#include <drawlane/backend.h>

DRL_BEGIN_API

/* A backend's `begin_frame` must wait until at most the previous frame is still running. */
enum {
    DRL_FRAMES_IN_FLIGHT = 2
};

typedef enum drl_buffer_use {
    DRL_BUFFER_GENERAL,   /* texels, storage, vertices, indices and indirect commands */
    DRL_BUFFER_MESH,      /* vertices and indices */
    DRL_BUFFER_STREAM,    /* written by the CPU, for one frame's uniforms, geometry and commands */
    DRL_BUFFER_READ_BACK, /* written by copies, and read by the CPU */
} drl_buffer_use;

/* drl_gpu_buffer, drl_gpu_image and drl_gpu_program are the first members of the backend's own
 * structs. The device layer allocates those structs, and zeroes them. */
typedef struct drl_gpu_buffer {
    drl_buffer_use use;
    size_t size;
    uint8_t *mapped; /* set by the backend if the CPU can write this stream directly */
} drl_gpu_buffer;

typedef struct drl_gpu_image {
    const char *name; /* for debuggers; valid only during `image_create` */
    uint32_t width;
    uint32_t height;
    drl_format format;
    drl_image_type type;
    uint32_t layers;
    uint32_t levels;
    bool is_multisampled; /* DRL_SAMPLE_COUNT samples; see DRL_CAN_READ_SAMPLES */
    bool is_target;       /* written by passes and copies; starts as zeros */
    bool is_storage;      /* written by compute shaders; implies `is_target` */
    bool is_texture;      /* a texture asset, which any packet may sample at any time */
} drl_gpu_image;

typedef struct drl_gpu_program {
    const drl_program_code *code; /* lasts as long as the program */
} drl_gpu_program;

typedef struct drl_gpu_slice {
    drl_gpu_buffer *buffer;
    size_t offset;
} drl_gpu_slice;

/* One level of one layer, which a pass draws into. As a storage image, it means that level of all
 * layers. */
typedef struct drl_gpu_target {
    drl_gpu_image *image; /* NULL for none */
    uint32_t level;
    uint32_t layer;
    /* Clears the pass's rectangle: depth and stencil to 0, and integers to `clear_color.r`. */
    bool clears;
    drl_color clear_color;
} drl_gpu_target;

typedef struct drl_gpu_texture {
    drl_gpu_image *image;
    drl_sampler sampler; /* the device layer has applied its `alpha` */
    uint32_t anisotropy; /* 0 for none, or 2, 4, 8 or 16, up to the device's max_anisotropy */
} drl_gpu_texture;

typedef struct drl_gpu_input {
    drl_gpu_texture texture;
    drl_range levels; /* the levels that shaders see; the first is their level 0 */
    bool is_given;    /* false for a placeholder */
} drl_gpu_input;

/* The images that all of a pass's packets read, by their names in prelude.glsl. */
enum {
    DRL_GPU_PASS_COLOR,
    DRL_GPU_PASS_DEPTH,
    DRL_GPU_PASS_TEXTURE,
    DRL_GPU_FIRST_INPUT,
    DRL_GPU_PASS_LOCAL_SHADOWS = DRL_GPU_FIRST_INPUT + DRL_PASS_INPUTS,
    DRL_GPU_PASS_PROBES,
    DRL_GPU_PASS_OCCLUSION,
    DRL_GPU_PASS_BACKGROUND,
    DRL_GPU_INPUT_COUNT,
};

/* Whether an input is a shadow map. Its sampler is linear and clamped, and compares by "greater or
 * equal". */
static inline bool drl_gpu_input_compares(uint32_t input) {
    return input == DRL_GPU_PASS_DEPTH || input == DRL_GPU_PASS_LOCAL_SHADOWS;
}

typedef struct drl_gpu_pass {
    drl_gpu_target colors[DRL_PASS_COLOR_TARGETS];
    uint32_t color_count;
    drl_gpu_target depth;
    /* Optional targets of the MSAA resolve at the end of the pass. Colour gets the mean of the
     * samples of `colors[0]`, and depth gets sample 0. */
    drl_gpu_image *color_resolve;
    drl_gpu_image *depth_resolve;
    drl_gpu_target storage_images[DRL_PASS_STORAGE_IMAGES];

    /* Every input's image and the buffer are set, to placeholders if need be. DRL_MAX_UNIFORM_SIZE
     * bytes can be read at `uniforms`. */
    drl_gpu_input inputs[DRL_GPU_INPUT_COUNT];
    drl_gpu_buffer *buffer;
    drl_gpu_slice uniforms;
} drl_gpu_pass;

/* A stride of 0 marks a missing stream: every vertex reads the stream's default value at
 * `source`. */
typedef struct drl_gpu_attribute {
    drl_gpu_slice source;
    drl_vertex_layout layout; /* its format is never DRL_VERTEX_DEFAULT */
} drl_gpu_attribute;

enum {
    DRL_GPU_ARRAY_TEXTURE = DRL_PACKET_TEXTURES,
    DRL_GPU_CUBE_TEXTURE,
    DRL_GPU_TEXTURE_COUNT,
};

/* A checked packet, with objects in place of handles and values in place of defaults. */
typedef struct drl_gpu_packet {
    drl_gpu_program *program;
    uint64_t variant; /* DRL_VARIANT in the low half, and DRL_SECOND_VARIANT in the high half */
    drl_gpu_texture textures[DRL_GPU_TEXTURE_COUNT]; /* a slot's image is NULL if it is unused */
    drl_gpu_buffer *buffers[DRL_PACKET_BUFFERS];
    drl_gpu_slice uniforms;
    drl_gpu_slice indirect; /* no buffer for a direct draw or dispatch */
    uint32_t groups[3];

    /* The rest is for draws. */
    drl_draw_state state; /* its biases are as APIs take them: a positive one raises the depth */
    bool uses_stencil;
    drl_pixel_rect scissor; /* from the target's top left, and within the pass's rectangle */
    bool has_new_state;     /* state or scissor differs from the previous packet's in this pass */
    drl_gpu_attribute attributes[DRL_STREAM_COUNT];
    drl_gpu_slice items; /* one uint32_t for each instance or, without `has_items`, one for all */
    bool has_items;
    drl_gpu_slice indices; /* no buffer if unindexed; the offset is 0 in an indirect draw */
    bool has_short_indices;
    drl_range range;
    uint32_t instance_count;
    uint32_t draw_count;
    uint32_t indirect_stride;
    int32_t base_vertex; /* is added to each index of a direct draw */
} drl_gpu_packet;

/* Functions that fail say why through drl_fail. If a `create` fails, the matching `destroy` is
 * called at once. Otherwise `destroy` is called once no frame in flight uses the object. */
typedef struct drl_gpu_api {
    size_t size; /* sizeof(drl_gpu_api) */
    /* The sizes of the backend's own structs, in bytes. */
    size_t buffer_size;
    size_t image_size;
    size_t program_size;

    drl_result (*buffer_create)(drl_device *device, drl_gpu_buffer *buffer);
    void (*buffer_destroy)(drl_device *device, drl_gpu_buffer *buffer);
    /* Targets are made only in a frame, before its first pass. */
    drl_result (*image_create)(drl_device *device, drl_gpu_image *image);
    void (*image_destroy)(drl_device *device, drl_gpu_image *image);
    /* `program_create`, `draw` and `dispatch` return DRL_ERROR_FORMAT for code that does not
     * compile. */
    drl_result (*program_create)(drl_device *device, drl_gpu_program *program);
    void (*program_destroy)(drl_device *device, drl_gpu_program *program);

    /* Both writes may be called at any time in a frame, before the frame first uses those bytes.
     * Earlier frames must still see the old bytes. The `rows` of a compressed image count
     * texels, and are a whole layer. */
    drl_result (*buffer_write)(drl_device *device, drl_gpu_slice destination, const void *bytes,
                               size_t size);
    drl_result (*image_write)(drl_device *device, drl_gpu_target destination, drl_range rows,
                              const uint8_t *pixels);
    /* Reads a DRL_BUFFER_READ_BACK. Called once the frame that wrote the buffer has finished. */
    drl_result (*buffer_read)(drl_device *device, drl_gpu_buffer *buffer, uint8_t *bytes,
                              size_t size);

    /* Called in a pass. Later packets must see the writes of a dispatch. */
    drl_result (*draw)(drl_device *device, const drl_gpu_packet *packet);
    drl_result (*dispatch)(drl_device *device, const drl_gpu_packet *packet);

    /* Called between passes. `copy_image` copies to the same level, layer and rectangle of an image
     * that has the same size and format. */
    void (*copy_image)(drl_device *device, drl_gpu_target source, drl_pixel_rect rect,
                       drl_gpu_image *destination);
    /* Scales a rectangle of `source` into one of the same layer's next level, with a linear filter.
     */
    void (*downsample)(drl_device *device, drl_gpu_target source, drl_pixel_rect from,
                       drl_pixel_rect to);
    /* These two fill a DRL_BUFFER_READ_BACK from its start. Rows have no padding. */
    void (*read_image)(drl_device *device, drl_gpu_target source, drl_pixel_rect rect,
                       drl_gpu_buffer *destination);
    void (*read_buffer)(drl_device *device, drl_gpu_slice source, size_t size,
                        drl_gpu_buffer *destination);
} drl_gpu_api;

/* Call it at the end of `open`, once the device's limits are filled in. It sets `packets` and
 * DRL_CAN_RUN_PACKETS. `api` is copied, and uniforms are placed at multiples of
 * `uniform_alignment`. It creates and writes a few objects, so the backend must accept those calls
 * as it would during a frame. */
drl_result drl_gpu_start(drl_device *device, const drl_device_desc *desc, const drl_gpu_api *api,
                         size_t uniform_alignment);

/* Call it in `close`, once the device is idle: it destroys every object. It does nothing if
 * drl_gpu_start was not called. */
void drl_gpu_stop(drl_device *device);

/* Returns the output image of the current or last frame, for `end_frame` and `read_pixels`. Returns
 * NULL if that frame failed to create one. */
drl_gpu_image *drl_gpu_output(const drl_device *device);

/* In a frame: copies bytes into a stream, for a backend that uploads through one. */
drl_result drl_gpu_stage(drl_device *device, const void *bytes, size_t size, drl_gpu_slice *slice);

/* The remaining functions are for a backend that offers raw API calls to native pathways. */

/* Whether `api` was passed to drl_gpu_start for this device. This identifies a backend's devices
 * even if the backend was registered under another name. */
bool drl_gpu_is_started_with(const drl_device *device, const drl_gpu_api *api);

/* The current pass, or NULL. */
const drl_pass *drl_gpu_current_pass(const drl_device *device);

/* Checks a packet as `submit` does or, in a compute pass, `dispatch`, and uploads its assets. */
drl_result drl_gpu_resolve(drl_device *device, const drl_packet *packet, drl_gpu_packet *resolved);

/* Makes the next packet's `has_new_state` true. */
void drl_gpu_forget_state(drl_device *device);

/* Returns the object behind a buffer handle, or NULL on failure. */
drl_gpu_buffer *drl_gpu_buffer_of(const drl_device *device, drl_buffer buffer);

/* In a frame: gets the position of a part's indices. Uploads the mesh if necessary. */
drl_result drl_gpu_mesh_indices(drl_device *device, drl_mesh mesh, uint32_t part,
                                drl_gpu_slice *indices);

/* Calls `release` once every frame that has begun is finished. If this function fails, `release` is
 * never called. */
typedef void drl_gpu_release(drl_device *device, void *user);
drl_result drl_gpu_release_later(drl_device *device, drl_gpu_release *release, void *user);

DRL_END_API

#endif
