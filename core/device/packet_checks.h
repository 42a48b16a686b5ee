/* The validation of packets. A packet that passes is safe to give to any backend. */
#ifndef DRL_DEVICE_PACKET_CHECKS_H
#define DRL_DEVICE_PACKET_CHECKS_H

#include "core/device/layer.h"

/* Validates a packet against the current pass. The error message names the pass and the program. */
drl_result drl_check_packet(const drl_device_layer *layer, const drl_packet *packet, bool computes);

/* Looks up a created or streamed buffer, and sets `*size` to its number of readable bytes. Returns
 * NULL for a stale handle. */
drl_gpu_buffer *drl_find_buffer(const drl_device_layer *layer, drl_buffer buffer, size_t *size);

/* `what` names the argument in error messages. drl_check_whole_buffer rejects streamed buffers. */
drl_result drl_check_whole_buffer(const drl_device_layer *layer, drl_buffer buffer,
                                  const char *what);
drl_result drl_check_slice(const drl_device_layer *layer, drl_slice slice, uint64_t size,
                           const char *what);

static inline bool drl_stencil_is_on(const drl_stencil *stencil) {
    return stencil->compare || stencil->on_pass || stencil->on_fail || stencil->on_depth_fail;
}

/* `slot` is below DRL_GPU_TEXTURE_COUNT. */
static inline const drl_sampled_texture *drl_packet_texture(const drl_packet *packet,
                                                            uint32_t slot) {
    if (slot < DRL_PACKET_TEXTURES) {
        return &packet->textures[slot];
    }
    return slot == DRL_GPU_ARRAY_TEXTURE ? &packet->array_texture : &packet->cube_texture;
}

static inline drl_image_type drl_texture_slot_type(uint32_t slot) {
    if (slot < DRL_PACKET_TEXTURES) {
        return DRL_IMAGE_2D;
    }
    return slot == DRL_GPU_ARRAY_TEXTURE ? DRL_IMAGE_ARRAY : DRL_IMAGE_CUBE;
}

/* If the packet has a mesh, the mesh and its part must exist. */
bool drl_packet_has_indices(const drl_assets *assets, const drl_packet *packet);

/* The bytes from one indirect command to the next. */
uint32_t drl_packet_command_stride(const drl_packet *packet, bool has_indices);

static inline const drl_indexed_command *drl_packet_command(const drl_packet *packet,
                                                            uint32_t number) {
    const size_t offset = (size_t)number * drl_packet_command_stride(packet, true);
    return (const drl_indexed_command *)((const unsigned char *)packet->commands + offset);
}

#endif
