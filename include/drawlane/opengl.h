/* Raw OpenGL access for native pathways, for work that a packet cannot express. Call OpenGL through
 * `api`. While a pathway runs, the context is current and the pass's targets are bound. Depth is
 * reversed, and its clip range is 0 to 1 if the context has VERSION_4_5 or ARB_clip_control. */
#ifndef DRAWLANE_OPENGL_H
#define DRAWLANE_OPENGL_H

#include <drawlane/backend.h>

/* In quotes, to find the copy that is installed beside this file before any of the program's. */
#include "glad/gl.h"

DRL_BEGIN_API

typedef struct drl_opengl {
    GladGLContext api; /* functions, and flags such as VERSION_4_3 */
} drl_opengl;

/* Makes the device's context current. The result lasts as long as the device. Returns NULL, with no
 * failure recorded, for another backend's device. The functions below fail for such a device. */
const drl_opengl *drl_opengl_get(drl_device *device);

/* Binds a packet as `submit` does or, in a compute pass, `dispatch`, but does not make the draw or
 * dispatch call. The caller makes that, and adds to the device's `draw_calls`. If `index_offset` is
 * not NULL, it gets the byte offset of the packet's indices in the bound element buffer, or
 * SIZE_MAX if there are none. */
drl_result drl_opengl_bind(drl_device *device, const drl_packet *packet, size_t *index_offset);

/* Call after raw calls that bind or set anything, so that the next packet sets it all again.
 * That covers bindings, divisors, the viewport, masks, blending, depth, stencil, culling and
 * polygons. Undo anything else yourself, such as clip distances, pixel storage or conditional
 * rendering. */
drl_result drl_opengl_forget_bindings(drl_device *device);

/* Returns a buffer's OpenGL name, or 0 on failure. There is no call to defer a release, as OpenGL
 * itself keeps a deleted object until it is unused. */
GLuint drl_opengl_buffer(drl_device *device, drl_buffer buffer);

DRL_END_API

#endif
