/* Implements drawlane/drawing.h: growing buffers, records, and the start of a packet. */
#include <drawlane/drawing.h>

#include "core/base/try.h"
#include "core/viewport/proxies/changes.h"

#include <stdalign.h>

static drl_result require_packets(const drl_device *device) {
    if (!device->packets) {
        return drl_fail(DRL_ERROR_UNSUPPORTED,
                        "%s runs no packets: put DRL_CAN_RUN_PACKETS in the pathway's `needs`",
                        device->name);
    }
    return DRL_OK;
}

void drl_buffer_drop(drl_device *device, drl_growing_buffer *buffer) {
    if (buffer->buffer.generation) {
        device->packets->buffer_release(device, buffer->buffer);
    }
    *buffer = (drl_growing_buffer){0};
}

drl_result drl_buffer_reserve(drl_device *device, drl_growing_buffer *buffer, size_t size) {
    if (size <= buffer->size) {
        return DRL_OK;
    }
    DRL_TRY(require_packets(device));
    const size_t needed = (size + 15) / 16 * 16;
    const size_t roomy = (needed + needed / 2 + 4096) / 16 * 16;
    const size_t allowed = needed > device->max_buffer_size ? needed : device->max_buffer_size;
    const size_t chosen = roomy < allowed ? roomy : allowed;
    drl_buffer_drop(device, buffer);
    DRL_TRY(device->packets->buffer_create(device, chosen, &buffer->buffer));
    buffer->size = chosen;
    return DRL_OK;
}

/* The data to upload: an array, or else the placements of a kind. */
typedef struct source {
    const unsigned char *elements;
    size_t element_size;
    const drl_kind_state *kind;
} source;

static drl_result send(drl_device *device, const source *from, drl_range range, drl_slice to) {
    device->counters.record_bytes_uploaded += range.count * from->element_size;
    if (!from->kind) {
        return device->packets->buffer_write(device, to,
                                             from->elements + range.first * from->element_size,
                                             range.count * from->element_size);
    }
    drl_affine chunk[DRL_PLACEMENT_CHUNK];
    for (uint32_t done = 0, count = 0; done < range.count; done += count) {
        count = range.count - done;
        const drl_affine *placements =
            drl_kind_placements(from->kind, range.first + done, &count, chunk);
        DRL_TRY(device->packets->buffer_write(device, to, placements, count * sizeof(*placements)));
        to.offset += count * sizeof(*placements);
    }
    return DRL_OK;
}

static drl_result upload_changes(drl_device *device, drl_growing_buffer *buffer, const source *from,
                                 drl_range part, drl_change_list changes) {
    if (part.count * from->element_size > buffer->size) {
        changes = (drl_change_list){&part, 1};
        DRL_TRY(drl_buffer_reserve(device, buffer, part.count * from->element_size));
    }
    const uint32_t part_end = part.first + part.count;
    for (uint32_t i = 0; from->element_size > 0 && i < changes.count; i++) {
        const drl_range range = changes.ranges[i];
        const uint32_t first = range.first > part.first ? range.first : part.first;
        const uint32_t end =
            range.first + range.count < part_end ? range.first + range.count : part_end;
        if (first < end && send(device, from, (drl_range){first, end - first},
                                (drl_slice){buffer->buffer,
                                            (first - part.first) * from->element_size}) != DRL_OK) {
            /* Dropped, so that the next frame does not take the buffer for a complete copy. */
            drl_buffer_drop(device, buffer);
            return drl_error_code();
        }
    }
    return DRL_OK;
}

drl_result drl_buffer_follow(drl_device *device, drl_growing_buffer *buffer, const void *elements,
                             size_t element_size, drl_range part, drl_change_list changes) {
    return upload_changes(device, buffer, &(source){elements, element_size, NULL}, part, changes);
}

typedef struct drl_record_page {
    drl_growing_buffer placements;
    drl_growing_buffer parameters;
} drl_record_page;

drl_result drl_records_upload(const drl_pathway_context *context, drl_records *records) {
    const drl_proxies *proxies = context->proxies;
    for (uint32_t page = 0, first = 0; first < proxies->slot_count;
         page++, first += proxies->page_size) {
        if (page == records->page_count) {
            const size_t size = page * sizeof(drl_record_page);
            drl_record_page *pages =
                drl_resize(records->pages, size, size + sizeof(*pages), alignof(drl_record_page));
            if (!pages) {
                return DRL_ERROR_MEMORY;
            }
            pages[records->page_count++] = (drl_record_page){0};
            records->pages = pages;
        }
        const uint32_t rest = proxies->slot_count - first;
        const drl_range part = {first, rest < proxies->page_size ? rest : proxies->page_size};
        DRL_TRY(upload_changes(context->device, &records->pages[page].placements,
                               &(source){NULL, sizeof(drl_affine), proxies->kind}, part,
                               proxies->moved));
        DRL_TRY(drl_buffer_follow(context->device, &records->pages[page].parameters,
                                  proxies->parameters, proxies->parameter_size, part,
                                  proxies->described));
    }
    return DRL_OK;
}

void drl_records_bind(const drl_records *records, uint32_t page, drl_packet *packet) {
    if (page < records->page_count) {
        packet->buffers[0] = records->pages[page].placements.buffer;
        packet->buffers[3] = records->pages[page].parameters.buffer;
    }
}

void drl_records_drop(drl_device *device, drl_records *records) {
    for (uint32_t page = 0; page < records->page_count; page++) {
        drl_buffer_drop(device, &records->pages[page].placements);
        drl_buffer_drop(device, &records->pages[page].parameters);
    }
    drl_free(records->pages);
    *records = (drl_records){0};
}

drl_packet drl_packet_start(const drl_pass *pass, const drl_look *look) {
    const bool is_opaque = drl_blend_is_opaque(look->blend);
    drl_packet packet = {
        .variant = (uint32_t)look->blend | ((const drl_pass_uniforms *)pass->uniforms)->variant |
                   (look->texture.texture.generation ? DRL_VARIANT_TEXTURE : 0),
        .state = {.depth = is_opaque ? DRL_DEPTH_TEST_AND_WRITE : DRL_DEPTH_TEST,
                  .blends = !is_opaque},
        .instance_count = 1,
        .textures = {look->texture},
    };
    if (pass->depth == DRL_NO_TARGET) {
        packet.state.depth = DRL_DEPTH_IGNORE;
    }
    return packet;
}

static void apply_split(drl_alpha_split split, drl_packet *packet) {
    packet->variant |= (uint32_t)split * DRL_VARIANT_FIRST_SPLIT;
    if (split == DRL_SPLIT_SOLID || split == DRL_SPLIT_DEPTH) {
        packet->state.depth = DRL_DEPTH_TEST_AND_WRITE;
    }
    if (split == DRL_SPLIT_DEPTH) {
        /* More than rounding can put between two meshes in one plane. */
        packet->state.depth_bias = 64;
        packet->state.depth_slope_bias = 1;
    }
}

drl_result drl_packet_for(const drl_pathway_context *context, const drl_pass *pass,
                          const drl_batch *batch, const drl_records *records, drl_packet *packet) {
    *packet = drl_packet_start(pass, &batch->look);
    packet->state.is_clockwise = batch->is_mirrored != (pass->type == DRL_PASS_OVERLAY);
    packet->instance_count = batch->count;
    apply_split(batch->split, packet);
    DRL_TRY(require_packets(context->device));
    drl_records_bind(records, batch->page, packet);
    if (!batch->items) {
        return DRL_OK;
    }
    return context->device->packets->stream(context->device, batch->items,
                                            batch->count * sizeof(*batch->items), &packet->items);
}
