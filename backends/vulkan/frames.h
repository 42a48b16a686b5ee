/* Frames in flight. Each records two command buffers: its uploads, then its passes. */
#ifndef DRL_VULKAN_FRAMES_H
#define DRL_VULKAN_FRAMES_H

#include "backends/vulkan/buffers.h"
#include "core/viewport/devices/streams.h"

typedef struct drl_vk_frame {
    VkCommandPool pool;
    VkCommandBuffer uploads;
    VkCommandBuffer passes;
    VkFence finished;
    VkSemaphore image_acquired;
    drl_streams streams;
    uint64_t submitted_number; /* 0 unless the fence has yet to be waited for */
} drl_vk_frame;

typedef struct drl_vk_frames {
    drl_vk_frame ring[DRL_FRAMES_IN_FLIGHT];
    uint64_t number;   /* of the last frame that began */
    uint64_t finished; /* the device is known to be done with frames up to this one */
    uint64_t upload_barrier_count;
    bool has_uploads;
} drl_vk_frames;

typedef struct drl_vk_place {
    VkBuffer buffer;
    VkDeviceSize offset;
} drl_vk_place;

drl_result drl_vk_frames_open(drl_vk *vk);
void drl_vk_frames_close(drl_vk *vk);

static inline uint32_t drl_vk_ring_index(const drl_vk_frames *frames) {
    return (uint32_t)(frames->number % DRL_FRAMES_IN_FLIGHT);
}

/* Waits for the frame that last had this place in the ring, and starts recording. */
drl_result drl_vk_frame_begin(drl_vk *vk);

/* The semaphores are the swapchain's, or null. */
drl_result drl_vk_frame_submit(drl_vk *vk, VkSemaphore wait, VkSemaphore signal);

drl_result drl_vk_wait_idle(drl_vk *vk);

/* Before closing, if the wait for the whole device failed, as it may for want of memory. */
void drl_vk_frames_await(drl_vk *vk);

/* The command buffer for uploads, made safe against what earlier frames still read. */
VkCommandBuffer drl_vk_uploads(drl_vk *vk);
void drl_vk_upload_barrier(drl_vk *vk);

/* Copy bytes to memory that the device can read during this frame. */
drl_result drl_vk_stream(drl_vk *vk, const void *bytes, size_t size, drl_slice *slice);
drl_result drl_vk_stage(drl_vk *vk, const void *bytes, size_t size, drl_vk_place *place);

drl_vk_place drl_vk_place_of(const drl_vk *vk, drl_slice slice);

#endif
