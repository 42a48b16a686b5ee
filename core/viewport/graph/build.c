#include "core/viewport/graph/build.h"

#include "core/base/try.h"
#include "core/viewport/graph/feature_selection.h"
#include "core/viewport/graph/transfers.h"

/* Makes later declarations inherit from a camera or, if `camera` is none, from the whole picture.
 */
static void enter_view(drl_graph *graph, const drl_view_setup *setup, drl_entity camera) {
    graph->resources.camera = camera;
    graph->resources.area = (drl_camera_area){setup->target_size, setup->rect};
    graph->lists.setup = setup;
    graph->lists.has_camera = camera.generation != 0;
    graph->lists.camera_index = camera.index;
    graph->passes.camera_depth = NULL;
    graph->passes.camera_target = setup->view.target;
    graph->passes.anisotropy = setup->view.anisotropy;
    graph->passes.uniforms = graph->lists.lights->uniforms;
    drl_view_setup_write(setup, &graph->passes.uniforms);
}

/* NULL on failure. */
static drl_image_node *add_named_image(drl_graph *graph, const drl_image_desc *desc) {
    drl_image_node *image = drl_declare_image(graph->frame, &graph->resources, desc);
    if (!image) {
        drl_fail(drl_error_code(), "image %s: %s", desc->name, drl_error_message());
        return NULL;
    }
    return drl_resource_names_add(graph->names, desc->name, image->id, false) == DRL_OK ? image
                                                                                        : NULL;
}

static drl_image_node *add_output(drl_graph *graph, drl_texture texture, drl_color clear_color) {
    drl_image_node *output =
        add_named_image(graph, &(drl_image_desc){.name = "output", .clear_color = clear_color});
    if (!output || drl_resource_names_add(graph->names, "color", output->id, false) != DRL_OK) {
        return NULL;
    }
    output->texture = texture;
    output->is_picture = !texture.generation;
    return output;
}

static drl_result clear_if_unwritten(drl_graph *graph, drl_image_node *image) {
    if (drl_image_is_written(image, 0, 0)) {
        return DRL_OK;
    }
    return drl_add_clear(graph->frame, NULL, (drl_image_use){.image = image, .levels = {0, 1}});
}

static drl_color premultiplied_background(const drl_view *view) {
    const drl_color color = view->background;
    const float alpha = view->keeps_background ? 0 : color.a;
    return (drl_color){color.r * alpha, color.g * alpha, color.b * alpha, alpha};
}

/* MSAA needs the high-range image, as drivers differ on how they resolve sRGB. */
static drl_result add_scene_images(drl_graph *graph, const drl_feature_selection *selection) {
    const drl_view *view = &graph->lists.setup->view;
    const bool is_multisampled = selection->has_effects && view->msaa;
    const drl_image_desc color = {.name = "color",
                                  .format = DRL_FORMAT_RGBA16F,
                                  .is_multisampled = is_multisampled,
                                  .clear_color = premultiplied_background(view)};
    const drl_image_desc depth = {.name = "depth",
                                  .format = selection->needs_stencil ? DRL_FORMAT_DEPTH_STENCIL
                                                                     : DRL_FORMAT_DEPTH,
                                  .is_multisampled = is_multisampled};
    if (selection->has_effects) {
        const drl_image_node *image = add_named_image(graph, &color);
        DRL_TRY(image ? drl_resource_names_add(graph->names, "scene", image->id, false)
                      : drl_error_code());
    }
    graph->passes.camera_depth = add_named_image(graph, &depth);
    return graph->passes.camera_depth ? DRL_OK : drl_error_code();
}

static drl_result build_camera(drl_graph *graph, const drl_build_input *input,
                               const drl_frame_camera *camera) {
    const drl_view *view = &camera->setup.view;
    const uint32_t shared_name_count = graph->names->count;
    const drl_lighting_images shared_lighting = graph->passes.lighting;
    enter_view(graph, &camera->setup, camera->entity);
    DRL_TRY(
        drl_lights_add_view(input->lights, input->device, &camera->setup, &graph->passes.uniforms));
    drl_feature_selection selection;
    DRL_TRY(drl_select_features(graph, DRL_BEFORE_OPAQUE, DRL_AT_OVERLAY, &selection));
    drl_image_node *output = add_output(graph, view->target, premultiplied_background(view));
    if (!output) {
        return drl_error_code();
    }
    if (view->keeps_background) {
        drl_image_mark_all_written(output);
    }
    DRL_TRY(add_scene_images(graph, &selection));
    DRL_TRY(drl_run_features(graph, &selection));
    graph->names->count = shared_name_count;
    graph->passes.lighting = shared_lighting;
    return clear_if_unwritten(graph, output);
}

/* Builds in `inner`, a copy of the calling feature's graph. */
static drl_result build_secondary_view(drl_graph *inner, const drl_secondary_view *desc,
                                       drl_image *color) {
    if (!desc || desc->size.width == 0 || desc->size.height == 0 || inner->lists.is_secondary) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it needs a size, and cannot be drawn within another");
    }
    const drl_view_setup *setup = drl_set_up_view(inner->frame, &inner->lists, desc);
    DRL_TRY(setup ? DRL_OK : drl_error_code());
    enter_view(inner, setup, (drl_entity){0});
    inner->lists.has_camera = true;
    inner->lists.is_secondary = true;
    drl_lighting_images_leave_camera(&inner->passes.lighting);
    DRL_TRY(drl_lights_add_view(inner->input->lights, inner->input->device, setup,
                                &inner->passes.uniforms));
    drl_feature_selection selection;
    DRL_TRY(drl_select_features(inner, DRL_BEFORE_OPAQUE, DRL_AFTER_TRANSPARENT, &selection));
    selection.has_effects = true;
    DRL_TRY(add_scene_images(inner, &selection));
    DRL_TRY(drl_run_features(inner, &selection));
    *color = drl_graph_find(inner, "color");
    return clear_if_unwritten(inner, drl_frame_graph_image(inner->frame, *color, "its colour"));
}

drl_image drl_graph_draw_view(drl_graph *graph, const drl_secondary_view *desc) {
    drl_image color = {0};
    if (graph->mistake.code == DRL_OK) {
        const uint32_t name_count = graph->names->count;
        drl_graph inner = *graph;
        drl_graph_check(graph, build_secondary_view(&inner, desc, &color), "a secondary view",
                        NULL);
        graph->names->count = name_count;
    }
    return color;
}

static drl_result build_stage(drl_graph *graph, drl_feature_stage stage) {
    drl_feature_selection selection;
    DRL_TRY(drl_select_features(graph, stage, stage, &selection));
    return drl_run_features(graph, &selection);
}

static bool is_covered_by_a_camera(const drl_camera_list *cameras, drl_size size) {
    for (uint32_t i = 0; i < cameras->count; i++) {
        const drl_view_setup *setup = &cameras->items[i].setup;
        if (!setup->view.target.generation && !setup->view.keeps_background &&
            setup->rect.width == size.width && setup->rect.height == size.height) {
            return true;
        }
    }
    return false;
}

static drl_layers layers_seen_by(const drl_camera_list *cameras) {
    drl_layers layers = 0;
    for (uint32_t i = 0; i < cameras->count; i++) {
        layers |= cameras->items[i].setup.view.layers;
    }
    return layers;
}

static drl_result build_all(drl_graph *graph, const drl_build_input *input,
                            drl_view_setup *whole_picture) {
    const drl_entity no_camera = {0};
    enter_view(graph, whole_picture, no_camera);
    drl_image_node *picture = add_output(graph, (drl_texture){0}, (drl_color){.a = 1});
    if (!picture) {
        return drl_error_code();
    }
    if (!is_covered_by_a_camera(input->cameras, input->picture_size)) {
        DRL_TRY(clear_if_unwritten(graph, picture));
    }
    if (input->is_blacked_out) {
        return DRL_OK;
    }
    whole_picture->view.layers = layers_seen_by(input->cameras);
    DRL_TRY(build_stage(graph, DRL_BEFORE_CAMERAS));
    whole_picture->view.layers = DRL_ALL_LAYERS;
    for (uint32_t i = 0; i < input->cameras->count; i++) {
        DRL_TRY(build_camera(graph, input, &input->cameras->items[i]));
    }
    enter_view(graph, whole_picture, no_camera);
    drl_image_mark_all_written(picture);
    DRL_TRY(build_stage(graph, DRL_AFTER_CAMERAS));
    drl_history_drop_unclaimed(input->history, input->device);
    return DRL_OK;
}

drl_result drl_frame_graph_build(drl_frame_graph *graph, const drl_build_input *input) {
    const drl_size size = input->picture_size;
    const drl_view_setup picture = {.view = {.rect = {0, 0, 1, 1}, .layers = DRL_ALL_LAYERS},
                                    .target_size = size,
                                    .rect = {0, 0, size.width, size.height}};
    /* Visible sets point to their view until the frame ends. */
    drl_view_setup *whole_picture = drl_frame_graph_copy(graph, &picture, sizeof(picture));
    if (!whole_picture) {
        return DRL_ERROR_MEMORY;
    }
    drl_graph builder = {
        .input = input,
        .frame = graph,
        .names = input->names,
        .resources = {.device = input->device, .history = input->history},
        .lists = {.device = input->device, .culler = input->culler, .lights = input->lights},
        .passes = {.device = input->device},
    };
    input->names->count = 0;
    drl_history_begin_frame(input->history);
    return build_all(&builder, input, whole_picture);
}
