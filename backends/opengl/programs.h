/* Programs. OpenGL compiles one for each variant, at its first use. */
#ifndef DRL_OPENGL_PROGRAMS_H
#define DRL_OPENGL_PROGRAMS_H

#include "backends/opengl/state.h"
#include "core/base/array.h"

typedef struct drl_gl_variant {
    uint64_t variant;
    GLuint name;
    uint32_t used_textures; /* a bit for each of a packet's textures that the driver has kept */
} drl_gl_variant;

typedef struct drl_gl_program {
    drl_gpu_program base;
    DRL_ARRAY(drl_gl_variant) variants;
} drl_gl_program;

/* These implement the drl_gpu_api functions of the same names. */
drl_result drl_gl_program_create(drl_device *device, drl_gpu_program *program);
void drl_gl_program_destroy(drl_device *device, drl_gpu_program *program);

drl_result drl_gl_variant_for(drl_gl *gl, drl_gl_program *program, uint64_t variant,
                              drl_gl_variant *found);

#endif
