/* Sprites as instanced quads. */
#include "pathways/packet/sprites.h"

#include "pathways/packet/catalog.h"
#include "pathways/packet/material_packet.h"

#include <shaders/sprite_instanced.h>

const uint32_t drl_quad_indices[6] = {0, 1, 2, 2, 1, 3};

void drl_sprite_packet_finish(const drl_pathway_context *context, const drl_pass *pass,
                              const drl_batch *batch, drl_sprite_uniforms *uniforms,
                              drl_packet *packet) {
    packet->variant &= ~(uint32_t)DRL_LIGHTING_VARIANTS;
    packet->variant |= (batch->look.variant + 4 * batch->texture_count) * DRL_VARIANT_OWN;
    for (uint32_t i = 0; i < batch->texture_count; i++) {
        packet->textures[i] = batch->textures[i];
    }
    const uint32_t count = batch->texture_count ? batch->texture_count : 1;
    uniforms->sampling = drl_packet_sampling(
        context, pass, batch->look.blend == DRL_BLEND_OPAQUE ? 0 : count, packet);
    packet->uniforms = uniforms;
    packet->uniform_size = sizeof(*uniforms);
}

static drl_result start(const drl_pathway_context *context) {
    return drl_pathway_state_start(context, &sprite_instanced_code);
}

static drl_result submit_quads(const drl_pathway_context *context, drl_packet *packet) {
    DRL_TRY(context->device->packets->stream(context->device, drl_quad_indices,
                                             sizeof(drl_quad_indices), &packet->indices));
    packet->vertex_count = 4;
    packet->range.count = DRL_COUNT_OF(drl_quad_indices);
    return drl_submit(context, packet);
}

drl_result drl_draw_sprites_with_material(const drl_pathway_context *context, const drl_pass *pass,
                                          const drl_batch *batch) {
    const drl_vertex_source source = DRL_VERTICES_OF_SPRITES + batch->look.variant;
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(drl_material_packet(context, pass, batch, source, &uniforms, &packet));
    return submit_quads(context, &packet);
}

drl_result drl_draw_sprites(const drl_pathway_context *context, const drl_pass *pass,
                            const drl_batch *batch, drl_sprite_submitter *submit) {
    if (batch->look.material.generation) {
        return drl_draw_sprites_with_material(context, pass, batch);
    }
    drl_packet packet;
    DRL_TRY(drl_pathway_state_packet(context, pass, batch, &packet));
    drl_sprite_uniforms uniforms = {0};
    drl_sprite_packet_finish(context, pass, batch, &uniforms, &packet);
    return submit(context, &packet);
}

static drl_result preload_packet(const drl_pathway_context *context, drl_packet *packet) {
    return context->device->packets->preload(context->device, packet);
}

drl_result drl_preload_sprites(const drl_pathway_context *context, const drl_batch *batch) {
    if (!batch->look.material.generation) {
        return drl_draw_sprites(context, batch->pass, batch, preload_packet);
    }
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(drl_material_packet(context, batch->pass, batch, DRL_VERTICES_OF_SPRITES, &uniforms,
                                &packet));
    return preload_packet(context, &packet);
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    return drl_draw_sprites(context, pass, batch, submit_quads);
}

const drl_pathway_desc drl_instanced_sprites = {
    DRL_PACKET_PATHWAY_DEFAULTS,
    .priority = DRL_PRIORITY_NATIVE,
    .mixes_textures = true,
    .takes_materials = true,
    .start = start,
    .prepare = drl_pathway_state_prepare,
    .draw = draw,
    .preload = drl_preload_sprites,
};
