/* Sets a packet's fixed-function state: only the parts that differ from the last draw's. */
#ifndef DRL_OPENGL_DRAW_STATE_H
#define DRL_OPENGL_DRAW_STATE_H

#include "backends/opengl/state.h"

void drl_gl_set_draw_state(const GladGLContext *api, drl_gl_bindings *bound,
                           const drl_gpu_packet *packet);

#endif
