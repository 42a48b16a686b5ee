/* Skinning and morphing in the vertex stage. All instances of a mesh part share one draw call. */
#include "pathways/packet/catalog.h"
#include "pathways/packet/material_packet.h"
#include "pathways/packet/sub_batches.h"

#include <drawlane/skeletal_mesh.h>

/* The device's copy of the morph targets of all of a mesh's parts. */
typedef struct morph_copy {
    drl_mesh mesh;
    uint32_t revision;
    drl_growing_buffer buffer;
} morph_copy;

typedef struct skinning_state {
    drl_pathway_state base;
    DRL_ARRAY(morph_copy) morphs; /* by asset slot */
} skinning_state;

static void stop(const drl_pathway_context *context) {
    skinning_state *self = context->state;
    for (uint32_t i = 0; i < self->morphs.count; i++) {
        drl_buffer_drop(context->device, &self->morphs.items[i].buffer);
    }
    DRL_ARRAY_FREE(&self->morphs);
    drl_pathway_state_stop(context);
}

static size_t offset_count(const drl_mesh_part *part) {
    return (size_t)part->morph_count * part->vertex_count;
}

/* The first texel of a part's morph targets. Each target has two texels for each vertex: the
 * offsets of its position and of its normal. Any offsets of tangents follow those of all targets.
 */
static size_t morph_start(const drl_mesh_data *mesh, uint32_t part) {
    size_t start = 0;
    for (uint32_t i = 0; i < part; i++) {
        start += (mesh->parts[i].morph_tangents ? 3 : 2) * offset_count(&mesh->parts[i]);
    }
    return start;
}

static drl_result upload_morphs(drl_device *device, const drl_mesh_data *mesh,
                                drl_growing_buffer *buffer) {
    const size_t count = morph_start(mesh, mesh->part_count);
    DRL_TRY(drl_buffer_reserve(device, buffer, count * sizeof(drl_texel)));
    drl_texel *texels = drl_allocate(count, sizeof(*texels));
    if (!texels) {
        return DRL_ERROR_MEMORY;
    }
    drl_texel *next = texels;
    for (const drl_mesh_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        for (size_t i = 0; i < offset_count(part); i++, next += 2) {
            memcpy(&next[0], &part->morph_positions[i], sizeof(vec3s));
            if (part->morph_normals) {
                memcpy(&next[1], &part->morph_normals[i], sizeof(vec3s));
            }
        }
        for (size_t i = 0; part->morph_tangents && i < offset_count(part); i++, next++) {
            memcpy(next, &part->morph_tangents[i], sizeof(vec3s));
        }
    }
    const drl_result result = device->packets->buffer_write(device, (drl_slice){buffer->buffer, 0},
                                                            texels, count * sizeof(*texels));
    device->counters.asset_bytes_uploaded += count * sizeof(*texels);
    drl_free(texels);
    return result;
}

static bool has_morph_targets(const drl_batch *batch) {
    return batch->look.mesh.generation && batch->geometry->morph_count > 0 &&
           batch->geometry->vertex_count > 0;
}

static drl_result update_morphs(const drl_pathway_context *context, drl_mesh handle) {
    skinning_state *self = context->state;
    if (!DRL_ARRAY_EXTEND(&self->morphs, handle.index + 1)) {
        return DRL_ERROR_MEMORY;
    }
    const drl_mesh_data *mesh = drl_mesh_get(context->assets, handle);
    morph_copy *copy = &self->morphs.items[handle.index];
    if (copy->mesh.generation != handle.generation || copy->revision != mesh->revision) {
        DRL_TRY(upload_morphs(context->device, mesh, &copy->buffer));
        copy->mesh = handle;
        copy->revision = mesh->revision;
    }
    return DRL_OK;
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

static drl_result gather_pose(const drl_pathway_context *context, uint32_t slot, uint32_t *start) {
    drl_pathway_state *state = context->state;
    drl_slot_start *slot_start = drl_frame_data_slot(state, slot);
    if (!slot_start) {
        return DRL_ERROR_MEMORY;
    }
    if (slot_start->epoch != state->epoch) {
        const drl_pose_data *pose = drl_proxy_data(context->proxies, slot);
        const size_t size = sizeof(*pose) + pose->joint_count * sizeof(drl_affine) +
                            pose->morph_count * sizeof(float);
        DRL_TRY(gather_instance(context, slot));
        *slot_start = (drl_slot_start){state->epoch, state->data.count};
        drl_texel *texels =
            drl_frame_data_append(state, (size + sizeof(drl_texel) - 1) / sizeof(drl_texel));
        if (!texels) {
            return DRL_ERROR_MEMORY;
        }
        memcpy(texels, pose, size);
    }
    *start = slot_start->start;
    return DRL_OK;
}

/* Lists a texel for each instance: where its pose starts, and whether tangents are morphed. */
static drl_result gather(const drl_pathway_context *context, const drl_batch *batch) {
    drl_pathway_state *state = context->state;
    const uint32_t list = state->data.count;
    if (!drl_frame_data_append(state, batch->count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        uint32_t start = 0;
        DRL_TRY(gather_pose(context, batch->slots[i], &start));
        state->data.items[list + i].words[0] = start;
        state->data.items[list + i].words[1] = batch->geometry->morph_tangents != NULL;
    }
    return has_morph_targets(batch) ? update_morphs(context, batch->look.mesh) : DRL_OK;
}

static drl_result prepare(const drl_pathway_context *context) {
    skinning_state *self = context->state;
    for (uint32_t i = 0; i < self->morphs.count; i++) {
        if (!drl_mesh_get(context->assets, self->morphs.items[i].mesh)) {
            drl_buffer_drop(context->device, &self->morphs.items[i].buffer);
        }
    }
    return drl_sub_batches_prepare(context, gather);
}

static drl_result draw_sub_batch(const drl_pathway_context *context, const drl_pass *pass,
                                 const drl_batch *batch, drl_buffer data, uint32_t first_texel) {
    const skinning_state *self = context->state;
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(drl_mesh_packet(context, pass, batch, &uniforms, &packet));
    packet.variant |= DRL_VARIANT_POSED;
    packet.buffers[1] = data;
    uniforms.first_texel = first_texel;
    if (has_morph_targets(batch)) {
        uniforms.morph_start =
            (uint32_t)morph_start(drl_mesh_get(context->assets, batch->look.mesh), batch->part);
        uniforms.morph_count = batch->geometry->morph_count;
        uniforms.vertex_count = batch->geometry->vertex_count;
        packet.buffers[2] = self->morphs.items[batch->look.mesh.index].buffer.buffer;
    }
    return drl_submit(context, &packet);
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    return drl_sub_batches_draw(context, pass, batch, draw_sub_batch);
}

const drl_pathway_desc drl_skinned_meshes = {
    .needs = DRL_CAN_RUN_PACKETS,
    .priority = DRL_PRIORITY_NATIVE,
    .state_size = sizeof(skinning_state),
    .takes_materials = true,
    .splits_alpha = true,
    .start = drl_material_pathway_start,
    .stop = stop,
    .prepare = prepare,
    .draw = draw,
};
