#include "core/device/capabilities.h"

const char *drl_missing_capability(const drl_device *device, drl_capabilities needs) {
    static const char *const names[] = {
        "shaders",        "compute shaders",       "geometry shaders",
        "indirect draws", "device layer of gpu.h", "multisampled textures"};
    const drl_capabilities missing = needs & ~device->capabilities;
    if (!missing) {
        return NULL;
    }
    const uint32_t bit = (uint32_t)__builtin_ctz(missing);
    return bit < DRL_COUNT_OF(names) ? names[bit] : "such capability";
}
