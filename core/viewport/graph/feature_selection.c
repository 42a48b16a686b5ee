#include "core/viewport/graph/feature_selection.h"

#include "core/base/try.h"
#include "core/device/capabilities.h"
#include "core/viewport/proxies/pathways.h"

static const drl_pathway_context *pathway_of(const drl_build_input *input,
                                             const drl_feature *feature) {
    const char *name = feature->desc.pathway;
    return name ? drl_chosen_pathway(input->culler->scene, input->device, name) : NULL;
}

static bool is_enabled(const drl_build_input *input, const drl_feature *feature,
                       const drl_view *view) {
    const drl_feature_desc *desc = &feature->desc;
    return (desc->is_required || !drl_missing_capability(input->device, desc->needs)) &&
           (!desc->pathway || pathway_of(input, feature)) &&
           (!desc->is_enabled || desc->is_enabled(view, desc->user));
}

drl_result drl_select_features(drl_graph *graph, drl_feature_stage first, drl_feature_stage last,
                               drl_feature_selection *selection) {
    const drl_build_input *input = graph->input;
    const drl_feature_table *table = input->features;
    *selection = (drl_feature_selection){
        .features = DRL_ARENA_NEW(&graph->frame->arena, drl_feature *, table->features.count)};
    if (!selection->features) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < table->features.count; i++) {
        drl_feature *feature = &table->features.items[i];
        const drl_feature_stage stage = feature->desc.stage;
        if (stage >= first && stage <= last &&
            (feature->desc.runs_in_secondary_views || !graph->lists.is_secondary) &&
            is_enabled(input, feature, &graph->lists.setup->view)) {
            selection->features[selection->count++] = feature;
            selection->has_effects = selection->has_effects || stage == DRL_AT_EFFECTS;
            selection->needs_stencil = selection->needs_stencil || feature->desc.needs_stencil;
        }
    }
    return DRL_OK;
}

static drl_result claim_state(drl_graph *graph, const drl_feature *feature) {
    graph->state = NULL;
    if (feature->desc.state_size == 0) {
        return DRL_OK;
    }
    drl_history_entry *entry = drl_history_claim(
        graph->resources.history,
        (drl_history_key){DRL_HISTORY_STATE, feature->id, graph->resources.camera, ""});
    if (entry && !entry->state) {
        entry->state = drl_allocate(1, feature->desc.state_size);
    }
    graph->state = entry ? entry->state : NULL;
    return graph->state ? DRL_OK : DRL_ERROR_MEMORY;
}

static drl_result check_needs(const drl_device *device, const drl_feature_desc *desc) {
    const char *missing = drl_missing_capability(device, desc->needs);
    if (missing) {
        return drl_fail(DRL_ERROR_UNSUPPORTED,
                        "feature %s cannot run: the %s device, %s, has no %s", desc->name,
                        device->backend->name, device->name, missing);
    }
    return DRL_OK;
}

drl_result drl_run_features(drl_graph *graph, const drl_feature_selection *selection) {
    const drl_build_input *input = graph->input;
    for (uint32_t i = 0; i < selection->count; i++) {
        drl_feature *feature = selection->features[i];
        DRL_TRY(check_needs(input->device, &feature->desc));
        graph->passes.feature = feature;
        graph->resources.feature = feature->id;
        graph->pathway = pathway_of(input, feature);
        DRL_TRY(claim_state(graph, feature));
        feature->desc.build(graph, &graph->lists.setup->view, feature->desc.user);
        if (graph->mistake.code != DRL_OK) {
            return drl_error_restore(&graph->mistake);
        }
    }
    return DRL_OK;
}
