/* Carrying out a plan on the device. */
#include "core/viewport/state.h"

static drl_result blame(const drl_kind_state *kind, drl_result result) {
    if (result != DRL_OK) {
        drl_fail(result, "pathway %s: %s", kind->pathway->desc.name, drl_error_message());
    }
    return result;
}

static drl_result prepare(drl_kind_state *kind) {
    drl_pathway *pathway = kind->pathway;
    DRL_TRY(drl_kind_list_changes(kind));
    pathway->context.batches = kind->batches.items;
    pathway->context.batch_count = kind->batches.count;
    if (pathway->desc.prepare) {
        DRL_TRY(blame(kind, pathway->desc.prepare(&pathway->context)));
    }
    drl_kind_set_unsent(kind, false);
    return DRL_OK;
}

static drl_result run_computes(const drl_viewport *viewport) {
    for (uint32_t i = 0; i < viewport->kinds.count; i++) {
        const drl_kind_state *kind = viewport->kinds.items[i];
        if (kind->batches.count > 0 && kind->pathway->desc.compute) {
            DRL_TRY(blame(kind, kind->pathway->desc.compute(&kind->pathway->context)));
        }
    }
    return DRL_OK;
}

static drl_result run_step(drl_device *device, const drl_pass *pass, const drl_step *step) {
    if (step->effect) {
        return drl_effect_draw(device, step);
    }
    const drl_pathway *pathway = step->kind->pathway;
    const drl_batch *batches = step->kind->batches.items + step->batches.first;
    for (uint32_t i = 0; i < step->batches.count; i++) {
        DRL_TRY(blame(step->kind, pathway->desc.draw(&pathway->context, pass, &batches[i])));
    }
    return DRL_OK;
}

static drl_result run_passes(drl_viewport *viewport) {
    const drl_plan *plan = &viewport->plan;
    drl_device *device = viewport->device;
    DRL_TRY(drl_lighting_upload(viewport));
    for (uint32_t i = 0; i < viewport->kinds.count; i++) {
        if (viewport->kinds.items[i]->batches.count > 0) {
            DRL_TRY(prepare(viewport->kinds.items[i]));
        }
    }
    for (uint32_t index = 0, step = 0; index < plan->passes.count; index++) {
        const drl_pass *pass = &plan->passes.items[index];
        DRL_TRY(device->backend->begin_pass(device, pass));
        drl_result result = pass->type == DRL_PASS_COMPUTE ? run_computes(viewport) : DRL_OK;
        for (;
             result == DRL_OK && step < plan->steps.count && plan->steps.items[step].pass == index;
             step++) {
            result = run_step(device, pass, &plan->steps.items[step]);
        }
        device->backend->end_pass(device);
        DRL_TRY(result);
    }
    return DRL_OK;
}

drl_result drl_plan_run(drl_viewport *viewport) {
    const drl_plan *plan = &viewport->plan;
    drl_device *device = viewport->device;
    const drl_frame frame = {plan->targets.items, plan->targets.count, plan->passes.items,
                             plan->passes.count};
    DRL_TRY(device->backend->begin_frame(device, &frame));
    const drl_result result = run_passes(viewport);
    const drl_result ended = device->backend->end_frame(device);
    return ended != DRL_OK ? ended : result;
}
