/* The passes that draw the world: opaque drawables, and then transparent ones. */
#include "pathways/features/features.h"

static void add_pass(drl_graph *graph, const char *name, drl_draw_filter filter) {
    drl_graph_pass(graph,
                   &(drl_graph_pass_desc){
                       .name = name,
                       .colors = {drl_graph_find(graph, "color")},
                       .depth = drl_graph_find(graph, "depth"),
                       .draws = drl_graph_draw_list(graph, &(drl_draw_list_desc){.filter = filter}),
                   });
}

static void build_opaque(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    (void)user;
    add_pass(graph, "opaque", DRL_DRAW_OPAQUE);
}

static void build_transparent(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    (void)user;
    add_pass(graph, "transparent", DRL_DRAW_TRANSPARENT);
}

const drl_feature_desc drl_opaque_feature = {
    .name = "opaque",
    .stage = DRL_AT_OPAQUE,
    .build = build_opaque,
    .runs_in_secondary_views = true,
};

const drl_feature_desc drl_transparent_feature = {
    .name = "transparent",
    .stage = DRL_AT_TRANSPARENT,
    .build = build_transparent,
    .runs_in_secondary_views = true,
};
