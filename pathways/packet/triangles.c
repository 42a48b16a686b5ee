/* The kind "triangles", to which all portable pathways lower. */
#include "pathways/packet/catalog.h"
#include "pathways/packet/material_packet.h"

#include <drawlane/triangles.h>

#include <shaders/triangles.h>

static drl_result start(const drl_pathway_context *context) {
    return drl_pathway_state_start(context, &triangles_code);
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    if (batch->geometry->topology != DRL_TRIANGLES) {
        return DRL_OK;
    }
    const bool is_distance_field = batch->look.variant & DRL_TRIANGLES_DISTANCE_FIELD;
    drl_material_uniforms uniforms;
    drl_sampling sampling;
    drl_packet packet;
    if (batch->look.material.generation) {
        const drl_vertex_source source =
            is_distance_field ? DRL_VERTICES_OF_GLYPHS : DRL_VERTICES_OF_MESH;
        DRL_TRY(drl_material_packet(context, pass, batch, source, &uniforms, &packet));
        uniforms.is_in_world = (batch->look.variant & DRL_TRIANGLES_DISPLACES_IN_WORLD) != 0;
    } else {
        DRL_TRY(drl_pathway_state_packet(context, pass, batch, &packet));
        packet.variant &= ~(uint32_t)DRL_LIGHTING_VARIANTS;
        packet.variant |= is_distance_field ? DRL_VARIANT_OWN : 0;
        const bool uses_alpha = batch->look.blend != DRL_BLEND_OPAQUE && !is_distance_field;
        sampling = drl_packet_sampling(context, pass, uses_alpha, &packet);
        packet.uniforms = &sampling;
        packet.uniform_size = sizeof(sampling);
    }
    DRL_TRY(drl_use_geometry(context->device, batch, &packet));
    if (!(batch->look.variant & DRL_TRIANGLES_DOUBLE_SIDED) && !pass->draws_casters) {
        packet.state.cull = DRL_CULL_BACK;
    }
    return drl_submit(context, &packet);
}

const drl_pathway_desc drl_plain_triangles = {
    DRL_PACKET_PATHWAY_DEFAULTS,
    .priority = DRL_PRIORITY_NATIVE,
    .start = start,
    .prepare = drl_pathway_state_prepare,
    .draw = draw,
    .takes_materials = true,
    .splits_alpha = true,
};
