#include "backends/vulkan/state.h"

#include <string.h>

static void drop_target(drl_vk *vk, drl_vk_target *target) {
    DRL_VK_RETIRE(vk, target->owned);
    *target = (drl_vk_target){0};
}

static drl_result update_target(drl_vk *vk, drl_vk_target *target, const drl_target *wanted) {
    if (wanted->texture.generation) {
        drop_target(vk, target);
        target->image = drl_vk_texture_for(vk, wanted->texture, true);
    } else if (!target->owned || !drl_targets_are_alike(&target->desc, wanted)) {
        drop_target(vk, target);
        const drl_vk_image_desc desc = {
            .name = drl_target_name(wanted),
            .size = {wanted->width, wanted->height},
            .format = drl_vk_format(vk, wanted->format),
            .levels = 1,
            .layers = wanted->layers,
            .is_target = true,
            .is_multisampled = wanted->is_multisampled,
        };
        target->owned = drl_vk_image_create(vk, &desc);
        target->image = target->owned;
        if (target->owned) {
            drl_vk_image_fill(vk, drl_vk_uploads(vk), target->owned,
                              wanted->format == DRL_FORMAT_DEPTH ? 1 : 0);
        }
    }
    target->desc = *wanted;
    return target->image ? DRL_OK : drl_error_code();
}

drl_result drl_vk_targets_update(drl_vk *vk, const drl_frame *frame) {
    while (vk->targets.count > frame->target_count) {
        drop_target(vk, &vk->targets.items[--vk->targets.count]);
    }
    if (!DRL_ARRAY_EXTEND(&vk->targets, frame->target_count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < frame->target_count; i++) {
        DRL_TRY(update_target(vk, &vk->targets.items[i], &frame->targets[i]));
    }
    return DRL_OK;
}

void drl_vk_targets_close(drl_vk *vk) {
    for (uint32_t i = 0; i < vk->targets.count; i++) {
        drop_target(vk, &vk->targets.items[i]);
    }
    DRL_ARRAY_FREE(&vk->targets);
}

/* NULL for DRL_NO_TARGET. */
static drl_vk_image *prepare_target(drl_vk *vk, drl_target_id id, VkImageLayout layout) {
    if (id == DRL_NO_TARGET) {
        return NULL;
    }
    drl_vk_image *image = vk->targets.items[id].image;
    drl_vk_image_prepare(vk, vk->native.commands, image, layout);
    return image;
}

static VkRect2D area_of(const drl_pass *pass) {
    const drl_pixel_rect rect = pass->rect;
    return (VkRect2D){{(int32_t)rect.x, (int32_t)rect.y}, {rect.width, rect.height}};
}

void drl_vk_pass_set_rect(drl_vk *vk, const drl_pass *pass) {
    const drl_pixel_rect rect = pass->rect;
    const VkRect2D area = area_of(pass);
    const VkViewport viewport = {
        (float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height, 0, 1};
    vk->api.vkCmdSetViewport(vk->native.commands, 0, 1, &viewport);
    vk->api.vkCmdSetScissor(vk->native.commands, 0, 1, &area);
}

static VkRenderingAttachmentInfo attach(const drl_vk_image *image, uint32_t layer, bool clears,
                                        VkClearValue value) {
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = image ? image->layer_views[layer] : VK_NULL_HANDLE,
        .imageLayout = image ? image->layout : VK_IMAGE_LAYOUT_UNDEFINED,
        .loadOp = clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .clearValue = value,
    };
}

static void begin_rendering(drl_vk *vk, const drl_pass *pass) {
    const drl_vk_image *color =
        prepare_target(vk, pass->color, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    const drl_vk_image *depth =
        prepare_target(vk, pass->depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    const drl_color clear = pass->clear_color;
    const drl_vk_image *resolved = prepare_target(vk, drl_pass_resolve(vk->checks.frame, pass),
                                                  VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    VkRenderingAttachmentInfo color_attachment =
        attach(color, 0, pass->clears_color,
               (VkClearValue){.color.float32 = {clear.r, clear.g, clear.b, clear.a}});
    if (resolved) {
        color_attachment.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        color_attachment.resolveImageView = resolved->layer_views[0];
        color_attachment.resolveImageLayout = resolved->layout;
    }
    const VkRenderingAttachmentInfo depth_attachment = attach(
        depth, pass->depth_layer, pass->clears_depth, (VkClearValue){.depthStencil.depth = 1});
    const VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = area_of(pass),
        .layerCount = 1,
        .colorAttachmentCount = color ? 1 : 0,
        .pColorAttachments = &color_attachment,
        .pDepthAttachment = depth ? &depth_attachment : NULL,
    };
    vk->api.vkCmdBeginRendering(vk->native.commands, &info);
    vk->native.color_format = color ? color->format : VK_FORMAT_UNDEFINED;
    vk->native.depth_format = depth ? depth->format : VK_FORMAT_UNDEFINED;
    const drl_vk_image *either = color ? color : depth;
    vk->native.samples = either ? either->samples : VK_SAMPLE_COUNT_1_BIT;
    drl_vk_pass_set_rect(vk, pass);
}

static drl_result prepare_inputs(drl_vk *vk, const drl_pass *pass, drl_vk_pass_set *set) {
    const VkImageLayout read = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    const drl_vk_image *texture = drl_vk_texture_for(vk, pass->texture_input, false);
    if (!texture) {
        return drl_error_code();
    }
    const drl_vk_image *color = prepare_target(vk, pass->color_input, read);
    const drl_vk_image *depth = prepare_target(vk, pass->depth_input, read);
    const drl_buffer buffer = pass->buffer_input;
    set->inputs[0] =
        (VkDescriptorImageInfo){VK_NULL_HANDLE, (color ? color : vk->assets.white)->view, read};
    set->inputs[1] = (VkDescriptorImageInfo){vk->assets.depth_sampler,
                                             (depth ? depth : vk->assets.far_depth)->view, read};
    set->inputs[2] = (VkDescriptorImageInfo){VK_NULL_HANDLE, texture->view, read};
    set->buffer =
        (buffer.generation ? vk->buffers.items[buffer.index] : vk->assets.constants)->view;
    DRL_TRY(drl_vk_sampler_for(vk, &DRL_COLOR_INPUT_SAMPLER, &set->inputs[0].sampler));
    return drl_vk_sampler_for(vk, &DRL_TEXTURE_INPUT_SAMPLER, &set->inputs[2].sampler);
}

drl_result drl_vk_pass_begin(drl_vk *vk, const drl_pass *pass) {
    drl_vk_bindings *bindings = &vk->bindings;
    *bindings = (drl_vk_bindings){0};
    DRL_TRY(drl_vk_stage(vk, pass->uniforms, pass->uniform_size, &bindings->pass_uniforms));
    DRL_TRY(prepare_inputs(vk, pass, &bindings->pass_set));
    drl_vk_label_begin(vk, pass->name);
    if (pass->type == DRL_PASS_COMPUTE) {
        drl_vk_barrier(vk, vk->native.commands, DRL_VK_USE_ANY, DRL_VK_USE_ANY);
    } else {
        begin_rendering(vk, pass);
    }
    return DRL_OK;
}

void drl_vk_pass_end(drl_vk *vk, const drl_pass *pass) {
    if (pass->type == DRL_PASS_COMPUTE) {
        drl_vk_barrier(vk, vk->native.commands, DRL_VK_USE_ANY, DRL_VK_USE_ANY);
    } else {
        vk->api.vkCmdEndRendering(vk->native.commands);
    }
    /* Packets expect every texture to be ready for reading. */
    if (pass->color != DRL_NO_TARGET && !vk->targets.items[pass->color].owned) {
        prepare_target(vk, pass->color, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    }
    vk->native.color_format = VK_FORMAT_UNDEFINED;
    vk->native.depth_format = VK_FORMAT_UNDEFINED;
    vk->native.samples = VK_SAMPLE_COUNT_1_BIT;
    drl_vk_label_end(vk);
    drl_vk_stamp(vk);
}

static drl_result copy_output(drl_vk *vk, const drl_vk_buffer *buffer) {
    DRL_TRY(drl_vk_frame_begin(vk));
    const drl_vk_image *output =
        prepare_target(vk, DRL_OUTPUT_TARGET, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    const VkBufferImageCopy region = {
        .imageSubresource = drl_vk_color_level(0),
        .imageExtent = {output->size.width, output->size.height, 1},
    };
    vk->api.vkCmdCopyImageToBuffer(vk->native.commands, output->handle, output->layout,
                                   buffer->handle, 1, &region);
    drl_vk_barrier(vk, vk->native.commands, DRL_VK_USE_UPLOAD, DRL_VK_USE_HOST_READ);
    DRL_TRY(drl_vk_frame_submit(vk, VK_NULL_HANDLE, VK_NULL_HANDLE));
    return drl_vk_wait_idle(vk);
}

drl_result drl_vk_read_output(drl_vk *vk, uint8_t *pixels) {
    const VkExtent2D size = vk->targets.items[DRL_OUTPUT_TARGET].image->size;
    const size_t byte_count = (size_t)size.width * size.height * 4;
    drl_vk_buffer *buffer =
        drl_vk_buffer_create(vk, DRL_VK_BUFFER_READ_BACK, byte_count, "a picture");
    if (!buffer) {
        return drl_error_code();
    }
    const drl_result result = copy_output(vk, buffer);
    if (result == DRL_OK) {
        memcpy(pixels, buffer->memory.mapped, byte_count);
    }
    drl_vk_retire(vk, &buffer->object);
    return result;
}
