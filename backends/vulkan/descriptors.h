/* The two descriptor sets of prelude.glsl, and their samplers. Sets are made as packets need them,
 * and last a frame. */
#ifndef DRL_VULKAN_DESCRIPTORS_H
#define DRL_VULKAN_DESCRIPTORS_H

#include "backends/vulkan/context.h"
#include "core/base/array.h"
#include "core/device/formats.h"

typedef enum drl_vk_set {
    DRL_VK_PASS_SET,
    DRL_VK_PACKET_SET,
    DRL_VK_SET_COUNT,
} drl_vk_set;

/* The contents of the two sets. An image with a null view is not written, as no shader reads it. */
typedef struct drl_vk_pass_set {
    VkDescriptorBufferInfo uniforms[2]; /* DRL_PASS_BLOCK, then DRL_DRAW_BLOCK */
    VkDescriptorImageInfo inputs[DRL_GPU_INPUT_COUNT];
    VkDescriptorImageInfo storage_images[DRL_PASS_STORAGE_IMAGES];
    VkBufferView buffer;
} drl_vk_pass_set;

typedef struct drl_vk_packet_set {
    VkDescriptorImageInfo textures[DRL_GPU_TEXTURE_COUNT];
    VkBufferView texel_buffers[DRL_PACKET_BUFFERS];
    VkDescriptorBufferInfo storage_buffers[DRL_PACKET_BUFFERS];
} drl_vk_packet_set;

typedef struct drl_vk_descriptor_pools {
    DRL_ARRAY(VkDescriptorPool) pools;
    uint32_t used_sets;
} drl_vk_descriptor_pools;

typedef struct drl_vk_descriptors {
    drl_vk *vk;
    VkDescriptorSetLayout layouts[DRL_VK_SET_COUNT];
    drl_vk_descriptor_pools ring[DRL_FRAMES_IN_FLIGHT];
    drl_vk_descriptor_pools *current;
    VkSampler samplers[DRL_SAMPLER_COUNT]; /* made at their first use */
    VkSampler shadow_sampler;
} drl_vk_descriptors;

/* Creates the set layouts, the first pools, the shadow sampler and the pipeline layout. */
drl_result drl_vk_descriptors_open(drl_vk_descriptors *descriptors);
void drl_vk_descriptors_close(drl_vk_descriptors *descriptors);

/* Resets the pools at `ring_index`, whose frame has finished, and allocates later sets from
 * them. */
void drl_vk_descriptors_restart(drl_vk_descriptors *descriptors, uint32_t ring_index);

drl_result drl_vk_sampler_for(drl_vk_descriptors *descriptors, const drl_gpu_texture *texture,
                              VkSampler *handle);

drl_result drl_vk_make_pass_set(drl_vk_descriptors *descriptors, const drl_vk_pass_set *contents,
                                VkDescriptorSet *set);
drl_result drl_vk_make_packet_set(drl_vk_descriptors *descriptors,
                                  const drl_vk_packet_set *contents, VkDescriptorSet *set);

#endif
