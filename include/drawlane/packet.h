/* Draw packets: the draws and dispatches that pathways and passes give to a device. A packet says
 * all that one draw needs, so the code that builds it is the same for every backend. */
#ifndef DRAWLANE_PACKET_H
#define DRAWLANE_PACKET_H

#include <drawlane/mesh.h>
#include <drawlane/shader.h>

DRL_BEGIN_API

typedef struct drl_device drl_device;

/* Handles to the programs and buffers of one device. Zero is none. */
typedef struct drl_program {
    uint32_t index;
    uint32_t generation;
} drl_program;

typedef struct drl_buffer {
    uint32_t index;
    uint32_t generation;
} drl_buffer;

enum {
    DRL_PACKET_TEXTURES = 16,
    DRL_PACKET_BUFFERS = 4,
    DRL_PASS_COLOR_TARGETS = 4,
    DRL_MAX_UNIFORM_SIZE = 2048,
    DRL_MAX_GROUP_COUNT = 65535, /* along each axis of a dispatch, on every API */
    DRL_ITEM_LOCATION = 15,      /* of drl_item; a stream's location is its drl_stream */
};

/* NULL if the code has no such translation. */
const drl_translation *drl_program_translation(const drl_program_code *code, const char *language,
                                               drl_stage stage);

/* In pixels, from the top left. */
typedef struct drl_pixel_rect {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
} drl_pixel_rect;

/* A position in a buffer, in bytes. */
typedef struct drl_slice {
    drl_buffer buffer;
    size_t offset;
} drl_slice;

typedef enum drl_cull {
    DRL_CULL_NONE,
    DRL_CULL_BACK,
    DRL_CULL_FRONT,
} drl_cull;

typedef enum drl_depth_mode {
    DRL_DEPTH_TEST_AND_WRITE,
    DRL_DEPTH_TEST,
    DRL_DEPTH_IGNORE,
} drl_depth_mode;

/* LESS passes a fragment whose value is less than the target's, and so on. Depth is reversed: it is
 * 1 at the near plane and 0 at the far one, so a nearer fragment is GREATER. */
typedef enum drl_compare {
    DRL_COMPARE_DEFAULT, /* "greater or equal" for depth, and "always" for stencil */
    DRL_COMPARE_NEVER,
    DRL_COMPARE_LESS,
    DRL_COMPARE_EQUAL,
    DRL_COMPARE_LESS_OR_EQUAL,
    DRL_COMPARE_GREATER,
    DRL_COMPARE_NOT_EQUAL,
    DRL_COMPARE_GREATER_OR_EQUAL,
    DRL_COMPARE_ALWAYS,
} drl_compare;

/* How a fragment's colour, the source, is combined with the colour in the target. */
typedef enum drl_blend_mode {
    DRL_BLEND_MODE_PREMULTIPLIED, /* source + target * (1 - source alpha), alpha included */
    DRL_BLEND_MODE_STRAIGHT,      /* the same, for a source that is not premultiplied */
    DRL_BLEND_MODE_ADD,
    DRL_BLEND_MODE_MULTIPLY,
    DRL_BLEND_MODE_MIN,
    DRL_BLEND_MODE_MAX,
} drl_blend_mode;

typedef enum drl_stencil_op {
    DRL_STENCIL_KEEP,
    DRL_STENCIL_ZERO,
    DRL_STENCIL_REPLACE,   /* with the reference */
    DRL_STENCIL_INCREMENT, /* increment and decrement wrap around */
    DRL_STENCIL_DECREMENT,
    DRL_STENCIL_INVERT,
} drl_stencil_op;

/* A zeroed struct disables the stencil test. Otherwise the pass's depth image must be
 * DRL_FORMAT_DEPTH_STENCIL. */
typedef struct drl_stencil {
    drl_compare compare;
    drl_stencil_op on_pass;
    drl_stencil_op on_fail;
    drl_stencil_op on_depth_fail;
    uint8_t reference;
    uint8_t ignored_bits;   /* are not compared */
    uint8_t protected_bits; /* are not written */
} drl_stencil;

typedef struct drl_draw_state {
    drl_topology topology;
    drl_cull cull;
    drl_depth_mode depth;
    bool blends;       /* by `blend_mode` */
    bool is_clockwise; /* front faces are clockwise, as under a mirroring transform */
    bool no_color;     /* only depth and stencil are written */
    drl_blend_mode blend_mode;
    drl_compare depth_compare;
    /* Polygon offset, away from the eye. `depth_bias` counts the smallest resolvable steps of
     * depth. `depth_slope_bias` multiplies the triangle's change in depth across one pixel. */
    float depth_bias;
    float depth_slope_bias;
    drl_stencil stencil;
} drl_draw_state;

/* Shaders read each of these as floats. UNORM runs from 0 to 1, and SNORM from -1 to 1. */
typedef enum drl_vertex_format {
    DRL_VERTEX_DEFAULT, /* as many floats as the stream has in a mesh */
    DRL_VERTEX_FLOAT1,
    DRL_VERTEX_FLOAT2,
    DRL_VERTEX_FLOAT3,
    DRL_VERTEX_FLOAT4,
    DRL_VERTEX_HALF2,
    DRL_VERTEX_HALF4,
    DRL_VERTEX_UNORM8X4,
    DRL_VERTEX_SNORM8X4,
    DRL_VERTEX_UNORM16X2,
    DRL_VERTEX_UNORM16X4,
    DRL_VERTEX_SNORM16X2,
    DRL_VERTEX_SNORM16X4,
} drl_vertex_format;

typedef struct drl_vertex_layout {
    drl_vertex_format format;
    uint32_t stride; /* bytes from one vertex to the next, a multiple of 4; zero for no gaps */
} drl_vertex_layout;

/* One indirect draw of a packet that has indices. */
typedef struct drl_indexed_command {
    uint32_t index_count;
    uint32_t instance_count;
    uint32_t first_index; /* from the start of the buffer: see `mesh_first_index` */
    int32_t base_vertex;
    uint32_t first_item; /* APIs differ on whether DRL_INSTANCE_INDEX includes it: use drl_item */
} drl_indexed_command;

/* One indirect draw of a packet that has no indices. */
typedef struct drl_vertex_command {
    uint32_t vertex_count;
    uint32_t instance_count;
    uint32_t first_vertex;
    uint32_t first_item;
} drl_vertex_command;

typedef struct drl_packet {
    drl_program program;
    uint32_t variant; /* the constant DRL_VARIANT in shaders; each value is compiled at first use */
    drl_draw_state state;

    /* Vertices come from one part of a mesh or, with no mesh, from these slices. A stream that is
     * not there reads as its `absent` value. */
    drl_mesh mesh;
    uint32_t part;
    drl_slice streams[DRL_STREAM_COUNT];
    drl_slice indices;     /* optional, with no mesh: uint32_t values, each below `vertex_count` */
    uint32_t vertex_count; /* with `indices` */
    drl_range range;       /* of the indices if there are any, otherwise of vertices */

    uint32_t instance_count;
    drl_slice items; /* optional: a uint32_t for each instance, drl_item in shaders */

    drl_sampled_texture textures[DRL_PACKET_TEXTURES]; /* drl_texture0 and on; stale reads white */
    drl_buffer buffers[DRL_PACKET_BUFFERS]; /* drl_buffer0 and on, or DRL_STORAGE(0) and on */
    const void *uniforms;                   /* the DRL_DRAW_BLOCK of shaders, which is copied */
    uint32_t uniform_size;

    drl_vertex_layout layouts[DRL_STREAM_COUNT]; /* of `streams` */
    bool has_short_indices;                      /* `indices` are uint16_t */
    drl_pixel_rect scissor; /* from the top left of the pass's rectangle; all zero for none */
    drl_sampled_texture array_texture; /* drl_array_texture in shaders */
    drl_sampled_texture cube_texture;  /* drl_cube_texture */

    /* Needs DRL_CAN_DRAW_INDIRECT: `draw_count` commands that replace `range` and `instance_count`.
     * The numbers in the commands are not validated. For a dispatch, the slice holds three uint32_t
     * group counts. */
    drl_slice indirect;
    uint32_t draw_count;
    uint32_t indirect_stride; /* bytes from one command to the next; zero for no gaps */

    uint32_t more_groups[2]; /* a dispatch's group counts along Y and Z; 0 means 1 */
    uint32_t second_variant; /* DRL_SECOND_VARIANT in shaders, which works like `variant` */
    /* Promises that this variant reads nothing past `uniform_size`, which saves padding the
     * uniforms with zeros to the size of the shader's block. */
    bool has_short_uniforms;
    /* In place of `indirect`, for `indices` on a device that has DRL_CAN_RUN_ANY_PASS and may lack
     * indirect draws: commands in the CPU's memory, each of which becomes a draw call. */
    const drl_indexed_command *commands;
} drl_packet;

enum {
    DRL_MAX_TEXTURE_LAYERS = 256
};

/* Where the device keeps a 2D texture among others of its size and format. */
typedef struct drl_texture_layer {
    uint32_t array; /* equal for textures that share one; 0 if the texture is a target, or gone */
    uint32_t layer; /* below DRL_MAX_TEXTURE_LAYERS */
} drl_texture_layer;

/* The functions for packets, found in drl_device's `packets`. Stale handles and calls at the wrong
 * time are errors. A released object is destroyed once no frame in flight uses it. */
typedef struct drl_packet_api {
    size_t size; /* sizeof(drl_packet_api) */

    drl_result (*program_create)(drl_device *device, const drl_program_code *code,
                                 drl_program *program);
    void (*program_release)(drl_device *device, drl_program program);

    /* Memory on the device, with undefined contents. `size` is a multiple of 16, up to the device's
     * max_buffer_size. */
    drl_result (*buffer_create)(drl_device *device, size_t size, drl_buffer *buffer);
    void (*buffer_release)(drl_device *device, drl_buffer buffer);
    /* In a frame, before its first pass. Earlier frames still see the old bytes. */
    drl_result (*buffer_write)(drl_device *device, drl_slice destination, const void *bytes,
                               size_t size);

    /* In a frame: copies bytes to where this frame's packets can use them as streams or items. */
    drl_result (*stream)(drl_device *device, const void *bytes, size_t size, drl_slice *slice);

    /* In a pass that has a target. Uploads the assets that the packet needs. A variant that the
     * driver cannot compile is logged once, and its packets draw nothing. */
    drl_result (*submit)(drl_device *device, const drl_packet *packet);

    /* In a compute pass, with DRL_CAN_COMPUTE: runs `group_count` groups of the packet's program,
     * with its variant, textures, buffers and uniforms. Later packets see its writes. */
    drl_result (*dispatch)(drl_device *device, const drl_packet *packet, uint32_t group_count);

    /* In a frame: gets the `first_index` that makes an indirect command start at a part's first
     * index. */
    drl_result (*mesh_first_index)(drl_device *device, drl_mesh mesh, uint32_t part,
                                   uint32_t *first_index);
    /* In a frame, with DRL_CAN_RUN_ANY_PASS: uploads a 2D texture into a layer of an array. A
     * shader with `#pragma textures arrays` gets that whole array for a packet's texture, so one
     * packet can draw with every texture in the array. The answer holds until the texture changes,
     * or the device's `new_targets` does. */
    drl_result (*texture_layer)(drl_device *device, const drl_sampled_texture *texture,
                                drl_texture_layer *layer);
    /* In a frame, with DRL_CAN_RUN_ANY_PASS: uploads the packet's mesh and 2D textures, and draws
     * nothing. */
    drl_result (*preload)(drl_device *device, const drl_packet *packet);
} drl_packet_api;

/* A cache of programs, keyed by their code, such as that of materials. A zeroed cache is empty. */
typedef struct drl_programs {
    struct drl_cached_program *items;
    uint32_t count;
    uint32_t capacity;
} drl_programs;

/* Creates the program at its first use, and again when the code's revision changes. If the device
 * cannot use the code, this logs its name once, sets `*program` to zero and returns DRL_OK. */
drl_result drl_programs_get(drl_device *device, drl_programs *programs,
                            const drl_program_code *code, drl_program *program);
void drl_programs_drop(drl_device *device, drl_programs *programs);

DRL_END_API

#endif
