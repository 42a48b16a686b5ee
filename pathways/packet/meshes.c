/* Static meshes, with one instanced draw call for each batch. */
#include "pathways/packet/catalog.h"
#include "pathways/packet/material_packet.h"

const drl_pathway_desc drl_instanced_meshes = {
    DRL_PACKET_PATHWAY_DEFAULTS,
    .priority = DRL_PRIORITY_NATIVE,
    .takes_materials = true,
    .splits_alpha = true,
    .start = drl_material_pathway_start,
    .prepare = drl_pathway_state_prepare,
    .draw = drl_draw_mesh,
    .preload = drl_preload_mesh,
};
