/* The drl_backend functions for Vulkan: opening and closing a device, and beginning and ending
 * frames and passes. */
#include "backends/vulkan/buffers.h"
#include "backends/vulkan/debug.h"
#include "backends/vulkan/device.h"
#include "backends/vulkan/gpu.h"
#include "backends/vulkan/instance.h"
#include "backends/vulkan/loader.h"
#include "backends/vulkan/passes.h"
#include "backends/vulkan/state.h"
#include "backends/vulkan/transfers.h"
#include "core/base/saved_error.h"
#include "core/base/text.h"
#include "core/base/try.h"

#include <drawlane/backends.h>
#include <drawlane/log.h>

#include <string.h>

static void close_device(drl_device *device) {
    drl_vk_state *state = drl_vk_state_of(device);
    drl_vk *vk = &state->vk;
    if (vk->native.device) {
        /* The failure that led to closing must stay the last error. */
        drl_saved_error earlier;
        drl_error_save(&earlier);
        drl_vk_wait_idle(&state->frames);
        drl_error_restore(&earlier);
        drl_gpu_stop(device);
        drl_vk_swapchain_close(&state->swapchain);
        drl_vk_timing_close(&state->timing);
        drl_vk_frames_close(&state->frames);
        drl_vk_pipeline_cache_close(vk, &state->pipeline_cache);
        drl_vk_descriptors_close(&state->descriptors);
        drl_vk_memory_close(&state->memory);
        drl_vk_device_close(vk);
    }
    drl_vk_instance_close(vk);
    drl_vk_loader_close(vk);
    drl_free(state);
}

/* Submits the device layer's first uploads at once, so that a device that cannot run commands fails
 * to open. */
static drl_result start_device_layer(drl_vk_state *state) {
    drl_vk *vk = &state->vk;
    DRL_TRY(drl_vk_frame_begin(&state->frames));
    DRL_TRY(drl_gpu_start(&vk->device, &vk->desc, &drl_vk_gpu_api,
                          vk->limits.minUniformBufferOffsetAlignment));
    return drl_vk_frame_submit(&state->frames, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

static drl_result start(drl_vk_state *state, uint32_t rank_index) {
    drl_vk *vk = &state->vk;
    DRL_TRY(drl_vk_loader_open(vk));
    DRL_TRY(drl_vk_instance_open(vk));
    DRL_TRY(drl_vk_device_open(vk, rank_index));
    drl_vk_memory_open(&state->memory);
    DRL_TRY(drl_vk_descriptors_open(&state->descriptors));
    DRL_TRY(drl_vk_pipeline_cache_open(vk, &state->pipeline_cache));
    state->bindings.pipeline_cache = state->pipeline_cache.handle;
    DRL_TRY(drl_vk_frames_open(&state->frames));
    DRL_TRY(start_device_layer(state));
    return vk->surface ? drl_vk_swapchain_renew(&state->swapchain) : DRL_OK;
}

static drl_vk_state *create_state(const drl_device_desc *desc) {
    drl_vk_state *state = drl_allocate(1, sizeof(*state));
    if (state) {
        *state = (drl_vk_state){
            .vk = {.device.backend = drl_vulkan_backend(), .desc = *desc},
            .memory.vk = &state->vk,
            .frames.vk = &state->vk,
            .timing.frames = &state->frames,
            .swapchain = {.frames = &state->frames, .memory = &state->memory},
            .descriptors.vk = &state->vk,
            .bindings.descriptors = &state->descriptors,
        };
    }
    return state;
}

/* Tries each device, best first. Each gets a new instance and window, as a failure at a late stage
 * can leave the surface unusable. */
static drl_result open_device(const drl_device_desc *desc, drl_device **device, void *user) {
    (void)user;
    char reasons[DRL_MESSAGE_SIZE] = "";
    for (uint32_t rank_index = 0;; rank_index++) {
        drl_vk_state *state = create_state(desc);
        if (!state) {
            return DRL_ERROR_MEMORY;
        }
        drl_vk *vk = &state->vk;
        const drl_result result = start(state, rank_index);
        if (result == DRL_OK) {
            if (rank_index > 0) {
                drl_log(DRL_LOG_WARNING, "Vulkan is using %s, as %s", vk->device.name, reasons);
            }
            *device = &vk->device;
            return DRL_OK;
        }
        drl_text_append(reasons, sizeof(reasons), "%s%s: %s", rank_index > 0 ? "; " : "",
                        vk->device.name[0] ? vk->device.name : "the next device",
                        drl_error_message());
        const bool is_last = rank_index + 1 >= vk->usable_device_count;
        close_device(&vk->device);
        if (is_last) {
            return rank_index == 0 ? result : drl_fail(result, "%s", reasons);
        }
    }
}

static drl_result begin_frame(drl_device *device, const drl_frame *frame) {
    drl_vk_state *state = drl_vk_state_of(device);
    DRL_TRY(drl_vk_frame_begin(&state->frames));
    drl_vk_descriptors_restart(&state->descriptors, state->frames.ring_index);
    const drl_result result = drl_vk_timing_begin(&state->timing, frame->is_timed);
    if (result != DRL_OK) {
        drl_vk_frame_submit(&state->frames, VK_NULL_HANDLE, VK_NULL_HANDLE);
    }
    return result;
}

static drl_result begin_pass(drl_device *device, const drl_pass *pass) {
    drl_vk_bindings *bindings = &drl_vk_state_of(device)->bindings;
    *bindings = (drl_vk_bindings){
        .descriptors = bindings->descriptors,
        .pipeline_cache = bindings->pipeline_cache,
        .pass_uniform_offset = (uint32_t)pass->gpu->uniforms.offset,
    };
    return drl_vk_pass_begin(bindings->descriptors, pass, &bindings->pass_set);
}

static void end_pass(drl_device *device) {
    drl_vk_state *state = drl_vk_state_of(device);
    drl_vk_pass_end(&state->vk, drl_gpu_current_pass(device));
    drl_vk_stamp(&state->timing);
}

static drl_result end_frame(drl_device *device) {
    drl_vk_state *state = drl_vk_state_of(device);
    drl_gpu_image *output = drl_gpu_output(device);
    if (state->vk.surface && output) {
        return drl_vk_submit_and_present(&state->swapchain, drl_vk_image_of(output));
    }
    return drl_vk_frame_submit(&state->frames, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

static drl_result copy_output(drl_vk_state *state, drl_gpu_image *output, drl_vk_buffer *buffer) {
    DRL_TRY(drl_vk_buffer_create(&state->memory, buffer));
    DRL_TRY(drl_vk_frame_begin(&state->frames));
    drl_vk_read_image(&state->vk.device, (drl_gpu_target){.image = output},
                      (drl_pixel_rect){0, 0, output->width, output->height}, &buffer->base);
    DRL_TRY(drl_vk_frame_submit(&state->frames, VK_NULL_HANDLE, VK_NULL_HANDLE));
    return drl_vk_wait_idle(&state->frames);
}

static drl_result read_pixels(drl_device *device, uint8_t *pixels) {
    drl_vk_state *state = drl_vk_state_of(device);
    drl_gpu_image *output = drl_gpu_output(device);
    drl_vk_buffer buffer = {
        .base = {.use = DRL_BUFFER_READ_BACK, .size = (size_t)output->width * output->height * 4}};
    const drl_result result = copy_output(state, output, &buffer);
    if (result == DRL_OK) {
        memcpy(pixels, buffer.allocation.mapped, buffer.base.size);
    } else {
        drl_fail(result, "cannot read the picture: %s", drl_error_message());
    }
    drl_vk_buffer_destroy(&state->memory, &buffer);
    return result;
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
