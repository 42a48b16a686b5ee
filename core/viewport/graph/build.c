#include "core/viewport/graph/build.h"

#include "core/base/try.h"
#include "core/device/capabilities.h"
#include "core/viewport/graph/builder.h"
#include "core/viewport/graph/transfers.h"
#include "core/viewport/proxies/pathways.h"

/* The features that run for one camera, or for one of the two stages outside the cameras. */
typedef struct feature_selection {
    drl_feature **features;
    uint32_t count;
    bool has_effects;
    bool needs_stencil;
} feature_selection;

static const drl_pathway_context *pathway_of(const drl_build_input *input,
                                             const drl_feature *feature) {
    const char *name = feature->desc.pathway;
    return name ? drl_chosen_pathway(input->culler->scene, input->device, name) : NULL;
}

static bool is_enabled(const drl_build_input *input, const drl_feature *feature,
                       const drl_view *view) {
    const drl_feature_desc *desc = &feature->desc;
    return (desc->is_required || !drl_missing_capability(input->device, desc->needs)) &&
           (!desc->pathway || pathway_of(input, feature)) &&
           (!desc->is_enabled || desc->is_enabled(view, desc->user));
}

static drl_result select_features(drl_graph *graph, const drl_build_input *input,
                                  drl_feature_stage first, drl_feature_stage last,
                                  feature_selection *selection) {
    const drl_feature_table *table = input->features;
    *selection = (feature_selection){
        .features = DRL_ARENA_NEW(&graph->frame->arena, drl_feature *, table->features.count)};
    if (!selection->features) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < table->features.count; i++) {
        drl_feature *feature = &table->features.items[i];
        const drl_feature_stage stage = feature->desc.stage;
        if (stage >= first && stage <= last &&
            is_enabled(input, feature, &graph->lists.setup->view)) {
            selection->features[selection->count++] = feature;
            selection->has_effects = selection->has_effects || stage == DRL_AT_EFFECTS;
            selection->needs_stencil = selection->needs_stencil || feature->desc.needs_stencil;
        }
    }
    return DRL_OK;
}

static drl_result claim_state(drl_graph *graph, const drl_feature *feature) {
    graph->state = NULL;
    if (feature->desc.state_size == 0) {
        return DRL_OK;
    }
    drl_history_entry *entry = drl_history_claim(
        graph->resources.history,
        (drl_history_key){DRL_HISTORY_STATE, feature->id, graph->resources.camera, ""});
    if (entry && !entry->state) {
        entry->state = drl_allocate(1, feature->desc.state_size);
    }
    graph->state = entry ? entry->state : NULL;
    return graph->state ? DRL_OK : DRL_ERROR_MEMORY;
}

static drl_result check_needs(const drl_device *device, const drl_feature_desc *desc) {
    const char *missing = drl_missing_capability(device, desc->needs);
    if (missing) {
        return drl_fail(DRL_ERROR_UNSUPPORTED,
                        "feature %s cannot run: the %s device, %s, has no %s", desc->name,
                        device->backend->name, device->name, missing);
    }
    return DRL_OK;
}

static drl_result run_features(drl_graph *graph, const drl_build_input *input,
                               const feature_selection *selection) {
    for (uint32_t i = 0; i < selection->count; i++) {
        drl_feature *feature = selection->features[i];
        DRL_TRY(check_needs(input->device, &feature->desc));
        graph->passes.feature = feature;
        graph->resources.feature = feature->id;
        graph->pathway = pathway_of(input, feature);
        DRL_TRY(claim_state(graph, feature));
        feature->desc.build(graph, &graph->lists.setup->view, feature->desc.user);
        if (graph->mistake.code != DRL_OK) {
            return drl_error_restore(&graph->mistake);
        }
    }
    return DRL_OK;
}

/* Makes later declarations inherit from a camera or, if `camera` is none, from the whole picture.
 */
static void enter_view(drl_graph *graph, const drl_view_setup *setup, drl_entity camera) {
    graph->resources.camera = camera;
    graph->resources.area = (drl_camera_area){setup->target_size, setup->rect};
    graph->lists.setup = setup;
    graph->lists.has_camera = camera.generation != 0;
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
static drl_result add_scene_images(drl_graph *graph, const feature_selection *selection) {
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
    return add_named_image(graph, &depth) ? DRL_OK : drl_error_code();
}

static drl_result build_camera(drl_graph *graph, const drl_build_input *input,
                               const drl_frame_camera *camera) {
    const drl_view *view = &camera->setup.view;
    const uint32_t shared_name_count = graph->names->count;
    const drl_lighting_images shared_lighting = graph->passes.lighting;
    enter_view(graph, &camera->setup, camera->entity);
    DRL_TRY(
        drl_lights_add_view(input->lights, input->device, &camera->setup, &graph->passes.uniforms));
    feature_selection selection;
    DRL_TRY(select_features(graph, input, DRL_BEFORE_OPAQUE, DRL_AT_OVERLAY, &selection));
    drl_image_node *output = add_output(graph, view->target, premultiplied_background(view));
    if (!output) {
        return drl_error_code();
    }
    if (view->keeps_background) {
        drl_image_mark_all_written(output);
    }
    DRL_TRY(add_scene_images(graph, &selection));
    DRL_TRY(run_features(graph, input, &selection));
    graph->names->count = shared_name_count;
    graph->passes.lighting = shared_lighting;
    return clear_if_unwritten(graph, output);
}

static drl_result build_stage(drl_graph *graph, const drl_build_input *input,
                              drl_feature_stage stage) {
    feature_selection selection;
    DRL_TRY(select_features(graph, input, stage, stage, &selection));
    return run_features(graph, input, &selection);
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

static drl_result build_all(drl_graph *graph, const drl_build_input *input,
                            const drl_view_setup *whole_picture) {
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
    DRL_TRY(build_stage(graph, input, DRL_BEFORE_CAMERAS));
    for (uint32_t i = 0; i < input->cameras->count; i++) {
        DRL_TRY(build_camera(graph, input, &input->cameras->items[i]));
    }
    enter_view(graph, whole_picture, no_camera);
    drl_image_mark_all_written(picture);
    DRL_TRY(build_stage(graph, input, DRL_AFTER_CAMERAS));
    drl_history_drop_unclaimed(input->history, input->device);
    return DRL_OK;
}

drl_result drl_frame_graph_build(drl_frame_graph *graph, const drl_build_input *input) {
    const drl_size size = input->picture_size;
    const drl_view_setup picture = {.view = {.rect = {0, 0, 1, 1}, .layers = DRL_ALL_LAYERS},
                                    .target_size = size,
                                    .rect = {0, 0, size.width, size.height}};
    /* Visible sets point to their view until the frame ends. */
    const drl_view_setup *whole_picture = drl_frame_graph_copy(graph, &picture, sizeof(picture));
    if (!whole_picture) {
        return DRL_ERROR_MEMORY;
    }
    drl_graph builder = {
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
