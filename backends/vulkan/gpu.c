#include "backends/vulkan/gpu.h"

#include "backends/vulkan/barriers.h"
#include "backends/vulkan/buffers.h"
#include "backends/vulkan/programs.h"
#include "backends/vulkan/state.h"
#include "backends/vulkan/transfers.h"
#include "core/base/try.h"

#include <string.h>

static drl_result buffer_create(drl_device *device, drl_gpu_buffer *buffer) {
    return drl_vk_buffer_create(&drl_vk_state_of(device)->memory, drl_vk_buffer_of(buffer));
}

static void buffer_destroy(drl_device *device, drl_gpu_buffer *buffer) {
    drl_vk_buffer_destroy(&drl_vk_state_of(device)->memory, drl_vk_buffer_of(buffer));
}

static drl_result image_create(drl_device *device, drl_gpu_image *image) {
    drl_vk_state *state = drl_vk_state_of(device);
    DRL_TRY(drl_vk_image_create(&state->memory, drl_vk_image_of(image),
                                drl_vk_format(&state->vk, image->format)));
    if (image->is_target) {
        drl_vk_clear_image(&state->frames, image);
    }
    return DRL_OK;
}

static void image_destroy(drl_device *device, drl_gpu_image *image) {
    drl_vk_image_destroy(&drl_vk_state_of(device)->memory, drl_vk_image_of(image));
}

static drl_result buffer_write(drl_device *device, drl_gpu_slice destination, const void *bytes,
                               size_t size) {
    return drl_vk_buffer_write(&drl_vk_state_of(device)->frames, destination, bytes, size);
}

static drl_result image_write(drl_device *device, drl_gpu_target destination, drl_range rows,
                              const uint8_t *pixels) {
    return drl_vk_write_image(&drl_vk_state_of(device)->frames, destination, rows, pixels);
}

static drl_result buffer_read(drl_device *device, drl_gpu_buffer *buffer, uint8_t *bytes,
                              size_t size) {
    (void)device;
    memcpy(bytes, drl_vk_buffer_of(buffer)->allocation.mapped, size);
    return DRL_OK;
}

static drl_result draw(drl_device *device, const drl_gpu_packet *packet) {
    drl_vk_state *state = drl_vk_state_of(device);
    DRL_TRY(drl_vk_bind(&state->bindings, packet, VK_PIPELINE_BIND_POINT_GRAPHICS));
    const struct VolkDeviceTable *api = &state->vk.api;
    VkCommandBuffer commands = state->vk.native.commands;
    const drl_range range = packet->range;
    if (packet->indirect.buffer) {
        (packet->indices.buffer ? api->vkCmdDrawIndexedIndirect : api->vkCmdDrawIndirect)(
            commands, drl_vk_buffer_of(packet->indirect.buffer)->handle, packet->indirect.offset,
            packet->draw_count, packet->indirect_stride);
    } else if (packet->indices.buffer) {
        api->vkCmdDrawIndexed(commands, range.count, packet->instance_count, range.first,
                              packet->base_vertex, 0);
    } else {
        api->vkCmdDraw(commands, range.count, packet->instance_count, range.first, 0);
    }
    return DRL_OK;
}

static drl_result dispatch(drl_device *device, const drl_gpu_packet *packet) {
    drl_vk_state *state = drl_vk_state_of(device);
    DRL_TRY(drl_vk_bind(&state->bindings, packet, VK_PIPELINE_BIND_POINT_COMPUTE));
    drl_vk *vk = &state->vk;
    if (packet->indirect.buffer) {
        vk->api.vkCmdDispatchIndirect(vk->native.commands,
                                      drl_vk_buffer_of(packet->indirect.buffer)->handle,
                                      packet->indirect.offset);
    } else {
        vk->api.vkCmdDispatch(vk->native.commands, packet->groups[0], packet->groups[1],
                              packet->groups[2]);
    }
    drl_vk_barrier(vk, vk->native.commands, DRL_VK_USE_COMPUTE, DRL_VK_USE_COMPUTE);
    return DRL_OK;
}

const drl_gpu_api drl_vk_gpu_api = {
    .size = sizeof(drl_gpu_api),
    .buffer_size = sizeof(drl_vk_buffer),
    .image_size = sizeof(drl_vk_image),
    .program_size = sizeof(drl_vk_program),
    .buffer_create = buffer_create,
    .buffer_destroy = buffer_destroy,
    .image_create = image_create,
    .image_destroy = image_destroy,
    .program_create = drl_vk_program_create,
    .program_destroy = drl_vk_program_destroy,
    .buffer_write = buffer_write,
    .image_write = image_write,
    .buffer_read = buffer_read,
    .draw = draw,
    .dispatch = dispatch,
    .copy_image = drl_vk_copy_image,
    .downsample = drl_vk_downsample,
    .read_image = drl_vk_read_image,
    .read_buffer = drl_vk_read_buffer,
};
