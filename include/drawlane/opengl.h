/* What the OpenGL backend offers to native pathways, for what a packet cannot say. Call OpenGL
 * through `api`. The context is current, and a pass's targets are bound, while a pathway runs. */
#ifndef DRAWLANE_OPENGL_H
#define DRAWLANE_OPENGL_H

#include <drawlane/backend.h>

/* In quotes, to find the copy that is installed beside this file before any of the program's. */
#include "glad/gl.h"

DRL_BEGIN_API

typedef struct drl_opengl {
    GladGLContext api; /* with flags such as VERSION_4_3 for what the context has */
} drl_opengl;

/* Makes the device's context current. Lasts as long as the device. NULL, with no failure recorded,
 * if the device is another backend's. The calls below fail for such a device. */
const drl_opengl *drl_opengl_get(drl_device *device);

/* Does all that `submit` does or, in a compute pass, `dispatch`, but for the last call, which the
 * caller then makes and adds to the device's draw_calls. `index_offset`, unless it is NULL, gets
 * where the part's indices start in the bound element buffer, in bytes. */
drl_result drl_opengl_bind(drl_device *device, const drl_packet *packet, size_t *index_offset);

/* Call after raw calls that bind or set anything, so that the next packet sets it all again.
 * That covers bindings, divisors, the viewport, masks, blending, depth, stencil, culling and
 * polygons. Undo anything else yourself, such as clip distances, pixel storage or conditional
 * rendering. */
drl_result drl_opengl_forget_bindings(drl_device *device);

/* The name of a buffer, or 0 on failure. OpenGL itself keeps what is deleted until it is unused. */
GLuint drl_opengl_buffer(drl_device *device, drl_buffer buffer);

DRL_END_API

#endif
