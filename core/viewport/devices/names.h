/* What debuggers such as RenderDoc, and messages, call a device's images. */
#ifndef DRL_DEVICES_NAMES_H
#define DRL_DEVICES_NAMES_H

#include <drawlane/frame.h>

static inline const char *drl_texture_name(const drl_assets *assets, drl_texture texture) {
    const char *path = drl_texture_path(assets, texture);
    return path ? path : "a texture";
}

static inline const char *drl_target_name(const drl_target *target) {
    if (target->format == DRL_FORMAT_DEPTH) {
        return target->layers > 1 ? "a layered depth target" : "a depth target";
    }
    return target->format == DRL_FORMAT_RGBA16F ? "a high-range target" : "a colour target";
}

#endif
