#include "core/viewport/graph/builder.h"

#include "core/base/try.h"
#include "core/viewport/culling/min_y.h"
#include "core/viewport/graph/transfers.h"

#include <math.h>

static bool has_no_mistake(const drl_graph *graph) {
    return graph->mistake.code == DRL_OK;
}

bool drl_graph_check(drl_graph *graph, drl_result result, const char *what, const char *name) {
    if (result != DRL_OK && has_no_mistake(graph)) {
        drl_fail(result, "feature %s: %s%s%s: %s", graph->passes.feature->desc.name, what,
                 name ? " " : "", name ? name : "", drl_error_message());
        drl_error_save(&graph->mistake);
    }
    return result == DRL_OK;
}

static bool check_name(drl_graph *graph, const char *what, const char *name) {
    if (!has_no_mistake(graph)) {
        return false;
    }
    if (!name) {
        drl_graph_check(graph, drl_fail(DRL_ERROR_ARGUMENT, "it needs a name"), what, NULL);
        return false;
    }
    return true;
}

static drl_image handle_of(const drl_graph *graph, uint32_t id) {
    return (drl_image){.id = id, .frame = graph->frame->frame};
}

/* NULL after a mistake. */
static drl_image_node *image_of(drl_graph *graph, drl_image handle, const char *call) {
    drl_image_node *image =
        has_no_mistake(graph) ? drl_frame_graph_image(graph->frame, handle, "its image") : NULL;
    drl_graph_check(graph, image ? DRL_OK : drl_error_code(), call, NULL);
    return image;
}

drl_image drl_graph_image(drl_graph *graph, const drl_image_desc *desc) {
    if (!check_name(graph, "an image", desc ? desc->name : NULL)) {
        return (drl_image){0};
    }
    const drl_image_node *image = drl_declare_image(graph->frame, &graph->resources, desc);
    if (!image) {
        drl_graph_check(graph, drl_error_code(), "image", desc->name);
        return (drl_image){0};
    }
    drl_graph_check(graph, drl_resource_names_add(graph->names, image->desc.name, image->id, false),
                    "image", desc->name);
    return handle_of(graph, image->id);
}

/* Looking for a name is no mistake, but using the result of a failed search is. */
static const char *copy_unknown_name(drl_graph *graph, const char *name) {
    const char *copy = name ? drl_arena_copy_text(&graph->frame->arena, name) : NULL;
    return copy ? copy : "?";
}

drl_image drl_graph_find(drl_graph *graph, const char *name) {
    drl_image image = handle_of(graph, drl_resource_names_find(graph->names, name, false));
    image.unknown_name = image.id ? NULL : copy_unknown_name(graph, name);
    return image;
}

void drl_graph_name(drl_graph *graph, drl_image image, const char *name) {
    const char *call = "drl_graph_name";
    if (check_name(graph, call, name) && image_of(graph, image, call)) {
        const char *copy = drl_arena_copy_text(&graph->frame->arena, name);
        drl_graph_check(graph,
                        copy ? drl_resource_names_add(graph->names, copy, image.id, false)
                             : DRL_ERROR_MEMORY,
                        call, NULL);
    }
}

drl_image drl_graph_texture(drl_graph *graph, drl_texture texture) {
    const drl_image_node *image =
        has_no_mistake(graph)
            ? drl_declare_texture(graph->frame, graph->lists.lights->assets, texture)
            : NULL;
    drl_graph_check(graph, image ? DRL_OK : drl_error_code(), "a texture", NULL);
    return handle_of(graph, image ? image->id : 0);
}

drl_image_desc drl_graph_describe(drl_graph *graph, drl_image image) {
    const drl_image_node *node = image_of(graph, image, "drl_graph_describe");
    return node ? node->desc : (drl_image_desc){0};
}

bool drl_graph_is_new(drl_graph *graph, drl_image image) {
    const drl_image_node *node = image_of(graph, image, "drl_graph_is_new");
    return !node || node->is_new || drl_image_is_transient(node);
}

drl_image drl_image_level(drl_image image, uint32_t level) {
    image.level_plus_one = level < UINT32_MAX ? level + 1 : level;
    return image;
}

drl_image drl_image_layer(drl_image image, uint32_t layer) {
    image.layer = layer;
    return image;
}

void drl_graph_mipmaps(drl_graph *graph, drl_image image) {
    if (has_no_mistake(graph)) {
        drl_graph_check(graph,
                        drl_add_mipmaps(graph->frame, graph->passes.feature->desc.name, image),
                        "drl_graph_mipmaps", NULL);
    }
}

drl_graph_buffer drl_graph_add_buffer(drl_graph *graph, const drl_graph_buffer_desc *desc) {
    if (!check_name(graph, "a buffer", desc ? desc->name : NULL)) {
        return (drl_graph_buffer){0};
    }
    const drl_buffer_node *buffer = drl_declare_buffer(graph->frame, &graph->resources, desc);
    if (!buffer) {
        drl_graph_check(graph, drl_error_code(), "buffer", desc->name);
        return (drl_graph_buffer){0};
    }
    drl_graph_check(graph, drl_resource_names_add(graph->names, buffer->name, buffer->id, true),
                    "buffer", desc->name);
    return (drl_graph_buffer){.id = buffer->id, .frame = graph->frame->frame};
}

drl_graph_buffer drl_graph_find_buffer(drl_graph *graph, const char *name) {
    const uint32_t id = drl_resource_names_find(graph->names, name, true);
    return (drl_graph_buffer){id, graph->frame->frame, id ? NULL : copy_unknown_name(graph, name)};
}

drl_draw_list drl_graph_draw_list(drl_graph *graph, const drl_draw_list_desc *desc) {
    const drl_draw_list_desc all = {0};
    if (!has_no_mistake(graph) ||
        !drl_graph_check(graph, drl_add_list(graph->frame, &graph->lists, desc ? desc : &all),
                         "a draw list", NULL)) {
        return (drl_draw_list){0};
    }
    return (drl_draw_list){graph->frame->lists.count, graph->frame->frame};
}

/* These two return NULL after a mistake. */
static const drl_list_node *list_of(drl_graph *graph, drl_draw_list list, const char *call) {
    const drl_list_node *node =
        has_no_mistake(graph) ? drl_frame_graph_list(graph->frame, list) : NULL;
    drl_graph_check(graph, node ? DRL_OK : drl_error_code(), call, NULL);
    return node;
}

static const drl_visible_set *set_of(drl_graph *graph, drl_draw_list list, const char *call) {
    const drl_list_node *node = list_of(graph, list, call);
    return node ? &graph->lists.culler->sets.items[node->visible_set] : NULL;
}

bool drl_graph_list_is_empty(drl_graph *graph, drl_draw_list list) {
    const drl_list_node *node = list_of(graph, list, "drl_graph_list_is_empty");
    return !node || node->is_empty;
}

float drl_graph_reach(drl_graph *graph, drl_draw_list list) {
    const drl_visible_set *set = set_of(graph, list, "drl_graph_reach");
    return set ? set->reach : -INFINITY;
}

float drl_graph_min_y(drl_graph *graph, drl_draw_list list) {
    const drl_visible_set *set = set_of(graph, list, "drl_graph_min_y");
    return set ? drl_visible_set_min_y(set, graph->lists.culler->scene, graph->pathway) : INFINITY;
}

bool drl_graph_is_animated(drl_graph *graph, drl_draw_list list) {
    const drl_visible_set *set = set_of(graph, list, "drl_graph_is_animated");
    return set && set->is_animated;
}

static void add_pass(drl_graph *graph, const drl_graph_pass_desc *desc, drl_program program) {
    if (check_name(graph, "a pass", desc ? desc->name : NULL)) {
        drl_graph_check(graph, drl_add_pass(graph->frame, &graph->passes, desc, program), "pass",
                        desc->name);
    }
}

void drl_graph_pass(drl_graph *graph, const drl_graph_pass_desc *desc) {
    add_pass(graph, desc, (drl_program){0});
}

static drl_result check_effect(const drl_graph *graph, const drl_graph_pass_desc *desc,
                               drl_program *program) {
    if (!desc->code || desc->reads[0].id || desc->colors[0].id) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it needs code, and must leave reads[0] and colors[0] "
                                            "empty, as those are for \"color\"");
    }
    const drl_image color = handle_of(graph, drl_resource_names_find(graph->names, "color", false));
    const drl_image_node *picture = drl_frame_graph_image(graph->frame, color, "\"color\"");
    if (picture && !drl_image_is_written(picture, 0, 0)) {
        return drl_fail(DRL_ERROR_CONFLICT,
                        "it changes \"color\", and nothing has been drawn there yet: "
                        "give its feature a later stage, such as DRL_AT_EFFECTS");
    }
    return drl_pass_program(&graph->passes, desc->code, program);
}

void drl_graph_effect(drl_graph *graph, const drl_graph_pass_desc *desc) {
    drl_program program = {0};
    if (!check_name(graph, "an effect", desc ? desc->name : NULL) ||
        !drl_graph_check(graph, check_effect(graph, desc, &program), "effect", desc->name) ||
        !program.generation) {
        return;
    }
    drl_graph_pass_desc pass = *desc;
    pass.reads[0] = drl_graph_find(graph, "color");
    pass.colors[0] = pass.reads[0];
    /* A new image saves a copy. The effect draws in place instead if the scene is not finished,
     * since that keeps its MSAA, if there is no high-range image, or if it blends with the picture.
     */
    if (graph->passes.feature->desc.stage >= DRL_AT_EFFECTS && !pass.blends &&
        pass.reads[0].id != drl_graph_find(graph, "output").id) {
        pass.colors[0] = drl_graph_image(
            graph, &(drl_image_desc){.name = desc->name, .format = DRL_FORMAT_RGBA16F});
        drl_graph_name(graph, pass.colors[0], "color");
    }
    add_pass(graph, &pass, program);
}

void drl_graph_read_back(drl_graph *graph, const drl_read_back_desc *desc) {
    const drl_feature *feature = graph->passes.feature;
    if (has_no_mistake(graph)) {
        drl_graph_check(graph,
                        drl_add_read_back(graph->frame, feature->desc.name, feature->id, desc),
                        "a read-back", NULL);
    }
}

void *drl_graph_state(drl_graph *graph) {
    return graph->state;
}

drl_entity drl_graph_camera(const drl_graph *graph) {
    return graph->resources.camera;
}

bool drl_graph_is_preparing(const drl_graph *graph) {
    return graph->lists.culler->adds_every_look;
}

const drl_device *drl_graph_device(const drl_graph *graph) {
    return graph->passes.device;
}

const drl_pathway_context *drl_graph_pathway(const drl_graph *graph) {
    return graph->pathway;
}

drl_pass_uniforms *drl_graph_uniforms(drl_graph *graph) {
    return &graph->passes.uniforms;
}

void drl_graph_set_lighting_image(drl_graph *graph, drl_lighting_image role, drl_image image) {
    drl_image_node *node = image_of(graph, image, "drl_graph_set_lighting_image");
    if (node) {
        drl_graph_check(graph, drl_lighting_images_set(&graph->passes.lighting, role, node),
                        "lighting image", node->desc.name);
    }
}
