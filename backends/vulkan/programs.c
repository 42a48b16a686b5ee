#include "backends/vulkan/programs.h"

#include "backends/vulkan/debug.h"
#include "core/base/try.h"

#include <string.h>

static drl_result create_module(drl_vk *vk, const drl_stage_code *code, VkShaderModule *module) {
    const uint32_t spirv_magic = 0x07230203;
    if (!code->spirv && !code->glsl) {
        return DRL_OK;
    }
    if (!code->spirv || code->spirv_size < 20 || code->spirv_size % 4 ||
        code->spirv[0] != spirv_magic) {
        return drl_fail(DRL_ERROR_FORMAT, "one of its stages has no SPIR-V");
    }
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = code->spirv_size,
        .pCode = code->spirv,
    };
    return DRL_VK_CREATE(vk, ShaderModule, &info, module, "create a shader");
}

drl_result drl_vk_program_create(drl_device *device, drl_gpu_program *program) {
    drl_vk_program *own = (drl_vk_program *)program;
    for (uint32_t stage = 0; stage < DRL_STAGE_COUNT; stage++) {
        DRL_TRY(
            create_module((drl_vk *)device, &program->code->stages[stage], &own->modules[stage]));
    }
    return DRL_OK;
}

void drl_vk_program_destroy(drl_device *device, drl_gpu_program *program) {
    const drl_vk *vk = (drl_vk *)device;
    drl_vk_program *own = (drl_vk_program *)program;
    for (uint32_t i = 0; i < own->pipelines.count; i++) {
        DRL_VK_DESTROY(vk, Pipeline, own->pipelines.items[i].handle);
    }
    for (uint32_t stage = 0; stage < DRL_STAGE_COUNT; stage++) {
        DRL_VK_DESTROY(vk, ShaderModule, own->modules[stage]);
    }
    DRL_ARRAY_FREE(&own->pipelines);
}

typedef struct stage_list {
    VkSpecializationInfo variant;
    VkPipelineShaderStageCreateInfo items[DRL_STAGE_COUNT];
    uint32_t count;
} stage_list;

static void list_stages(const drl_vk_program *program, const drl_vk_pipeline_key *key,
                        stage_list *list) {
    static const VkShaderStageFlagBits bits[DRL_STAGE_COUNT] = {
        VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_GEOMETRY_BIT, VK_SHADER_STAGE_FRAGMENT_BIT,
        VK_SHADER_STAGE_COMPUTE_BIT};
    static const VkSpecializationMapEntry constants[] = {{0, 0, sizeof(uint32_t)},
                                                         {1, sizeof(uint32_t), sizeof(uint32_t)}};
    *list = (stage_list){
        .variant = {DRL_COUNT_OF(constants), constants, sizeof(key->variants), key->variants}};
    for (uint32_t stage = 0; stage < DRL_STAGE_COUNT; stage++) {
        if (program->modules[stage]) {
            list->items[list->count++] = (VkPipelineShaderStageCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = bits[stage],
                .module = program->modules[stage],
                .pName = "main",
                .pSpecializationInfo = &list->variant,
            };
        }
    }
}

typedef struct vertex_input {
    VkVertexInputBindingDescription bindings[DRL_VK_VERTEX_BINDINGS];
    VkVertexInputAttributeDescription attributes[DRL_VK_VERTEX_BINDINGS];
    VkPipelineVertexInputStateCreateInfo info;
} vertex_input;

static void describe_vertices(const drl_vk_pipeline_key *key, vertex_input *input) {
    static const VkFormat formats[] = {
        [DRL_VERTEX_FLOAT1] = VK_FORMAT_R32_SFLOAT,
        [DRL_VERTEX_FLOAT2] = VK_FORMAT_R32G32_SFLOAT,
        [DRL_VERTEX_FLOAT3] = VK_FORMAT_R32G32B32_SFLOAT,
        [DRL_VERTEX_FLOAT4] = VK_FORMAT_R32G32B32A32_SFLOAT,
        [DRL_VERTEX_HALF2] = VK_FORMAT_R16G16_SFLOAT,
        [DRL_VERTEX_HALF4] = VK_FORMAT_R16G16B16A16_SFLOAT,
        [DRL_VERTEX_UNORM8X4] = VK_FORMAT_R8G8B8A8_UNORM,
        [DRL_VERTEX_SNORM8X4] = VK_FORMAT_R8G8B8A8_SNORM,
        [DRL_VERTEX_UNORM16X2] = VK_FORMAT_R16G16_UNORM,
        [DRL_VERTEX_UNORM16X4] = VK_FORMAT_R16G16B16A16_UNORM,
        [DRL_VERTEX_SNORM16X2] = VK_FORMAT_R16G16_SNORM,
        [DRL_VERTEX_SNORM16X4] = VK_FORMAT_R16G16B16A16_SNORM,
    };
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        const VkFormat format = formats[key->vertex_formats[stream]];
        input->bindings[stream] = (VkVertexInputBindingDescription){.binding = stream};
        input->attributes[stream] = (VkVertexInputAttributeDescription){stream, stream, format, 0};
    }
    const uint32_t items = DRL_STREAM_COUNT;
    input->bindings[items] =
        (VkVertexInputBindingDescription){items, 0, VK_VERTEX_INPUT_RATE_INSTANCE};
    input->attributes[items] =
        (VkVertexInputAttributeDescription){DRL_ITEM_LOCATION, items, VK_FORMAT_R32_UINT, 0};
    input->info = (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = DRL_VK_VERTEX_BINDINGS,
        .pVertexBindingDescriptions = input->bindings,
        .vertexAttributeDescriptionCount = DRL_VK_VERTEX_BINDINGS,
        .pVertexAttributeDescriptions = input->attributes,
    };
}

static const VkDynamicState dynamic_states[] = {
    VK_DYNAMIC_STATE_VIEWPORT,
    VK_DYNAMIC_STATE_SCISSOR,
    VK_DYNAMIC_STATE_CULL_MODE,
    VK_DYNAMIC_STATE_FRONT_FACE,
    VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE,
    VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE,
    VK_DYNAMIC_STATE_DEPTH_COMPARE_OP,
    VK_DYNAMIC_STATE_DEPTH_BIAS_ENABLE,
    VK_DYNAMIC_STATE_DEPTH_BIAS,
    VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE,
    VK_DYNAMIC_STATE_STENCIL_OP,
    VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK,
    VK_DYNAMIC_STATE_STENCIL_WRITE_MASK,
    VK_DYNAMIC_STATE_STENCIL_REFERENCE,
    VK_DYNAMIC_STATE_VERTEX_INPUT_BINDING_STRIDE,
};

/* The parts that all graphics pipelines share. */
static const VkGraphicsPipelineCreateInfo common_pipeline = {
    .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
    .pViewportState =
        &(const VkPipelineViewportStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
            .viewportCount = 1,
            .scissorCount = 1,
        },
    .pRasterizationState =
        &(const VkPipelineRasterizationStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .lineWidth = 1,
        },
    .pDepthStencilState =
        &(const VkPipelineDepthStencilStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        },
    .pDynamicState =
        &(const VkPipelineDynamicStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
            .dynamicStateCount = DRL_COUNT_OF(dynamic_states),
            .pDynamicStates = dynamic_states,
        },
};

static VkPipelineColorBlendAttachmentState describe_blending(const drl_vk_pipeline_key *key) {
    static const struct {
        VkBlendFactor source_color;
        VkBlendFactor source_alpha;
        VkBlendFactor target;
        VkBlendOp operation;
    } modes[] = {
        [DRL_BLEND_MODE_PREMULTIPLIED] = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE,
                                          VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA, VK_BLEND_OP_ADD},
        [DRL_BLEND_MODE_STRAIGHT] = {VK_BLEND_FACTOR_SRC_ALPHA, VK_BLEND_FACTOR_ONE,
                                     VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA, VK_BLEND_OP_ADD},
        [DRL_BLEND_MODE_ADD] = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE,
                                VK_BLEND_OP_ADD},
        [DRL_BLEND_MODE_MULTIPLY] = {VK_BLEND_FACTOR_DST_COLOR, VK_BLEND_FACTOR_DST_ALPHA,
                                     VK_BLEND_FACTOR_ZERO, VK_BLEND_OP_ADD},
        [DRL_BLEND_MODE_MIN] = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE,
                                VK_BLEND_OP_MIN},
        [DRL_BLEND_MODE_MAX] = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE,
                                VK_BLEND_OP_MAX},
    };
    const VkColorComponentFlags all = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                      VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = key->blends,
        .srcColorBlendFactor = modes[key->blend_mode].source_color,
        .dstColorBlendFactor = modes[key->blend_mode].target,
        .colorBlendOp = modes[key->blend_mode].operation,
        .srcAlphaBlendFactor = modes[key->blend_mode].source_alpha,
        .dstAlphaBlendFactor = modes[key->blend_mode].target,
        .alphaBlendOp = modes[key->blend_mode].operation,
        .colorWriteMask = key->no_color ? 0 : all,
    };
}

static VkResult create_graphics(drl_vk *vk, VkPipelineCache cache, const stage_list *stages,
                                drl_vk_pipeline *made) {
    static const VkPrimitiveTopology topologies[] = {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                                     VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                                                     VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
    const drl_vk_pipeline_key *key = &made->key;
    vertex_input input;
    describe_vertices(key, &input);
    VkPipelineColorBlendAttachmentState blending[DRL_PASS_COLOR_TARGETS];
    for (uint32_t i = 0; i < DRL_PASS_COLOR_TARGETS; i++) {
        blending[i] = describe_blending(key);
    }
    VkGraphicsPipelineCreateInfo info = common_pipeline;
    info.pNext = &(VkPipelineRenderingCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = vk->native.color_count,
        .pColorAttachmentFormats = key->color_formats,
        .depthAttachmentFormat = key->depth_format,
        .stencilAttachmentFormat = vk->native.stencil_format,
    };
    info.pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = topologies[key->topology],
    };
    info.pColorBlendState = &(VkPipelineColorBlendStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = vk->native.color_count,
        .pAttachments = blending,
    };
    info.pMultisampleState = &(VkPipelineMultisampleStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = key->samples,
    };
    info.stageCount = stages->count;
    info.pStages = stages->items;
    info.pVertexInputState = &input.info;
    info.layout = vk->native.pipeline_layout;
    return vk->api.vkCreateGraphicsPipelines(vk->native.device, cache, 1, &info, NULL,
                                             &made->handle);
}

static VkResult create_compute(drl_vk *vk, VkPipelineCache cache, const stage_list *stages,
                               drl_vk_pipeline *made) {
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = stages->items[0],
        .layout = vk->native.pipeline_layout,
    };
    return vk->api.vkCreateComputePipelines(vk->native.device, cache, 1, &info, NULL,
                                            &made->handle);
}

static drl_vk_pipeline_key key_of(const drl_vulkan *pass, const drl_gpu_packet *packet) {
    drl_vk_pipeline_key key = {
        .variants = {(uint32_t)packet->variant, (uint32_t)(packet->variant >> 32)},
        .topology = (uint8_t)packet->state.topology,
        .blends = packet->state.blends,
        .blend_mode = (uint8_t)packet->state.blend_mode,
        .no_color = packet->state.no_color,
        .depth_format = pass->depth_format,
        .samples = pass->samples,
    };
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        key.vertex_formats[stream] = (uint8_t)packet->attributes[stream].layout.format;
    }
    memcpy(key.color_formats, pass->color_formats, sizeof(key.color_formats));
    return key;
}

drl_result drl_vk_pipeline_for(drl_vk *vk, VkPipelineCache cache, const drl_gpu_packet *packet,
                               VkPipeline *pipeline) {
    drl_vk_program *program = (drl_vk_program *)packet->program;
    drl_vk_pipeline made = {.key = key_of(&vk->native, packet)};
    for (uint32_t i = 0; i < program->pipelines.count; i++) {
        if (memcmp(&program->pipelines.items[i].key, &made.key, sizeof(made.key)) == 0) {
            *pipeline = program->pipelines.items[i].handle;
            return DRL_OK;
        }
    }
    if (!DRL_ARRAY_RESERVE(&program->pipelines, program->pipelines.count + 1)) {
        return DRL_ERROR_MEMORY;
    }
    stage_list stages;
    list_stages(program, &made.key, &stages);
    const bool computes = program->modules[DRL_STAGE_COMPUTE] != VK_NULL_HANDLE;
    const drl_result result = drl_vk_check(
        vk, (computes ? create_compute : create_graphics)(vk, cache, &stages, &made), "compile it");
    if (result != DRL_OK) {
        const bool is_code_at_fault = result == DRL_ERROR_DEVICE && !vk->device.is_lost;
        return is_code_at_fault ? drl_fail(DRL_ERROR_FORMAT, "%s", drl_error_message()) : result;
    }
    drl_vk_name(vk, VK_OBJECT_TYPE_PIPELINE, (uint64_t)made.handle, program->base.code->name);
    program->pipelines.items[program->pipelines.count++] = made;
    *pipeline = made.handle;
    return DRL_OK;
}
