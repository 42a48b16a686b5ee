#include "pathways/common/sprites.h"

#include "pathways/common/pathways.h"

#include <shaders/sprite_instanced.h>

drl_result drl_draw_sprite_instances(const drl_pathway_context *context, const drl_pass *pass,
                                     const drl_batch *batch, drl_topology topology,
                                     uint32_t vertex_count) {
    drl_packet packet;
    DRL_TRY(drl_drawer_packet(context, pass, batch, &packet));
    packet.variant = drl_sprite_variant(packet.variant, batch);
    packet.state.topology = topology;
    packet.range.count = vertex_count;
    return drl_submit(context, &packet);
}

static drl_result start(const drl_pathway_context *context) {
    return drl_drawer_start(context, &sprite_instanced_code);
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    return drl_draw_sprite_instances(context, pass, batch, DRL_TRIANGLES, 6);
}

const drl_pathway_desc drl_instanced_sprites = {
    DRL_DRAWER_DEFAULTS, .priority = DRL_PRIORITY_NATIVE,
    .start = start,      .prepare = drl_drawer_prepare,
    .draw = draw,
};
