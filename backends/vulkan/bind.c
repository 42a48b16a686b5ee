/* Binding all that a packet names. */
#include "backends/vulkan/state.h"

static drl_result update_pass_set(drl_vk *vk, drl_vk_place draw_uniforms) {
    drl_vk_bindings *bound = &vk->bindings;
    VkDescriptorBufferInfo *uniforms = bound->pass_set.uniforms;
    if (bound->sets[DRL_VK_PASS_SET] && uniforms[1].buffer == draw_uniforms.buffer) {
        return DRL_OK;
    }
    uniforms[0] = (VkDescriptorBufferInfo){bound->pass_uniforms.buffer, 0, DRL_MAX_UNIFORM_SIZE};
    uniforms[1] = (VkDescriptorBufferInfo){draw_uniforms.buffer, 0, DRL_MAX_UNIFORM_SIZE};
    bound->sets[DRL_VK_PASS_SET] = VK_NULL_HANDLE;
    return drl_vk_make_pass_set(vk, &bound->pass_set, &bound->sets[DRL_VK_PASS_SET]);
}

static drl_result update_packet_set(drl_vk *vk, const drl_packet *packet) {
    drl_vk_bindings *bound = &vk->bindings;
    drl_vk_packet_set wanted;
    bool is_bound = bound->sets[DRL_VK_PACKET_SET] != VK_NULL_HANDLE;
    for (uint32_t i = 0; i < DRL_PACKET_TEXTURES; i++) {
        const drl_vk_image *image = drl_vk_texture_for(vk, packet->textures[i].texture, false);
        if (!image) {
            return drl_error_code();
        }
        VkDescriptorImageInfo *info = &wanted.textures[i];
        *info = (VkDescriptorImageInfo){.imageView = image->view,
                                        .imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        DRL_TRY(drl_vk_sampler_for(vk, &packet->textures[i].sampler, &info->sampler));
        const VkDescriptorImageInfo *last = &bound->packet_set.textures[i];
        is_bound = is_bound && info->imageView == last->imageView && info->sampler == last->sampler;
    }
    for (uint32_t i = 0; i < DRL_PACKET_BUFFERS; i++) {
        const drl_buffer buffer = packet->buffers[i];
        wanted.buffers[i] =
            buffer.generation ? vk->buffers.items[buffer.index] : vk->assets.constants;
        is_bound = is_bound && wanted.buffers[i] == bound->packet_set.buffers[i];
    }
    if (is_bound) {
        return DRL_OK;
    }
    bound->packet_set = wanted;
    bound->sets[DRL_VK_PACKET_SET] = VK_NULL_HANDLE;
    return drl_vk_make_packet_set(vk, &wanted, &bound->sets[DRL_VK_PACKET_SET]);
}

static drl_result bind_vertices(drl_vk *vk, const drl_packet *packet) {
    const drl_vk_mesh *mesh = packet->mesh.generation ? drl_vk_mesh_for(vk, packet->mesh) : NULL;
    if (packet->mesh.generation && !mesh) {
        return drl_error_code();
    }
    const drl_part_layout *layout =
        mesh && mesh->buffer ? &mesh->copy.parts.items[packet->part] : NULL;
    VkBuffer buffers[DRL_VK_VERTEX_BINDINGS];
    VkDeviceSize offsets[DRL_VK_VERTEX_BINDINGS];
    VkDeviceSize strides[DRL_VK_VERTEX_BINDINGS];
    for (uint32_t i = 0; i < DRL_VK_VERTEX_BINDINGS; i++) {
        const bool is_stream = i < DRL_STREAM_COUNT;
        const drl_slice slice = is_stream ? packet->streams[i] : packet->items;
        drl_vk_place place = {0};
        if (is_stream && layout && layout->streams[i] != DRL_ABSENT) {
            place = (drl_vk_place){mesh->buffer->handle, layout->streams[i]};
        } else if (!(is_stream && mesh) && slice.buffer.generation) {
            place = drl_vk_place_of(vk, slice);
        }
        const uint32_t words = is_stream ? drl_stream_format_of((drl_stream)i)->width : 1;
        buffers[i] = place.buffer ? place.buffer : vk->assets.constants->handle;
        offsets[i] = place.buffer ? place.offset : i * sizeof(float[4]);
        strides[i] = place.buffer ? words * sizeof(float) : 0;
    }
    VkCommandBuffer commands = vk->native.commands;
    vk->api.vkCmdBindVertexBuffers2(commands, 0, DRL_VK_VERTEX_BINDINGS, buffers, offsets, NULL,
                                    strides);
    if (layout && layout->indices != DRL_ABSENT) {
        vk->api.vkCmdBindIndexBuffer(commands, mesh->buffer->handle, layout->indices,
                                     VK_INDEX_TYPE_UINT32);
    } else if (!mesh && packet->indices.buffer.generation) {
        const drl_vk_place indices = drl_vk_place_of(vk, packet->indices);
        vk->api.vkCmdBindIndexBuffer(commands, indices.buffer, indices.offset,
                                     VK_INDEX_TYPE_UINT32);
    }
    return DRL_OK;
}

static void set_state(drl_vk *vk, const drl_draw_state *state) {
    const struct VolkDeviceTable *api = &vk->api;
    VkCommandBuffer commands = vk->native.commands;
    const bool has_depth = vk->native.depth_format != VK_FORMAT_UNDEFINED;
    api->vkCmdSetCullMode(commands,
                          state->cull == DRL_CULL_BACK ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE);
    api->vkCmdSetFrontFace(commands, state->is_clockwise ? VK_FRONT_FACE_CLOCKWISE
                                                         : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    api->vkCmdSetDepthTestEnable(commands, has_depth && state->depth != DRL_DEPTH_IGNORE);
    api->vkCmdSetDepthWriteEnable(commands, has_depth && state->depth == DRL_DEPTH_TEST_AND_WRITE);
}

drl_result drl_vk_bind(drl_vk *vk, const drl_packet *packet) {
    drl_vk_bindings *bound = &vk->bindings;
    const bool computes = vk->checks.pass.type == DRL_PASS_COMPUTE;
    const VkPipelineBindPoint point =
        computes ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
    VkPipeline pipeline = VK_NULL_HANDLE;
    drl_vk_place uniforms;
    DRL_TRY(drl_vk_pipeline_for(vk, packet, &pipeline));
    DRL_TRY(drl_vk_stage(vk, packet->uniforms, packet->uniform_size, &uniforms));
    DRL_TRY(update_pass_set(vk, uniforms));
    DRL_TRY(update_packet_set(vk, packet));
    if (pipeline != bound->pipeline) {
        bound->pipeline = pipeline;
        vk->api.vkCmdBindPipeline(vk->native.commands, point, pipeline);
    }
    const uint32_t offsets[] = {(uint32_t)bound->pass_uniforms.offset, (uint32_t)uniforms.offset};
    vk->api.vkCmdBindDescriptorSets(vk->native.commands, point, vk->native.pipeline_layout, 0,
                                    DRL_VK_SET_COUNT, bound->sets, DRL_COUNT_OF(offsets), offsets);
    if (computes) {
        return DRL_OK;
    }
    set_state(vk, &packet->state);
    return bind_vertices(vk, packet);
}
