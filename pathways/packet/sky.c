/* The sky, as one full-screen triangle at the far plane. */
#include "pathways/packet/catalog.h"
#include "pathways/packet/pathway_state.h"

#include <drawlane/sky.h>

#include <shaders/sky.h>

static drl_result start(const drl_pathway_context *context) {
    return drl_pathway_state_start(context, &sky_code);
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    /* The sky is no object, so a draw list with a material leaves it out, and it has no depth. */
    if (batch->look.material.generation || pass->type == DRL_PASS_DEPTH) {
        return DRL_OK;
    }
    const drl_pathway_state *state = context->state;
    drl_packet packet = drl_packet_start(pass, &batch->look);
    packet.program = state->program;
    packet.variant &= ~(uint32_t)DRL_LIGHTING_VARIANTS;
    packet.state.depth = DRL_DEPTH_TEST;
    packet.range.count = 3;
    packet.uniforms = drl_proxy_parameters(context->proxies, batch->slots[0]);
    packet.uniform_size = sizeof(drl_sky_parameters);
    return drl_submit(context, &packet);
}

const drl_pathway_desc drl_shaded_sky = {
    DRL_PACKET_PATHWAY_DEFAULTS, .priority = DRL_PRIORITY_NATIVE, .start = start, .draw = draw,
    .takes_materials = true,
};
