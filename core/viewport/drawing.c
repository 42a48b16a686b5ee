#include <drawlane/drawing.h>

#include "core/base/try.h"
#include "core/viewport/looks.h"

void drl_buffer_drop(drl_device *device, drl_growing_buffer *buffer) {
    device->packets->buffer_release(device, buffer->buffer);
    *buffer = (drl_growing_buffer){0};
}

drl_result drl_buffer_reserve(drl_device *device, drl_growing_buffer *buffer, size_t size) {
    if (size <= buffer->size) {
        return DRL_OK;
    }
    const size_t needed = (size + 15) / 16 * 16;
    const size_t roomy = (needed + needed / 2 + 4096) / 16 * 16;
    const size_t allowed = needed > device->max_buffer_size ? needed : device->max_buffer_size;
    const size_t chosen = roomy < allowed ? roomy : allowed;
    drl_buffer_drop(device, buffer);
    DRL_TRY(device->packets->buffer_create(device, chosen, &buffer->buffer));
    buffer->size = chosen;
    return DRL_OK;
}

drl_result drl_records_upload(const drl_pathway_context *context, drl_growing_buffer *buffer) {
    drl_device *device = context->device;
    const drl_proxies *proxies = context->proxies;
    const size_t record_size = proxies->record_size;
    const drl_range all = {0, proxies->slot_count};
    const bool is_new = all.count * record_size > buffer->size;
    DRL_TRY(drl_buffer_reserve(device, buffer, all.count * record_size));
    for (uint32_t i = 0; i < (is_new ? 1 : proxies->change_count); i++) {
        const drl_range range = is_new ? all : proxies->changes[i];
        const drl_slice place = {buffer->buffer, range.first * record_size};
        const drl_result result = device->packets->buffer_write(
            device, place, proxies->records + place.offset, range.count * record_size);
        if (result != DRL_OK) {
            /* Or the next frame would take it for a whole copy. */
            drl_buffer_drop(device, buffer);
            return result;
        }
    }
    return DRL_OK;
}

drl_packet drl_packet_start(const drl_pass *pass, const drl_look *look) {
    const bool is_solid = drl_blend_is_solid(look->blend);
    drl_packet packet = {
        .variant = (uint32_t)look->blend | ((const drl_pass_uniforms *)pass->uniforms)->variant |
                   (look->texture.texture.generation ? DRL_VARIANT_TEXTURE : 0),
        .state = {.depth = is_solid ? DRL_DEPTH_TEST_AND_WRITE : DRL_DEPTH_TEST,
                  .blends = !is_solid},
        .instance_count = 1,
        .textures = {look->texture},
    };
    if (pass->depth == DRL_NO_TARGET) {
        packet.state.depth = DRL_DEPTH_IGNORE;
    }
    return packet;
}

drl_result drl_packet_for(const drl_pathway_context *context, const drl_pass *pass,
                          const drl_batch *batch, drl_packet *packet) {
    *packet = drl_packet_start(pass, &batch->look);
    packet->state.clockwise = batch->mirrored != (pass->type == DRL_PASS_OVERLAY);
    packet->instance_count = batch->count;
    return context->device->packets->stream(context->device, batch->slots,
                                            batch->count * sizeof(*batch->slots), &packet->items);
}
