#include "demo/examples/ring_native/native.h"

#include <shaders/ring_band.h>

typedef struct ring_state {
    drl_program program;
    drl_records records;
    struct {
        uint32_t steps;
        uint32_t parameter_texels;
    } uniforms;
} ring_state;

static drl_result start(const drl_pathway_context *context) {
    ring_state *state = context->state;
    return context->device->packets->program_create(context->device, &ring_band_code,
                                                    &state->program);
}

static void stop(const drl_pathway_context *context) {
    ring_state *state = context->state;
    context->device->packets->program_release(context->device, state->program);
    drl_records_drop(context->device, &state->records);
}

static drl_result prepare(const drl_pathway_context *context) {
    ring_state *state = context->state;
    state->uniforms.steps = RING_STEPS;
    state->uniforms.parameter_texels = context->proxies->parameter_size / 16;
    return drl_records_upload(context, &state->records);
}

drl_pathway_desc ring_native_desc(drl_kind kind) {
    return (drl_pathway_desc){
        .kind = kind,
        .needs = DRL_CAN_RUN_PACKETS,
        .priority = DRL_PRIORITY_NATIVE,
        .state_size = sizeof(ring_state),
        .start = start,
        .stop = stop,
        .prepare = prepare,
    };
}

drl_result ring_native_packet(const drl_pathway_context *context, const drl_pass *pass,
                              const drl_batch *batch, drl_packet *packet) {
    const ring_state *state = context->state;
    const drl_result result = drl_packet_for(context, pass, batch, &state->records, packet);
    packet->program = state->program;
    packet->range.count = 6 * RING_STEPS;
    packet->uniforms = &state->uniforms;
    packet->uniform_size = sizeof(state->uniforms);
    return result;
}
