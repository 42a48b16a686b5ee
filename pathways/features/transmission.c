/* Makes the picture that transmissive surfaces show. The feature "transmission" puts in the scene
 * so far, and the blended drawables behind the nearest such surface. "glass_behind_glass" adds the
 * next transmissive surface. The transparent pass then draws the nearest surfaces themselves. */
#include "pathways/features/features.h"

#include <shaders/copy.h>
#include <shaders/copy_with_depth.h>

static drl_image add_depth(drl_graph *graph, const char *name) {
    return drl_graph_image(graph, &(drl_image_desc){.name = name, .format = DRL_FORMAT_DEPTH});
}

static drl_result submit_with_depth(const drl_pass_context *context, void *user) {
    (void)user;
    drl_packet packet = *context->packet;
    packet.state.depth = DRL_DEPTH_TEST_AND_WRITE;
    packet.state.depth_compare = DRL_COMPARE_ALWAYS;
    return context->device->packets->submit(context->device, &packet);
}

static drl_image add_background(drl_graph *graph, const char *name) {
    return drl_graph_image(
        graph,
        &(drl_image_desc){.name = name, .format = DRL_FORMAT_RGBA16F, .levels = DRL_ALL_LEVELS});
}

/* Draws a list into `pass`'s background, and gives the result to the passes that follow. */
static void finish_background(drl_graph *graph, const drl_graph_pass_desc *pass) {
    drl_graph_pass(graph, pass);
    drl_graph_mipmaps(graph, pass->colors[0]);
    drl_graph_set_lighting_image(graph, DRL_LIGHTING_BACKGROUND, pass->colors[0]);
}

static drl_draw_list list_transmissive(drl_graph *graph) {
    return drl_graph_draw_list(graph, &(drl_draw_list_desc){.filter = DRL_DRAW_TRANSMISSIVE});
}

static void build(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    (void)user;
    const drl_draw_list transmissive = list_transmissive(graph);
    if (drl_graph_list_is_empty(graph, transmissive)) {
        return;
    }
    const drl_image nearest = add_depth(graph, "transmission.nearest");
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "transmission.nearest",
                                                 .depth = nearest,
                                                 .draws = transmissive});

    /* Blended drawables and farther glass write depth where they are solid, so they get a copy of
     * the scene's. */
    const drl_image scene = add_background(graph, "transmission.scene");
    const drl_image depth = add_depth(graph, "transmission.depth");
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "transmission.scene",
                                                 .code = &copy_with_depth_code,
                                                 .run = submit_with_depth,
                                                 .reads = {drl_graph_find(graph, "color"),
                                                           drl_graph_find(graph, "depth")},
                                                 .colors = {scene},
                                                 .depth = depth});
    const drl_draw_list blended =
        drl_graph_draw_list(graph, &(drl_draw_list_desc){.filter = DRL_DRAW_BLENDED});
    finish_background(graph, &(drl_graph_pass_desc){.name = "transmission.blended",
                                                    .colors = {scene},
                                                    .depth = depth,
                                                    .draws = blended,
                                                    .behind = nearest});
}

static void build_farther(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    (void)user;
    const drl_image scene = drl_graph_find(graph, "transmission.scene");
    if (!scene.id) {
        return;
    }
    const drl_draw_list transmissive = list_transmissive(graph);
    if (drl_graph_list_is_empty(graph, transmissive)) {
        return;
    }
    const drl_image nearest = drl_graph_find(graph, "transmission.nearest");
    const drl_image depth = drl_graph_find(graph, "transmission.depth");
    const drl_image background = add_background(graph, "transmission");
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "transmission",
                                                 .code = &copy_code,
                                                 .reads = {drl_image_level(scene, 0)},
                                                 .colors = {background}});
    finish_background(graph, &(drl_graph_pass_desc){.name = "transmission.farther",
                                                    .colors = {background},
                                                    .depth = depth,
                                                    .draws = transmissive,
                                                    .behind = nearest});
}

const drl_feature_desc drl_transmission_feature = {
    .name = "transmission",
    .stage = DRL_AT_TRANSPARENT,
    .order = -1,
    .needs = DRL_CAN_RUN_ANY_PASS,
    .build = build,
    .runs_in_secondary_views = true,
};

const drl_feature_desc drl_glass_behind_glass_feature = {
    .name = "glass_behind_glass",
    .stage = DRL_AT_TRANSPARENT,
    .order = -1,
    .needs = DRL_CAN_RUN_ANY_PASS,
    .build = build_farther,
    .runs_in_secondary_views = true,
};
