#include "backends/opengl/context.h"

#include "backends/opengl/egl.h"
#include "backends/opengl/errors.h"
#include "backends/opengl/loader.h"
#include "core/base/try.h"
#include "core/device/capabilities.h"

#include <stdio.h>
#include <string.h>

drl_result drl_gl_make_current(drl_gl *gl) {
    if (gl->egl) {
        return drl_egl_make_current(gl->egl, &gl->device.is_lost);
    }
    gl->desc.window->opengl_make_current(gl->desc.window->user);
    return DRL_OK;
}

static drl_function *find_function(const char *name, void *user) {
    const drl_gl *gl = user;
    const drl_window *window = gl->desc.window;
    return window ? window->opengl_function(name, window->user) : drl_egl_function(gl->egl, name);
}

static drl_result create_and_load(drl_gl *gl) {
    const drl_window *window = gl->desc.window;
    const bool debug = gl->desc.on_validation_error != NULL;
    if (!window) {
        gl->egl = drl_egl_open(debug);
        if (!gl->egl) {
            return drl_error_code();
        }
    } else if (!window->opengl_make_current || !window->opengl_function || !window->opengl_swap) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the window does not offer an OpenGL context");
    } else {
        DRL_TRY(window->open(DRL_WINDOW_OPENGL, debug, window->user));
        gl->window_is_open = true;
    }
    DRL_TRY(drl_gl_make_current(gl));
    if (!drl_gl_load(&gl->native.api, find_function, gl)) {
        return drl_fail(DRL_ERROR_DEVICE, "the OpenGL context does not answer, and may be lost");
    }
    gl->is_loaded = gl->native.api.VERSION_3_3;
    return gl->is_loaded ? DRL_OK
                         : drl_fail(DRL_ERROR_UNSUPPORTED, "the context is older than OpenGL 3.3");
}

static void GLAD_API_PTR report(GLenum source, GLenum type, GLuint id, GLenum severity,
                                GLsizei length, const GLchar *message, const void *user) {
    (void)id;
    (void)severity;
    (void)length;
    const drl_device_desc *desc = user;
    /* Skip the shader compiler's errors, which are reported when the program is created. */
    if ((type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) &&
        source != GL_DEBUG_SOURCE_SHADER_COMPILER) {
        desc->on_validation_error(message, desc->validation_user);
    }
}

static size_t limit_of(const drl_gl *gl, GLenum name) {
    GLint value = 0;
    gl->native.api.GetIntegerv(name, &value);
    return (size_t)value;
}

static bool is_software(const char *renderer) {
    const char *const known[] = {"llvmpipe", "softpipe", "SWR", "SwiftShader", "Software"};
    for (uint32_t i = 0; i < DRL_COUNT_OF(known); i++) {
        if (strstr(renderer, known[i])) {
            return true;
        }
    }
    return false;
}

static size_t lesser(size_t first, size_t second) {
    return first < second ? first : second;
}

static void find_limits(drl_gl *gl) {
    const GladGLContext *api = &gl->native.api;
    GLint viewport[2] = {0};
    api->GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    const size_t image =
        lesser(limit_of(gl, GL_MAX_TEXTURE_SIZE), limit_of(gl, GL_MAX_RENDERBUFFER_SIZE));
    gl->device.max_samplers = (uint32_t)limit_of(gl, GL_MAX_TEXTURE_IMAGE_UNITS);
    gl->device.max_texture_size =
        (uint32_t)lesser(image, lesser((size_t)viewport[0], (size_t)viewport[1]));

    size_t bytes = lesser(limit_of(gl, GL_MAX_TEXTURE_BUFFER_SIZE) * 16, INT32_MAX);
    if (api->VERSION_4_3) {
        /* Every buffer is also bound as a storage buffer, so that limit applies too. */
        GLint64 storage = 0;
        api->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &storage);
        bytes = lesser(bytes, (size_t)storage);
    }
    gl->device.max_buffer_size = bytes / 16 * 16;
    gl->uniform_alignment = limit_of(gl, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
}

static void read_capabilities(drl_gl *gl) {
    const GladGLContext *api = &gl->native.api;
    drl_device *device = &gl->device;
    const char *renderer = (const char *)api->GetString(GL_RENDERER);
    snprintf(device->name, sizeof(device->name), "%s, OpenGL %zu.%zu",
             renderer ? renderer : "no name", limit_of(gl, GL_MAJOR_VERSION),
             limit_of(gl, GL_MINOR_VERSION));
    device->is_software = is_software(device->name);
    device->capabilities = DRL_CAN_RUN_GEOMETRY_SHADERS;
    if (api->VERSION_4_3) {
        device->capabilities |= DRL_CAN_COMPUTE | DRL_CAN_DRAW_INDIRECT;
    }
    find_limits(gl);
}

static bool has_extension(const drl_gl *gl, const char *wanted) {
    const size_t count = limit_of(gl, GL_NUM_EXTENSIONS);
    for (GLuint i = 0; i < count; i++) {
        const char *name = (const char *)gl->native.api.GetStringi(GL_EXTENSIONS, i);
        if (name && strcmp(name, wanted) == 0) {
            return true;
        }
    }
    return false;
}

static void find_texture_support(drl_gl *gl) {
    const GladGLContext *api = &gl->native.api;
    drl_device *device = &gl->device;
    if (limit_of(gl, GL_MAX_COLOR_TEXTURE_SAMPLES) >= DRL_SAMPLE_COUNT &&
        limit_of(gl, GL_MAX_DEPTH_TEXTURE_SAMPLES) >= DRL_SAMPLE_COUNT) {
        device->capabilities |= DRL_CAN_READ_SAMPLES;
    }
    device->compressed_formats = drl_format_bits(DRL_FORMAT_BC4, DRL_FORMAT_BC5);
    if (api->EXT_texture_compression_s3tc && api->EXT_texture_sRGB) {
        device->compressed_formats |= drl_format_bits(DRL_FORMAT_BC1, DRL_FORMAT_BC3_SRGB);
    }
    if (api->VERSION_4_2 || has_extension(gl, "GL_ARB_texture_compression_bptc")) {
        device->compressed_formats |= drl_format_bits(DRL_FORMAT_BC6H, DRL_FORMAT_BC7_SRGB);
    }
    if (api->EXT_texture_filter_anisotropic && drl_driver_anisotropy_is_sound(device)) {
        device->max_anisotropy = (uint32_t)limit_of(gl, GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT);
    }
}

static PFNGLGETGRAPHICSRESETSTATUSPROC find_reset_status(drl_gl *gl) {
    const char *name = gl->native.api.VERSION_4_5 || has_extension(gl, "GL_KHR_robustness")
                           ? "glGetGraphicsResetStatus"
                       : has_extension(gl, "GL_ARB_robustness") ? "glGetGraphicsResetStatusARB"
                                                                : NULL;
    return name ? (PFNGLGETGRAPHICSRESETSTATUSPROC)find_function(name, gl) : NULL;
}

drl_result drl_gl_context_open(drl_gl *gl) {
    DRL_TRY(create_and_load(gl));
    const GladGLContext *api = &gl->native.api;
    if (gl->desc.on_validation_error && api->KHR_debug) {
        api->Enable(GL_DEBUG_OUTPUT);
        api->Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        api->DebugMessageCallback(report, &gl->desc);
    }
    /* The program may have used its window's context already, and left errors in it. */
    for (int i = 0; i < DRL_GL_ERROR_FLAGS; i++) {
        api->GetError();
    }
    gl->reset_status = find_reset_status(gl);
    read_capabilities(gl);
    find_texture_support(gl);
    return drl_gl_check(gl, "examine the context");
}

void drl_gl_context_close(drl_gl *gl) {
    if (gl->is_loaded) {
        drl_gl_await_reset(gl);
    }
    if (gl->is_loaded && gl->desc.on_validation_error && gl->native.api.KHR_debug) {
        gl->native.api.DebugMessageCallback(NULL, NULL);
    }
    if (gl->egl) {
        drl_egl_close(gl->egl);
    }
    if (gl->window_is_open) {
        gl->desc.window->close(gl->desc.window->user);
    }
}

void drl_gl_name(const drl_gl *gl, GLenum type, GLuint object, const char *name) {
    /* OpenGL promises labels of only 256 bytes. The end of a path is the part worth keeping. */
    const size_t longest = 255;
    const size_t length = strlen(name);
    if (gl->native.api.KHR_debug) {
        gl->native.api.ObjectLabel(type, object, -1,
                                   length > longest ? name + length - longest : name);
    }
}
