/* Images. A multisampled image that no shader can read is a renderbuffer, and any other is a
 * texture. */
#ifndef DRL_OPENGL_IMAGES_H
#define DRL_OPENGL_IMAGES_H

#include "backends/opengl/state.h"

typedef struct drl_gl_image {
    drl_gpu_image base;
    GLuint name;
    bool is_renderbuffer;
} drl_gl_image;

typedef struct drl_gl_format {
    GLenum stored;
    GLenum channels;
    GLenum component;
} drl_gl_format;

static inline GLuint drl_gl_image_name(const drl_gpu_image *image) {
    return ((const drl_gl_image *)image)->name;
}

static inline bool drl_gl_is_renderbuffer(const drl_gpu_image *image) {
    return ((const drl_gl_image *)image)->is_renderbuffer;
}

const drl_gl_format *drl_gl_format_of(drl_format format);

/* Returns the binding target, such as GL_TEXTURE_2D. */
GLenum drl_gl_texture_type(const drl_gpu_image *image);

/* Creates the texture or the renderbuffer, with undefined contents. */
drl_result drl_gl_image_allocate(drl_gl *gl, drl_gpu_image *image);

/* Limits sampling to `levels`, so that a pass can draw into another level of the same image. */
void drl_gl_image_show_levels(drl_gl *gl, const drl_gpu_image *image, drl_range levels);

/* These implement the drl_gpu_api functions of the same names. */
void drl_gl_image_destroy(drl_device *device, drl_gpu_image *image);
drl_result drl_gl_image_write(drl_device *device, drl_gpu_target destination, drl_range rows,
                              const uint8_t *pixels);

#endif
