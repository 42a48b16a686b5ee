/* The built-in backends. None loads a driver until it is opened. */
#ifndef DRAWLANE_BACKENDS_H
#define DRAWLANE_BACKENDS_H

#include <drawlane/backend.h>

DRL_BEGIN_API

/* Vulkan 1.3. */
const drl_backend *drl_vulkan_backend(void);

/* OpenGL 3.3 core or later; through EGL when headless. */
const drl_backend *drl_opengl_backend(void);

/* Checks and counts packets, and draws nothing: for servers and tests. Opens no window. */
const drl_backend *drl_null_backend(void);

DRL_END_API

#endif
