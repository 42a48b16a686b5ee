#include "pathways/packet/merging/depth_pyramid.h"

#include <shaders/depth_pyramid.h>
#include <shaders/depth_pyramid_samples.h>

enum {
    TOP_SIZE = 4 /* a test reads this many texels along a side anyway, so needs no smaller level */
};

static uint32_t side_for(uint32_t pixels) {
    uint32_t side = 1;
    while (side * DRL_PYRAMID_TEXEL_SIZE < pixels) {
        side *= 2;
    }
    return side;
}

drl_image drl_add_depth_pyramid(drl_graph *graph, drl_image depth) {
    const drl_image_desc source = drl_graph_describe(graph, depth);
    drl_image_desc desc = {.name = "depth_pyramid",
                           .format = DRL_FORMAT_R32F,
                           .width = side_for(source.width),
                           .height = side_for(source.height),
                           .levels = 1};
    while ((desc.width | desc.height) >> (desc.levels - 1) >= 2 * TOP_SIZE) {
        desc.levels++;
    }
    const drl_image pyramid = drl_graph_image(graph, &desc);
    for (uint32_t level = 0; level < desc.levels; level++) {
        const int32_t reduction = level == 0 ? DRL_PYRAMID_TEXEL_SIZE : 2;
        const bool reads_samples = level == 0 && source.is_multisampled;
        drl_graph_pass(
            graph, &(drl_graph_pass_desc){
                       .name = desc.name,
                       .colors = {drl_image_level(pyramid, level)},
                       .reads = {level == 0 ? depth : drl_image_level(pyramid, level - 1)},
                       .code = reads_samples ? &depth_pyramid_samples_code : &depth_pyramid_code,
                       .uniforms = &reduction,
                       .uniform_size = sizeof(reduction),
                   });
    }
    return pyramid;
}
