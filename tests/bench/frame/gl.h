/* OpenGL for the contenders other than Drawlane, which all draw into the same kind of target. */
#ifndef TESTS_BENCH_FRAME_GL_H
#define TESTS_BENCH_FRAME_GL_H

#include <drawlane/error.h>

DRL_BEGIN_API

/* Makes a context with no display current. */
drl_result frame_gl_open(bool is_core);

/* Binds an sRGB target with depth, in the current context. */
void frame_gl_bind_target(void);

drl_result frame_gl_read(uint8_t *pixels);

DRL_END_API

#endif
