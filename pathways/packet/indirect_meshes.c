/* Static meshes, culled on the GPU. The device keeps a copy of the cells, which each hold the
 * bounds of 64 proxies. The viewport lists candidate ranges in those cells; a compute shader culls
 * the candidates and writes the indirect draw commands. Batches that come without candidates are
 * merged. */
#include "core/base/bits.h"
#include "pathways/packet/catalog.h"
#include "pathways/packet/geometry.h"
#include "pathways/packet/material_packet.h"
#include "pathways/packet/merging/merger.h"

#include <shaders/cull_cells.h>

/* The variants of cull_cells.glsl, in the order in which they run. */
typedef enum cull_step {
    STEP_CULL,
    STEP_SUM,
    STEP_LIST,
} cull_step;

/* One batch that has candidates. The frame data is an array of these. */
typedef struct cull_batch {
    /* A draw with no indices reads this as a drl_vertex_command, whose first members match. */
    drl_indexed_command command;
    uint32_t first_job;
    uint32_t job_count; /* 0 if the batch is too large to cull */
    uint32_t first_item;
    float planes[6][4];
} cull_batch;

/* The candidates that one batch has in one cell. */
typedef struct cull_job {
    uint32_t
        batch_or_first_item; /* the batch's index, until STEP_SUM writes the job's first item */
    uint32_t cell_index;
    uint32_t lane_masks[2]; /* a bit for each candidate; STEP_CULL clears those out of view */
} cull_job;

enum {
    BATCH_TEXELS = 8
};

static_assert(sizeof(cull_batch) == BATCH_TEXELS * sizeof(drl_texel), "as in cull_cells.glsl");

typedef struct indirect_state {
    drl_pathway_state base;
    drl_program program;
    drl_growing_buffer cells;
    drl_growing_buffer items;
    uint32_t item_count;
    uint32_t batch_count;
    DRL_ARRAY(cull_job) jobs;
    drl_growing_buffer job_buffer;
    drl_merger merger;
} indirect_state;

static drl_result start(const drl_pathway_context *context) {
    DRL_TRY(drl_material_pathway_start(context));
    indirect_state *self = context->state;
    return context->device->packets->program_create(context->device, &cull_cells_code,
                                                    &self->program);
}

static void stop(const drl_pathway_context *context) {
    indirect_state *self = context->state;
    context->device->packets->program_release(context->device, self->program);
    drl_buffer_drop(context->device, &self->cells);
    drl_buffer_drop(context->device, &self->items);
    drl_buffer_drop(context->device, &self->job_buffer);
    DRL_ARRAY_FREE(&self->jobs);
    drl_merger_free(context->device, &self->merger);
    drl_pathway_state_stop(context);
}

/* Whether the culling buffers can take the batch. If not, all its candidates are drawn unculled. */
static bool has_room_for(const drl_pathway_context *context, const drl_batch *batch) {
    const indirect_state *self = context->state;
    const size_t limit = context->device->max_buffer_size;
    return ((size_t)self->item_count + batch->count) * sizeof(uint32_t) <= limit &&
           ((size_t)self->jobs.count + batch->candidate_count) * sizeof(cull_job) <= limit;
}

static bool add_jobs(indirect_state *self, const drl_batch *batch) {
    if (!DRL_ARRAY_RESERVE(&self->jobs, (size_t)self->jobs.count + batch->candidate_count)) {
        return false;
    }
    for (uint32_t i = 0; i < batch->candidate_count; i++) {
        const drl_range range = batch->candidates[i];
        const uint64_t lanes = drl_bits_head(range.first, range.first + range.count);
        self->jobs.items[self->jobs.count++] = (cull_job){
            .batch_or_first_item = self->batch_count,
            .cell_index = range.first / DRL_CELL_SIZE,
            .lane_masks = {(uint32_t)lanes, (uint32_t)(lanes >> 32)},
        };
    }
    self->item_count += batch->count;
    return true;
}

static drl_result add_batch(const drl_pathway_context *context, const drl_batch *batch) {
    indirect_state *self = context->state;
    cull_batch record = {
        .command.index_count = drl_corner_count(batch->geometry),
        .first_job = self->jobs.count,
        .job_count = has_room_for(context, batch) ? batch->candidate_count : 0,
        .first_item = self->item_count,
    };
    memcpy(record.planes, batch->planes, sizeof(record.planes));
    if (batch->geometry->index_count > 0) {
        DRL_TRY(context->device->packets->mesh_first_index(
            context->device, batch->look.mesh, batch->part, &record.command.first_index));
    }
    if (record.job_count > 0 && !add_jobs(self, batch)) {
        return DRL_ERROR_MEMORY;
    }
    drl_texel *texels = drl_frame_data_append(&self->base, BATCH_TEXELS);
    if (!texels) {
        return DRL_ERROR_MEMORY;
    }
    memcpy(texels, &record, sizeof(record));
    self->batch_count++;
    return DRL_OK;
}

static drl_result prepare(const drl_pathway_context *context) {
    indirect_state *self = context->state;
    drl_device *device = context->device;
    const drl_proxies *proxies = context->proxies;
    self->jobs.count = 0;
    self->item_count = 0;
    self->batch_count = 0;
    DRL_TRY(drl_pathway_state_prepare(context));
    DRL_TRY(drl_merger_prepare(context, &self->merger));
    for (uint32_t i = 0; i < context->batch_count; i++) {
        self->base.batch_starts.items[i] = self->base.data.count;
        if (context->batches[i].candidates) {
            DRL_TRY(add_batch(context, &context->batches[i]));
        }
    }
    DRL_TRY(drl_frame_data_upload(context));
    /* If the cells exceed one buffer, the viewport culls by itself, and no batch has candidates. */
    if (proxies->cell_count * sizeof(drl_cell) > device->max_buffer_size) {
        drl_buffer_drop(device, &self->cells);
        return DRL_OK;
    }
    DRL_TRY(drl_buffer_follow(device, &self->cells, proxies->cells, sizeof(drl_cell),
                              (drl_range){0, proxies->cell_count}, proxies->changed_cells));
    const drl_range all_jobs = {0, self->jobs.count};
    DRL_TRY(drl_buffer_follow(device, &self->job_buffer, self->jobs.items, sizeof(cull_job),
                              all_jobs, (drl_change_list){&all_jobs, 1}));
    return drl_buffer_reserve(device, &self->items, self->item_count * sizeof(uint32_t));
}

static drl_result run_step(const drl_pathway_context *context, cull_step step,
                           uint32_t group_count) {
    const indirect_state *self = context->state;
    for (uint32_t first = 0; first < group_count; first += DRL_MAX_GROUP_COUNT) {
        const drl_packet packet = {
            .program = self->program,
            .variant = step,
            .buffers = {self->cells.buffer, drl_frame_data_buffer(&self->base, 0),
                        self->job_buffer.buffer, self->items.buffer},
            .uniforms = &first,
            .uniform_size = sizeof(first),
        };
        const uint32_t rest = group_count - first;
        DRL_TRY(context->device->packets->dispatch(
            context->device, &packet, rest < DRL_MAX_GROUP_COUNT ? rest : DRL_MAX_GROUP_COUNT));
    }
    return DRL_OK;
}

static bool needs_compute(const drl_pathway_context *context) {
    for (uint32_t i = 0; i < context->batch_count; i++) {
        if (context->batches[i].candidates) {
            return true;
        }
    }
    return false;
}

static drl_result compute(const drl_pathway_context *context) {
    const indirect_state *self = context->state;
    if (self->jobs.count == 0) {
        return DRL_OK;
    }
    DRL_TRY(run_step(context, STEP_CULL, self->jobs.count));
    DRL_TRY(run_step(context, STEP_SUM, self->batch_count));
    return run_step(context, STEP_LIST, self->jobs.count);
}

static drl_result draw_unculled(const drl_pathway_context *context, const drl_batch *batch,
                                drl_packet *packet) {
    uint32_t *slots = drl_allocate(batch->count, sizeof(*slots));
    if (!slots) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0, written = 0; i < batch->candidate_count; i++) {
        const drl_range range = batch->candidates[i];
        const drl_cell *cell = &context->proxies->cells[range.first / DRL_CELL_SIZE];
        memcpy(slots + written, cell->slots + range.first % DRL_CELL_SIZE,
               range.count * sizeof(*slots));
        written += range.count;
    }
    const drl_result result = context->device->packets->stream(
        context->device, slots, batch->count * sizeof(*slots), &packet->items);
    drl_free(slots);
    return result == DRL_OK ? drl_submit(context, packet) : result;
}

static drl_result draw_indirectly(const drl_pathway_context *context, const drl_batch *batch,
                                  drl_packet *packet) {
    const indirect_state *self = context->state;
    const uint32_t start = drl_frame_data_batch_start(context, batch);
    cull_batch record;
    memcpy(&record, &self->base.data.items[start], sizeof(record));
    if (record.job_count == 0) {
        return draw_unculled(context, batch, packet);
    }
    packet->items = (drl_slice){self->items.buffer, record.first_item * sizeof(uint32_t)};
    packet->indirect =
        (drl_slice){drl_frame_data_buffer(&self->base, 0), start * sizeof(drl_texel)};
    packet->draw_count = 1;
    return drl_submit(context, packet);
}

static drl_result draw_alone(const drl_pathway_context *context, const drl_pass *pass,
                             const drl_batch *batch) {
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(drl_mesh_packet(context, pass, batch, &uniforms, &packet));
    return batch->candidates && packet.range.count > 0 ? draw_indirectly(context, batch, &packet)
                                                       : drl_submit(context, &packet);
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    indirect_state *self = context->state;
    return drl_merger_draw(context, &self->merger, pass, batch, draw_alone);
}

const drl_pathway_desc drl_indirect_meshes = {
    .needs = DRL_MERGER_NEEDS | DRL_CAN_COMPUTE,
    .takes_materials = true,
    .splits_alpha = true,
    /* Below instancing, as the two cost OpenGL the same CPU time. Vulkan adds it again, higher. */
    .priority = DRL_PRIORITY_NATIVE - 1,
    .is_for_hardware = true,
    .culls_itself = true,
    .state_size = sizeof(indirect_state),
    .start = start,
    .stop = stop,
    .prepare = prepare,
    .needs_compute = needs_compute,
    .compute = compute,
    .draw = draw,
};
