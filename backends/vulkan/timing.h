/* The device's own time for each pass. */
#ifndef DRL_VULKAN_TIMING_H
#define DRL_VULKAN_TIMING_H

#include "backends/vulkan/loader.h"
#include "core/viewport/devices/checks.h"

typedef struct drl_vk_timing {
    VkQueryPool pools[DRL_FRAMES_IN_FLIGHT];
    uint32_t stamp_counts[DRL_FRAMES_IN_FLIGHT];
} drl_vk_timing;

/* As a frame begins: reads the stamps of the last in its place, and takes the first if it is timed.
 */
drl_result drl_vk_timing_begin(drl_vk *vk, bool is_timed);

/* Does nothing in a frame that is not timed. */
void drl_vk_stamp(drl_vk *vk);
void drl_vk_timing_close(drl_vk *vk);

#endif
