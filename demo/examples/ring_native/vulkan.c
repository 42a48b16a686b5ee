#include "demo/examples/ring_native/native.h"

#include <drawlane/vulkan.h>

/* `submit` would do as well here. Binding the packet leaves the last call to us, and so leaves room
 * for whatever a packet cannot say. */
static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    drl_packet packet;
    if (ring_native_packet(context, pass, batch, &packet) != DRL_OK ||
        drl_vulkan_bind(context->device, &packet) != DRL_OK) {
        return drl_error_code();
    }
    const drl_vulkan *vulkan = drl_vulkan_get(context->device);
    vulkan->api->vkCmdDraw(vulkan->commands, packet.range.count, packet.instance_count, 0, 0);
    context->device->counters.draw_calls++;
    return DRL_OK;
}

drl_result ring_vulkan_add(drl_viewport *viewport, drl_kind kind) {
    drl_pathway_desc desc = ring_native_desc(kind);
    desc.name = "ring.vulkan";
    desc.backend = "vulkan";
    desc.draw = draw;
    return drl_pathway_add(viewport, &desc);
}
