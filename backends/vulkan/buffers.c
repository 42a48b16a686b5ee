#include "backends/vulkan/state.h"

enum {
    GEOMETRY_USAGE = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
    SHARED_USAGE = GEOMETRY_USAGE | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                   VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                   VK_BUFFER_USAGE_TRANSFER_DST_BIT,
};

static const struct {
    VkBufferUsageFlags usage;
    drl_vk_memory_use memory;
} TYPES[] = {
    [DRL_VK_BUFFER_GENERAL] = {SHARED_USAGE | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT,
                               DRL_VK_ON_DEVICE},
    [DRL_VK_BUFFER_MESH] = {GEOMETRY_USAGE | VK_BUFFER_USAGE_TRANSFER_DST_BIT, DRL_VK_ON_DEVICE},
    [DRL_VK_BUFFER_SCRATCH] = {SHARED_USAGE | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                               DRL_VK_HOST_WRITES},
    [DRL_VK_BUFFER_READ_BACK] = {VK_BUFFER_USAGE_TRANSFER_DST_BIT, DRL_VK_HOST_READS},
};

static void destroy(drl_vk *vk, drl_vk_object *object) {
    drl_vk_buffer *buffer = (drl_vk_buffer *)object;
    vk->api.vkDestroyBufferView(vk->native.device, buffer->view, NULL);
    vk->api.vkDestroyBuffer(vk->native.device, buffer->handle, NULL);
    drl_vk_memory_free(vk, buffer->memory);
    drl_free(buffer);
}

static drl_result build(drl_vk *vk, drl_vk_buffer *buffer, drl_vk_buffer_type type) {
    if (buffer->size > vk->max_allocation_size) {
        return drl_fail(DRL_ERROR_LIMIT, "the device allows %llu bytes at most",
                        (unsigned long long)vk->max_allocation_size);
    }
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = buffer->size,
        .usage = TYPES[type].usage,
    };
    DRL_TRY(DRL_VK_CREATE(vk, Buffer, &info, &buffer->handle, "create it"));
    DRL_TRY(drl_vk_memory_for_buffer(vk, buffer->handle, TYPES[type].memory, &buffer->memory));
    if (type != DRL_VK_BUFFER_GENERAL) {
        return DRL_OK;
    }
    const VkBufferViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
        .buffer = buffer->handle,
        .format = VK_FORMAT_R32G32B32A32_UINT,
        .range = VK_WHOLE_SIZE,
    };
    return DRL_VK_CREATE(vk, BufferView, &view, &buffer->view, "create its view");
}

drl_vk_buffer *drl_vk_buffer_create(drl_vk *vk, drl_vk_buffer_type type, VkDeviceSize size,
                                    const char *name) {
    drl_vk_buffer *buffer = drl_allocate(1, sizeof(*buffer));
    if (!buffer) {
        return NULL;
    }
    buffer->object.destroy = destroy;
    buffer->size = size;
    drl_result result = build(vk, buffer, type);
    if (result != DRL_OK) {
        destroy(vk, &buffer->object);
        drl_fail(result, "%s (%llu bytes): %s", name, (unsigned long long)size,
                 drl_error_message());
        return NULL;
    }
    drl_vk_name(vk, VK_OBJECT_TYPE_BUFFER, (uint64_t)buffer->handle, name);
    return buffer;
}

/* Copies run in any order, so one that may overlap an earlier one needs a barrier first. */
static void order_write(drl_vk *vk, drl_vk_buffer *buffer, VkDeviceSize start, VkDeviceSize end) {
    if (buffer->written_after == vk->frames.upload_barrier_count) {
        if (start < buffer->written_end && buffer->written_start < end) {
            drl_vk_upload_barrier(vk);
        } else {
            start = start < buffer->written_start ? start : buffer->written_start;
            end = end > buffer->written_end ? end : buffer->written_end;
        }
    }
    buffer->written_start = start;
    buffer->written_end = end;
    buffer->written_after = vk->frames.upload_barrier_count;
}

drl_result drl_vk_buffer_write(drl_vk *vk, drl_vk_buffer *buffer, VkDeviceSize offset,
                               const void *bytes, size_t size) {
    if (size == 0) {
        return DRL_OK;
    }
    drl_vk_place staged;
    DRL_TRY(drl_vk_stage(vk, bytes, size, &staged));
    VkCommandBuffer uploads = drl_vk_uploads(vk);
    order_write(vk, buffer, offset, offset + size);
    const VkBufferCopy region = {.srcOffset = staged.offset, .dstOffset = offset, .size = size};
    vk->api.vkCmdCopyBuffer(uploads, staged.buffer, buffer->handle, 1, &region);
    return DRL_OK;
}
