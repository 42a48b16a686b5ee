/* drawlane/opengl.h. */
#include "backends/opengl/state.h"

static bool is_opengl(const drl_device *device) {
    return device->packets == &drl_gl_packet_api;
}

static drl_result enter(drl_device *device) {
    if (!is_opengl(device)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "the device is %s's, not OpenGL's",
                        device->backend->name);
    }
    return drl_gl_enter(drl_gl_of(device));
}

const drl_opengl *drl_opengl_get(drl_device *device) {
    return is_opengl(device) && enter(device) == DRL_OK ? &drl_gl_of(device)->native : NULL;
}

drl_result drl_opengl_bind(drl_device *device, const drl_packet *packet, size_t *index_offset) {
    size_t unwanted = 0;
    DRL_TRY(enter(device));
    DRL_TRY(drl_check_bind(&drl_gl_of(device)->checks, packet));
    return drl_gl_bind(drl_gl_of(device), packet, index_offset ? index_offset : &unwanted);
}

drl_result drl_opengl_forget_bindings(drl_device *device) {
    DRL_TRY(enter(device));
    drl_gl *gl = drl_gl_of(device);
    if (gl->checks.in_pass) {
        drl_gl_pass_restore(gl, &gl->checks.pass);
    }
    return DRL_OK;
}

GLuint drl_opengl_buffer(drl_device *device, drl_buffer buffer) {
    if (enter(device) != DRL_OK || drl_check_buffer(&drl_gl_of(device)->checks, buffer) != DRL_OK) {
        return 0;
    }
    return drl_gl_of(device)->buffers.items[buffer.index].name;
}
