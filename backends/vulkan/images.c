#include "backends/vulkan/state.h"

VkFormat drl_vk_format(const drl_vk *vk, drl_format format) {
    switch (format) {
    case DRL_FORMAT_SRGBA8:
        return VK_FORMAT_R8G8B8A8_SRGB;
    case DRL_FORMAT_RGBA8:
        return VK_FORMAT_R8G8B8A8_UNORM;
    case DRL_FORMAT_R8:
        return VK_FORMAT_R8_UNORM;
    case DRL_FORMAT_RGBA16F:
        return VK_FORMAT_R16G16B16A16_SFLOAT;
    case DRL_FORMAT_DEPTH:
        return vk->depth_format;
    }
    return VK_FORMAT_UNDEFINED;
}

static bool is_depth(const drl_vk_image *image) {
    return image->whole.aspectMask == VK_IMAGE_ASPECT_DEPTH_BIT;
}

static void destroy(drl_vk *vk, drl_vk_object *object) {
    drl_vk_image *image = (drl_vk_image *)object;
    for (uint32_t i = 0; i < image->whole.layerCount; i++) {
        vk->api.vkDestroyImageView(vk->native.device, image->layer_views[i], NULL);
    }
    vk->api.vkDestroyImageView(vk->native.device, image->view, NULL);
    vk->api.vkDestroyImage(vk->native.device, image->handle, NULL);
    drl_vk_memory_free(vk, image->memory);
    drl_free(image);
}

static drl_result create_views(drl_vk *vk, drl_vk_image *image, bool is_target) {
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = is_depth(image) ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = image->format,
        .subresourceRange = image->whole,
    };
    if (image->format == VK_FORMAT_R8_UNORM) {
        info.components = (VkComponentMapping){VK_COMPONENT_SWIZZLE_R, VK_COMPONENT_SWIZZLE_R,
                                               VK_COMPONENT_SWIZZLE_R, VK_COMPONENT_SWIZZLE_ONE};
    }
    DRL_TRY(DRL_VK_CREATE(vk, ImageView, &info, &image->view, "create its view"));

    info.viewType = VK_IMAGE_VIEW_TYPE_2D;
    info.subresourceRange.layerCount = 1;
    for (uint32_t i = 0; is_target && i < image->whole.layerCount; i++) {
        info.subresourceRange.baseArrayLayer = i;
        DRL_TRY(DRL_VK_CREATE(vk, ImageView, &info, &image->layer_views[i], "create its view"));
    }
    return DRL_OK;
}

static drl_result build(drl_vk *vk, drl_vk_image *image, const drl_vk_image_desc *desc) {
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = desc->format,
        .extent = {desc->size.width, desc->size.height, 1},
        .mipLevels = desc->levels,
        .arrayLayers = desc->layers,
        .samples = image->samples,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    if (desc->is_target && is_depth(image)) {
        info.usage |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    } else if (desc->is_target) {
        info.usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    }
    DRL_TRY(DRL_VK_CREATE(vk, Image, &info, &image->handle, "create it"));
    DRL_TRY(drl_vk_memory_for_image(vk, image->handle, &image->memory));
    return create_views(vk, image, desc->is_target);
}

drl_vk_image *drl_vk_image_create(drl_vk *vk, const drl_vk_image_desc *desc) {
    uint32_t side = vk->device.max_texture_size;
    if (desc->size.width > side || desc->size.height > side) {
        drl_fail(DRL_ERROR_LIMIT, "%s is %ux%u, and the device allows %ux%u at most", desc->name,
                 desc->size.width, desc->size.height, side, side);
        return NULL;
    }
    if (desc->layers > vk->limits.maxImageArrayLayers) {
        drl_fail(DRL_ERROR_LIMIT, "%s has %u layers, and the device allows %u at most", desc->name,
                 desc->layers, vk->limits.maxImageArrayLayers);
        return NULL;
    }
    drl_vk_image *image = drl_allocate(1, sizeof(*image) + desc->layers * sizeof(VkImageView));
    if (!image) {
        return NULL;
    }
    image->object.destroy = destroy;
    image->size = desc->size;
    image->format = desc->format;
    image->samples = desc->is_multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT;
    image->whole = (VkImageSubresourceRange){
        .aspectMask = desc->format == vk->depth_format ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                       : VK_IMAGE_ASPECT_COLOR_BIT,
        .levelCount = desc->levels,
        .layerCount = desc->layers,
    };
    drl_result result = build(vk, image, desc);
    if (result != DRL_OK) {
        destroy(vk, &image->object);
        drl_fail(result, "%s (%ux%u): %s", desc->name, desc->size.width, desc->size.height,
                 drl_error_message());
        return NULL;
    }
    drl_vk_name(vk, VK_OBJECT_TYPE_IMAGE, (uint64_t)image->handle, desc->name);
    return image;
}

void drl_vk_image_prepare(drl_vk *vk, VkCommandBuffer commands, drl_vk_image *image,
                          VkImageLayout layout) {
    if (layout != image->layout || layout != VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL) {
        drl_vk_image_barrier(vk, commands, image->handle, image->whole, image->layout, layout);
        image->layout = layout;
    }
}

void drl_vk_image_fill(drl_vk *vk, VkCommandBuffer commands, drl_vk_image *image, float value) {
    drl_vk_image_prepare(vk, commands, image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    if (is_depth(image)) {
        const VkClearDepthStencilValue depth = {.depth = value};
        vk->api.vkCmdClearDepthStencilImage(commands, image->handle, image->layout, &depth, 1,
                                            &image->whole);
    } else {
        const VkClearColorValue color = {.float32 = {value, value, value, value}};
        vk->api.vkCmdClearColorImage(commands, image->handle, image->layout, &color, 1,
                                     &image->whole);
    }
    drl_vk_image_prepare(vk, commands, image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}
