/* Finds Vulkan's functions at run time. Each device has its own, so devices share nothing. */
#ifndef DRL_VULKAN_LOADER_H
#define DRL_VULKAN_LOADER_H

#include <drawlane/vulkan.h>

typedef struct drl_vk drl_vk;

#define DRL_VK_GLOBAL_FUNCTIONS(X)                                                                 \
    X(vkCreateInstance)                                                                            \
    X(vkEnumerateInstanceExtensionProperties)                                                      \
    X(vkEnumerateInstanceVersion)

#define DRL_VK_INSTANCE_FUNCTIONS(X)                                                               \
    X(vkCmdBeginDebugUtilsLabelEXT)                                                                \
    X(vkCmdEndDebugUtilsLabelEXT)                                                                  \
    X(vkCreateDebugUtilsMessengerEXT)                                                              \
    X(vkCreateDevice)                                                                              \
    X(vkDestroyDebugUtilsMessengerEXT)                                                             \
    X(vkDestroyInstance)                                                                           \
    X(vkDestroySurfaceKHR)                                                                         \
    X(vkEnumerateDeviceExtensionProperties)                                                        \
    X(vkEnumeratePhysicalDevices)                                                                  \
    X(vkGetDeviceProcAddr)                                                                         \
    X(vkGetPhysicalDeviceFeatures)                                                                 \
    X(vkGetPhysicalDeviceFormatProperties)                                                         \
    X(vkGetPhysicalDeviceMemoryProperties)                                                         \
    X(vkGetPhysicalDeviceProperties)                                                               \
    X(vkGetPhysicalDeviceProperties2)                                                              \
    X(vkGetPhysicalDeviceQueueFamilyProperties)                                                    \
    X(vkGetPhysicalDeviceSurfaceCapabilitiesKHR)                                                   \
    X(vkGetPhysicalDeviceSurfaceFormatsKHR)                                                        \
    X(vkGetPhysicalDeviceSurfacePresentModesKHR)                                                   \
    X(vkGetPhysicalDeviceSurfaceSupportKHR)                                                        \
    X(vkSetDebugUtilsObjectNameEXT)

#define DRL_VK_FUNCTION_MEMBER(name) PFN_##name name;

/* The functions that volk's device table lacks. */
typedef struct drl_vk_loader {
    void *library;
    DRL_VK_GLOBAL_FUNCTIONS(DRL_VK_FUNCTION_MEMBER)
    DRL_VK_INSTANCE_FUNCTIONS(DRL_VK_FUNCTION_MEMBER)
} drl_vk_loader;

drl_result drl_vk_loader_open(drl_vk *vk);
void drl_vk_load_instance_functions(drl_vk *vk);
void drl_vk_load_device_functions(drl_vk *vk);
void drl_vk_loader_close(drl_vk *vk);

#endif
