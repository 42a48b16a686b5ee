/* Dynamic meshes. A mesh that has changed since the last frame is copied into this frame's stream,
 * so the CPU never waits for an earlier frame that reads the old vertices. An unchanged mesh is
 * drawn from the device's resident copy. */
#include "pathways/packet/catalog.h"
#include "pathways/packet/material_packet.h"

typedef struct streamed_part {
    uint64_t epoch;
    drl_slice streams[DRL_STREAM_COUNT];
    drl_slice indices;
} streamed_part;

typedef struct tracked_mesh {
    uint32_t generation;
    uint32_t revision;
    uint64_t changed_in_epoch;
    DRL_ARRAY(streamed_part) parts;
} tracked_mesh;

typedef struct streaming_state {
    drl_pathway_state base;
    DRL_ARRAY(tracked_mesh) meshes; /* by asset slot */
} streaming_state;

static void stop(const drl_pathway_context *context) {
    streaming_state *self = context->state;
    for (uint32_t i = 0; i < self->meshes.count; i++) {
        DRL_ARRAY_FREE(&self->meshes.items[i].parts);
    }
    DRL_ARRAY_FREE(&self->meshes);
    drl_pathway_state_stop(context);
}

/* Streams the part once in a frame, however many passes draw it. */
static drl_result stream_part(const drl_pathway_context *context, const drl_batch *batch,
                              tracked_mesh *mesh, drl_packet *packet) {
    const streaming_state *self = context->state;
    if (!DRL_ARRAY_EXTEND(&mesh->parts, batch->part + 1)) {
        return DRL_ERROR_MEMORY;
    }
    streamed_part *part = &mesh->parts.items[batch->part];
    if (part->epoch != self->base.epoch) {
        DRL_TRY(drl_stream_geometry(context->device, batch->geometry, packet));
        *part = (streamed_part){.epoch = self->base.epoch, .indices = packet->indices};
        memcpy(part->streams, packet->streams, sizeof(part->streams));
    }
    packet->mesh = (drl_mesh){0};
    packet->vertex_count = batch->geometry->vertex_count;
    packet->indices = part->indices;
    memcpy(packet->streams, part->streams, sizeof(part->streams));
    return DRL_OK;
}

static drl_result stream_if_changed(const drl_pathway_context *context, const drl_batch *batch,
                                    drl_packet *packet) {
    streaming_state *self = context->state;
    const drl_mesh handle = batch->look.mesh;
    if (!DRL_ARRAY_EXTEND(&self->meshes, handle.index + 1)) {
        return DRL_ERROR_MEMORY;
    }
    tracked_mesh *mesh = &self->meshes.items[handle.index];
    const uint32_t revision = drl_mesh_get(context->assets, handle)->revision;
    if (mesh->generation == handle.generation && mesh->revision != revision) {
        mesh->changed_in_epoch = self->base.epoch;
    }
    mesh->generation = handle.generation;
    mesh->revision = revision;
    return mesh->changed_in_epoch == self->base.epoch ? stream_part(context, batch, mesh, packet)
                                                      : DRL_OK;
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(drl_mesh_packet(context, pass, batch, &uniforms, &packet));
    if (batch->look.mesh.generation) {
        DRL_TRY(stream_if_changed(context, batch, &packet));
    }
    return drl_submit(context, &packet);
}

const drl_pathway_desc drl_streamed_meshes = {
    .needs = DRL_CAN_RUN_PACKETS,
    .priority = DRL_PRIORITY_NATIVE,
    .state_size = sizeof(streaming_state),
    .takes_materials = true,
    .splits_alpha = true,
    .start = drl_material_pathway_start,
    .stop = stop,
    .prepare = drl_pathway_state_prepare,
    .draw = draw,
};
