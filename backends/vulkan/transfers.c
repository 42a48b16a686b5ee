#include "backends/vulkan/transfers.h"

#include "backends/vulkan/barriers.h"
#include "backends/vulkan/buffers.h"
#include "backends/vulkan/images.h"
#include "core/base/try.h"
#include "core/device/formats.h"

static const VkImageLayout readable = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
static const VkImageLayout writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;

static VkImage transition_level(drl_vk *vk, VkCommandBuffer commands, drl_gpu_target target,
                                VkImageLayout layout) {
    drl_vk_image *image = drl_vk_image_of(target.image);
    drl_vk_image_transition(vk, commands, image, (drl_range){target.level, 1}, layout);
    return image->handle;
}

void drl_vk_clear_image(drl_vk_frames *frames, drl_gpu_image *image) {
    drl_vk *vk = frames->vk;
    VkCommandBuffer uploads = drl_vk_uploads(frames);
    drl_vk_image *own = drl_vk_image_of(image);
    const VkImageSubresourceRange whole = {own->aspects, 0, image->levels, 0, image->layers};
    drl_vk_image_transition(vk, uploads, own, (drl_range){0, image->levels}, writable);
    if (drl_format_is_depth(image->format)) {
        const VkClearDepthStencilValue farthest = {.depth = 0};
        vk->api.vkCmdClearDepthStencilImage(uploads, own->handle, writable, &farthest, 1, &whole);
    } else {
        const VkClearColorValue zeros = {.uint32 = {0}};
        vk->api.vkCmdClearColorImage(uploads, own->handle, writable, &zeros, 1, &whole);
    }
    drl_vk_image_restore(vk, uploads, image);
}

drl_result drl_vk_write_image(drl_vk_frames *frames, drl_gpu_target destination, drl_range rows,
                              const uint8_t *pixels) {
    drl_vk *vk = frames->vk;
    const uint32_t width = drl_level_size(destination.image->width, destination.level);
    drl_gpu_slice staged;
    DRL_TRY(drl_gpu_stage(&vk->device, pixels, drl_written_size(destination, rows), &staged));
    const VkBufferImageCopy region = {
        .bufferOffset = staged.offset,
        .imageSubresource = drl_vk_layer_of(destination),
        .imageOffset.y = (int32_t)rows.first,
        .imageExtent = {width, rows.count, 1},
    };
    VkCommandBuffer uploads = drl_vk_uploads(frames);
    VkImage image = transition_level(vk, uploads, destination, writable);
    vk->api.vkCmdCopyBufferToImage(uploads, drl_vk_buffer_of(staged.buffer)->handle, image,
                                   writable, 1, &region);
    transition_level(vk, uploads, destination, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return DRL_OK;
}

void drl_vk_copy_image(drl_device *device, drl_gpu_target source, drl_pixel_rect rect,
                       drl_gpu_image *destination) {
    drl_vk *vk = (drl_vk *)device;
    VkCommandBuffer commands = vk->native.commands;
    const drl_gpu_target target = {.image = destination, .level = source.level};
    const VkImageSubresourceLayers layer = drl_vk_layer_of(source);
    const VkOffset3D offset = {(int32_t)rect.x, (int32_t)rect.y, 0};
    const VkImageCopy region = {layer, offset, layer, offset, {rect.width, rect.height, 1}};
    VkImage from = transition_level(vk, commands, source, readable);
    VkImage to = transition_level(vk, commands, target, writable);
    vk->api.vkCmdCopyImage(commands, from, readable, to, writable, 1, &region);
    drl_vk_image_restore(vk, commands, source.image);
}

static void set_corners(VkOffset3D corners[2], drl_pixel_rect rect) {
    corners[0] = (VkOffset3D){(int32_t)rect.x, (int32_t)rect.y, 0};
    corners[1] = (VkOffset3D){(int32_t)(rect.x + rect.width), (int32_t)(rect.y + rect.height), 1};
}

void drl_vk_downsample(drl_device *device, drl_gpu_target source, drl_pixel_rect from,
                       drl_pixel_rect to) {
    drl_vk *vk = (drl_vk *)device;
    VkCommandBuffer commands = vk->native.commands;
    drl_gpu_target destination = source;
    destination.level++;
    VkImageBlit region = {.srcSubresource = drl_vk_layer_of(source),
                          .dstSubresource = drl_vk_layer_of(destination)};
    set_corners(region.srcOffsets, from);
    set_corners(region.dstOffsets, to);
    transition_level(vk, commands, source, readable);
    VkImage image = transition_level(vk, commands, destination, writable);
    vk->api.vkCmdBlitImage(commands, image, readable, image, writable, 1, &region,
                           VK_FILTER_LINEAR);
    drl_vk_image_restore(vk, commands, source.image);
}

void drl_vk_read_image(drl_device *device, drl_gpu_target source, drl_pixel_rect rect,
                       drl_gpu_buffer *destination) {
    drl_vk *vk = (drl_vk *)device;
    VkCommandBuffer commands = vk->native.commands;
    const VkBufferImageCopy region = {
        .imageSubresource = drl_vk_layer_of(source),
        .imageOffset = {(int32_t)rect.x, (int32_t)rect.y, 0},
        .imageExtent = {rect.width, rect.height, 1},
    };
    VkImage image = transition_level(vk, commands, source, readable);
    vk->api.vkCmdCopyImageToBuffer(commands, image, readable, drl_vk_buffer_of(destination)->handle,
                                   1, &region);
    drl_vk_barrier(vk, commands, DRL_VK_USE_TRANSFER, DRL_VK_USE_HOST_READ);
    drl_vk_image_restore(vk, commands, source.image);
}

void drl_vk_read_buffer(drl_device *device, drl_gpu_slice source, size_t size,
                        drl_gpu_buffer *destination) {
    drl_vk *vk = (drl_vk *)device;
    const VkBufferCopy region = {.srcOffset = source.offset, .size = size};
    vk->api.vkCmdCopyBuffer(vk->native.commands, drl_vk_buffer_of(source.buffer)->handle,
                            drl_vk_buffer_of(destination)->handle, 1, &region);
    drl_vk_barrier(vk, vk->native.commands, DRL_VK_USE_TRANSFER, DRL_VK_USE_HOST_READ);
}
