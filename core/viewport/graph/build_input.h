/* The parts of the viewport from which a frame graph is built. */
#ifndef DRL_VIEWPORT_GRAPH_BUILD_INPUT_H
#define DRL_VIEWPORT_GRAPH_BUILD_INPUT_H

#include "core/viewport/culling/cameras.h"
#include "core/viewport/culling/culler.h"
#include "core/viewport/culling/lights.h"
#include "core/viewport/graph/features.h"
#include "core/viewport/graph/resources.h"

typedef struct drl_build_input {
    drl_device *device;
    drl_size picture_size;
    bool is_blacked_out; /* no feature builds, and the picture is only cleared */
    const drl_camera_list *cameras;
    drl_feature_table *features;
    drl_frame_lights *lights;
    drl_culler *culler;
    drl_history *history;
    drl_resource_names *names; /* a scratch array */
} drl_build_input;

#endif
