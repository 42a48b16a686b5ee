#include "pathways/common/pathways.h"
#include "pathways/common/sprites.h"

#include <shaders/sprite_pulled.h>

/* Vertex pulling: one draw with no instances, as instances of six vertices leave most of a GPU's
 * lanes idle. */
static drl_result start(const drl_pathway_context *context) {
    return drl_drawer_start(context, &sprite_pulled_code);
}

static drl_result gather_slots(const drl_pathway_context *context, const drl_batch *batch) {
    drl_texel *texels = drl_drawer_append(context->state, ((size_t)batch->count + 3) / 4);
    if (!texels) {
        return DRL_ERROR_MEMORY;
    }
    memcpy(texels, batch->slots, batch->count * sizeof(*batch->slots));
    return DRL_OK;
}

static drl_result prepare(const drl_pathway_context *context) {
    return drl_drawer_prepare_with(context, gather_slots);
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    const drl_drawer *drawer = context->state;
    const uint32_t first_texel = drl_drawer_batch_start(context, batch);
    drl_packet packet = drl_packet_start(pass, &batch->look);
    packet.program = drawer->programs.items[0].program;
    packet.variant = drl_sprite_variant(packet.variant, batch);
    packet.buffers[0] = drawer->records.buffer;
    packet.buffers[1] = drawer->data_buffer.buffer;
    packet.range.count = 6 * batch->count;
    packet.uniforms = &first_texel;
    packet.uniform_size = sizeof(first_texel);
    return drl_submit(context, &packet);
}

static const drl_pathway_desc pulled_sprites = {
    DRL_DRAWER_DEFAULTS, .priority = DRL_PRIORITY_SPECIALISED, .start = start, .prepare = prepare,
    .draw = draw,
};

drl_result drl_vulkan_pathways_add(drl_viewport *viewport) {
    static const drl_pathway_entry entries[] = {
        {"sprite", "sprite.vulkan.pulled", &pulled_sprites},
        DRL_PACKET_PATHWAYS("vulkan"),
    };
    return drl_pathways_add(viewport, "vulkan", entries, DRL_COUNT_OF(entries));
}
