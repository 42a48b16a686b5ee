#include "backends/vulkan/bind.h"

#include "backends/vulkan/buffers.h"
#include "backends/vulkan/images.h"
#include "backends/vulkan/passes.h"
#include "backends/vulkan/programs.h"
#include "core/base/try.h"

static drl_result update_pass_set(drl_vk_bindings *bound, VkBuffer draw_uniforms) {
    VkDescriptorBufferInfo *info = &bound->pass_set.uniforms[1];
    if (bound->sets[DRL_VK_PASS_SET] && info->buffer == draw_uniforms) {
        return DRL_OK;
    }
    *info = (VkDescriptorBufferInfo){draw_uniforms, 0, DRL_MAX_UNIFORM_SIZE};
    bound->sets[DRL_VK_PASS_SET] = VK_NULL_HANDLE;
    return drl_vk_make_pass_set(bound->descriptors, &bound->pass_set,
                                &bound->sets[DRL_VK_PASS_SET]);
}

static drl_result update_packet_set(drl_vk_bindings *bound, const drl_gpu_packet *packet) {
    drl_vk_packet_set wanted;
    bool is_bound = bound->sets[DRL_VK_PACKET_SET] != VK_NULL_HANDLE;
    for (uint32_t i = 0; i < DRL_GPU_TEXTURE_COUNT; i++) {
        const drl_gpu_texture *texture = &packet->textures[i];
        VkDescriptorImageInfo *info = &wanted.textures[i];
        /* An unused texture slot still gets an image, as the lavapipe of Mesa 22.3 crashes on a
         * descriptor that was never written. */
        *info = bound->pass_set.inputs[DRL_GPU_PASS_TEXTURE];
        if (!texture->image) {
            continue;
        }
        info->imageView = drl_vk_image_of(texture->image)->whole;
        DRL_TRY(drl_vk_sampler_for(bound->descriptors, texture, &info->sampler));
        const VkDescriptorImageInfo *last = &bound->packet_set.textures[i];
        is_bound = is_bound && info->imageView == last->imageView && info->sampler == last->sampler;
    }
    for (uint32_t i = 0; i < DRL_PACKET_BUFFERS; i++) {
        const drl_vk_buffer *buffer = drl_vk_buffer_of(packet->buffers[i]);
        wanted.texel_buffers[i] = buffer->texels;
        wanted.storage_buffers[i] = (VkDescriptorBufferInfo){buffer->handle, 0, VK_WHOLE_SIZE};
        is_bound = is_bound && buffer->texels == bound->packet_set.texel_buffers[i];
    }
    if (is_bound) {
        return DRL_OK;
    }
    bound->packet_set = wanted;
    bound->sets[DRL_VK_PACKET_SET] = VK_NULL_HANDLE;
    return drl_vk_make_packet_set(bound->descriptors, &wanted, &bound->sets[DRL_VK_PACKET_SET]);
}

static void bind_vertices(const drl_vk *vk, const drl_gpu_packet *packet) {
    VkBuffer buffers[DRL_VK_VERTEX_BINDINGS];
    VkDeviceSize offsets[DRL_VK_VERTEX_BINDINGS];
    VkDeviceSize strides[DRL_VK_VERTEX_BINDINGS];
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        const drl_gpu_attribute *attribute = &packet->attributes[stream];
        buffers[stream] = drl_vk_buffer_of(attribute->source.buffer)->handle;
        offsets[stream] = attribute->source.offset;
        strides[stream] = attribute->layout.stride;
    }
    buffers[DRL_STREAM_COUNT] = drl_vk_buffer_of(packet->items.buffer)->handle;
    offsets[DRL_STREAM_COUNT] = packet->items.offset;
    strides[DRL_STREAM_COUNT] = packet->has_items ? sizeof(uint32_t) : 0;
    VkCommandBuffer commands = vk->native.commands;
    vk->api.vkCmdBindVertexBuffers2(commands, 0, DRL_VK_VERTEX_BINDINGS, buffers, offsets, NULL,
                                    strides);
    if (packet->indices.buffer) {
        vk->api.vkCmdBindIndexBuffer(
            commands, drl_vk_buffer_of(packet->indices.buffer)->handle, packet->indices.offset,
            packet->has_short_indices ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
    }
}

/* From DRL_COMPARE_NEVER on, drl_compare lists its values in the order of VkCompareOp. */
static VkCompareOp compare_op(drl_compare compare) {
    return (VkCompareOp)(compare - DRL_COMPARE_NEVER);
}

static void set_stencil(const drl_vk *vk, const drl_gpu_packet *packet) {
    static const VkStencilOp operations[] = {
        VK_STENCIL_OP_KEEP,
        VK_STENCIL_OP_ZERO,
        VK_STENCIL_OP_REPLACE,
        VK_STENCIL_OP_INCREMENT_AND_WRAP,
        VK_STENCIL_OP_DECREMENT_AND_WRAP,
        VK_STENCIL_OP_INVERT,
    };
    const struct VolkDeviceTable *api = &vk->api;
    VkCommandBuffer commands = vk->native.commands;
    const drl_stencil *stencil = &packet->state.stencil;
    const VkStencilFaceFlags faces = VK_STENCIL_FACE_FRONT_AND_BACK;
    api->vkCmdSetStencilTestEnable(commands, packet->uses_stencil);
    api->vkCmdSetStencilOp(commands, faces, operations[stencil->on_fail],
                           operations[stencil->on_pass], operations[stencil->on_depth_fail],
                           compare_op(stencil->compare));
    api->vkCmdSetStencilCompareMask(commands, faces, (uint8_t)~stencil->ignored_bits);
    api->vkCmdSetStencilWriteMask(commands, faces, (uint8_t)~stencil->protected_bits);
    api->vkCmdSetStencilReference(commands, faces, stencil->reference);
}

static void set_state(const drl_vk *vk, const drl_gpu_packet *packet) {
    static const VkCullModeFlags culls[] = {VK_CULL_MODE_NONE, VK_CULL_MODE_BACK_BIT,
                                            VK_CULL_MODE_FRONT_BIT};
    const struct VolkDeviceTable *api = &vk->api;
    VkCommandBuffer commands = vk->native.commands;
    const drl_draw_state *state = &packet->state;
    const VkRect2D scissor = drl_vk_rect(packet->scissor);
    api->vkCmdSetScissor(commands, 0, 1, &scissor);
    api->vkCmdSetCullMode(commands, culls[state->cull]);
    api->vkCmdSetFrontFace(commands, state->is_clockwise ? VK_FRONT_FACE_CLOCKWISE
                                                         : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    api->vkCmdSetDepthTestEnable(commands, state->depth != DRL_DEPTH_IGNORE);
    api->vkCmdSetDepthWriteEnable(commands, state->depth == DRL_DEPTH_TEST_AND_WRITE);
    api->vkCmdSetDepthCompareOp(commands, compare_op(state->depth_compare));
    api->vkCmdSetDepthBiasEnable(commands, state->depth_bias != 0 || state->depth_slope_bias != 0);
    api->vkCmdSetDepthBias(commands, state->depth_bias, 0, state->depth_slope_bias);
    set_stencil(vk, packet);
}

drl_result drl_vk_bind(drl_vk_bindings *bound, const drl_gpu_packet *packet,
                       VkPipelineBindPoint point) {
    drl_vk *vk = bound->descriptors->vk;
    VkPipeline pipeline = VK_NULL_HANDLE;
    DRL_TRY(drl_vk_pipeline_for(vk, bound->pipeline_cache, packet, &pipeline));
    DRL_TRY(update_pass_set(bound, drl_vk_buffer_of(packet->uniforms.buffer)->handle));
    DRL_TRY(update_packet_set(bound, packet));
    if (pipeline != bound->pipeline) {
        bound->pipeline = pipeline;
        vk->api.vkCmdBindPipeline(vk->native.commands, point, pipeline);
    }
    const uint32_t offsets[] = {bound->pass_uniform_offset, (uint32_t)packet->uniforms.offset};
    vk->api.vkCmdBindDescriptorSets(vk->native.commands, point, vk->native.pipeline_layout, 0,
                                    DRL_VK_SET_COUNT, bound->sets, DRL_COUNT_OF(offsets), offsets);
    if (point == VK_PIPELINE_BIND_POINT_COMPUTE) {
        return DRL_OK;
    }
    if (packet->has_new_state) {
        set_state(vk, packet);
    }
    bind_vertices(vk, packet);
    return DRL_OK;
}
