/* Implements drawlane/opengl.h, the calls for native pathways. */
#include "backends/opengl/bind.h"
#include "backends/opengl/buffers.h"
#include "backends/opengl/context.h"
#include "backends/opengl/gpu.h"
#include "backends/opengl/passes.h"
#include "core/base/try.h"

static drl_result enter(drl_device *device) {
    if (!drl_gpu_is_started_with(device, &drl_gl_gpu_api)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "the device is %s's, not OpenGL's",
                        device->backend->name);
    }
    return drl_gl_make_current(drl_gl_of(device));
}

const drl_opengl *drl_opengl_get(drl_device *device) {
    const bool is_opengl = drl_gpu_is_started_with(device, &drl_gl_gpu_api);
    return is_opengl && enter(device) == DRL_OK ? &drl_gl_of(device)->native : NULL;
}

drl_result drl_opengl_bind(drl_device *device, const drl_packet *packet, size_t *index_offset) {
    drl_gpu_packet resolved;
    DRL_TRY(enter(device));
    DRL_TRY(drl_gpu_resolve(device, packet, &resolved));
    if (index_offset) {
        *index_offset = resolved.indices.buffer ? resolved.indices.offset : SIZE_MAX;
    }
    /* The caller makes raw calls before and after this packet, so the last draw's state is unknown.
     */
    drl_gl *gl = drl_gl_of(device);
    gl->bindings.has_draw = false;
    const drl_result result =
        drl_gl_bind(gl, &resolved, drl_gpu_current_pass(device)->type == DRL_PASS_COMPUTE);
    gl->bindings.has_draw = false;
    return result;
}

drl_result drl_opengl_forget_bindings(drl_device *device) {
    DRL_TRY(enter(device));
    const drl_pass *pass = drl_gpu_current_pass(device);
    drl_gpu_forget_state(device);
    if (pass) {
        drl_gl_pass_restore(drl_gl_of(device), pass);
    }
    return DRL_OK;
}

GLuint drl_opengl_buffer(drl_device *device, drl_buffer buffer) {
    drl_gpu_buffer *found = enter(device) == DRL_OK ? drl_gpu_buffer_of(device, buffer) : NULL;
    return found ? drl_gl_buffer_of(found)->name : 0;
}
