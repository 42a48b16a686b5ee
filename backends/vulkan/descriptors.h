/* The two descriptor sets of prelude.glsl. Sets are made as packets need them, and last a frame. */
#ifndef DRL_VULKAN_DESCRIPTORS_H
#define DRL_VULKAN_DESCRIPTORS_H

#include "backends/vulkan/buffers.h"
#include "core/viewport/devices/checks.h"

typedef enum drl_vk_set {
    DRL_VK_PASS_SET,
    DRL_VK_PACKET_SET,
    DRL_VK_SET_COUNT,
} drl_vk_set;

typedef struct drl_vk_pass_set {
    VkDescriptorBufferInfo uniforms[2]; /* the pass's, then the draw's */
    VkDescriptorImageInfo inputs[3];    /* colour, depth, then the texture */
    VkBufferView buffer;
} drl_vk_pass_set;

typedef struct drl_vk_packet_set {
    VkDescriptorImageInfo textures[DRL_PACKET_TEXTURES];
    const drl_vk_buffer *buffers[DRL_PACKET_BUFFERS];
} drl_vk_packet_set;

typedef struct drl_vk_descriptor_pools {
    DRL_ARRAY(VkDescriptorPool) pools;
    uint32_t used_sets;
} drl_vk_descriptor_pools;

typedef struct drl_vk_descriptors {
    VkDescriptorSetLayout layouts[DRL_VK_SET_COUNT];
    drl_vk_descriptor_pools ring[DRL_FRAMES_IN_FLIGHT];
} drl_vk_descriptors;

/* Also makes the pipeline layout. */
drl_result drl_vk_descriptors_open(drl_vk *vk);
void drl_vk_descriptors_close(drl_vk *vk);

/* Frees the sets of the frame that last had this place in the ring. */
void drl_vk_descriptors_restart(drl_vk *vk);

drl_result drl_vk_make_pass_set(drl_vk *vk, const drl_vk_pass_set *contents, VkDescriptorSet *set);
drl_result drl_vk_make_packet_set(drl_vk *vk, const drl_vk_packet_set *contents,
                                  VkDescriptorSet *set);

#endif
