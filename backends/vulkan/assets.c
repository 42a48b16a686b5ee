#include "backends/vulkan/state.h"

#include <string.h>

static drl_result create_stand_ins(drl_vk *vk) {
    drl_vk_assets *assets = &vk->assets;
    drl_vk_image_desc desc = {.name = "white",
                              .size = {1, 1},
                              .format = VK_FORMAT_R8G8B8A8_UNORM,
                              .levels = 1,
                              .layers = 1};
    assets->white = drl_vk_image_create(vk, &desc);
    desc.name = "far depth";
    desc.format = vk->depth_format;
    assets->far_depth = drl_vk_image_create(vk, &desc);
    float constants[DRL_STREAM_COUNT + 1][4] = {{0}};
    assets->constants =
        drl_vk_buffer_create(vk, DRL_VK_BUFFER_GENERAL, sizeof(constants), "constants");
    if (!assets->white || !assets->far_depth || !assets->constants) {
        return drl_error_code();
    }
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        memcpy(constants[stream], drl_stream_format_of(stream)->absent, sizeof(constants[stream]));
    }
    DRL_TRY(drl_vk_frame_begin(vk));
    drl_vk_image_fill(vk, drl_vk_uploads(vk), assets->white, 1);
    drl_vk_image_fill(vk, drl_vk_uploads(vk), assets->far_depth, 1);
    DRL_TRY(drl_vk_buffer_write(vk, assets->constants, 0, constants, sizeof(constants)));
    return drl_vk_frame_submit(vk, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

drl_result drl_vk_assets_open(drl_vk *vk) {
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .compareEnable = VK_TRUE,
        .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
    };
    DRL_TRY(DRL_VK_CREATE(vk, Sampler, &info, &vk->assets.depth_sampler, "create a sampler"));
    return create_stand_ins(vk);
}

static void drop_texture(drl_vk *vk, drl_vk_texture *copy) {
    DRL_VK_RETIRE(vk, copy->image);
    *copy = (drl_vk_texture){0};
}

static void drop_copies(drl_vk *vk, bool keeps_living) {
    drl_vk_assets *assets = &vk->assets;
    for (uint32_t i = 0; i < assets->textures.count; i++) {
        if (!keeps_living || !drl_texture_get(vk->desc.assets, assets->textures.items[i].texture)) {
            drop_texture(vk, &assets->textures.items[i]);
        }
    }
    for (uint32_t i = 0; i < assets->meshes.count; i++) {
        drl_vk_mesh *mesh = &assets->meshes.items[i];
        if (!keeps_living || !drl_mesh_get(vk->desc.assets, mesh->copy.mesh)) {
            DRL_VK_RETIRE(vk, mesh->buffer);
            DRL_ARRAY_FREE(&mesh->copy.parts);
            *mesh = (drl_vk_mesh){0};
        }
    }
}

void drl_vk_assets_sweep(drl_vk *vk) {
    const uint64_t revision = drl_assets_revision(vk->desc.assets);
    if (revision != vk->assets.swept_revision) {
        vk->assets.swept_revision = revision;
        drop_copies(vk, true);
    }
}

void drl_vk_assets_close(drl_vk *vk) {
    drl_vk_assets *assets = &vk->assets;
    drop_copies(vk, false);
    DRL_ARRAY_FREE(&assets->textures);
    DRL_ARRAY_FREE(&assets->meshes);
    DRL_VK_RETIRE(vk, assets->white);
    DRL_VK_RETIRE(vk, assets->far_depth);
    DRL_VK_RETIRE(vk, assets->constants);
    DRL_VK_DESTROY(vk, Sampler, assets->depth_sampler);
    for (uint32_t i = 0; i < DRL_SAMPLER_COUNT; i++) {
        DRL_VK_DESTROY(vk, Sampler, assets->samplers[i]);
    }
}

static drl_result upload_level(drl_vk *vk, const drl_vk_texture *copy, const drl_texture_data *data,
                               uint32_t level) {
    const drl_range rows =
        drl_texture_changes(vk->desc.assets, copy->texture, level, copy->revision);
    const size_t pitch = (size_t)data->levels[level].width * data->pixel_size;
    if (rows.count == 0) {
        return DRL_OK;
    }
    drl_vk_place staged;
    DRL_TRY(drl_vk_stage(vk, data->levels[level].pixels + rows.first * pitch, rows.count * pitch,
                         &staged));
    const VkBufferImageCopy region = {
        .bufferOffset = staged.offset,
        .imageSubresource = drl_vk_color_level(level - drl_first_level(&vk->device, data)),
        .imageOffset.y = (int32_t)rows.first,
        .imageExtent = {data->levels[level].width, rows.count, 1},
    };
    vk->api.vkCmdCopyBufferToImage(drl_vk_uploads(vk), staged.buffer, copy->image->handle,
                                   copy->image->layout, 1, &region);
    vk->device.counters.asset_bytes_uploaded += rows.count * pitch;
    return DRL_OK;
}

static drl_result upload_texture(drl_vk *vk, drl_vk_texture *copy, const drl_texture_data *data) {
    drl_vk_image_prepare(vk, drl_vk_uploads(vk), copy->image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    drl_result result = DRL_OK;
    for (uint32_t level = drl_first_level(&vk->device, data);
         result == DRL_OK && level < data->level_count; level++) {
        result = upload_level(vk, copy, data, level);
    }
    drl_vk_image_prepare(vk, drl_vk_uploads(vk), copy->image,
                         VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    copy->revision = result == DRL_OK ? data->revision : 0;
    return result;
}

static bool has_shape(const drl_vk_image *image, const drl_vk_image_desc *desc) {
    return image->size.width == desc->size.width && image->size.height == desc->size.height &&
           image->format == desc->format && image->whole.levelCount == desc->levels &&
           (image->layer_views[0] || !desc->is_target);
}

drl_vk_image *drl_vk_texture_for(drl_vk *vk, drl_texture texture, bool is_target) {
    const drl_texture_data *data = drl_texture_get(vk->desc.assets, texture);
    if (!data) {
        return vk->assets.white;
    }
    if (!DRL_ARRAY_EXTEND(&vk->assets.textures, texture.index + 1)) {
        return NULL;
    }
    drl_vk_texture *copy = &vk->assets.textures.items[texture.index];
    const uint32_t first = drl_first_level(&vk->device, data);
    const drl_vk_image_desc desc = {
        .name = drl_texture_name(vk->desc.assets, texture),
        .size = {data->levels[first].width, data->levels[first].height},
        .format = drl_vk_format(vk, data->format),
        .levels = data->level_count - first,
        .layers = 1,
        .is_target = is_target,
    };
    if (!copy->image || copy->texture.generation != texture.generation ||
        !has_shape(copy->image, &desc)) {
        drop_texture(vk, copy);
        *copy = (drl_vk_texture){.texture = texture, .image = drl_vk_image_create(vk, &desc)};
    }
    if (!copy->image || (copy->revision != data->revision && upload_texture(vk, copy, data))) {
        return NULL;
    }
    return copy->image;
}

static drl_result replace_mesh_buffer(drl_device *device, drl_mesh_copy *copy, size_t size) {
    drl_vk *vk = drl_vk_of(device);
    drl_vk_mesh *mesh = (drl_vk_mesh *)copy;
    drl_vk_buffer *buffer = drl_vk_buffer_create(vk, DRL_VK_BUFFER_MESH, size, "a mesh");
    if (!buffer) {
        return drl_error_code();
    }
    DRL_VK_RETIRE(vk, mesh->buffer);
    mesh->buffer = buffer;
    return DRL_OK;
}

static drl_result write_mesh(drl_device *device, drl_mesh_copy *copy, size_t offset,
                             const void *bytes, size_t size) {
    return drl_vk_buffer_write(drl_vk_of(device), ((drl_vk_mesh *)copy)->buffer, offset, bytes,
                               size);
}

const drl_vk_mesh *drl_vk_mesh_for(drl_vk *vk, drl_mesh mesh) {
    static const drl_mesh_writer writer = {replace_mesh_buffer, write_mesh};
    if (!DRL_ARRAY_EXTEND(&vk->assets.meshes, mesh.index + 1)) {
        return NULL;
    }
    drl_vk_mesh *found = &vk->assets.meshes.items[mesh.index];
    return drl_mesh_copy_update(&found->copy, &vk->device, vk->desc.assets, mesh, &writer) ? NULL
                                                                                           : found;
}

drl_result drl_vk_sampler_for(drl_vk *vk, const drl_sampler *sampler, VkSampler *handle) {
    static const VkFilter filters[] = {VK_FILTER_LINEAR, VK_FILTER_NEAREST};
    static const VkSamplerAddressMode wraps[] = {VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                                 VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                                 VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    VkSampler *kept = &vk->assets.samplers[drl_sampler_index(sampler)];
    if (!*kept) {
        const VkSamplerCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = filters[sampler->magnify],
            .minFilter = filters[sampler->minify],
            .mipmapMode = sampler->mip == DRL_MIP_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                         : VK_SAMPLER_MIPMAP_MODE_NEAREST,
            .addressModeU = wraps[sampler->wrap_u],
            .addressModeV = wraps[sampler->wrap_v],
            /* The specification's way to keep to level 0 and still tell the two filters apart. */
            .maxLod = sampler->mip == DRL_MIP_NONE ? 0.25f : VK_LOD_CLAMP_NONE,
        };
        DRL_TRY(DRL_VK_CREATE(vk, Sampler, &info, kept, "create a sampler"));
    }
    *handle = *kept;
    return DRL_OK;
}
