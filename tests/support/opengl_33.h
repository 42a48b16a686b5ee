/* Makes Mesa a true OpenGL 3.3, for the tests and the benchmarks. */
#ifndef TESTS_SUPPORT_OPENGL_33_H
#define TESTS_SUPPORT_OPENGL_33_H

#include <stdlib.h>

/* Call it before the context is made. Overriding the version alone hides no feature. */
static inline void test_limit_opengl_to_33(void) {
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
    setenv(
        "MESA_EXTENSION_OVERRIDE",
        "-GL_ARB_compute_shader -GL_ARB_shader_storage_buffer_object -GL_ARB_multi_draw_indirect "
        "-GL_ARB_clip_control -GL_ARB_buffer_storage -GL_ARB_base_instance",
        1);
}

#endif
