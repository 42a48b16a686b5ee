/* Fast approximate anti-aliasing, on the tone-mapped picture and under the overlay. */
#include "pathways/features/features.h"

#include <drawlane/effect.h>

#include <shaders/fxaa.h>

static bool is_enabled(const drl_view *view, void *user) {
    (void)user;
    return view->fxaa;
}

static void build(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    (void)user;
    drl_graph_effect(graph, &(drl_graph_pass_desc){.name = "fxaa", .code = &fxaa_code});
}

const drl_feature_desc drl_fxaa_feature = {
    .name = "fxaa",
    .stage = DRL_AT_EFFECTS,
    .order = DRL_FXAA_ORDER,
    .needs = DRL_CAN_RUN_PACKETS,
    .is_enabled = is_enabled,
    .build = build,
};
