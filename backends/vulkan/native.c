/* drawlane/vulkan.h. */
#include "backends/vulkan/state.h"

const drl_vulkan *drl_vulkan_get(const drl_device *device) {
    return device->packets == &drl_vk_packet_api ? &((const drl_vk *)device)->native : NULL;
}

static drl_result require_vulkan(const drl_device *device) {
    if (!drl_vulkan_get(device)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "the device is %s's, not Vulkan's",
                        device->backend->name);
    }
    return DRL_OK;
}

drl_result drl_vulkan_bind(drl_device *device, const drl_packet *packet) {
    DRL_TRY(require_vulkan(device));
    DRL_TRY(drl_check_bind(&drl_vk_of(device)->checks, packet));
    return drl_vk_bind(drl_vk_of(device), packet);
}

drl_result drl_vulkan_forget_bindings(drl_device *device) {
    DRL_TRY(require_vulkan(device));
    drl_vk *vk = drl_vk_of(device);
    vk->bindings.pipeline = VK_NULL_HANDLE;
    if (vk->checks.in_pass && vk->checks.pass.type != DRL_PASS_COMPUTE) {
        drl_vk_pass_set_rect(vk, &vk->checks.pass);
    }
    return DRL_OK;
}

VkBuffer drl_vulkan_buffer(drl_device *device, drl_buffer buffer) {
    if (require_vulkan(device) != DRL_OK || drl_check_buffer(&drl_vk_of(device)->checks, buffer)) {
        return VK_NULL_HANDLE;
    }
    return drl_vk_of(device)->buffers.items[buffer.index]->handle;
}

drl_result drl_vulkan_indices(drl_device *device, drl_mesh mesh, uint32_t part, VkBuffer *buffer,
                              uint32_t *first) {
    DRL_TRY(require_vulkan(device));
    drl_vk *vk = drl_vk_of(device);
    const drl_mesh_data *data = drl_mesh_get(vk->desc.assets, mesh);
    if (!vk->checks.frame || !data || part >= data->part_count ||
        data->parts[part].index_count == 0) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "indices are found only in a frame, for a part that exists and has some");
    }
    const drl_vk_mesh *copy = drl_vk_mesh_for(vk, mesh);
    if (!copy) {
        return drl_error_code();
    }
    *buffer = copy->buffer->handle;
    *first = (uint32_t)(copy->copy.parts.items[part].indices / sizeof(uint32_t));
    return DRL_OK;
}

typedef struct later_release {
    drl_vk_object object;
    drl_vulkan_release *release;
    void *user;
} later_release;

static void release_now(drl_vk *vk, drl_vk_object *object) {
    later_release *later = (later_release *)object;
    later->release(&vk->native, later->user);
    drl_free(later);
}

drl_result drl_vulkan_release_later(drl_device *device, drl_vulkan_release *release, void *user) {
    DRL_TRY(require_vulkan(device));
    later_release *later = drl_allocate(1, sizeof(*later));
    if (!later) {
        return DRL_ERROR_MEMORY;
    }
    *later = (later_release){.object.destroy = release_now, .release = release, .user = user};
    drl_vk_retire(drl_vk_of(device), &later->object);
    return DRL_OK;
}
