#include "pathways/packet/skinning/preskinning.h"

#include <shaders/preskinning.h>

enum {
    POSED_VERTEX_TEXELS = 3, /* its position, normal and tangent */
    /* 48 MB. Writing and reading more than this takes longer than skinning again. */
    MOST_POSED_VERTICES = 1 << 20,
    GROUP_SIZE = 64, /* as in preskinning.glsl */
};

/* The DRL_DRAW_BLOCK of preskinning.glsl. */
typedef struct preskinning_uniforms {
    uint32_t first_entry;
    uint32_t vertex_start;
    uint32_t morph_start;
    uint32_t morph_count;
    uint32_t vertex_count;
} preskinning_uniforms;

bool drl_preskinning_is_useful(const drl_pathway_context *context) {
    const uint32_t count = context->batch_count;
    return count > 0 && context->batches[0].pass != context->batches[count - 1].pass;
}

/* At least as many texels as the proxy's pose, instance data and entry take. */
static size_t most_texels_of(const drl_pathway_context *context, uint32_t slot) {
    const drl_pose_data *pose = drl_proxy_data(context->proxies, slot);
    const size_t size = drl_pose_size(pose) + sizeof(drl_instance_data) + sizeof(drl_skin_entry);
    return size / sizeof(drl_texel) + 1;
}

drl_result drl_preskinner_begin_frame(const drl_pathway_context *context, drl_preskinner *self) {
    self->jobs.count = 0;
    self->part_starts.count = 0;
    self->proxies.count = 0;
    self->next_texel = 0;
    self->end_texel = 0;
    if (!drl_preskinning_is_useful(context)) {
        return DRL_OK;
    }
    if (!DRL_ARRAY_EXTEND(&self->proxies, context->proxies->slot_count)) {
        return DRL_ERROR_MEMORY;
    }
    size_t data_texels = 0;
    size_t vertex_count = 0;
    for (const drl_batch *batch = context->batches; batch < context->batches + context->batch_count;
         batch++) {
        for (uint32_t i = 0; i < batch->count; i++) {
            drl_preskinned_proxy *proxy = &self->proxies.items[batch->slots[i]];
            data_texels += proxy->last_pass ? 1 : most_texels_of(context, batch->slots[i]);
            proxy->pass_count += proxy->last_pass != batch->pass;
            proxy->last_pass = batch->pass;
            vertex_count += proxy->pass_count > 1 ? batch->geometry->vertex_count : 0;
        }
    }
    const size_t room = context->device->max_buffer_size / sizeof(drl_texel);
    if (vertex_count == 0 || data_texels >= room) {
        return DRL_OK;
    }
    vertex_count = vertex_count < MOST_POSED_VERTICES ? vertex_count : MOST_POSED_VERTICES;
    const size_t end = data_texels + vertex_count * POSED_VERTEX_TEXELS;
    self->next_texel = data_texels;
    self->end_texel = end < room ? end : room;
    drl_pathway_state *state = context->state;
    return drl_pages_reserve(context->device, &state->data_buffers, 0,
                             self->end_texel * sizeof(drl_texel));
}

/* False when memory runs out. */
static bool place_vertices(drl_preskinner *self, const drl_batch *batch, uint32_t part_count,
                           uint32_t slot, drl_skin_entry *entry) {
    drl_preskinned_proxy *proxy = &self->proxies.items[slot];
    if (proxy->pass_count < 2) {
        return true;
    }
    if (!proxy->first_part) {
        proxy->first_part = self->part_starts.count + 1;
        if (!DRL_ARRAY_EXTEND(&self->part_starts, (size_t)self->part_starts.count + part_count)) {
            return false;
        }
    }
    uint32_t *start = &self->part_starts.items[proxy->first_part - 1 + batch->part];
    const size_t size = (size_t)batch->geometry->vertex_count * POSED_VERTEX_TEXELS;
    if (!*start && size <= self->end_texel - self->next_texel) {
        *start = (uint32_t)self->next_texel;
        self->next_texel += size;
        entry->writes_posed = true;
    }
    entry->posed_start = *start;
    return true;
}

drl_result drl_preskinner_add_batch(const drl_pathway_context *context, drl_preskinner *self,
                                    drl_skin_buffers *buffers, const drl_batch *batch,
                                    uint32_t first_entry) {
    const drl_mesh_data *mesh =
        self->end_texel ? drl_mesh_get(context->assets, batch->look.mesh) : NULL;
    if (!mesh || batch->geometry->vertex_count == 0 || batch->look.variant & DRL_POSE_MIRRORS ||
        drl_skin_vertex_start(mesh, mesh->part_count) * sizeof(drl_texel) >
            context->device->max_buffer_size) {
        return DRL_OK;
    }
    drl_texel *texels = ((drl_pathway_state *)context->state)->data.items + first_entry;
    bool writes_any = false;
    for (uint32_t i = 0; i < batch->count; i++) {
        drl_skin_entry entry;
        memcpy(&entry, &texels[i], sizeof(entry));
        DRL_TRY(place_vertices(self, batch, mesh->part_count, batch->slots[i], &entry)
                    ? DRL_OK
                    : DRL_ERROR_MEMORY);
        memcpy(&texels[i], &entry, sizeof(entry));
        writes_any = writes_any || entry.writes_posed;
    }
    if (!writes_any) {
        return DRL_OK;
    }
    drl_preskinning_job *job = DRL_ARRAY_PUSH(&self->jobs);
    if (!job) {
        return DRL_ERROR_MEMORY;
    }
    *job = (drl_preskinning_job){batch->look.mesh, batch->part, {first_entry, batch->count}};
    return drl_skin_buffers_update(context, buffers, batch->look.mesh, true);
}

static drl_result run_job(const drl_pathway_context *context, const drl_preskinning_job *job,
                          drl_packet packet) {
    const drl_mesh_data *mesh = drl_mesh_get(context->assets, job->mesh);
    const drl_mesh_part *part = &mesh->parts[job->part];
    preskinning_uniforms uniforms = {.vertex_start =
                                         (uint32_t)drl_skin_vertex_start(mesh, job->part),
                                     .morph_start = (uint32_t)drl_skin_morph_start(mesh, job->part),
                                     .morph_count = part->morph_count,
                                     .vertex_count = part->vertex_count};
    packet.uniforms = &uniforms;
    packet.uniform_size = sizeof(uniforms);
    for (uint32_t done = 0; done < job->entries.count; done += DRL_MAX_GROUP_COUNT) {
        const uint32_t rest = job->entries.count - done;
        uniforms.first_entry = job->entries.first + done;
        packet.more_groups[0] = rest < DRL_MAX_GROUP_COUNT ? rest : DRL_MAX_GROUP_COUNT;
        DRL_TRY(context->device->packets->dispatch(
            context->device, &packet, (part->vertex_count + GROUP_SIZE - 1) / GROUP_SIZE));
    }
    return DRL_OK;
}

drl_result drl_preskinner_run(const drl_pathway_context *context, drl_preskinner *self,
                              const drl_skin_buffers *buffers) {
    for (uint32_t i = 0; i < self->jobs.count; i++) {
        const drl_preskinning_job *job = &self->jobs.items[i];
        drl_packet packet = {.buffers = {[1] = drl_frame_data_buffer(context->state, 0),
                                         [2] = buffers->items[job->mesh.index].buffer.buffer}};
        DRL_TRY(
            drl_programs_get(context->device, &self->programs, &preskinning_code, &packet.program));
        DRL_TRY(run_job(context, job, packet));
    }
    return DRL_OK;
}

void drl_preskinner_free(drl_device *device, drl_preskinner *self) {
    drl_programs_drop(device, &self->programs);
    DRL_ARRAY_FREE(&self->proxies);
    DRL_ARRAY_FREE(&self->part_starts);
    DRL_ARRAY_FREE(&self->jobs);
}
