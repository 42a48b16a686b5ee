/* The stand-in for OpenGL and EGL. A call that fails does nothing, and leaves an error behind. */
#include "tests/faults/driver.h"

#include "core/base/array.h"

#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>

/* After EGL, as it brings a part of the same platform header. */
#include <glad/gl.h>

/* NOLINTBEGIN(bugprone-macro-parentheses,readability-identifier-naming): OpenGL's names */

static bool is_in_window;
static bool is_out_of_memory;
static bool has_told_of_reset;
static EGLint egl_error = EGL_SUCCESS;

static bool succeeds(const char *call, size_t bytes) {
    const test_cause cause =
        test_opengl.is_lost ? DEVICE_LOST : test_fate_of(&test_opengl, call, bytes);
    is_out_of_memory = is_out_of_memory || cause == NO_MEMORY;
    return cause == NO_FAULT;
}

void test_opengl_note_context(bool has_window) {
    is_in_window = has_window;
    test_opengl.is_lost = false;
    test_opengl.devices_made++;
    is_out_of_memory = false;
    has_told_of_reset = false;
}

#define NAMED_OBJECTS(X)                                                                           \
    X(Buffers) X(Framebuffers) X(Queries) X(Renderbuffers) X(Samplers) X(Textures) X(VertexArrays)

#define NAMED_OBJECT(Type)                                                                         \
    static PFNGLGENBUFFERSPROC real_glGen##Type;                                                   \
    static PFNGLDELETEBUFFERSPROC real_glDelete##Type;                                             \
    static void fake_glGen##Type(GLsizei count, GLuint *names) {                                   \
        real_glGen##Type(count, names);                                                            \
        for (GLsizei i = 0; i < count; i++) {                                                      \
            test_note_made(&test_opengl, (test_object){#Type, names[i], 0});                       \
        }                                                                                          \
    }                                                                                              \
    static void fake_glDelete##Type(GLsizei count, const GLuint *names) {                          \
        for (GLsizei i = 0; i < count; i++) {                                                      \
            test_note_destroyed(&test_opengl, #Type, names[i]);                                    \
        }                                                                                          \
        real_glDelete##Type(count, names);                                                         \
    }

static PFNGLGETINTEGERVPROC real_glGetIntegerv;

static void fake_glGetIntegerv(GLenum name, GLint *values) {
    real_glGetIntegerv(name, values);
}

static void note_storage(const char *type, GLenum binding, size_t bytes) {
    GLint name = 0;
    real_glGetIntegerv(binding, &name);
    test_note_bytes(&test_opengl, (test_object){type, (uint64_t)name, bytes});
}

/* Each pixel counts as four bytes. */
#define STORAGE(name, type, binding, bytes, parameters, arguments)                                 \
    static void(*real_##name) parameters;                                                          \
    static void fake_##name parameters {                                                           \
        if (succeeds(#name, (size_t)(bytes))) {                                                    \
            real_##name arguments;                                                                 \
            note_storage(type, binding, (size_t)(bytes));                                          \
        }                                                                                          \
    }

#define FALLIBLE(name, parameters, arguments)                                                      \
    static void(*real_##name) parameters;                                                          \
    static void fake_##name parameters {                                                           \
        if (succeeds(#name, 0)) {                                                                  \
            real_##name arguments;                                                                 \
        }                                                                                          \
    }

/* clang-format off */
NAMED_OBJECTS(NAMED_OBJECT)
STORAGE(glBufferData, "Buffers", GL_COPY_WRITE_BUFFER, size,
        (GLenum target, GLsizeiptr size, const void *bytes, GLenum usage),
        (target, size, bytes, usage))
STORAGE(glBufferStorage, "Buffers", GL_COPY_WRITE_BUFFER, size,
        (GLenum target, GLsizeiptr size, const void *bytes, GLbitfield flags),
        (target, size, bytes, flags))
STORAGE(glTexImage2D, "Textures", GL_TEXTURE_BINDING_2D, 4L * width * height,
        (GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height, GLint border,
         GLenum format, GLenum type, const void *pixels),
        (target, level, stored, width, height, border, format, type, pixels))
STORAGE(glTexImage3D, "Textures", GL_TEXTURE_BINDING_2D_ARRAY, 4L * width * height * layers,
        (GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height, GLsizei layers,
         GLint border, GLenum format, GLenum type, const void *pixels),
        (target, level, stored, width, height, layers, border, format, type, pixels))
STORAGE(glRenderbufferStorageMultisample, "Renderbuffers", GL_RENDERBUFFER_BINDING,
        4L * width * height * samples,
        (GLenum target, GLsizei samples, GLenum stored, GLsizei width, GLsizei height),
        (target, samples, stored, width, height))

#define FALLIBLE_CALLS(X)                                                                          \
    X(glBufferSubData, (GLenum target, GLintptr offset, GLsizeiptr size, const void *bytes),       \
      (target, offset, size, bytes))                                                               \
    X(glTexSubImage2D,                                                                             \
      (GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, \
       GLenum type, const void *pixels),                                                           \
      (target, level, x, y, width, height, format, type, pixels))                                  \
    X(glLinkProgram, (GLuint program), (program))                                                  \
    X(glDrawArraysInstanced, (GLenum mode, GLint first, GLsizei count, GLsizei instances),         \
      (mode, first, count, instances))                                                             \
    X(glDrawElementsInstancedBaseVertex,                                                                     \
      (GLenum mode, GLsizei count, GLenum type, const void *offset, GLsizei instances, GLint base),            \
      (mode, count, type, offset, instances, base))                                                      \
    X(glReadPixels,                                                                                \
      (GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void *pixels), \
      (x, y, width, height, format, type, pixels))
FALLIBLE_CALLS(FALLIBLE)

static PFNGLGETERRORPROC real_glGetError;
/* clang-format on */
static PFNGLGETGRAPHICSRESETSTATUSPROC real_glGetGraphicsResetStatus;
static PFNGLMAPBUFFERRANGEPROC real_glMapBufferRange;
static PFNGLCLIENTWAITSYNCPROC real_glClientWaitSync;
static PFNGLFENCESYNCPROC real_glFenceSync;
static PFNGLDELETESYNCPROC real_glDeleteSync;
static PFNGLCREATEPROGRAMPROC real_glCreateProgram;
static PFNGLDELETEPROGRAMPROC real_glDeleteProgram;

/* Each of the two ways to hear of a reset is tried alone: the error in a window, where Xvfb gives
 * no context that is lost on reset, and the status elsewhere. */
static GLenum fake_glGetError(void) {
    if (test_opengl.is_lost && is_in_window) {
        return GL_CONTEXT_LOST;
    }
    if (is_out_of_memory) {
        is_out_of_memory = false;
        return GL_OUT_OF_MEMORY;
    }
    return real_glGetError();
}

/* It is told once, and only to a context that asked. */
static GLenum fake_glGetGraphicsResetStatus(void) {
    GLint strategy = 0;
    if (!test_opengl.is_lost || has_told_of_reset) {
        return real_glGetGraphicsResetStatus();
    }
    has_told_of_reset = true;
    real_glGetIntegerv(GL_RESET_NOTIFICATION_STRATEGY, &strategy);
    return strategy == GL_LOSE_CONTEXT_ON_RESET ? GL_UNKNOWN_CONTEXT_RESET : GL_NO_ERROR;
}

static void *fake_glMapBufferRange(GLenum target, GLintptr offset, GLsizeiptr size,
                                   GLbitfield access) {
    return succeeds("glMapBufferRange", 0) ? real_glMapBufferRange(target, offset, size, access)
                                           : NULL;
}

static GLenum fake_glClientWaitSync(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    return succeeds("glClientWaitSync", 0) ? real_glClientWaitSync(fence, flags, timeout)
                                           : GL_TIMEOUT_EXPIRED;
}

static GLsync fake_glFenceSync(GLenum condition, GLbitfield flags) {
    GLsync fence = succeeds("glFenceSync", 0) ? real_glFenceSync(condition, flags) : NULL;
    test_note_made(&test_opengl, (test_object){"Syncs", (uintptr_t)fence, 0});
    return fence;
}

static void fake_glDeleteSync(GLsync fence) {
    test_note_destroyed(&test_opengl, "Syncs", (uintptr_t)fence);
    real_glDeleteSync(fence);
}

static GLuint fake_glCreateProgram(void) {
    const GLuint name = real_glCreateProgram();
    test_note_made(&test_opengl, (test_object){"Programs", name, 0});
    return name;
}

static void fake_glDeleteProgram(GLuint name) {
    test_note_destroyed(&test_opengl, "Programs", name);
    real_glDeleteProgram(name);
}

static PFNEGLGETPROCADDRESSPROC real_eglGetProcAddress;
static PFNEGLGETERRORPROC real_eglGetError;
static PFNEGLINITIALIZEPROC real_eglInitialize;
static PFNEGLBINDAPIPROC real_eglBindAPI;
static PFNEGLCREATECONTEXTPROC real_eglCreateContext;
static PFNEGLDESTROYCONTEXTPROC real_eglDestroyContext;
static PFNEGLMAKECURRENTPROC real_eglMakeCurrent;

static bool egl_succeeds(const char *call) {
    const test_cause cause = test_fate_of(&test_opengl, call, 0);
    egl_error = cause == NO_FAULT    ? EGL_SUCCESS
                : cause == NO_MEMORY ? EGL_BAD_ALLOC
                                     : EGL_CONTEXT_LOST;
    return cause == NO_FAULT;
}

static EGLint fake_eglGetError(void) {
    return egl_error == EGL_SUCCESS ? real_eglGetError() : egl_error;
}

static EGLBoolean fake_eglInitialize(EGLDisplay display, EGLint *major, EGLint *minor) {
    return egl_succeeds("eglInitialize") && real_eglInitialize(display, major, minor);
}

static EGLBoolean fake_eglBindAPI(EGLenum api) {
    return egl_succeeds("eglBindAPI") && real_eglBindAPI(api);
}

static EGLContext fake_eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext shared,
                                        const EGLint *attributes) {
    EGLContext context = egl_succeeds("eglCreateContext")
                             ? real_eglCreateContext(display, config, shared, attributes)
                             : EGL_NO_CONTEXT;
    if (context) {
        test_opengl_note_context(false);
        test_note_made(&test_opengl, (test_object){"Contexts", (uintptr_t)context, 0});
    }
    return context;
}

static EGLBoolean fake_eglDestroyContext(EGLDisplay display, EGLContext context) {
    test_note_destroyed(&test_opengl, "Contexts", (uintptr_t)context);
    return real_eglDestroyContext(display, context);
}

static EGLBoolean fake_eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read,
                                      EGLContext context) {
    return (!context || egl_succeeds("eglMakeCurrent")) &&
           real_eglMakeCurrent(display, draw, read, context);
}

#define OBJECT_HOOKS(Type) TEST_HOOK(glGen##Type) TEST_HOOK(glDelete##Type)
#define CALL_HOOK(name, parameters, arguments) TEST_HOOK(name)

/* clang-format off */
static const test_hook hooks[] = {
    NAMED_OBJECTS(OBJECT_HOOKS)
    FALLIBLE_CALLS(CALL_HOOK)
    TEST_HOOK(glBufferData) TEST_HOOK(glBufferStorage) TEST_HOOK(glTexImage2D) TEST_HOOK(glTexImage3D)
    TEST_HOOK(glRenderbufferStorageMultisample) TEST_HOOK(glMapBufferRange)
    TEST_HOOK(glGetIntegerv) TEST_HOOK(glGetError) TEST_HOOK(glGetGraphicsResetStatus)
    TEST_HOOK(glClientWaitSync) TEST_HOOK(glFenceSync) TEST_HOOK(glDeleteSync)
    TEST_HOOK(glCreateProgram) TEST_HOOK(glDeleteProgram)
    TEST_HOOK(eglGetError) TEST_HOOK(eglInitialize) TEST_HOOK(eglBindAPI)
    TEST_HOOK(eglCreateContext) TEST_HOOK(eglDestroyContext) TEST_HOOK(eglMakeCurrent)
};
/* clang-format on */

drl_function *test_opengl_function(const char *name, drl_function *real) {
    return test_hook_find(hooks, DRL_COUNT_OF(hooks), name, real);
}

static drl_function *fake_eglGetProcAddress(const char *name) {
    return test_opengl_function(name, real_eglGetProcAddress(name));
}

drl_function *test_egl_entry(drl_function *real) {
    real_eglGetProcAddress = (PFNEGLGETPROCADDRESSPROC)real;
    return (drl_function *)fake_eglGetProcAddress;
}

/* NOLINTEND(bugprone-macro-parentheses,readability-identifier-naming) */
