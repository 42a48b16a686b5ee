/* The two pathways that draw static meshes with indirect commands. `merged` takes the proxies that
 * the viewport has culled. `indirect` also takes candidates, as ranges of cells, for which a
 * compute shader does the frustum culling and chooses the levels of detail. */
#include "pathways/packet/catalog.h"
#include "pathways/packet/material_packet.h"
#include "pathways/packet/merging/merged_draws.h"
#include "pathways/packet/merging/merging_state.h"

#include <shaders/cull_cells.h>

/* The DRL_DRAW_BLOCK of cull_cells.glsl. */
typedef struct frustum_uniforms {
    float planes[6][4];
    vec3s eye;
    float half_height;
    uint32_t is_orthographic;
    uint32_t first_shape_texel;
    uint32_t first_command;
} frustum_uniforms;

/* Its address is the `user` of both pathways. */
static char identity;

drl_merging_state *drl_merging_state_of(const drl_pathway_context *context) {
    return context->user == &identity ? context->state : NULL;
}

static void stop(const drl_pathway_context *context) {
    drl_merging_state *self = context->state;
    drl_buffer_drop(context->device, &self->cells);
    drl_merger_free(context->device, &self->merger);
    drl_pathway_state_stop(context);
}

static bool has_candidates(const drl_pathway_context *context) {
    for (uint32_t i = 0; i < context->batch_count; i++) {
        if (context->batches[i].candidates) {
            return true;
        }
    }
    return false;
}

static drl_result upload_cells(const drl_pathway_context *context) {
    drl_merging_state *self = context->state;
    const drl_proxies *proxies = context->proxies;
    bool is_needed = self->cells.size > 0;
    for (uint32_t i = 0; i < self->merger.passes.count; i++) {
        is_needed = is_needed || self->merger.passes.items[i].candidate_batch;
    }
    /* If the cells exceed one buffer, the viewport culls by itself, and no batch has candidates. */
    if (!is_needed || proxies->cell_count * sizeof(drl_cell) > context->device->max_buffer_size) {
        drl_buffer_drop(context->device, &self->cells);
        return DRL_OK;
    }
    return drl_buffer_follow(context->device, &self->cells, proxies->cells, sizeof(drl_cell),
                             (drl_range){0, proxies->cell_count}, proxies->changed_cells);
}

static drl_result prepare(const drl_pathway_context *context) {
    drl_merging_state *self = context->state;
    const bool culls_occluded = self->culls_occluded;
    self->culls_occluded = false;
    self->slot_count = context->proxies->slot_count;
    DRL_TRY(drl_pathway_state_prepare(context));
    DRL_TRY(drl_merger_prepare(context, &self->merger, culls_occluded));
    return upload_cells(context);
}

static drl_result cull_candidates(const drl_pathway_context *context,
                                  const drl_pass_batches *opaque) {
    drl_merging_state *self = context->state;
    const drl_mesh_commands *list = &self->merger.list;
    const drl_detail_view *view = opaque->candidate_batch->detail_view;
    frustum_uniforms uniforms = {.eye = view->eye,
                                 .half_height = view->half_height,
                                 .is_orthographic = view->is_orthographic,
                                 .first_shape_texel = drl_mesh_commands_first_shape_texel(list)};
    memcpy(uniforms.planes, opaque->candidate_batch->planes, sizeof(uniforms.planes));
    drl_packet packet = {
        .buffers = {self->cells.buffer, list->slot_buffer.buffer, list->command_buffer.buffer,
                    list->table_buffer.buffer},
        .uniforms = &uniforms,
        .uniform_size = sizeof(uniforms),
    };
    DRL_TRY(drl_programs_get(context->device, &self->merger.programs, &cull_cells_code,
                             &packet.program));
    return drl_mesh_commands_dispatch(context->device, opaque->commands, &packet,
                                      &uniforms.first_command);
}

static drl_result compute(const drl_pathway_context *context) {
    const drl_merger *merger = &((const drl_merging_state *)context->state)->merger;
    for (uint32_t i = 0; i < merger->passes.count; i++) {
        const drl_pass_batches *opaque = &merger->passes.items[i];
        DRL_TRY(opaque->candidate_batch ? cull_candidates(context, opaque) : DRL_OK);
    }
    return DRL_OK;
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    return drl_merger_draw(context, &((drl_merging_state *)context->state)->merger, pass, batch);
}

static drl_result preload(const drl_pathway_context *context, const drl_batch *batch) {
    return drl_merger_preload(context, &((drl_merging_state *)context->state)->merger, batch);
}

static bool must_preload_again(const drl_pathway_context *context) {
    return ((const drl_merging_state *)context->state)->merger.has_just_come_on;
}

#define MERGING_NEEDS (DRL_CAN_RUN_PACKETS | DRL_CAN_RUN_ANY_PASS)

#define MERGING_PATHWAY_DEFAULTS                                                                   \
    .state_size = sizeof(drl_merging_state), .user = &identity, .takes_materials = true,           \
    .splits_alpha = true, .start = drl_material_pathway_start, .stop = stop, .prepare = prepare,   \
    .draw = draw, .preload = preload, .must_preload_again = must_preload_again

const drl_pathway_desc drl_merged_meshes = {
    MERGING_PATHWAY_DEFAULTS,
    .needs = MERGING_NEEDS,
    .priority = DRL_PRIORITY_NATIVE,
};

const drl_pathway_desc drl_indirect_meshes = {
    MERGING_PATHWAY_DEFAULTS,
    .needs = MERGING_NEEDS | DRL_CAN_DRAW_INDIRECT | DRL_CAN_COMPUTE,
    .priority = DRL_PRIORITY_NATIVE,
    .is_for_hardware = true,
    .culls_itself = true,
    .chooses_levels = true,
    .needs_compute = has_candidates,
    .compute = compute,
};
