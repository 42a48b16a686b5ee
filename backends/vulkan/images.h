/* Images, their views, and the layout that the commands recorded so far leave each level in. */
#ifndef DRL_VULKAN_IMAGES_H
#define DRL_VULKAN_IMAGES_H

#include "backends/vulkan/memory.h"

typedef enum drl_vk_view_use {
    DRL_VK_VIEW_SAMPLED,    /* a range of levels, of all layers */
    DRL_VK_VIEW_STORAGE,    /* one level of all layers, with no swizzle */
    DRL_VK_VIEW_ATTACHMENT, /* one level of one layer */
} drl_vk_view_use;

typedef struct drl_vk_view {
    drl_vk_view_use use;
    drl_range levels;
    uint32_t layer;
    VkImageView handle;
} drl_vk_view;

typedef struct drl_vk_image {
    drl_gpu_image base;
    VkImage handle;
    VkFormat format;
    VkImageAspectFlags aspects;
    drl_vk_allocation allocation;
    VkImageLayout layouts[DRL_TEXTURE_MAX_LEVELS]; /* by level */
    VkImageView whole;            /* samples all levels; null for multisampled depth */
    DRL_ARRAY(drl_vk_view) views; /* made at their first use */
} drl_vk_image;

static inline drl_vk_image *drl_vk_image_of(drl_gpu_image *image) {
    return (drl_vk_image *)image;
}

VkFormat drl_vk_format(const drl_vk *vk, drl_format format);

/* The new image's contents are undefined. The caller must destroy it even if creating it fails. */
drl_result drl_vk_image_create(drl_vk_memory *memory, drl_vk_image *image, VkFormat format);
void drl_vk_image_destroy(drl_vk_memory *memory, drl_vk_image *image);

/* Returns the view that matches `wanted`, whose `handle` is ignored. Creates it at its first
 * use. */
drl_result drl_vk_image_view(drl_vk *vk, drl_vk_image *image, drl_vk_view wanted,
                             VkImageView *view);

/* Records the barriers that move these levels from their current layouts to `layout`. */
void drl_vk_image_transition(drl_vk *vk, VkCommandBuffer commands, drl_vk_image *image,
                             drl_range levels, VkImageLayout layout);

/* Returns a texture asset's image to the layout for sampling, since any later packet may sample it
 * with no barrier. Does nothing for other images, or for NULL. */
void drl_vk_image_restore(drl_vk *vk, VkCommandBuffer commands, drl_gpu_image *image);

/* The target's level and layer, in the form that copy commands take. */
static inline VkImageSubresourceLayers drl_vk_layer_of(drl_gpu_target target) {
    return (VkImageSubresourceLayers){drl_vk_image_of(target.image)->aspects, target.level,
                                      target.layer, 1};
}

#endif
