#include "backends/vulkan/images.h"

#include "backends/vulkan/barriers.h"
#include "backends/vulkan/debug.h"
#include "core/base/try.h"
#include "core/device/formats.h"

VkFormat drl_vk_format(const drl_vk *vk, drl_format format) {
    static const VkFormat formats[] = {
        [DRL_FORMAT_SRGBA8] = VK_FORMAT_R8G8B8A8_SRGB,
        [DRL_FORMAT_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
        [DRL_FORMAT_R8] = VK_FORMAT_R8_UNORM,
        [DRL_FORMAT_RGBA16F] = VK_FORMAT_R16G16B16A16_SFLOAT,
        [DRL_FORMAT_RG16F] = VK_FORMAT_R16G16_SFLOAT,
        [DRL_FORMAT_R32F] = VK_FORMAT_R32_SFLOAT,
        [DRL_FORMAT_R32UI] = VK_FORMAT_R32_UINT,
        [DRL_FORMAT_BC1] = VK_FORMAT_BC1_RGBA_UNORM_BLOCK,
        [DRL_FORMAT_BC1_SRGB] = VK_FORMAT_BC1_RGBA_SRGB_BLOCK,
        [DRL_FORMAT_BC1_OPAQUE] = VK_FORMAT_BC1_RGB_UNORM_BLOCK,
        [DRL_FORMAT_BC1_OPAQUE_SRGB] = VK_FORMAT_BC1_RGB_SRGB_BLOCK,
        [DRL_FORMAT_BC2] = VK_FORMAT_BC2_UNORM_BLOCK,
        [DRL_FORMAT_BC2_SRGB] = VK_FORMAT_BC2_SRGB_BLOCK,
        [DRL_FORMAT_BC3] = VK_FORMAT_BC3_UNORM_BLOCK,
        [DRL_FORMAT_BC3_SRGB] = VK_FORMAT_BC3_SRGB_BLOCK,
        [DRL_FORMAT_BC4] = VK_FORMAT_BC4_UNORM_BLOCK,
        [DRL_FORMAT_BC5] = VK_FORMAT_BC5_UNORM_BLOCK,
        [DRL_FORMAT_BC6H] = VK_FORMAT_BC6H_UFLOAT_BLOCK,
        [DRL_FORMAT_BC6H_SIGNED] = VK_FORMAT_BC6H_SFLOAT_BLOCK,
        [DRL_FORMAT_BC7] = VK_FORMAT_BC7_UNORM_BLOCK,
        [DRL_FORMAT_BC7_SRGB] = VK_FORMAT_BC7_SRGB_BLOCK,
    };
    if (drl_format_is_depth(format)) {
        return format == DRL_FORMAT_DEPTH ? vk->depth_format : vk->depth_stencil_format;
    }
    return formats[format];
}

static VkImageAspectFlags aspects_of(drl_format format) {
    if (format == DRL_FORMAT_DEPTH_STENCIL) {
        return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    }
    return format == DRL_FORMAT_DEPTH ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

static VkImageUsageFlags usage_of(const drl_gpu_image *image) {
    VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    usage |= image->is_storage ? VK_IMAGE_USAGE_STORAGE_BIT : 0;
    if (image->is_target) {
        usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
        usage |= drl_format_is_depth(image->format) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                    : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    }
    return usage;
}

static drl_result create_view(drl_vk *vk, const drl_vk_image *image, drl_vk_view *view) {
    static const VkImageViewType types[] = {VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                            VK_IMAGE_VIEW_TYPE_CUBE};
    const bool is_attachment = view->use == DRL_VK_VIEW_ATTACHMENT;
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = is_attachment ? VK_IMAGE_VIEW_TYPE_2D : types[image->base.type],
        .format = image->format,
        .subresourceRange = {image->aspects, view->levels.first, view->levels.count, view->layer,
                             is_attachment ? 1 : image->base.layers},
    };
    if (!is_attachment) {
        info.subresourceRange.aspectMask &= ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT;
    }
    if (view->use == DRL_VK_VIEW_SAMPLED && drl_format_is_grey(image->base.format)) {
        info.components = (VkComponentMapping){VK_COMPONENT_SWIZZLE_R, VK_COMPONENT_SWIZZLE_R,
                                               VK_COMPONENT_SWIZZLE_R, VK_COMPONENT_SWIZZLE_ONE};
    }
    return DRL_VK_CREATE(vk, ImageView, &info, &view->handle, "create a view of an image");
}

drl_result drl_vk_image_create(drl_vk_memory *memory, drl_vk_image *image, VkFormat format) {
    drl_vk *vk = memory->vk;
    const drl_gpu_image *base = &image->base;
    image->format = format;
    image->aspects = aspects_of(base->format);
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = base->type == DRL_IMAGE_CUBE ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {base->width, base->height, 1},
        .mipLevels = base->levels,
        .arrayLayers = base->layers,
        .samples = base->is_multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = usage_of(base),
    };
    DRL_TRY(DRL_VK_CREATE(vk, Image, &info, &image->handle, "create it"));
    DRL_TRY(drl_vk_memory_for_image(memory, image->handle, &image->allocation));
    drl_vk_name(vk, VK_OBJECT_TYPE_IMAGE, (uint64_t)image->handle, base->name);
    drl_vk_view whole = {.use = DRL_VK_VIEW_SAMPLED, .levels.count = base->levels};
    DRL_TRY(create_view(vk, image, &whole));
    image->whole = whole.handle;
    return DRL_OK;
}

void drl_vk_image_destroy(drl_vk_memory *memory, drl_vk_image *image) {
    for (uint32_t i = 0; i < image->views.count; i++) {
        DRL_VK_DESTROY(memory->vk, ImageView, image->views.items[i].handle);
    }
    DRL_ARRAY_FREE(&image->views);
    DRL_VK_DESTROY(memory->vk, ImageView, image->whole);
    DRL_VK_DESTROY(memory->vk, Image, image->handle);
    drl_vk_memory_free(memory, image->allocation);
}

drl_result drl_vk_image_view(drl_vk *vk, drl_vk_image *image, drl_vk_view wanted,
                             VkImageView *view) {
    for (uint32_t i = 0; i < image->views.count; i++) {
        const drl_vk_view *known = &image->views.items[i];
        if (known->use == wanted.use && known->levels.first == wanted.levels.first &&
            known->levels.count == wanted.levels.count && known->layer == wanted.layer) {
            *view = known->handle;
            return DRL_OK;
        }
    }
    if (!DRL_ARRAY_RESERVE(&image->views, image->views.count + 1)) {
        return DRL_ERROR_MEMORY;
    }
    DRL_TRY(create_view(vk, image, &wanted));
    image->views.items[image->views.count++] = wanted;
    *view = wanted.handle;
    return DRL_OK;
}

void drl_vk_image_transition(drl_vk *vk, VkCommandBuffer commands, drl_vk_image *image,
                             drl_range levels, VkImageLayout layout) {
    const uint32_t end = levels.first + levels.count;
    for (uint32_t level = levels.first; level < end;) {
        /* Neighbouring levels in one layout share a barrier. */
        const VkImageLayout before = image->layouts[level];
        VkImageSubresourceRange range = {image->aspects, level, 0, 0, image->base.layers};
        for (; level < end && image->layouts[level] == before; level++) {
            image->layouts[level] = layout;
            range.levelCount++;
        }
        if (before != layout || layout != VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL) {
            drl_vk_image_barrier(vk, commands, image->handle, range, before, layout);
        }
    }
}

void drl_vk_image_restore(drl_vk *vk, VkCommandBuffer commands, drl_gpu_image *image) {
    if (image && image->is_texture) {
        drl_vk_image_transition(vk, commands, drl_vk_image_of(image), (drl_range){0, image->levels},
                                VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    }
}
