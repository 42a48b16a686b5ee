/* Buffers, and the staged writes that fill those on the device. */
#ifndef DRL_VULKAN_BUFFERS_H
#define DRL_VULKAN_BUFFERS_H

#include "backends/vulkan/memory.h"
#include "backends/vulkan/objects.h"

typedef enum drl_vk_buffer_type {
    DRL_VK_BUFFER_GENERAL, /* the only type with a texel view */
    DRL_VK_BUFFER_MESH,
    DRL_VK_BUFFER_SCRATCH,
    DRL_VK_BUFFER_READ_BACK,
} drl_vk_buffer_type;

typedef struct drl_vk_buffer {
    drl_vk_object object;
    VkBuffer handle;
    VkBufferView view;
    VkDeviceSize size;
    drl_vk_allocation memory;

    /* Spans all that was written since the barrier numbered `written_after`. */
    VkDeviceSize written_start;
    VkDeviceSize written_end;
    uint64_t written_after;
} drl_vk_buffer;

/* NULL on failure. */
drl_vk_buffer *drl_vk_buffer_create(drl_vk *vk, drl_vk_buffer_type type, VkDeviceSize size,
                                    const char *name);

/* In a frame. The write lands after all earlier frames, and before this one's first command. */
drl_result drl_vk_buffer_write(drl_vk *vk, drl_vk_buffer *buffer, VkDeviceSize offset,
                               const void *bytes, size_t size);

#endif
