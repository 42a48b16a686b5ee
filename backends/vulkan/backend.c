/* The Vulkan backend's table. */
#include "backends/vulkan/state.h"

#include <drawlane/backends.h>

static void close_device(drl_device *device) {
    drl_vk *vk = drl_vk_of(device);
    if (vk->native.device) {
        if (vk->api.vkDeviceWaitIdle(vk->native.device) != VK_SUCCESS) {
            drl_vk_frames_await(vk);
        }
        drl_vk_swapchain_close(vk);
        drl_vk_targets_close(vk);
        drl_vk_assets_close(vk);
        drl_vk_timing_close(vk);
        drl_vk_frames_close(vk);
        drl_vk_packets_close(vk);
        vk->frames.finished = UINT64_MAX;
        drl_vk_destroy_retired(vk);
        drl_vk_descriptors_close(vk);
        drl_vk_memory_close(vk);
        drl_vk_device_close(vk);
    }
    drl_vk_instance_close(vk);
    drl_vk_loader_close(vk);
    drl_packet_checks_free(&vk->checks);
    drl_free(vk);
}

static drl_result start(drl_vk *vk) {
    DRL_TRY(drl_vk_loader_open(vk));
    DRL_TRY(drl_vk_instance_open(vk));
    DRL_TRY(drl_vk_device_open(vk));
    drl_vk_memory_open(vk);
    DRL_TRY(drl_vk_descriptors_open(vk));
    DRL_TRY(drl_vk_frames_open(vk));
    DRL_TRY(drl_vk_assets_open(vk));
    return vk->surface ? drl_vk_swapchain_renew(vk) : DRL_OK;
}

static drl_result open_device(const drl_device_desc *desc, drl_device **device, void *user) {
    (void)user;
    drl_vk *vk = drl_allocate(1, sizeof(*vk));
    if (!vk) {
        return DRL_ERROR_MEMORY;
    }
    vk->device = (drl_device){.backend = drl_vulkan_backend(), .packets = &drl_vk_packet_api};
    vk->desc = *desc;
    vk->checks = (drl_packet_checks){.device = &vk->device, .assets = desc->assets};
    const drl_result result = start(vk);
    if (result != DRL_OK) {
        close_device(&vk->device);
        return result;
    }
    *device = &vk->device;
    return DRL_OK;
}

static drl_result begin_frame(drl_device *device, const drl_frame *frame) {
    drl_vk *vk = drl_vk_of(device);
    DRL_TRY(drl_check_begin_frame(&vk->checks, frame));
    drl_result result = drl_vk_frame_begin(vk);
    if (result == DRL_OK) {
        drl_vk_assets_sweep(vk);
        result = drl_vk_targets_update(vk, frame);
        result = result == DRL_OK ? drl_vk_timing_begin(vk, frame->is_timed) : result;
        if (result != DRL_OK) {
            /* Images already count on the uploads that have been recorded. */
            drl_vk_frame_submit(vk, VK_NULL_HANDLE, VK_NULL_HANDLE);
        }
    }
    if (result != DRL_OK) {
        drl_check_cancel_frame(&vk->checks);
    }
    return result;
}

static drl_result begin_pass(drl_device *device, const drl_pass *pass) {
    drl_vk *vk = drl_vk_of(device);
    DRL_TRY(drl_check_begin_pass(&vk->checks, pass));
    const drl_result result = drl_vk_pass_begin(vk, &vk->checks.pass);
    if (result != DRL_OK) {
        drl_check_end_pass(&vk->checks);
    }
    return result;
}

static void end_pass(drl_device *device) {
    drl_vk *vk = drl_vk_of(device);
    if (drl_check_end_pass(&vk->checks)) {
        drl_vk_pass_end(vk, &vk->checks.pass);
    }
}

static drl_result end_frame(drl_device *device) {
    drl_vk *vk = drl_vk_of(device);
    DRL_TRY(drl_check_end_frame(&vk->checks));
    if (vk->surface) {
        return drl_vk_submit_and_present(vk, vk->targets.items[DRL_OUTPUT_TARGET].image);
    }
    return drl_vk_frame_submit(vk, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

static drl_result read_pixels(drl_device *device, uint8_t *pixels) {
    DRL_TRY(drl_check_read_pixels(&drl_vk_of(device)->checks, pixels));
    return drl_vk_read_output(drl_vk_of(device), pixels);
}

const drl_backend *drl_vulkan_backend(void) {
    static const drl_backend backend = {
        .size = sizeof(drl_backend),
        .name = "vulkan",
        .remedy = "install libvulkan1 and a driver, such as mesa-vulkan-drivers",
        .open = open_device,
        .close = close_device,
        .begin_frame = begin_frame,
        .begin_pass = begin_pass,
        .end_pass = end_pass,
        .end_frame = end_frame,
        .read_pixels = read_pixels,
    };
    return &backend;
}
