/* The device's copies of textures and meshes, by asset slot, and its samplers. */
#ifndef DRL_VULKAN_ASSETS_H
#define DRL_VULKAN_ASSETS_H

#include "backends/vulkan/buffers.h"
#include "backends/vulkan/images.h"
#include "core/viewport/devices/checks.h"
#include "core/viewport/devices/mesh_copy.h"

typedef struct drl_vk_texture {
    drl_texture texture;
    uint32_t revision;
    drl_vk_image *image;
} drl_vk_texture;

typedef struct drl_vk_mesh {
    drl_mesh_copy copy;
    drl_vk_buffer *buffer;
} drl_vk_mesh;

typedef struct drl_vk_assets {
    DRL_ARRAY(drl_vk_texture) textures;
    DRL_ARRAY(drl_vk_mesh) meshes;
    uint64_t swept_revision;
    VkSampler samplers[DRL_SAMPLER_COUNT];
    VkSampler depth_sampler;

    /* What is bound where a packet or a pass names nothing. */
    drl_vk_image *white;
    drl_vk_image *far_depth;
    drl_vk_buffer *constants; /* each stream's `absent`, then zeros */
} drl_vk_assets;

/* Draws a frame of its own, to fill the stand-ins. */
drl_result drl_vk_assets_open(drl_vk *vk);
void drl_vk_assets_close(drl_vk *vk);

/* Retires the copies of assets that have been freed. */
void drl_vk_assets_sweep(drl_vk *vk);

/* These upload what is missing, and give NULL on failure. A texture that is none or stale is white.
 */
drl_vk_image *drl_vk_texture_for(drl_vk *vk, drl_texture texture, bool is_target);
const drl_vk_mesh *drl_vk_mesh_for(drl_vk *vk, drl_mesh mesh);

drl_result drl_vk_sampler_for(drl_vk *vk, const drl_sampler *sampler, VkSampler *handle);

#endif
