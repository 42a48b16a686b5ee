/* The file is the driver's data, followed by their CRC-32. Drivers ignore the data of another
 * device or version, but some crash on damaged data. */
#include "backends/vulkan/pipeline_cache.h"

#include "backends/vulkan/debug.h"
#include "core/assets/formats/byte_order.h"
#include "core/assets/formats/crc32.h"
#include "core/assets/store/file.h"
#include "core/base/saved_error.h"
#include "core/platform/file_system.h"

#include <drawlane/memory.h>

enum {
    CHECKSUM_SIZE = 4,
    /* A cache keeps the pipelines of shaders that are long gone. At this size it starts over. */
    LARGEST_FILE = 128 << 20,
};

static bool find_path(const drl_vk *vk, char path[PATH_MAX]) {
    const char *folder = vk->desc.cache_folder;
    return folder && *folder && snprintf(path, PATH_MAX, "%s/vulkan.cache", folder) < PATH_MAX;
}

static uint32_t checksum_of(drl_bytes bytes) {
    drl_crc_table table;
    drl_crc_table_fill(&table);
    return drl_crc32(&table, bytes);
}

/* Returns the driver's data within `*file`, which the caller frees, or no bytes. */
static drl_bytes load(const drl_vk *vk, drl_blob *file) {
    char path[PATH_MAX];
    drl_saved_error earlier;
    drl_error_save(&earlier);
    const bool is_read = find_path(vk, path) && drl_file_read(path, file) == DRL_OK;
    drl_error_restore(&earlier);
    if (!is_read || file->size <= CHECKSUM_SIZE || file->size > LARGEST_FILE) {
        return (drl_bytes){0};
    }
    const drl_bytes data = {file->data, file->size - CHECKSUM_SIZE};
    return checksum_of(data) == drl_little_32(file->data + data.size) ? data : (drl_bytes){0};
}

drl_result drl_vk_pipeline_cache_open(drl_vk *vk, drl_vk_pipeline_cache *cache) {
    drl_blob file = {0};
    const drl_bytes data = load(vk, &file);
    cache->was_loaded = data.size > 0;
    cache->loaded_checksum = cache->was_loaded ? drl_little_32(data.data + data.size) : 0;
    const VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                            .initialDataSize = data.size,
                                            .pInitialData = data.data};
    const drl_result result =
        DRL_VK_CREATE(vk, PipelineCache, &info, &cache->handle, "create a pipeline cache");
    drl_free(file.data);
    return result;
}

static void save(const drl_vk *vk, const drl_vk_pipeline_cache *cache, char path[PATH_MAX]) {
    VkDevice device = vk->native.device;
    size_t size = 0;
    if (vk->api.vkGetPipelineCacheData(device, cache->handle, &size, NULL) != VK_SUCCESS) {
        return;
    }
    uint8_t *bytes = drl_allocate(size + CHECKSUM_SIZE, 1);
    if (bytes &&
        vk->api.vkGetPipelineCacheData(device, cache->handle, &size, bytes) == VK_SUCCESS) {
        const uint32_t checksum = checksum_of((drl_bytes){bytes, size});
        const bool has_changed = !cache->was_loaded || checksum != cache->loaded_checksum;
        drl_put_little_endian(bytes + size, CHECKSUM_SIZE, checksum);
        if (has_changed && drl_fs_create_parent_folders(path)) {
            drl_file_write(path, (drl_bytes){bytes, size + CHECKSUM_SIZE});
        }
    }
    drl_free(bytes);
}

void drl_vk_pipeline_cache_close(drl_vk *vk, const drl_vk_pipeline_cache *cache) {
    char path[PATH_MAX];
    if (cache->handle && !vk->device.is_lost && find_path(vk, path)) {
        drl_saved_error earlier;
        drl_error_save(&earlier);
        save(vk, cache, path);
        drl_error_restore(&earlier);
    }
    DRL_VK_DESTROY(vk, PipelineCache, cache->handle);
}
