#include "demo/examples/ring_native/native.h"

#include <drawlane/opengl.h>

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    drl_packet packet;
    if (ring_native_packet(context, pass, batch, &packet) != DRL_OK ||
        drl_opengl_bind(context->device, &packet, NULL) != DRL_OK) {
        return drl_error_code();
    }
    const GladGLContext *gl = &drl_opengl_get(context->device)->api;
    gl->DrawArraysInstanced(GL_TRIANGLES, 0, (GLsizei)packet.range.count,
                            (GLsizei)packet.instance_count);
    context->device->counters.draw_calls++;
    return DRL_OK;
}

drl_result ring_opengl_add(drl_viewport *viewport, drl_kind kind) {
    drl_pathway_desc desc = ring_native_desc(kind);
    desc.name = "ring.opengl";
    desc.backend = "opengl";
    desc.draw = draw;
    return drl_pathway_add(viewport, &desc);
}
