/* The state that every built-in packet pathway starts with, and the steps that they share.
 *
 * Records are the proxies' placements and parameters, which stay on the device. Frame data is
 * whatever else a pathway's shaders need, such as poses or line segments: it is gathered and
 * uploaded again in each frame. */
#ifndef DRL_PATHWAYS_PACKET_PATHWAY_STATE_H
#define DRL_PATHWAYS_PACKET_PATHWAY_STATE_H

#include "core/base/array.h"
#include "core/base/try.h"
#include "pathways/packet/material_programs.h"

#include <drawlane/drawing.h>

/* The 16 bytes that one drl_read returns in a shader. */
typedef union drl_texel {
    float floats[4];
    uint32_t words[4];
} drl_texel;

/* Where one proxy's data starts. Valid only while `epoch` is that of the pathway state. */
typedef struct drl_slot_start {
    uint64_t epoch;
    uint32_t start;
} drl_slot_start;

/* A range of a batch's proxies, with the page and the first texel of their frame data. */
typedef struct drl_sub_batch {
    drl_range proxies;
    uint32_t page;
    uint32_t start;
} drl_sub_batch;

/* Data that is split over several buffers, since the device limits the size of each. */
typedef DRL_ARRAY(drl_growing_buffer) drl_pages;

/* Gives page `number` room for `size` bytes, which may be 0. */
drl_result drl_pages_reserve(drl_device *device, drl_pages *pages, uint32_t number, size_t size);
void drl_pages_drop(drl_device *device, drl_pages *pages);

typedef struct drl_pathway_state {
    drl_program program;
    drl_program default_material_program; /* `program`, if that is mesh.glsl; otherwise none */
    drl_material_programs material_programs;
    uint32_t reported_maps; /* a bit for each drl_map_role that has been left out, and logged */
    drl_records records;
    drl_pages instances; /* the drl_instance_data of each page of the records */
    uint64_t epoch;      /* rises with each frame, and whenever gathered frame data is discarded */

    /* The page of frame data that is being gathered. Shaders read it as drl_buffer1. */
    DRL_ARRAY(drl_texel) data;
    uint32_t data_page; /* the index in `data_buffers` to which `data` will be uploaded */
    drl_pages data_buffers;
    DRL_ARRAY(drl_sub_batch) sub_batches;
    DRL_ARRAY(uint32_t)
    batch_starts; /* by batch: its first texel or sub-batch, as the pathway chooses */
    DRL_ARRAY(drl_slot_start) slot_starts;
} drl_pathway_state;

/* The variant bits that describe lights. An unlit packet clears them, so that its program is not
 * compiled again for each combination of lights. */
#define DRL_LIGHTING_VARIANTS                                                                      \
    (DRL_VARIANT_SHADOW_MAP | DRL_VARIANT_LOCAL_LIGHTS | DRL_VARIANT_SKY |                         \
     DRL_VARIANT_SEVERAL_SUNS | DRL_VARIANT_LOCAL_SHADOWS | DRL_VARIANT_PROBES |                   \
     DRL_VARIANT_AMBIENT_OCCLUSION | DRL_VARIANT_BACKGROUND)

/* For the descriptor of a pathway whose state is a drl_pathway_state alone. */
#define DRL_PACKET_PATHWAY_DEFAULTS                                                                \
    .needs = DRL_CAN_RUN_PACKETS, .state_size = sizeof(drl_pathway_state),                         \
    .stop = drl_pathway_state_stop

drl_result drl_pathway_state_start(const drl_pathway_context *context,
                                   const drl_program_code *code);
void drl_pathway_state_stop(const drl_pathway_context *context);

/* Uploads the changed records and instance data, and empties the frame data. */
drl_result drl_pathway_state_prepare(const drl_pathway_context *context);

/* Whether the current page still fits one buffer with `count` more texels. */
bool drl_frame_data_has_room(const drl_pathway_context *context, size_t count);

/* Uploads the current page, and starts an empty one. */
drl_result drl_frame_data_upload(const drl_pathway_context *context);

static inline drl_buffer drl_frame_data_buffer(const drl_pathway_state *state, uint32_t page) {
    return state->data_buffers.items[page].buffer;
}

/* Appends zeroed texels. NULL when memory runs out; valid until the next call. */
drl_texel *drl_frame_data_append(drl_pathway_state *state, size_t count);

/* The slot's entry in `slot_starts`, or NULL when memory runs out. An entry from an older epoch
 * means that the proxy's data has not been gathered yet. */
drl_slot_start *drl_frame_data_slot(drl_pathway_state *state, uint32_t slot);

static inline uint32_t drl_frame_data_batch_start(const drl_pathway_context *context,
                                                  const drl_batch *batch) {
    return ((const drl_pathway_state *)context->state)
        ->batch_starts.items[batch - context->batches];
}

/* drl_packet_for, with the state's `program` and `records`. */
drl_result drl_pathway_state_packet(const drl_pathway_context *context, const drl_pass *pass,
                                    const drl_batch *batch, drl_packet *packet);

/* Copies a part's vertices and indices into this frame's stream, and points the packet at them. */
drl_result drl_stream_geometry(drl_device *device, const drl_mesh_part *part, drl_packet *packet);

/* Points a packet at the batch's mesh part, or streams its emitted geometry. */
drl_result drl_use_geometry(drl_device *device, const drl_batch *batch, drl_packet *packet);

/* A packet has no program if its material's shader does not compile, and is then left out. */
static inline drl_result drl_submit(const drl_pathway_context *context, const drl_packet *packet) {
    return packet->program.generation ? context->device->packets->submit(context->device, packet)
                                      : DRL_OK;
}

#endif
