/* The calls of drawlane/graph.h with which features learn about lights, and give them maps. */
#include "core/viewport/graph/builder.h"

#include <cglm/struct.h>

const drl_light_info *drl_graph_light(const drl_graph *graph, uint32_t index) {
    const drl_frame_lights *lights = graph->lists.lights;
    return index < lights->lights.count ? &lights->lights.items[index].info : NULL;
}

static float size_in(const drl_view_setup *setup, drl_sphere bounds) {
    if (!drl_frustum_touches(&setup->frustum, &bounds)) {
        return 0;
    }
    if (setup->view.projection == DRL_PERSPECTIVE) {
        return drl_detail_size(&setup->detail, bounds);
    }
    const vec3s local = drl_point_in_eye_space(&setup->eye, bounds.center);
    return bounds.radius / (setup->half_size.y + hypotf(local.x, local.y));
}

float drl_graph_screen_size(const drl_graph *graph, drl_sphere bounds) {
    const drl_camera_list *cameras = graph->input->cameras;
    float largest = 0;
    for (uint32_t i = 0; i < cameras->count; i++) {
        const float size = size_in(&cameras->items[i].setup, bounds);
        largest = size > largest ? size : largest;
    }
    return largest;
}

bool drl_graph_casters_changed(drl_graph *graph, drl_sphere bounds) {
    return drl_caster_changes_touch(&graph->lists.culler->scene->context.casters, bounds, true);
}

bool drl_graph_meshes_changed(drl_graph *graph, drl_sphere bounds) {
    return drl_caster_changes_touch(&graph->lists.culler->scene->context.casters, bounds, false);
}

void drl_graph_set_light_map(drl_graph *graph, uint32_t index, const drl_light_map *map) {
    const drl_result result =
        graph->passes.feature->desc.stage == DRL_BEFORE_CAMERAS
            ? drl_lights_set_map(graph->lists.lights, index, map)
            : drl_fail(DRL_ERROR_CONFLICT, "it works only at DRL_BEFORE_CAMERAS");
    drl_graph_check(graph, result, "drl_graph_set_light_map", NULL);
}
