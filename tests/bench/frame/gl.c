#include "tests/bench/frame/gl.h"

#include "tests/bench/frame/scenes.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

drl_result frame_gl_open(bool is_core) {
    const EGLint profile = is_core ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                   : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 3,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 3,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 profile,
                                 EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "no EGL driver can draw without a display");
    }
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the driver does not offer OpenGL 3.3");
    }
    return DRL_OK;
}

static void attach(GLenum attachment, GLenum format) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, FRAME_WIDTH, FRAME_HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

void frame_gl_bind_target(void) {
    GLuint target = 0;
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    attach(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glViewport(0, 0, FRAME_WIDTH, FRAME_HEIGHT);
}

drl_result frame_gl_read(uint8_t *pixels) {
    for (int row = 0; row < FRAME_HEIGHT; row++) {
        glReadPixels(0, FRAME_HEIGHT - 1 - row, FRAME_WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels + (size_t)row * FRAME_WIDTH * 4);
    }
    const GLenum error = glGetError();
    return error ? drl_fail(DRL_ERROR_DEVICE, "OpenGL gave error 0x%X", error) : DRL_OK;
}
