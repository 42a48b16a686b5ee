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

static drl_result upload(drl_viewport *viewport) {
    DRL_TRY(drl_lighting_upload(viewport));
    for (uint32_t i = 0; i < viewport->kinds.count; i++) {
        if (viewport->kinds.items[i]->batches.count > 0) {
            DRL_TRY(prepare(viewport->kinds.items[i]));
        }
    }
    return DRL_OK;
}

static void note_pass_time(drl_viewport *viewport, uint32_t index) {
    const drl_device *device = viewport->device;
    const uint32_t pass_count = viewport->plan.passes.count;
    const bool is_known =
        viewport->times_device &&
        device->timed_pass_count ==
            (pass_count < DRL_MAX_TIMED_PASSES ? pass_count : DRL_MAX_TIMED_PASSES);
    const float seconds = drl_viewport_lap(viewport);
    viewport->times.drawing += seconds;
    if (index < DRL_MAX_TIMED_PASSES) {
        viewport->times.passes[viewport->times.pass_count++] =
            (drl_pass_time){viewport->plan.passes.items[index].name, seconds,
                            is_known ? device->pass_seconds[index] : -1};
    }
}

static drl_result run_passes(drl_viewport *viewport) {
    const drl_plan *plan = &viewport->plan;
    drl_device *device = viewport->device;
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
        note_pass_time(viewport, index);
    }
    return DRL_OK;
}

drl_result drl_plan_run(drl_viewport *viewport) {
    const drl_plan *plan = &viewport->plan;
    drl_device *device = viewport->device;
    drl_frame_times *times = &viewport->times;
    const double waited = device->counters.wait_seconds;
    const drl_frame frame = {plan->targets.items, plan->targets.count, plan->passes.items,
                             plan->passes.count, viewport->times_device};
    DRL_TRY(device->backend->begin_frame(device, &frame));
    times->drawing = drl_viewport_lap(viewport);
    drl_result result = upload(viewport);
    times->uploading = drl_viewport_lap(viewport);
    result = result == DRL_OK ? run_passes(viewport) : result;
    const drl_result ended = device->backend->end_frame(device);
    times->drawing += drl_viewport_lap(viewport) - (float)(device->counters.wait_seconds - waited);
    return ended != DRL_OK ? ended : result;
}
