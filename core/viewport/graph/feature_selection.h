/* Chooses the features that run for a view, and calls them in their order. */
#ifndef DRL_VIEWPORT_GRAPH_FEATURE_SELECTION_H
#define DRL_VIEWPORT_GRAPH_FEATURE_SELECTION_H

#include "core/viewport/graph/builder.h"

/* The features that run for one camera, or for one of the two stages outside the cameras. */
typedef struct drl_feature_selection {
    drl_feature **features;
    uint32_t count;
    bool has_effects;
    bool needs_stencil;
} drl_feature_selection;

drl_result drl_select_features(drl_graph *graph, drl_feature_stage first, drl_feature_stage last,
                               drl_feature_selection *selection);
drl_result drl_run_features(drl_graph *graph, const drl_feature_selection *selection);

#endif
