/* Messages for Vulkan's results, and names for tools such as RenderDoc. */
#ifndef DRL_VULKAN_DEBUG_H
#define DRL_VULKAN_DEBUG_H

#include "backends/vulkan/loader.h"

/* Records "could not ACTION: cause" if `result` is an error, and notes a loss. */
drl_result drl_vk_check(drl_vk *vk, VkResult result, const char *action);

/* The same for a call that makes an object, whose handle a failure leaves undefined: this nulls it.
 */
drl_result drl_vk_check_made(drl_vk *vk, VkResult result, void *handle, const char *action);

/* These do nothing where the loader lacks debug utils. */
void drl_vk_name(drl_vk *vk, VkObjectType type, uint64_t handle, const char *name);
void drl_vk_label_begin(drl_vk *vk, const char *name);
void drl_vk_label_end(drl_vk *vk);

#endif
