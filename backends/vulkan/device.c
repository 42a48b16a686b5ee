#include "backends/vulkan/device.h"

#include "backends/vulkan/debug.h"
#include "backends/vulkan/instance.h"
#include "backends/vulkan/loader.h"
#include "core/base/text.h"
#include "core/base/try.h"
#include "core/device/capabilities.h"
#include "core/device/formats.h"
#include "core/platform/system.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_DEVICES = 32,
    MAX_QUEUE_FAMILIES = 32,
    TEXEL_SIZE = 16,
};

#define NO_FAMILY UINT32_MAX

typedef struct candidate {
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    uint32_t draw_family;
    uint32_t present_family;
    uint32_t timestamp_bits;
    int rank;
} candidate;

/* These variables make the loader, or a driver's layer, list the user's chosen device first.
 * Otherwise the first device is often the display's GPU, which on a laptop is the slower one. */
static bool user_has_chosen_device(void) {
    static const char *const variables[] = {"DRI_PRIME", "MESA_VK_DEVICE_SELECT",
                                            "VK_LOADER_DEVICE_SELECT", "__NV_PRIME_RENDER_OFFLOAD"};
    for (uint32_t i = 0; i < DRL_COUNT_OF(variables); i++) {
        const char *value = drl_environment_get(variables[i]);
        if (value && *value) {
            return true;
        }
    }
    return false;
}

static int rank_of(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 0;
    default:
        return 1;
    }
}

/* Prefers one queue family that can both draw and present. */
static drl_result find_families(drl_vk *vk, candidate *device) {
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vk->loader.vkGetPhysicalDeviceQueueFamilyProperties(device->handle, &count, families);

    device->draw_family = NO_FAMILY;
    device->present_family = NO_FAMILY;
    for (uint32_t i = 0; i < count; i++) {
        bool draws = (families[i].queueFlags & needed) == needed;
        VkBool32 presents = !vk->surface;
        const VkResult asked = vk->surface ? vk->loader.vkGetPhysicalDeviceSurfaceSupportKHR(
                                                 device->handle, i, vk->surface, &presents)
                                           : VK_SUCCESS;
        if (asked < VK_SUCCESS) {
            /* Report the device as unsupported, so that the other devices are still tried. */
            drl_vk_check(vk, asked, "examine the window");
            return drl_fail(DRL_ERROR_UNSUPPORTED, "%s: %s", device->properties.deviceName,
                            drl_error_message());
        }
        device->timestamp_bits = draws ? families[i].timestampValidBits : device->timestamp_bits;
        device->draw_family = draws ? i : device->draw_family;
        device->present_family = presents ? i : device->present_family;
        if (draws && presents) {
            break;
        }
    }
    return DRL_OK;
}

/* Fails with DRL_ERROR_UNSUPPORTED and the reason if the backend cannot use the device. */
static drl_result check_candidate(drl_vk *vk, candidate *device) {
    vk->loader.vkGetPhysicalDeviceProperties(device->handle, &device->properties);
    const char *name = device->properties.deviceName;
    uint32_t version = device->properties.apiVersion;
    if (version < VK_API_VERSION_1_3) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "%s has Vulkan %u.%u, and 1.3 is needed", name,
                        VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version));
    }
    const VkPhysicalDeviceLimits *limits = &device->properties.limits;
    const uint32_t samplers = DRL_GPU_TEXTURE_COUNT + DRL_GPU_INPUT_COUNT;
    const uint32_t texel_buffers = DRL_PACKET_BUFFERS + 1;
    if (limits->maxPerStageDescriptorSamplers < samplers ||
        limits->maxPerStageDescriptorSampledImages < samplers + texel_buffers) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "%s lets a shader have too few textures", name);
    }
    DRL_TRY(find_families(vk, device));
    if (device->draw_family == NO_FAMILY) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "%s has no queue that draws", name);
    }
    bool has_swapchains = true;
    if (vk->surface) {
        DRL_TRY(drl_vk_find_extension(vk, device->handle, NULL, VK_KHR_SWAPCHAIN_EXTENSION_NAME,
                                      &has_swapchains));
    }
    if (!has_swapchains || device->present_family == NO_FAMILY) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "%s cannot show pictures in this window", name);
    }
    return DRL_OK;
}

/* The usable devices, best first. Devices of equal rank keep the loader's order. */
typedef struct ranking {
    candidate devices[MAX_DEVICES];
    uint32_t count;
} ranking;

static void add_in_order(ranking *usable, const candidate *device) {
    uint32_t position = usable->count++;
    for (; position > 0 && usable->devices[position - 1].rank < device->rank; position--) {
        usable->devices[position] = usable->devices[position - 1];
    }
    usable->devices[position] = *device;
}

static drl_result rank_devices(drl_vk *vk, ranking *usable) {
    VkPhysicalDevice handles[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    VkResult listed = vk->loader.vkEnumeratePhysicalDevices(vk->native.instance, &count, handles);
    /* The loader gives this error when no driver finds its hardware. */
    if (listed == VK_ERROR_INITIALIZATION_FAILED || (listed == VK_SUCCESS && count == 0)) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the Vulkan drivers found no device");
    }
    DRL_TRY(drl_vk_check(vk, listed, "list the Vulkan devices"));

    char reasons[1024] = "";
    for (uint32_t i = 0; i < count; i++) {
        candidate device = {.handle = handles[i]};
        drl_result result = check_candidate(vk, &device);
        const bool is_chosen = i == 0 && user_has_chosen_device();
        device.rank = is_chosen ? INT_MAX : rank_of(device.properties.deviceType);
        if (result == DRL_ERROR_UNSUPPORTED) {
            drl_text_append(reasons, sizeof(reasons), "%s%s", reasons[0] ? "; " : "",
                            drl_error_message());
        } else if (result != DRL_OK) {
            return result;
        } else {
            add_in_order(usable, &device);
        }
    }
    return usable->count == 0 ? drl_fail(DRL_ERROR_UNSUPPORTED, "%s", reasons) : DRL_OK;
}

static drl_result create_device(drl_vk *vk) {
    VkPhysicalDeviceFeatures offered;
    vk->loader.vkGetPhysicalDeviceFeatures(vk->native.physical_device, &offered);
    vk->native.features = (VkPhysicalDeviceFeatures){
        .robustBufferAccess = offered.robustBufferAccess,
        .fullDrawIndexUint32 = offered.fullDrawIndexUint32,
        .geometryShader = offered.geometryShader,
        .multiDrawIndirect = offered.multiDrawIndirect,
        .drawIndirectFirstInstance = offered.drawIndirectFirstInstance,
        .shaderClipDistance = offered.shaderClipDistance,
        .samplerAnisotropy = offered.samplerAnisotropy,
        .textureCompressionBC = offered.textureCompressionBC,
    };
    const VkPhysicalDeviceVulkan13Features required = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .dynamicRendering = VK_TRUE,
        .synchronization2 = VK_TRUE,
        .maintenance4 = VK_TRUE,
    };
    const float priority = 1;
    VkDeviceQueueCreateInfo queues[2];
    for (uint32_t i = 0; i < DRL_COUNT_OF(queues); i++) {
        queues[i] = (VkDeviceQueueCreateInfo){
            .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
            .queueFamilyIndex = i == 0 ? vk->draw_family : vk->present_family,
            .queueCount = 1,
            .pQueuePriorities = &priority,
        };
    }
    const char *const swapchains = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &required,
        .queueCreateInfoCount = vk->draw_family == vk->present_family ? 1 : 2,
        .pQueueCreateInfos = queues,
        .enabledExtensionCount = vk->surface ? 1 : 0,
        .ppEnabledExtensionNames = &swapchains,
        .pEnabledFeatures = &vk->native.features,
    };
    VkDevice device = VK_NULL_HANDLE;
    DRL_TRY(drl_vk_check(
        vk, vk->loader.vkCreateDevice(vk->native.physical_device, &info, NULL, &device),
        "open the Vulkan device"));
    vk->native.device = device;
    drl_vk_load_device_functions(vk);
    vk->api.vkGetDeviceQueue(device, vk->draw_family, 0, &vk->draw_queue);
    vk->api.vkGetDeviceQueue(device, vk->present_family, 0, &vk->present_queue);
    return DRL_OK;
}

static bool can_hold_depth(drl_vk *vk, VkFormat format) {
    const VkFormatFeatureFlags needed =
        VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    VkFormatProperties properties;
    vk->loader.vkGetPhysicalDeviceFormatProperties(vk->native.physical_device, format, &properties);
    return (properties.optimalTilingFeatures & needed) == needed;
}

/* Prefers 32-bit float depth. Vulkan requires a device that lacks it to support the fallbacks. */
static void choose_depth_formats(drl_vk *vk) {
    if (can_hold_depth(vk, VK_FORMAT_D32_SFLOAT)) {
        vk->depth_format = VK_FORMAT_D32_SFLOAT;
    } else if (can_hold_depth(vk, VK_FORMAT_X8_D24_UNORM_PACK32)) {
        vk->depth_format = VK_FORMAT_X8_D24_UNORM_PACK32;
    } else {
        vk->depth_format = VK_FORMAT_D16_UNORM;
    }
    vk->depth_stencil_format = can_hold_depth(vk, VK_FORMAT_D32_SFLOAT_S8_UINT)
                                   ? VK_FORMAT_D32_SFLOAT_S8_UINT
                                   : VK_FORMAT_D24_UNORM_S8_UINT;
}

static uint64_t minimum_of(const uint64_t *values, uint32_t count) {
    uint64_t found = UINT64_MAX;
    for (uint32_t i = 0; i < count; i++) {
        found = values[i] < found ? values[i] : found;
    }
    return found;
}

static void read_limits(drl_vk *vk) {
    VkPhysicalDeviceVulkan13Properties vulkan_1_3 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES,
    };
    VkPhysicalDeviceVulkan11Properties vulkan_1_1 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
        .pNext = &vulkan_1_3,
    };
    VkPhysicalDeviceProperties2 all = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
        .pNext = &vulkan_1_1,
    };
    vk->loader.vkGetPhysicalDeviceProperties2(vk->native.physical_device, &all);
    const VkPhysicalDeviceLimits *limits = &all.properties.limits;
    vk->limits = *limits;
    const uint64_t allocations[] = {vulkan_1_1.maxMemoryAllocationSize, vulkan_1_3.maxBufferSize};
    vk->max_allocation_size = minimum_of(allocations, DRL_COUNT_OF(allocations));
    choose_depth_formats(vk);

    drl_device *device = &vk->device;
    device->is_software = all.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    device->capabilities = DRL_CAN_COMPUTE | DRL_CAN_READ_SAMPLES;
    if (vk->native.features.multiDrawIndirect && vk->native.features.drawIndirectFirstInstance) {
        device->capabilities |= DRL_CAN_DRAW_INDIRECT;
    }
    if (vk->native.features.geometryShader) {
        device->capabilities |= DRL_CAN_RUN_GEOMETRY_SHADERS;
    }
    if (vk->native.features.textureCompressionBC) {
        device->compressed_formats = drl_format_bits(DRL_FORMAT_BC1, DRL_FORMAT_BC7_SRGB);
    }
    if (vk->native.features.samplerAnisotropy && drl_driver_anisotropy_is_sound(device)) {
        device->max_anisotropy = (uint32_t)limits->maxSamplerAnisotropy;
    }
    const uint64_t sides[] = {limits->maxImageDimension2D, limits->maxFramebufferWidth,
                              limits->maxFramebufferHeight, limits->maxViewportDimensions[0],
                              limits->maxViewportDimensions[1]};
    device->max_samplers = limits->maxPerStageDescriptorSamplers;
    device->max_texture_size = (uint32_t)minimum_of(sides, DRL_COUNT_OF(sides));
    const uint64_t buffers[] = {(uint64_t)limits->maxTexelBufferElements * TEXEL_SIZE,
                                limits->maxStorageBufferRange, vk->max_allocation_size};
    device->max_buffer_size = minimum_of(buffers, DRL_COUNT_OF(buffers)) / TEXEL_SIZE * TEXEL_SIZE;
}

drl_result drl_vk_device_open(drl_vk *vk, uint32_t rank_index) {
    ranking usable = {0};
    DRL_TRY(rank_devices(vk, &usable));
    if (rank_index >= usable.count) {
        return drl_fail(DRL_ERROR_DEVICE, "a Vulkan device has gone since it was listed");
    }
    const candidate chosen = usable.devices[rank_index];
    snprintf(vk->device.name, sizeof(vk->device.name), "%s", chosen.properties.deviceName);
    vk->usable_device_count = usable.count;
    /* If `is_lost` is set, it was set while checking a device that was then rejected. */
    vk->device.is_lost = false;
    vk->native.physical_device = chosen.handle;
    vk->draw_family = chosen.draw_family;
    vk->timestamp_bits = chosen.timestamp_bits;
    vk->present_family = chosen.present_family;
    DRL_TRY(create_device(vk));
    read_limits(vk);
    return DRL_OK;
}

void drl_vk_device_close(drl_vk *vk) {
    vk->api.vkDestroyDevice(vk->native.device, NULL);
}
