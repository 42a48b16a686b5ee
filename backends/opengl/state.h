/* The state of an OpenGL device: its context, shared objects and cached bindings. */
#ifndef DRL_OPENGL_STATE_H
#define DRL_OPENGL_STATE_H

#include <drawlane/opengl.h>

#include "core/device/formats.h"
#include "core/device/timestamps.h"

#include <drawlane/gpu.h>

/* The texture units. A packet's textures come first, from unit 0. */
enum {
    DRL_GL_FIRST_BUFFER_UNIT = DRL_GPU_TEXTURE_COUNT,
    DRL_GL_FIRST_INPUT_UNIT = DRL_GL_FIRST_BUFFER_UNIT + DRL_PACKET_BUFFERS,
    DRL_GL_PASS_BUFFER_UNIT = DRL_GL_FIRST_INPUT_UNIT + DRL_GPU_INPUT_COUNT,
    DRL_GL_UPLOAD_UNIT, /* for creating and uploading textures; no shader reads it */
    DRL_GL_UNIT_COUNT,
};

/* The uniform blocks' binding points. */
enum {
    DRL_GL_PASS_BLOCK,
    DRL_GL_DRAW_BLOCK,
};

typedef struct drl_gl_frame {
    GLsync finished;
    GLuint stamps[DRL_MAX_TIMESTAMPS];
    uint32_t stamp_count;
} drl_gl_frame;

/* A cache of the bound objects, to skip redundant calls. 0 means unknown. */
typedef struct drl_gl_bindings {
    GLuint program;
    GLuint textures[DRL_GL_UNIT_COUNT];
    GLuint samplers[DRL_GL_UNIT_COUNT];
    drl_gpu_slice uniforms;

    /* The last draw's state and vertex sources. */
    bool has_draw;
    drl_draw_state state;
    bool uses_stencil;
    drl_pixel_rect scissor;
    drl_gpu_attribute attributes[DRL_STREAM_COUNT];
    drl_gpu_slice items; /* no buffer if the draw had none */
    const drl_gpu_buffer *indices;
} drl_gl_bindings;

typedef struct drl_gl {
    drl_device device;
    drl_opengl native;
    drl_device_desc desc;
    struct drl_egl *egl; /* when headless */
    bool window_is_open;
    bool is_loaded; /* OpenGL's functions may be called */
    bool was_reset;
    size_t uniform_alignment;
    PFNGLGETGRAPHICSRESETSTATUSPROC reset_status; /* NULL if the driver cannot report resets */

    GLuint vertex_array;
    GLuint framebuffer;
    uint32_t attached_color_count; /* of `framebuffer` */
    GLuint copy_framebuffer;
    GLuint samplers[DRL_SAMPLER_COUNT]; /* made at their first use */
    GLuint shadow_sampler;
    drl_gl_bindings bindings;

    drl_gl_frame ring[DRL_FRAMES_IN_FLIGHT];
    uint32_t ring_index;
    bool is_frame_timed;
} drl_gl;

static inline drl_gl *drl_gl_of(drl_device *device) {
    return (drl_gl *)device;
}

/* Without clip control, OpenGL maps depth from -1..1 to 0..1, which rounds away the precision that
 * reversed depth has near 0. */
static inline bool drl_gl_has_clip_control(const GladGLContext *api) {
    return api->VERSION_4_5 || api->ARB_clip_control;
}

/* OpenGL takes offsets into buffers as pointers. */
static inline const void *drl_gl_offset(size_t offset) {
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
