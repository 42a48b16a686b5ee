/* Turns the descriptor of a pass into an operation of the frame graph. */
#ifndef DRL_VIEWPORT_GRAPH_PASSES_H
#define DRL_VIEWPORT_GRAPH_PASSES_H

#include "core/viewport/graph/features.h"
#include "core/viewport/graph/lighting_images.h"

/* What a pass inherits from the feature and the camera that it is declared for. */
typedef struct drl_pass_scope {
    drl_device *device;
    drl_feature *feature;
    drl_pass_uniforms uniforms;
    drl_lighting_images lighting;
    drl_texture camera_target;
    const drl_image_node *camera_depth; /* NULL outside the cameras */
    uint32_t anisotropy;
} drl_pass_scope;

/* `program` is that of the descriptor's code if the caller has looked it up, and otherwise zero. */
drl_result drl_add_pass(drl_frame_graph *graph, const drl_pass_scope *scope,
                        const drl_graph_pass_desc *desc, drl_program program);

/* The program is zero if its code does not compile. */
drl_result drl_pass_program(const drl_pass_scope *scope, const drl_program_code *code,
                            drl_program *program);

#endif
