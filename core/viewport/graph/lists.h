/* Turns the descriptor of a draw list into a culling query, and runs that. */
#ifndef DRL_VIEWPORT_GRAPH_LISTS_H
#define DRL_VIEWPORT_GRAPH_LISTS_H

#include "core/viewport/culling/culler.h"
#include "core/viewport/culling/lights.h"
#include "core/viewport/graph/frame_graph.h"

/* What a draw list inherits from the camera that it is declared for. */
typedef struct drl_list_scope {
    const drl_device *device;
    drl_culler *culler;
    drl_frame_lights *lights;
    const drl_view_setup *setup; /* outside the cameras, it has only the picture's size */
    bool has_camera;             /* or a secondary view, which stands in for one */
    bool is_secondary;
    uint32_t camera_index; /* of the camera's entity */
} drl_list_scope;

/* Sets up a view whose missing members are the scope's. The result lasts for the frame. NULL on
 * failure. */
const drl_view_setup *drl_set_up_view(drl_frame_graph *graph, const drl_list_scope *scope,
                                      const drl_secondary_view *desc);

drl_result drl_add_list(drl_frame_graph *graph, const drl_list_scope *scope,
                        const drl_draw_list_desc *desc);

#endif
