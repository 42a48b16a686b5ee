/* Names of capabilities, for messages. */
#ifndef DRL_DEVICE_CAPABILITIES_H
#define DRL_DEVICE_CAPABILITIES_H

#include <drawlane/backend.h>

/* Names the first of `needs` that the device lacks, in words that can follow "the device has no".
 * Returns NULL if the device has them all. */
const char *drl_missing_capability(const drl_device *device, drl_capabilities needs);

/* Before Mesa 25.1, the anisotropic filter of llvmpipe and lavapipe replaces bilinear
 * magnification, ignores explicit levels and gradients, and visits texels without limit where UVs
 * jump, which can stall a frame for minutes. So software devices leave the work to the shaders. */
static inline bool drl_driver_anisotropy_is_sound(const drl_device *device) {
    return !device->is_software;
}

#endif
