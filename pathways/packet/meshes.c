/* Static meshes, with one instanced draw call for each batch, or with batches merged into
 * multi-draws. */
#include "pathways/packet/catalog.h"
#include "pathways/packet/material_packet.h"
#include "pathways/packet/merging/merger.h"

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(drl_mesh_packet(context, pass, batch, &uniforms, &packet));
    return drl_submit(context, &packet);
}

const drl_pathway_desc drl_instanced_meshes = {
    DRL_PACKET_PATHWAY_DEFAULTS,
    .priority = DRL_PRIORITY_NATIVE,
    .takes_materials = true,
    .splits_alpha = true,
    .start = drl_material_pathway_start,
    .prepare = drl_pathway_state_prepare,
    .draw = draw,
};

typedef struct merging_state {
    drl_pathway_state base;
    drl_merger merger;
} merging_state;

static void stop_merged(const drl_pathway_context *context) {
    drl_merger_free(context->device, &((merging_state *)context->state)->merger);
    drl_pathway_state_stop(context);
}

static drl_result prepare_merged(const drl_pathway_context *context) {
    DRL_TRY(drl_pathway_state_prepare(context));
    return drl_merger_prepare(context, &((merging_state *)context->state)->merger);
}

static drl_result draw_merged(const drl_pathway_context *context, const drl_pass *pass,
                              const drl_batch *batch) {
    return drl_merger_draw(context, &((merging_state *)context->state)->merger, pass, batch, draw);
}

const drl_pathway_desc drl_merged_meshes = {
    .needs = DRL_MERGER_NEEDS,
    .priority = DRL_PRIORITY_NATIVE,
    .state_size = sizeof(merging_state),
    .takes_materials = true,
    .splits_alpha = true,
    .start = drl_material_pathway_start,
    .stop = stop_merged,
    .prepare = prepare_merged,
    .draw = draw_merged,
};
