/* Static meshes, with one instanced draw call for each batch. */
#include "pathways/packet/catalog.h"
#include "pathways/packet/material_packet.h"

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
