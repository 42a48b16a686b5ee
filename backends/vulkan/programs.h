/* Programs, and the pipelines that are made from them at first use. */
#ifndef DRL_VULKAN_PROGRAMS_H
#define DRL_VULKAN_PROGRAMS_H

#include "backends/vulkan/context.h"
#include "core/base/array.h"

/* A vertex stream's binding number is its drl_stream. The last binding has the per-instance
 * items. */
enum {
    DRL_VK_VERTEX_BINDINGS = DRL_STREAM_COUNT + 1
};

/* The state that is baked into a pipeline, as Vulkan 1.3 cannot make it dynamic. The struct has no
 * padding, so that memcmp can compare keys. */
typedef struct drl_vk_pipeline_key {
    uint32_t variants[2]; /* DRL_VARIANT and DRL_SECOND_VARIANT */
    uint8_t topology;
    uint8_t blends;
    uint8_t blend_mode;
    uint8_t no_color;
    uint8_t vertex_formats[DRL_STREAM_COUNT];
    VkFormat color_formats[DRL_PASS_COLOR_TARGETS];
    VkFormat depth_format;
    VkSampleCountFlagBits samples;
} drl_vk_pipeline_key;

typedef struct drl_vk_pipeline {
    drl_vk_pipeline_key key;
    VkPipeline handle;
} drl_vk_pipeline;

typedef struct drl_vk_program {
    drl_gpu_program base;
    VkShaderModule modules[DRL_STAGE_COUNT];
    DRL_ARRAY(drl_vk_pipeline) pipelines;
} drl_vk_program;

/* These implement the drl_gpu_api functions of the same names. */
drl_result drl_vk_program_create(drl_device *device, drl_gpu_program *program);
void drl_vk_program_destroy(drl_device *device, drl_gpu_program *program);

/* Finds or creates the pipeline for a packet and the current pass's attachment formats. */
drl_result drl_vk_pipeline_for(drl_vk *vk, VkPipelineCache cache, const drl_gpu_packet *packet,
                               VkPipeline *pipeline);

#endif
