/* Carries out a compiled frame on the device. */
#ifndef DRL_VIEWPORT_GRAPH_EXECUTE_H
#define DRL_VIEWPORT_GRAPH_EXECUTE_H

#include "core/viewport/graph/compile.h"
#include "core/viewport/graph/timing.h"

typedef struct drl_execute_input {
    drl_device *device;
    const drl_frame_graph *graph;
    const drl_render_scene *scene;
    bool is_blacked_out;
    drl_frame_lights *lights;
    drl_frame_timer *timer;
    size_t upload_budget;
} drl_execute_input;

/* Gives the number of passes that the frame has. */
drl_result drl_frame_execute(drl_compiled_frame *frame, const drl_execute_input *input,
                             uint32_t *pass_count);

#endif
