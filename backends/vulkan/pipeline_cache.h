/* The device's VkPipelineCache, which is kept between runs in the descriptor's `cache_folder`. It
 * also lets the driver reuse compiled stages between pipelines that differ only in state.
 *
 * The file only saves time, so one that cannot be read or written is no failure. */
#ifndef DRL_VULKAN_PIPELINE_CACHE_H
#define DRL_VULKAN_PIPELINE_CACHE_H

#include "backends/vulkan/context.h"

typedef struct drl_vk_pipeline_cache {
    VkPipelineCache handle;
    bool was_loaded;
    uint32_t loaded_checksum;
} drl_vk_pipeline_cache;

drl_result drl_vk_pipeline_cache_open(drl_vk *vk, drl_vk_pipeline_cache *cache);

/* Saves the cache if it has changed. It leaves the last error as it was. */
void drl_vk_pipeline_cache_close(drl_vk *vk, const drl_vk_pipeline_cache *cache);

#endif
