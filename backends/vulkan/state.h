/* One struct that holds all parts of a Vulkan device. The parts' own files do not include it. */
#ifndef DRL_VULKAN_STATE_H
#define DRL_VULKAN_STATE_H

#include "backends/vulkan/bind.h"
#include "backends/vulkan/pipeline_cache.h"
#include "backends/vulkan/swapchain.h"
#include "backends/vulkan/timing.h"

typedef struct drl_vk_state {
    drl_vk vk;
    drl_vk_memory memory;
    drl_vk_frames frames;
    drl_vk_timing timing;
    drl_vk_swapchain swapchain;
    drl_vk_descriptors descriptors;
    drl_vk_bindings bindings;
    drl_vk_pipeline_cache pipeline_cache;
} drl_vk_state;

static inline drl_vk_state *drl_vk_state_of(drl_device *device) {
    return (drl_vk_state *)device;
}

#endif
