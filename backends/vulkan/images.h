/* Images, each with its views and the layout that the commands so far leave it in. */
#ifndef DRL_VULKAN_IMAGES_H
#define DRL_VULKAN_IMAGES_H

#include "backends/vulkan/memory.h"
#include "backends/vulkan/objects.h"

typedef struct drl_vk_image_desc {
    const char *name;
    VkExtent2D size;
    VkFormat format;
    uint32_t levels;
    uint32_t layers;
    bool is_target;
    bool is_multisampled;
} drl_vk_image_desc;

typedef struct drl_vk_image {
    drl_vk_object object;
    VkImage handle;
    VkExtent2D size;
    VkFormat format;
    VkImageSubresourceRange whole;
    VkSampleCountFlagBits samples;
    VkImageLayout layout;
    drl_vk_allocation memory;
    VkImageView view;          /* for shaders; depth is always an array */
    VkImageView layer_views[]; /* for passes; null unless it is a target */
} drl_vk_image;

VkFormat drl_vk_format(const drl_vk *vk, drl_format format);

/* NULL on failure. */
drl_vk_image *drl_vk_image_create(drl_vk *vk, const drl_vk_image_desc *desc);

/* Records a barrier from the use that its layout implies to the use that `layout` does. */
void drl_vk_image_prepare(drl_vk *vk, VkCommandBuffer commands, drl_vk_image *image,
                          VkImageLayout layout);

/* Sets every channel, or the depth, to `value`, and leaves the image ready for shaders. */
void drl_vk_image_fill(drl_vk *vk, VkCommandBuffer commands, drl_vk_image *image, float value);

/* The first layer of one level, as copies name it. */
static inline VkImageSubresourceLayers drl_vk_color_level(uint32_t level) {
    return (VkImageSubresourceLayers){VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1};
}

#endif
