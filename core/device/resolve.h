/* Turns a checked packet into the form that a backend takes, and uploads its assets. */
#ifndef DRL_DEVICE_RESOLVE_H
#define DRL_DEVICE_RESOLVE_H

#include "core/device/layer.h"

/* For a dispatch, `groups[0]` is set to 1, and the caller fills in the real count. */
drl_result drl_resolve_packet(drl_device_layer *layer, const drl_packet *packet,
                              drl_gpu_packet *resolved);

/* The part of the pass's rectangle that the packet may draw in. It may be empty. */
drl_pixel_rect drl_packet_scissor(const drl_pass *pass, const drl_packet *packet);

/* Both of a packet's variants, as drl_gpu_packet has them. */
static inline uint64_t drl_packet_variant(const drl_packet *packet) {
    return (uint64_t)packet->second_variant << 32 | packet->variant;
}

#endif
