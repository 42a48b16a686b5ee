#include "core/viewport/draw_list/pathway_calls.h"

#include "core/base/try.h"
#include "core/viewport/draw_list/preload.h"
#include "core/viewport/proxies/changes.h"

static drl_result blame(const drl_kind_state *kind, drl_result result) {
    if (result != DRL_OK) {
        drl_fail(result, "pathway %s: %s", kind->pathway->desc.name, drl_error_message());
    }
    return result;
}

void drl_batches_clear(const drl_render_scene *scene) {
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        drl_kind_state *kind = scene->kinds.items[i];
        kind->batches.count = 0;
        kind->emitted.count = 0;
        kind->computes = false;
    }
}

static void show_batches(const drl_kind_state *kind) {
    kind->pathway->context.batches = kind->batches.items;
    kind->pathway->context.batch_count = kind->batches.count;
}

static bool wants_compute(const drl_kind_state *kind) {
    const drl_pathway *pathway = kind->pathway;
    if (!pathway || !pathway->desc.compute) {
        return false;
    }
    /* A simulation goes on out of sight, and must hear of its last proxy's removal. */
    const bool has_work = kind->batches.count > 0 || kind->registry.used_count > 0 ||
                          drl_dirty_set_count(&kind->changes[DRL_SLOT_REMOVED].unsent) > 0;
    show_batches(kind);
    return has_work &&
           (!pathway->desc.needs_compute || pathway->desc.needs_compute(&pathway->context));
}

bool drl_pathways_plan_compute(const drl_render_scene *scene) {
    bool any_computes = false;
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        drl_kind_state *kind = scene->kinds.items[i];
        kind->computes = wants_compute(kind);
        any_computes = any_computes || kind->computes;
    }
    return any_computes;
}

static drl_result prepare(drl_kind_state *kind) {
    drl_pathway *pathway = kind->pathway;
    DRL_TRY(drl_kind_list_changes(kind));
    show_batches(kind);
    if (pathway->desc.prepare) {
        DRL_TRY(blame(kind, pathway->desc.prepare(&pathway->context)));
    }
    if (pathway->desc.must_preload_again && pathway->desc.must_preload_again(&pathway->context)) {
        drl_dirty_set_add_range(&kind->looks.unloaded, 0, kind->looks.summaries.count);
    }
    drl_kind_clear_changes(kind);
    return DRL_OK;
}

drl_result drl_pathways_prepare(const drl_render_scene *scene, bool preloads) {
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        drl_kind_state *kind = scene->kinds.items[i];
        if (kind->batches.count > 0 || kind->computes ||
            (preloads && drl_kind_has_preloads(kind))) {
            DRL_TRY(prepare(kind));
        }
    }
    return DRL_OK;
}

drl_result drl_pathways_compute(const drl_render_scene *scene) {
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        const drl_kind_state *kind = scene->kinds.items[i];
        if (kind->computes) {
            DRL_TRY(blame(kind, kind->pathway->desc.compute(&kind->pathway->context)));
        }
    }
    return DRL_OK;
}

drl_result drl_step_draw(const drl_step *step, const drl_pass *pass) {
    const drl_pathway *pathway = step->kind->pathway;
    const drl_batch *batches = step->kind->batches.items + step->batches.first;
    for (uint32_t i = 0; i < step->batches.count; i++) {
        DRL_TRY(blame(step->kind, pathway->desc.draw(&pathway->context, pass, &batches[i])));
    }
    return DRL_OK;
}
