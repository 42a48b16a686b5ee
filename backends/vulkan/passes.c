#include "backends/vulkan/passes.h"

#include "backends/vulkan/barriers.h"
#include "backends/vulkan/buffers.h"
#include "backends/vulkan/debug.h"
#include "backends/vulkan/images.h"
#include "core/base/try.h"

void drl_vk_pass_set_rect(drl_vk *vk, const drl_pass *pass) {
    const drl_pixel_rect rect = pass->rect;
    const VkRect2D area = drl_vk_rect(rect);
    const VkViewport viewport = {
        (float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height, 0, 1};
    vk->api.vkCmdSetViewport(vk->native.commands, 0, 1, &viewport);
    vk->api.vkCmdSetScissor(vk->native.commands, 0, 1, &area);
}

static drl_result prepare_target(drl_vk *vk, drl_gpu_target target, drl_vk_view_use use,
                                 VkImageLayout layout, VkImageView *view) {
    drl_vk_image *image = drl_vk_image_of(target.image);
    const drl_vk_view wanted = {.use = use,
                                .levels = {target.level, 1},
                                .layer = use == DRL_VK_VIEW_ATTACHMENT ? target.layer : 0};
    DRL_TRY(drl_vk_image_view(vk, image, wanted, view));
    drl_vk_image_transition(vk, vk->native.commands, image, wanted.levels, layout);
    return DRL_OK;
}

static VkClearValue clear_value_of(drl_gpu_target target) {
    const drl_color color = target.clear_color;
    if (drl_format_is_depth(target.image->format)) {
        return (VkClearValue){.depthStencil.depth = 0};
    }
    if (target.image->format == DRL_FORMAT_R32UI) {
        return (VkClearValue){.color.uint32 = {(uint32_t)color.r}};
    }
    return (VkClearValue){.color.float32 = {color.r, color.g, color.b, color.a}};
}

/* `resolve` may be NULL. */
static drl_result attach(drl_vk *vk, drl_gpu_target target, drl_gpu_image *resolve,
                         VkRenderingAttachmentInfo *info) {
    const bool is_depth = drl_format_is_depth(target.image->format);
    const VkImageLayout layout = is_depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                          : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    *info = (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageLayout = layout,
        .loadOp = target.clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .clearValue = clear_value_of(target),
    };
    DRL_TRY(prepare_target(vk, target, DRL_VK_VIEW_ATTACHMENT, layout, &info->imageView));
    if (!resolve) {
        return DRL_OK;
    }
    info->resolveMode = is_depth ? VK_RESOLVE_MODE_SAMPLE_ZERO_BIT : VK_RESOLVE_MODE_AVERAGE_BIT;
    info->resolveImageLayout = layout;
    return prepare_target(vk, (drl_gpu_target){.image = resolve}, DRL_VK_VIEW_ATTACHMENT, layout,
                          &info->resolveImageView);
}

/* Stores the pass's attachment formats in drl_vulkan, where both the backend and native pathways
 * read them to create pipelines. */
static void publish_formats(drl_vulkan *native, const drl_gpu_pass *pass) {
    const drl_vk_image *depth = drl_vk_image_of(pass->depth.image);
    const drl_gpu_image *any = depth ? pass->depth.image : pass->colors[0].image;
    for (uint32_t i = 0; i < DRL_PASS_COLOR_TARGETS; i++) {
        const drl_vk_image *color = drl_vk_image_of(pass->colors[i].image);
        native->color_formats[i] = color ? color->format : VK_FORMAT_UNDEFINED;
    }
    native->color_count = pass->color_count;
    native->color_format = native->color_formats[0];
    native->depth_format = depth ? depth->format : VK_FORMAT_UNDEFINED;
    const bool has_stencil = depth && depth->base.format == DRL_FORMAT_DEPTH_STENCIL;
    native->stencil_format = has_stencil ? depth->format : VK_FORMAT_UNDEFINED;
    native->samples = any && any->is_multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT;
}

static drl_result begin_rendering(drl_vk *vk, const drl_pass *pass) {
    const drl_gpu_pass *gpu = pass->gpu;
    VkRenderingAttachmentInfo colors[DRL_PASS_COLOR_TARGETS];
    VkRenderingAttachmentInfo depth;
    for (uint32_t i = 0; i < gpu->color_count; i++) {
        DRL_TRY(attach(vk, gpu->colors[i], i == 0 ? gpu->color_resolve : NULL, &colors[i]));
    }
    if (gpu->depth.image) {
        DRL_TRY(attach(vk, gpu->depth, gpu->depth_resolve, &depth));
    }
    publish_formats(&vk->native, gpu);
    const VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = drl_vk_rect(pass->rect),
        .layerCount = 1,
        .colorAttachmentCount = gpu->color_count,
        .pColorAttachments = colors,
        .pDepthAttachment = gpu->depth.image ? &depth : NULL,
        .pStencilAttachment = vk->native.stencil_format ? &depth : NULL,
    };
    drl_vk_label_begin(vk, pass->name);
    vk->api.vkCmdBeginRendering(vk->native.commands, &info);
    drl_vk_pass_set_rect(vk, pass);
    return DRL_OK;
}

static drl_result begin_computing(drl_vk *vk, const drl_pass *pass, drl_vk_pass_set *set) {
    for (uint32_t i = 0; i < DRL_PASS_STORAGE_IMAGES; i++) {
        VkDescriptorImageInfo *info = &set->storage_images[i];
        info->imageLayout = VK_IMAGE_LAYOUT_GENERAL;
        if (pass->gpu->storage_images[i].image) {
            DRL_TRY(prepare_target(vk, pass->gpu->storage_images[i], DRL_VK_VIEW_STORAGE,
                                   info->imageLayout, &info->imageView));
        }
    }
    drl_vk_label_begin(vk, pass->name);
    drl_vk_barrier(vk, vk->native.commands, DRL_VK_USE_ANY, DRL_VK_USE_ANY);
    return DRL_OK;
}

static drl_result prepare_input(drl_vk_descriptors *descriptors, const drl_gpu_input *input,
                                VkDescriptorImageInfo *info) {
    drl_vk *vk = descriptors->vk;
    drl_vk_image *image = drl_vk_image_of(input->texture.image);
    info->imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    info->imageView = image->whole;
    if (input->levels.count < image->base.levels) {
        const drl_vk_view wanted = {.use = DRL_VK_VIEW_SAMPLED, .levels = input->levels};
        DRL_TRY(drl_vk_image_view(vk, image, wanted, &info->imageView));
    }
    drl_vk_image_transition(vk, vk->native.commands, image, input->levels, info->imageLayout);
    return drl_vk_sampler_for(descriptors, &input->texture, &info->sampler);
}

static void restore_textures(drl_vk *vk, const drl_gpu_pass *pass) {
    for (uint32_t i = 0; i < pass->color_count; i++) {
        drl_vk_image_restore(vk, vk->native.commands, pass->colors[i].image);
    }
    for (uint32_t i = 0; i < DRL_PASS_STORAGE_IMAGES; i++) {
        drl_vk_image_restore(vk, vk->native.commands, pass->storage_images[i].image);
    }
}

drl_result drl_vk_pass_begin(drl_vk_descriptors *descriptors, const drl_pass *pass,
                             drl_vk_pass_set *set) {
    drl_vk *vk = descriptors->vk;
    const drl_gpu_pass *gpu = pass->gpu;
    *set = (drl_vk_pass_set){
        .uniforms[0] = {drl_vk_buffer_of(gpu->uniforms.buffer)->handle, 0, DRL_MAX_UNIFORM_SIZE},
        .buffer = drl_vk_buffer_of(gpu->buffer)->texels,
    };
    for (uint32_t i = 0; i < DRL_GPU_INPUT_COUNT; i++) {
        DRL_TRY(prepare_input(descriptors, &gpu->inputs[i], &set->inputs[i]));
        if (drl_gpu_input_compares(i)) {
            set->inputs[i].sampler = descriptors->shadow_sampler;
        }
    }
    const drl_result result =
        pass->type == DRL_PASS_COMPUTE ? begin_computing(vk, pass, set) : begin_rendering(vk, pass);
    if (result != DRL_OK) {
        restore_textures(vk, gpu);
    }
    return result;
}

void drl_vk_pass_end(drl_vk *vk, const drl_pass *pass) {
    if (pass->type == DRL_PASS_COMPUTE) {
        drl_vk_barrier(vk, vk->native.commands, DRL_VK_USE_ANY, DRL_VK_USE_ANY);
    } else {
        vk->api.vkCmdEndRendering(vk->native.commands);
    }
    restore_textures(vk, pass->gpu);
    publish_formats(&vk->native, &(drl_gpu_pass){0});
    drl_vk_label_end(vk);
}
