/* The parts of a viewport. Only the files beside this one see it: each stage of the frame is given
 * just the parts that it needs. */
#ifndef DRL_VIEWPORT_STATE_H
#define DRL_VIEWPORT_STATE_H

#include "core/viewport/culling/cameras.h"
#include "core/viewport/graph/compile.h"
#include "core/viewport/graph/features.h"
#include "core/viewport/graph/resources.h"
#include "core/viewport/graph/timing.h"
#include "core/viewport/picture_ring.h"
#include "core/viewport/proxies/pathways.h"

struct drl_viewport {
    drl_device_owner owner;
    drl_size headless_size;
    bool is_blacked_out;
    bool is_drawing;
    size_t upload_budget;

    /* In the order of the frame's stages. */
    drl_render_scene scene;
    drl_pathway_table pathways;
    drl_camera_list cameras;
    drl_frame_lights lights;
    drl_culler culler;
    drl_feature_table features;
    drl_history history;
    drl_resource_names resource_names;
    drl_frame_graph graph;
    drl_compiled_frame compiled;

    /* Of the last frame. */
    drl_frame_report report;
    drl_frame_timer timer;
    double world_time;   /* NAN before the first frame */
    drl_size drawn_size; /* of the picture that can be read; zero if there is none */
    drl_picture_ring pictures;
    drl_kept_texts reasons;
    char failure[DRL_MESSAGE_SIZE];
    char explanation[DRL_MESSAGE_SIZE]; /* the last that was asked for */
};

#endif
