#include "backends/vulkan/memory.h"

#include "backends/vulkan/debug.h"
#include "core/base/try.h"

enum {
    BLOCK_SIZE = 32 << 20,
    MIN_BLOCKS_IN_HEAP = 8,
};

typedef struct request {
    VkMemoryRequirements needs;
    drl_vk_memory_use use;
    bool wants_dedicated;
    VkMemoryDedicatedAllocateInfo owner;
} request;

/* Rates a memory type for a use. Higher is better, and a negative score means unusable. */
static int score_of(VkMemoryPropertyFlags flags, drl_vk_memory_use use) {
    const VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryPropertyFlags ordinary =
        mappable | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    if (flags & ~ordinary) {
        return -1;
    }
    bool is_local = flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    bool is_mappable = (flags & mappable) == mappable;
    bool is_cached = flags & VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    /* Memory that is both local and mappable is scarce on a discrete card, so it comes second. */
    if (use == DRL_VK_ON_DEVICE) {
        return 2 * is_local + !is_mappable;
    }
    if (!is_mappable) {
        return -1;
    }
    return use == DRL_VK_HOST_READS ? 2 * is_cached + !is_local : 2 * !is_local + !is_cached;
}

uint32_t drl_vk_memory_type(const VkPhysicalDeviceMemoryProperties *properties, uint32_t allowed,
                            drl_vk_memory_use use) {
    uint32_t best = DRL_VK_NO_MEMORY_TYPE;
    int best_score = -1;
    for (uint32_t i = 0; i < properties->memoryTypeCount; i++) {
        int score = score_of(properties->memoryTypes[i].propertyFlags, use);
        if ((allowed >> i & 1) && score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static void destroy_block(drl_vk_memory *memory, drl_vk_block *block) {
    drl_vk *vk = memory->vk;
    drl_vk_block **link = &memory->blocks;
    while (*link != block) {
        link = &(*link)->next;
    }
    *link = block->next;
    vk->api.vkFreeMemory(vk->native.device, block->handle, NULL);
    drl_ranges_free(&block->ranges);
    drl_free(block);
}

static drl_result take(drl_vk_block *block, const request *wanted, drl_vk_allocation *allocation) {
    DRL_TRY(drl_ranges_take(&block->ranges, wanted->needs.size, wanted->needs.alignment,
                            &allocation->range));
    allocation->block = allocation->range.size > 0 ? block : NULL;
    return DRL_OK;
}

static drl_result take_from_new_block(drl_vk_memory *memory, const request *wanted, uint32_t type,
                                      VkDeviceSize size, bool is_dedicated,
                                      drl_vk_allocation *allocation) {
    drl_vk *vk = memory->vk;
    drl_vk_block *block = drl_allocate(1, sizeof(*block));
    if (!block) {
        return DRL_ERROR_MEMORY;
    }
    *block = (drl_vk_block){
        .next = memory->blocks,
        .type = type,
        .holds_images = wanted->owner.image != VK_NULL_HANDLE,
        .is_dedicated = is_dedicated,
    };
    memory->blocks = block;
    const VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = is_dedicated ? &wanted->owner : NULL,
        .allocationSize = size,
        .memoryTypeIndex = type,
    };
    VkDeviceMemory handle = VK_NULL_HANDLE;
    drl_result result = drl_vk_check(
        vk, vk->api.vkAllocateMemory(vk->native.device, &info, NULL, &handle), "allocate memory");
    if (result == DRL_OK) {
        block->handle = handle;
        result = drl_ranges_init(&block->ranges, size);
    }
    if (result == DRL_OK) {
        result = take(block, wanted, allocation);
    }
    if (result != DRL_OK) {
        destroy_block(memory, block);
    }
    return result;
}

static void destroy_spare_blocks(drl_vk_memory *memory) {
    for (drl_vk_block *block = memory->blocks, *next = NULL; block; block = next) {
        next = block->next;
        if (block->ranges.taken_count == 0) {
            destroy_block(memory, block);
        }
    }
}

/* Adds a block of `size` bytes or, for 0, a dedicated one. A heap that is too full for a shared
 * block may still have room for a dedicated one, once the empty blocks are freed. */
static drl_result grow(drl_vk_memory *memory, const request *wanted, uint32_t type,
                       VkDeviceSize size, drl_vk_allocation *allocation) {
    const drl_result result = take_from_new_block(
        memory, wanted, type, size ? size : wanted->needs.size, size == 0, allocation);
    if (result != DRL_ERROR_MEMORY) {
        return result;
    }
    destroy_spare_blocks(memory);
    return take_from_new_block(memory, wanted, type, wanted->needs.size, true, allocation);
}

static drl_result allocate_of_type(drl_vk_memory *memory, const request *wanted, uint32_t type,
                                   drl_vk_allocation *allocation) {
    drl_vk *vk = memory->vk;
    const VkPhysicalDeviceMemoryProperties *properties = &memory->properties;
    VkDeviceSize heap_size = properties->memoryHeaps[properties->memoryTypes[type].heapIndex].size;
    if (wanted->needs.size > heap_size || wanted->needs.size > vk->max_allocation_size) {
        return drl_vk_check(vk, VK_ERROR_OUT_OF_DEVICE_MEMORY, "allocate memory");
    }
    VkDeviceSize share = heap_size / MIN_BLOCKS_IN_HEAP;
    VkDeviceSize block_size = share < BLOCK_SIZE ? share : BLOCK_SIZE;
    if (wanted->wants_dedicated || wanted->needs.size > block_size / 2) {
        return grow(memory, wanted, type, 0, allocation);
    }
    bool is_image = wanted->owner.image != VK_NULL_HANDLE;
    for (drl_vk_block *block = memory->blocks; block; block = block->next) {
        if (block->type == type && block->holds_images == is_image && !block->is_dedicated) {
            DRL_TRY(take(block, wanted, allocation));
            if (allocation->block) {
                return DRL_OK;
            }
        }
    }
    return grow(memory, wanted, type, block_size, allocation);
}

static drl_result map(drl_vk *vk, drl_vk_allocation *allocation) {
    drl_vk_block *block = allocation->block;
    if (!block->mapped) {
        void *mapped = NULL;
        DRL_TRY(drl_vk_check(
            vk, vk->api.vkMapMemory(vk->native.device, block->handle, 0, VK_WHOLE_SIZE, 0, &mapped),
            "map memory"));
        block->mapped = mapped;
    }
    allocation->mapped = block->mapped + allocation->range.offset;
    return DRL_OK;
}

/* Tries the memory types from best to worst, until one has room. */
static drl_result allocate(drl_vk_memory *memory, const request *wanted,
                           drl_vk_allocation *allocation) {
    uint32_t allowed = wanted->needs.memoryTypeBits;
    uint32_t type = drl_vk_memory_type(&memory->properties, allowed, wanted->use);
    if (type == DRL_VK_NO_MEMORY_TYPE) {
        drl_fail(DRL_ERROR_UNSUPPORTED, "the device has no suitable type of memory");
        return DRL_ERROR_UNSUPPORTED;
    }
    drl_result result = DRL_ERROR_MEMORY;
    while (result == DRL_ERROR_MEMORY && type != DRL_VK_NO_MEMORY_TYPE) {
        result = allocate_of_type(memory, wanted, type, allocation);
        allowed &= ~(1U << type);
        type = drl_vk_memory_type(&memory->properties, allowed, wanted->use);
    }
    return result == DRL_OK && wanted->use != DRL_VK_ON_DEVICE ? map(memory->vk, allocation)
                                                               : result;
}

/* One of `buffer` and `image` is null. */
static request request_for(drl_vk *vk, VkBuffer buffer, VkImage image, drl_vk_memory_use use) {
    VkMemoryDedicatedRequirements dedicated = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_REQUIREMENTS,
    };
    VkMemoryRequirements2 needs = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2,
        .pNext = &dedicated,
    };
    if (image) {
        const VkImageMemoryRequirementsInfo2 info = {
            .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_REQUIREMENTS_INFO_2,
            .image = image,
        };
        vk->api.vkGetImageMemoryRequirements2(vk->native.device, &info, &needs);
    } else {
        const VkBufferMemoryRequirementsInfo2 info = {
            .sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_REQUIREMENTS_INFO_2,
            .buffer = buffer,
        };
        vk->api.vkGetBufferMemoryRequirements2(vk->native.device, &info, &needs);
    }
    return (request){
        .needs = needs.memoryRequirements,
        .use = use,
        .wants_dedicated =
            dedicated.prefersDedicatedAllocation || dedicated.requiresDedicatedAllocation,
        .owner = {.sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
                  .image = image,
                  .buffer = buffer},
    };
}

drl_result drl_vk_memory_for_buffer(drl_vk_memory *memory, VkBuffer buffer, drl_vk_memory_use use,
                                    drl_vk_allocation *allocation) {
    drl_vk *vk = memory->vk;
    const request wanted = request_for(vk, buffer, VK_NULL_HANDLE, use);
    DRL_TRY(allocate(memory, &wanted, allocation));
    return drl_vk_check(vk,
                        vk->api.vkBindBufferMemory(vk->native.device, buffer,
                                                   allocation->block->handle,
                                                   allocation->range.offset),
                        "give a buffer its memory");
}

drl_result drl_vk_memory_for_image(drl_vk_memory *memory, VkImage image,
                                   drl_vk_allocation *allocation) {
    drl_vk *vk = memory->vk;
    const request wanted = request_for(vk, VK_NULL_HANDLE, image, DRL_VK_ON_DEVICE);
    DRL_TRY(allocate(memory, &wanted, allocation));
    return drl_vk_check(vk,
                        vk->api.vkBindImageMemory(vk->native.device, image,
                                                  allocation->block->handle,
                                                  allocation->range.offset),
                        "give an image its memory");
}

static bool has_another_empty(const drl_vk_memory *memory, const drl_vk_block *block) {
    for (const drl_vk_block *other = memory->blocks; other; other = other->next) {
        if (other != block && other->type == block->type &&
            other->holds_images == block->holds_images && other->ranges.taken_count == 0) {
            return true;
        }
    }
    return false;
}

/* Keeps one empty block of each type, so that short-lived objects do not allocate a block each
 * time. */
void drl_vk_memory_free(drl_vk_memory *memory, drl_vk_allocation allocation) {
    drl_vk_block *block = allocation.block;
    if (!block) {
        return;
    }
    drl_ranges_give(&block->ranges, allocation.range);
    if (block->ranges.taken_count == 0 &&
        (block->is_dedicated || has_another_empty(memory, block))) {
        destroy_block(memory, block);
    }
}

void drl_vk_memory_open(drl_vk_memory *memory) {
    drl_vk *vk = memory->vk;
    vk->loader.vkGetPhysicalDeviceMemoryProperties(vk->native.physical_device, &memory->properties);
}

void drl_vk_memory_close(drl_vk_memory *memory) {
    while (memory->blocks) {
        destroy_block(memory, memory->blocks);
    }
}
