#include "backends/vulkan/descriptors.h"

#include "backends/vulkan/debug.h"
#include "core/base/try.h"

enum {
    SETS_IN_POOL = 256
};

/* Binding numbers in the pass set: two uniform blocks, three built-in images, the pass buffer, the
 * DRL_INPUT images, the storage images, and the remaining inputs. */
enum {
    FIRST_PASS_IMAGE = 2,
    PASS_BUFFER = FIRST_PASS_IMAGE + DRL_GPU_FIRST_INPUT,
    FIRST_STORAGE_IMAGE = PASS_BUFFER + 1 + DRL_PASS_INPUTS,
    END_OF_STORAGE_IMAGES = FIRST_STORAGE_IMAGE + DRL_PASS_STORAGE_IMAGES,
    PASS_BINDINGS = FIRST_PASS_IMAGE + DRL_GPU_INPUT_COUNT + 1 + DRL_PASS_STORAGE_IMAGES,
};

/* Binding numbers in the packet set: six textures, the texel buffers, the storage buffers, and the
 * remaining textures. */
enum {
    FIRST_TEXEL_BUFFER = 6,
    FIRST_STORAGE_BUFFER = FIRST_TEXEL_BUFFER + DRL_PACKET_BUFFERS,
    END_OF_BUFFERS = FIRST_STORAGE_BUFFER + DRL_PACKET_BUFFERS,
    PACKET_BINDINGS = DRL_GPU_TEXTURE_COUNT + 2 * DRL_PACKET_BUFFERS,
};

static VkDescriptorType pass_binding_type(uint32_t binding) {
    if (binding < FIRST_PASS_IMAGE) {
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    }
    if (binding == PASS_BUFFER) {
        return VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    }
    const bool is_storage = binding >= FIRST_STORAGE_IMAGE && binding < END_OF_STORAGE_IMAGES;
    return is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                      : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

static uint32_t binding_of_input(uint32_t input) {
    if (input >= DRL_GPU_PASS_LOCAL_SHADOWS) {
        return END_OF_STORAGE_IMAGES + input - DRL_GPU_PASS_LOCAL_SHADOWS;
    }
    return FIRST_PASS_IMAGE + input + (input >= DRL_GPU_FIRST_INPUT);
}

static VkDescriptorType binding_type(drl_vk_set set, uint32_t binding) {
    if (set == DRL_VK_PASS_SET) {
        return pass_binding_type(binding);
    }
    if (binding < FIRST_TEXEL_BUFFER || binding >= END_OF_BUFFERS) {
        return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    }
    return binding < FIRST_STORAGE_BUFFER ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
                                          : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

static drl_result create_layout(drl_vk_descriptors *descriptors, drl_vk_set set,
                                uint32_t binding_count) {
    VkDescriptorSetLayoutBinding bindings[PACKET_BINDINGS];
    for (uint32_t i = 0; i < binding_count; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType = binding_type(set, i),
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
    return DRL_VK_CREATE(descriptors->vk, DescriptorSetLayout, &info, &descriptors->layouts[set],
                         "create a descriptor layout");
}

/* A pool is large enough for any mix of sets, so only the sets need counting. */
static drl_result add_pool(drl_vk *vk, drl_vk_descriptor_pools *pools) {
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 2 * SETS_IN_POOL},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, DRL_GPU_TEXTURE_COUNT * SETS_IN_POOL},
        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, DRL_PASS_STORAGE_IMAGES * SETS_IN_POOL},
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

drl_result drl_vk_descriptors_open(drl_vk_descriptors *descriptors) {
    drl_vk *vk = descriptors->vk;
    DRL_TRY(create_layout(descriptors, DRL_VK_PASS_SET, PASS_BINDINGS));
    DRL_TRY(create_layout(descriptors, DRL_VK_PACKET_SET, PACKET_BINDINGS));
    for (uint32_t i = 0; i < DRL_FRAMES_IN_FLIGHT; i++) {
        DRL_TRY(add_pool(vk, &descriptors->ring[i]));
    }
    const VkSamplerCreateInfo shadows = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .compareEnable = VK_TRUE,
        .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
    };
    DRL_TRY(DRL_VK_CREATE(vk, Sampler, &shadows, &descriptors->shadow_sampler, "create a sampler"));
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = DRL_VK_SET_COUNT,
        .pSetLayouts = descriptors->layouts,
    };
    return DRL_VK_CREATE(vk, PipelineLayout, &info, &vk->native.pipeline_layout,
                         "create the pipeline layout");
}

void drl_vk_descriptors_close(drl_vk_descriptors *descriptors) {
    drl_vk *vk = descriptors->vk;
    for (uint32_t i = 0; i < DRL_FRAMES_IN_FLIGHT; i++) {
        drl_vk_descriptor_pools *pools = &descriptors->ring[i];
        for (uint32_t pool = 0; pool < pools->pools.count; pool++) {
            DRL_VK_DESTROY(vk, DescriptorPool, pools->pools.items[pool]);
        }
        DRL_ARRAY_FREE(&pools->pools);
    }
    DRL_VK_DESTROY(vk, PipelineLayout, vk->native.pipeline_layout);
    for (uint32_t i = 0; i < DRL_VK_SET_COUNT; i++) {
        DRL_VK_DESTROY(vk, DescriptorSetLayout, descriptors->layouts[i]);
    }
    DRL_VK_DESTROY(vk, Sampler, descriptors->shadow_sampler);
    for (uint32_t i = 0; i < DRL_SAMPLER_COUNT; i++) {
        DRL_VK_DESTROY(vk, Sampler, descriptors->samplers[i]);
    }
}

void drl_vk_descriptors_restart(drl_vk_descriptors *descriptors, uint32_t ring_index) {
    const drl_vk *vk = descriptors->vk;
    drl_vk_descriptor_pools *pools = &descriptors->ring[ring_index];
    for (uint32_t i = 0; i * SETS_IN_POOL < pools->used_sets; i++) {
        vk->api.vkResetDescriptorPool(vk->native.device, pools->pools.items[i], 0);
    }
    pools->used_sets = 0;
    descriptors->current = pools;
}

drl_result drl_vk_sampler_for(drl_vk_descriptors *descriptors, const drl_gpu_texture *texture,
                              VkSampler *handle) {
    static const VkFilter filters[] = {VK_FILTER_LINEAR, VK_FILTER_NEAREST};
    static const VkSamplerAddressMode wraps[] = {VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                                 VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                                 VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    const drl_sampler *sampler = &texture->sampler;
    VkSampler *cached = &descriptors->samplers[drl_sampler_index(texture)];
    if (!*cached) {
        const VkSamplerCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = filters[sampler->magnify],
            .minFilter = filters[sampler->minify],
            .mipmapMode = sampler->mip == DRL_MIP_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                         : VK_SAMPLER_MIPMAP_MODE_NEAREST,
            .addressModeU = wraps[sampler->wrap_u],
            .addressModeV = wraps[sampler->wrap_v],
            .anisotropyEnable = texture->anisotropy > 0,
            .maxAnisotropy = (float)texture->anisotropy,
            /* Samples level 0 only. A maxLod of 0 would also disable the minification filter. */
            .maxLod = sampler->mip == DRL_MIP_NONE ? 0.25f : VK_LOD_CLAMP_NONE,
        };
        DRL_TRY(DRL_VK_CREATE(descriptors->vk, Sampler, &info, cached, "create a sampler"));
    }
    *handle = *cached;
    return DRL_OK;
}

typedef struct write_list {
    VkWriteDescriptorSet items[PACKET_BINDINGS];
    uint32_t count;
} write_list;

static void add_image(write_list *writes, uint32_t binding, const VkDescriptorImageInfo *image) {
    if (image->imageView) {
        writes->items[writes->count++] =
            (VkWriteDescriptorSet){.dstBinding = binding, .pImageInfo = image};
    }
}

static void add_buffer(write_list *writes, uint32_t binding, const VkDescriptorBufferInfo *buffer) {
    writes->items[writes->count++] =
        (VkWriteDescriptorSet){.dstBinding = binding, .pBufferInfo = buffer};
}

static void add_texels(write_list *writes, uint32_t binding, const VkBufferView *texels) {
    writes->items[writes->count++] =
        (VkWriteDescriptorSet){.dstBinding = binding, .pTexelBufferView = texels};
}

static drl_result make_set(drl_vk_descriptors *descriptors, drl_vk_set which, write_list *writes,
                           VkDescriptorSet *set) {
    drl_vk *vk = descriptors->vk;
    drl_vk_descriptor_pools *pools = descriptors->current;
    const uint32_t pool = pools->used_sets / SETS_IN_POOL;
    if (pool == pools->pools.count) {
        DRL_TRY(add_pool(vk, pools));
    }
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pools->pools.items[pool],
        .descriptorSetCount = 1,
        .pSetLayouts = &descriptors->layouts[which],
    };
    DRL_TRY(drl_vk_check_created(vk,
                                 vk->api.vkAllocateDescriptorSets(vk->native.device, &info, set),
                                 set, "allocate a descriptor set"));
    pools->used_sets++;
    for (uint32_t i = 0; i < writes->count; i++) {
        VkWriteDescriptorSet *write = &writes->items[i];
        write->sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
        write->dstSet = *set;
        write->descriptorCount = 1;
        write->descriptorType = binding_type(which, write->dstBinding);
    }
    vk->api.vkUpdateDescriptorSets(vk->native.device, writes->count, writes->items, 0, NULL);
    return DRL_OK;
}

drl_result drl_vk_make_pass_set(drl_vk_descriptors *descriptors, const drl_vk_pass_set *contents,
                                VkDescriptorSet *set) {
    write_list writes;
    writes.count = 0;
    for (uint32_t i = 0; i < DRL_COUNT_OF(contents->uniforms); i++) {
        add_buffer(&writes, i, &contents->uniforms[i]);
    }
    for (uint32_t i = 0; i < DRL_GPU_INPUT_COUNT; i++) {
        add_image(&writes, binding_of_input(i), &contents->inputs[i]);
    }
    for (uint32_t i = 0; i < DRL_PASS_STORAGE_IMAGES; i++) {
        add_image(&writes, FIRST_STORAGE_IMAGE + i, &contents->storage_images[i]);
    }
    add_texels(&writes, PASS_BUFFER, &contents->buffer);
    return make_set(descriptors, DRL_VK_PASS_SET, &writes, set);
}

drl_result drl_vk_make_packet_set(drl_vk_descriptors *descriptors,
                                  const drl_vk_packet_set *contents, VkDescriptorSet *set) {
    write_list writes;
    writes.count = 0;
    for (uint32_t i = 0; i < DRL_GPU_TEXTURE_COUNT; i++) {
        add_image(&writes, i < FIRST_TEXEL_BUFFER ? i : i + 2 * DRL_PACKET_BUFFERS,
                  &contents->textures[i]);
    }
    for (uint32_t i = 0; i < DRL_PACKET_BUFFERS; i++) {
        add_texels(&writes, FIRST_TEXEL_BUFFER + i, &contents->texel_buffers[i]);
        add_buffer(&writes, FIRST_STORAGE_BUFFER + i, &contents->storage_buffers[i]);
    }
    return make_set(descriptors, DRL_VK_PACKET_SET, &writes, set);
}
