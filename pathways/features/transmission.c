/* Makes the picture that transmissive surfaces show: the scene so far, with the blended drawables
 * that lie behind those surfaces. The transparent pass then draws the surfaces themselves. */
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

/* Blended drawables write depth where they are solid, so they get a copy of the scene's. */
static void copy_and_blend(drl_graph *graph, drl_image background, drl_draw_list transmissive,
                           drl_draw_list blended) {
    const drl_image surfaces = add_depth(graph, "transmission.surfaces");
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "transmission.surfaces",
                                                 .depth = surfaces,
                                                 .draws = transmissive});
    const drl_image depth = add_depth(graph, "transmission.depth");
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "transmission",
                                                 .code = &copy_with_depth_code,
                                                 .run = submit_with_depth,
                                                 .reads = {drl_graph_find(graph, "color"),
                                                           drl_graph_find(graph, "depth")},
                                                 .colors = {background},
                                                 .depth = depth});
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "transmission.blended",
                                                 .colors = {background},
                                                 .depth = depth,
                                                 .draws = blended,
                                                 .behind = surfaces});
}

static void build(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    (void)user;
    const drl_draw_list transmissive =
        drl_graph_draw_list(graph, &(drl_draw_list_desc){.filter = DRL_DRAW_TRANSMISSIVE});
    if (drl_graph_list_is_empty(graph, transmissive)) {
        return;
    }
    const drl_draw_list blended =
        drl_graph_draw_list(graph, &(drl_draw_list_desc){.filter = DRL_DRAW_BLENDED});
    const drl_image background = drl_graph_image(
        graph, &(drl_image_desc){
                   .name = "transmission", .format = DRL_FORMAT_RGBA16F, .levels = DRL_ALL_LEVELS});
    if (drl_graph_list_is_empty(graph, blended)) {
        drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "transmission",
                                                     .code = &copy_code,
                                                     .reads = {drl_graph_find(graph, "color")},
                                                     .colors = {background}});
    } else {
        copy_and_blend(graph, background, transmissive, blended);
    }
    drl_graph_mipmaps(graph, background);
    drl_graph_set_lighting_image(graph, DRL_LIGHTING_BACKGROUND, background);
}

const drl_feature_desc drl_transmission_feature = {
    .name = "transmission",
    .stage = DRL_AT_TRANSPARENT,
    .order = -1,
    .needs = DRL_CAN_RUN_ANY_PASS,
    .build = build,
    .runs_in_secondary_views = true,
};
