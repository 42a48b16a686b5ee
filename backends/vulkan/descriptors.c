#include "backends/vulkan/state.h"

enum {
    SETS_IN_POOL = 256,
    PASS_BUFFER_BINDING = 5,
    PASS_BINDINGS = PASS_BUFFER_BINDING + 1,
    FIRST_TEXEL_BINDING = DRL_PACKET_TEXTURES,
    FIRST_STORAGE_BINDING = FIRST_TEXEL_BINDING + DRL_PACKET_BUFFERS,
    PACKET_BINDINGS = FIRST_STORAGE_BINDING + DRL_PACKET_BUFFERS,
};

static VkDescriptorType type_of(drl_vk_set set, uint32_t binding) {
    if (set == DRL_VK_PASS_SET && binding == PASS_BUFFER_BINDING) {
        return VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    }
    if (set == DRL_VK_PASS_SET) {
        return binding < 2 ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC
                           : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    }
    if (binding < FIRST_TEXEL_BINDING) {
        return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    }
    return binding < FIRST_STORAGE_BINDING ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
                                           : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

static drl_result create_layout(drl_vk *vk, drl_vk_set set, uint32_t binding_count) {
    VkDescriptorSetLayoutBinding bindings[PACKET_BINDINGS];
    for (uint32_t i = 0; i < binding_count; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType = type_of(set, i),
            .descriptorCount = 1,
            .stageFlags = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_GEOMETRY_BIT |
                          VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT,
        };
    }
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = binding_count,
        .pBindings = bindings,
    };
    return DRL_VK_CREATE(vk, DescriptorSetLayout, &info, &vk->descriptors.layouts[set],
                         "create a descriptor layout");
}

/* Large enough for any mix of sets, so that counting sets is enough. */
static drl_result add_pool(drl_vk *vk, drl_vk_descriptor_pools *pools) {
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 2 * SETS_IN_POOL},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, DRL_PACKET_TEXTURES * SETS_IN_POOL},
        {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, DRL_PACKET_BUFFERS * SETS_IN_POOL},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, DRL_PACKET_BUFFERS * SETS_IN_POOL},
    };
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = SETS_IN_POOL,
        .poolSizeCount = DRL_COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    if (!DRL_ARRAY_RESERVE(&pools->pools, pools->pools.count + 1)) {
        return DRL_ERROR_MEMORY;
    }
    DRL_TRY(DRL_VK_CREATE(vk, DescriptorPool, &info, &pools->pools.items[pools->pools.count],
                          "create a descriptor pool"));
    pools->pools.count++;
    return DRL_OK;
}

drl_result drl_vk_descriptors_open(drl_vk *vk) {
    DRL_TRY(create_layout(vk, DRL_VK_PASS_SET, PASS_BINDINGS));
    DRL_TRY(create_layout(vk, DRL_VK_PACKET_SET, PACKET_BINDINGS));
    for (uint32_t i = 0; i < DRL_FRAMES_IN_FLIGHT; i++) {
        DRL_TRY(add_pool(vk, &vk->descriptors.ring[i]));
    }
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = DRL_VK_SET_COUNT,
        .pSetLayouts = vk->descriptors.layouts,
    };
    return DRL_VK_CREATE(vk, PipelineLayout, &info, &vk->native.pipeline_layout,
                         "create the pipeline layout");
}

void drl_vk_descriptors_close(drl_vk *vk) {
    for (uint32_t i = 0; i < DRL_FRAMES_IN_FLIGHT; i++) {
        drl_vk_descriptor_pools *pools = &vk->descriptors.ring[i];
        for (uint32_t pool = 0; pool < pools->pools.count; pool++) {
            DRL_VK_DESTROY(vk, DescriptorPool, pools->pools.items[pool]);
        }
        DRL_ARRAY_FREE(&pools->pools);
    }
    DRL_VK_DESTROY(vk, PipelineLayout, vk->native.pipeline_layout);
    for (uint32_t i = 0; i < DRL_VK_SET_COUNT; i++) {
        DRL_VK_DESTROY(vk, DescriptorSetLayout, vk->descriptors.layouts[i]);
    }
}

void drl_vk_descriptors_restart(drl_vk *vk) {
    drl_vk_descriptor_pools *pools = &vk->descriptors.ring[drl_vk_ring_index(&vk->frames)];
    for (uint32_t i = 0; i * SETS_IN_POOL < pools->used_sets; i++) {
        vk->api.vkResetDescriptorPool(vk->native.device, pools->pools.items[i], 0);
    }
    pools->used_sets = 0;
}

/* `writes` lack only what is the same for all. */
static drl_result make_set(drl_vk *vk, drl_vk_set which, VkWriteDescriptorSet *writes,
                           uint32_t count, VkDescriptorSet *set) {
    drl_vk_descriptor_pools *pools = &vk->descriptors.ring[drl_vk_ring_index(&vk->frames)];
    const uint32_t pool = pools->used_sets / SETS_IN_POOL;
    if (pool == pools->pools.count) {
        DRL_TRY(add_pool(vk, pools));
    }
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pools->pools.items[pool],
        .descriptorSetCount = 1,
        .pSetLayouts = &vk->descriptors.layouts[which],
    };
    DRL_TRY(drl_vk_check(vk, vk->api.vkAllocateDescriptorSets(vk->native.device, &info, set),
                         "allocate a descriptor set"));
    pools->used_sets++;
    for (uint32_t i = 0; i < count; i++) {
        writes[i].sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
        writes[i].dstSet = *set;
        writes[i].dstBinding = i;
        writes[i].descriptorCount = 1;
        writes[i].descriptorType = type_of(which, i);
    }
    vk->api.vkUpdateDescriptorSets(vk->native.device, count, writes, 0, NULL);
    return DRL_OK;
}

drl_result drl_vk_make_pass_set(drl_vk *vk, const drl_vk_pass_set *contents, VkDescriptorSet *set) {
    VkWriteDescriptorSet writes[PASS_BINDINGS] = {
        {.pBufferInfo = &contents->uniforms[0]}, {.pBufferInfo = &contents->uniforms[1]},
        {.pImageInfo = &contents->inputs[0]},    {.pImageInfo = &contents->inputs[1]},
        {.pImageInfo = &contents->inputs[2]},    {.pTexelBufferView = &contents->buffer},
    };
    return make_set(vk, DRL_VK_PASS_SET, writes, PASS_BINDINGS, set);
}

drl_result drl_vk_make_packet_set(drl_vk *vk, const drl_vk_packet_set *contents,
                                  VkDescriptorSet *set) {
    VkWriteDescriptorSet writes[PACKET_BINDINGS] = {{0}};
    VkDescriptorBufferInfo storage[DRL_PACKET_BUFFERS];
    for (uint32_t i = 0; i < DRL_PACKET_TEXTURES; i++) {
        writes[i].pImageInfo = &contents->textures[i];
    }
    for (uint32_t i = 0; i < DRL_PACKET_BUFFERS; i++) {
        storage[i] = (VkDescriptorBufferInfo){contents->buffers[i]->handle, 0, VK_WHOLE_SIZE};
        writes[FIRST_TEXEL_BINDING + i].pTexelBufferView = &contents->buffers[i]->view;
        writes[FIRST_STORAGE_BINDING + i].pBufferInfo = &storage[i];
    }
    return make_set(vk, DRL_VK_PACKET_SET, writes, PACKET_BINDINGS, set);
}
