/* drawlane/opengl.h. */
#include "backends/opengl/state.h"

const drl_opengl *drl_opengl_get(drl_device *device) {
    if (device->packets != &drl_gl_packet_api) {
        drl_fail(DRL_ERROR_ARGUMENT, "the device is %s's, not OpenGL's", device->backend->name);
        return NULL;
    }
    return drl_gl_enter(drl_gl_of(device)) == DRL_OK ? &drl_gl_of(device)->native : NULL;
}

drl_result drl_opengl_bind(drl_device *device, const drl_packet *packet, size_t *index_offset) {
    size_t unwanted = 0;
    if (!drl_opengl_get(device)) {
        return drl_error_code();
    }
    DRL_TRY(drl_check_bind(&drl_gl_of(device)->checks, packet));
    return drl_gl_bind(drl_gl_of(device), packet, index_offset ? index_offset : &unwanted);
}

drl_result drl_opengl_forget_bindings(drl_device *device) {
    if (!drl_opengl_get(device)) {
        return drl_error_code();
    }
    drl_gl *gl = drl_gl_of(device);
    if (gl->checks.in_pass) {
        drl_gl_pass_restore(gl, &gl->checks.pass);
    }
    return DRL_OK;
}

GLuint drl_opengl_buffer(drl_device *device, drl_buffer buffer) {
    if (!drl_opengl_get(device) || drl_check_buffer(&drl_gl_of(device)->checks, buffer) != DRL_OK) {
        return 0;
    }
    return drl_gl_of(device)->buffers.items[buffer.index].name;
}
