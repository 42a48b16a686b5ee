#define VOLK_IMPLEMENTATION
#include <volk.h>

#include "backends/vulkan/state.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#define LOAD_FUNCTION(name)                                                                        \
    vk->loader.name = (PFN_##name)vk->native.get_instance_function(vk->native.instance, #name);

drl_result drl_vk_loader_open(drl_vk *vk) {
    vk->loader.library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!vk->loader.library) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the Vulkan loader could not be loaded (%s)",
                        dlerror());
    }
    /* ISO C has no cast from an object pointer to a function pointer. */
    void *entry = dlsym(vk->loader.library, "vkGetInstanceProcAddr");
    memcpy(&vk->native.get_instance_function, &entry, sizeof(entry));
    if (entry) {
        DRL_VK_GLOBAL_FUNCTIONS(LOAD_FUNCTION)
    }
    if (!vk->loader.vkCreateInstance || !vk->loader.vkEnumerateInstanceExtensionProperties) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "libvulkan.so.1 is not a Vulkan loader");
    }
    return DRL_OK;
}

void drl_vk_load_instance_functions(drl_vk *vk) {
    DRL_VK_INSTANCE_FUNCTIONS(LOAD_FUNCTION)
}

void drl_vk_load_device_functions(drl_vk *vk) {
    /* volk fills a table through this one global. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    vkGetDeviceProcAddr = vk->loader.vkGetDeviceProcAddr;
    volkLoadDeviceTable(&vk->api, vk->native.device);
    pthread_mutex_unlock(&lock);
    vk->native.api = &vk->api;
}

void drl_vk_loader_close(drl_vk *vk) {
    if (vk->loader.library) {
        dlclose(vk->loader.library);
    }
}
