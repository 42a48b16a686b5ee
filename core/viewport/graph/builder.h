/* The drl_graph that a feature's `build` is given. Its calls, which drawlane/graph.h declares, pass
 * each declaration on with the right scope, and remember the first mistake. */
#ifndef DRL_VIEWPORT_GRAPH_BUILDER_H
#define DRL_VIEWPORT_GRAPH_BUILDER_H

#include "core/base/saved_error.h"
#include "core/viewport/graph/build_input.h"
#include "core/viewport/graph/lists.h"
#include "core/viewport/graph/passes.h"
#include "core/viewport/graph/resources.h"

struct drl_graph {
    const drl_build_input *input;
    drl_frame_graph *frame;
    drl_resource_names *names;
    drl_resource_scope resources;
    drl_list_scope lists;
    drl_pass_scope passes;

    /* Of the feature that is building. */
    unsigned char *state;
    const drl_pathway_context *pathway;

    drl_saved_error mistake; /* its code is DRL_OK until there is one */
};

/* Records the frame's first mistake, and adds to its message which declaration caused it. `name`
 * may be NULL. Returns whether `result` is DRL_OK. */
bool drl_graph_check(drl_graph *graph, drl_result result, const char *what, const char *name);

#endif
