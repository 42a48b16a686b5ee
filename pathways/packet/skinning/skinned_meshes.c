/* Skinning and morphing. All instances of a mesh part share one draw call. `skinned` poses them in
 * the vertex stage of each pass, and `compute` once for all passes. */
#include "pathways/packet/catalog.h"
#include "pathways/packet/material_packet.h"
#include "pathways/packet/skinning/preskinning.h"
#include "pathways/packet/sub_batches.h"

#include <drawlane/skeletal_mesh.h>

typedef struct skinning_state {
    drl_pathway_state base;
    drl_skin_buffers buffers;
    DRL_ARRAY(drl_slot_start) palette_starts; /* by `palette_id` */
    drl_preskinner preskinner;
} skinning_state;

static void stop(const drl_pathway_context *context) {
    skinning_state *self = context->state;
    drl_skin_buffers_free(context->device, &self->buffers);
    DRL_ARRAY_FREE(&self->palette_starts);
    drl_preskinner_free(context->device, &self->preskinner);
    drl_pathway_state_stop(context);
}

static bool has_morph_targets(const drl_batch *batch) {
    return batch->look.mesh.generation && batch->geometry->morph_count > 0 &&
           batch->geometry->vertex_count > 0;
}

/* Morph targets take the buffer that holds other kinds' instance data, so here that data goes just
 * before each pose. */
static drl_result gather_instance(const drl_pathway_context *context, uint32_t slot) {
    const drl_instance_data *instances = context->proxies->instances;
    if (!instances) {
        return DRL_OK;
    }
    drl_texel *texels =
        drl_frame_data_append(context->state, sizeof(*instances) / sizeof(drl_texel));
    if (!texels) {
        return DRL_ERROR_MEMORY;
    }
    memcpy(texels, &instances[slot], sizeof(*instances));
    return DRL_OK;
}

static drl_result append_pose(const drl_pathway_context *context, uint32_t slot,
                              drl_slot_start *start) {
    drl_pathway_state *state = context->state;
    const drl_pose_data *pose = drl_proxy_data(context->proxies, slot);
    const size_t size = drl_pose_size(pose);
    DRL_TRY(gather_instance(context, slot));
    const uint32_t first = state->data.count;
    drl_texel *texels =
        drl_frame_data_append(state, (size + sizeof(drl_texel) - 1) / sizeof(drl_texel));
    if (!texels) {
        return DRL_ERROR_MEMORY;
    }
    memcpy(texels, pose, size);
    *start = (drl_slot_start){state->epoch, first};
    return DRL_OK;
}

/* Proxies that share a palette share its copy, unless each needs its instance data beside it. */
static drl_result find_pose(const drl_pathway_context *context, uint32_t slot,
                            drl_slot_start *start) {
    skinning_state *self = context->state;
    const uint32_t id = ((const drl_pose_data *)drl_proxy_data(context->proxies, slot))->palette_id;
    if (id == 0 || context->proxies->instances) {
        return append_pose(context, slot, start);
    }
    if (!DRL_ARRAY_EXTEND(&self->palette_starts, id + 1)) {
        return DRL_ERROR_MEMORY;
    }
    drl_slot_start *shared = &self->palette_starts.items[id];
    DRL_TRY(shared->epoch == self->base.epoch ? DRL_OK : append_pose(context, slot, shared));
    *start = *shared;
    return DRL_OK;
}

/* Lists a drl_skin_entry for each instance. */
static drl_result gather(const drl_pathway_context *context, const drl_batch *batch) {
    skinning_state *self = context->state;
    drl_pathway_state *state = &self->base;
    const uint32_t list = state->data.count;
    if (!drl_frame_data_append(state, batch->count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        drl_slot_start *start = drl_frame_data_slot(state, batch->slots[i]);
        if (!start) {
            return DRL_ERROR_MEMORY;
        }
        DRL_TRY(start->epoch == state->epoch ? DRL_OK : find_pose(context, batch->slots[i], start));
        const drl_skin_entry entry = {start->start,
                                      .morphs_tangents = batch->geometry->morph_tangents != NULL};
        memcpy(&state->data.items[list + i], &entry, sizeof(entry));
    }
    DRL_TRY(drl_preskinner_add_batch(context, &self->preskinner, &self->buffers, batch, list));
    return has_morph_targets(batch)
               ? drl_skin_buffers_update(context, &self->buffers, batch->look.mesh, false)
               : DRL_OK;
}

static drl_result prepare(const drl_pathway_context *context) {
    drl_skin_buffers_trim(context, &((skinning_state *)context->state)->buffers);
    return drl_sub_batches_prepare(context, gather);
}

static drl_result prepare_to_compute(const drl_pathway_context *context) {
    DRL_TRY(drl_preskinner_begin_frame(context, &((skinning_state *)context->state)->preskinner));
    return prepare(context);
}

static drl_result compute(const drl_pathway_context *context) {
    skinning_state *self = context->state;
    return drl_preskinner_run(context, &self->preskinner, &self->buffers);
}

/* `side` is the `kept_side` of drl_material_uniforms. */
static drl_result draw_side(const drl_pathway_context *context, const drl_pass *pass,
                            const drl_batch *batch, drl_buffer data, uint32_t first_texel,
                            float side) {
    const skinning_state *self = context->state;
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(drl_mesh_packet(context, pass, batch, &uniforms, &packet));
    packet.variant |= DRL_VARIANT_POSED;
    packet.buffers[1] = data;
    uniforms.first_texel = first_texel;
    uniforms.kept_side = side;
    if (has_morph_targets(batch)) {
        uniforms.morph_start = (uint32_t)drl_skin_morph_start(
            drl_mesh_get(context->assets, batch->look.mesh), batch->part);
        uniforms.morph_count = batch->geometry->morph_count;
        uniforms.vertex_count = batch->geometry->vertex_count;
        packet.buffers[2] = self->buffers.items[batch->look.mesh.index].buffer.buffer;
    }
    return drl_submit(context, &packet);
}

/* A draw has one winding, so the vertices that their joints mirror take a draw of their own. */
static drl_result draw_sub_batch(const drl_pathway_context *context, const drl_pass *pass,
                                 const drl_batch *batch, drl_buffer data, uint32_t first_texel) {
    if (!(batch->look.variant & DRL_POSE_MIRRORS) || batch->geometry->topology != DRL_TRIANGLES) {
        return draw_side(context, pass, batch, data, first_texel, 0);
    }
    drl_batch mirrored = *batch;
    mirrored.is_mirrored = !batch->is_mirrored;
    DRL_TRY(draw_side(context, pass, batch, data, first_texel, 1));
    return draw_side(context, pass, &mirrored, data, first_texel, -1);
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    return drl_sub_batches_draw(context, pass, batch, draw_sub_batch);
}

#define SKINNING_PATHWAY_DEFAULTS                                                                  \
    .priority = DRL_PRIORITY_NATIVE, .state_size = sizeof(skinning_state),                         \
    .takes_materials = true, .splits_alpha = true, .start = drl_material_pathway_start,            \
    .stop = stop, .draw = draw, .preload = drl_preload_mesh

const drl_pathway_desc drl_skinned_meshes = {
    SKINNING_PATHWAY_DEFAULTS,
    .needs = DRL_CAN_RUN_PACKETS,
    .prepare = prepare,
};

const drl_pathway_desc drl_preskinned_meshes = {
    SKINNING_PATHWAY_DEFAULTS,
    .needs = DRL_CAN_RUN_PACKETS | DRL_CAN_COMPUTE,
    .is_for_hardware = true,
    .prepare = prepare_to_compute,
    .needs_compute = drl_preskinning_is_useful,
    .compute = compute,
};
