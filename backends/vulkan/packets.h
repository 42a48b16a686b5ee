/* Turning packets into commands. */
#ifndef DRL_VULKAN_PACKETS_H
#define DRL_VULKAN_PACKETS_H

#include "backends/vulkan/descriptors.h"
#include "backends/vulkan/frames.h"

/* What the current pass has bound so far, so that it is not made or bound again. */
typedef struct drl_vk_bindings {
    drl_vk_place pass_uniforms;
    drl_vk_pass_set pass_set;
    drl_vk_packet_set packet_set;
    VkDescriptorSet sets[DRL_VK_SET_COUNT];
    VkPipeline pipeline;
} drl_vk_bindings;

extern const drl_packet_api drl_vk_packet_api;

/* The packet must have passed its check. */
drl_result drl_vk_bind(drl_vk *vk, const drl_packet *packet);

/* Retires all programs and buffers that are left. */
void drl_vk_packets_close(drl_vk *vk);

#endif
