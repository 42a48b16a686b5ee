/* Messages for Vulkan's results, and names for tools such as RenderDoc. */
#ifndef DRL_VULKAN_DEBUG_H
#define DRL_VULKAN_DEBUG_H

#include "backends/vulkan/loader.h"

/* Records "could not ACTION: cause" if `result` is an error. */
drl_result drl_vk_check(VkResult result, const char *action);

/* These do nothing where the loader lacks debug utils. */
void drl_vk_name(drl_vk *vk, VkObjectType type, uint64_t handle, const char *name);
void drl_vk_label_begin(drl_vk *vk, const char *name);
void drl_vk_label_end(drl_vk *vk);

#endif
