/* Device memory. Drivers allow few allocations, so buffers and images share large blocks. */
#ifndef DRL_VULKAN_MEMORY_H
#define DRL_VULKAN_MEMORY_H

#include "backends/vulkan/context.h"
#include "core/base/range_allocator.h"

/* Host-visible memory is always chosen to be coherent, so nothing is flushed or invalidated. */
typedef enum drl_vk_memory_use {
    DRL_VK_ON_DEVICE,
    DRL_VK_HOST_WRITES,
    DRL_VK_HOST_READS,
} drl_vk_memory_use;

typedef struct drl_vk_block {
    struct drl_vk_block *next;
    VkDeviceMemory handle;
    uint32_t type;
    bool holds_images; /* or buffers, never both, so bufferImageGranularity does not apply */
    bool is_dedicated;
    uint8_t *mapped;
    drl_range_allocator ranges;
} drl_vk_block;

typedef struct drl_vk_memory {
    drl_vk *vk;
    VkPhysicalDeviceMemoryProperties properties;
    drl_vk_block *blocks;
} drl_vk_memory;

typedef struct drl_vk_allocation {
    drl_vk_block *block;
    drl_block_range range;
    uint8_t *mapped; /* NULL for DRL_VK_ON_DEVICE */
} drl_vk_allocation;

#define DRL_VK_NO_MEMORY_TYPE UINT32_MAX

/* Returns the best memory type among the bits of `allowed`, or DRL_VK_NO_MEMORY_TYPE. */
uint32_t drl_vk_memory_type(const VkPhysicalDeviceMemoryProperties *properties, uint32_t allowed,
                            drl_vk_memory_use use);

/* Both functions allocate memory and bind it. The caller must free the allocation even on
 * failure. */
drl_result drl_vk_memory_for_buffer(drl_vk_memory *memory, VkBuffer buffer, drl_vk_memory_use use,
                                    drl_vk_allocation *allocation);
drl_result drl_vk_memory_for_image(drl_vk_memory *memory, VkImage image,
                                   drl_vk_allocation *allocation);

void drl_vk_memory_free(drl_vk_memory *memory, drl_vk_allocation allocation);

void drl_vk_memory_open(drl_vk_memory *memory);
void drl_vk_memory_close(drl_vk_memory *memory);

#endif
