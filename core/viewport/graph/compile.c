#include "core/viewport/graph/compile.h"

#include "core/base/try.h"
#include "core/viewport/draw_list/batches.h"
#include "core/viewport/graph/bindings.h"
#include "core/viewport/graph/occlusion_scope.h"

drl_result drl_blame_feature(const drl_operation *operation, drl_result result) {
    if (result != DRL_OK && operation->feature) {
        drl_fail(result, "feature %s: %s", operation->feature, drl_error_message());
    }
    return result;
}

/* Whether a backend with no device layer can run the operation. */
static bool fits_plain_pass(const drl_operation *operation) {
    for (uint32_t role = 0; role < DRL_IMAGE_ROLE_COUNT; role++) {
        const drl_image_node *image = operation->images[role].image;
        const bool is_depth = role == DRL_DEPTH_TARGET || role == DRL_SHADOW_MAP;
        const bool is_color =
            role == DRL_FIRST_COLOR || role == DRL_COLOR_RESOLVE || role == DRL_FIRST_READ;
        if (!image) {
            continue;
        }
        const drl_image_desc *desc = &image->desc;
        const bool fits =
            is_depth ? desc->format == DRL_FORMAT_DEPTH && desc->type != DRL_IMAGE_CUBE
                     : is_color && desc->format < DRL_FORMAT_DEPTH && desc->type == DRL_IMAGE_2D;
        if (!fits || desc->levels > 1) {
            return false;
        }
    }
    return operation->type == DRL_OPERATION_PASS;
}

static drl_pass pass_of(const drl_frame_targets *targets, const drl_operation *operation,
                        drl_texture sky) {
    const drl_image_use *images = operation->images;
    const drl_image_node *color = images[DRL_FIRST_COLOR].image;
    return (drl_pass){
        .type = operation->pass.type,
        .name = operation->name,
        .color = drl_target_of(targets, color),
        .depth = drl_target_of(targets, images[DRL_DEPTH_TARGET].image),
        .color_input = drl_target_of(targets, images[DRL_FIRST_READ].image),
        .depth_input = drl_target_of(targets, images[DRL_SHADOW_MAP].image),
        .depth_layer = images[DRL_DEPTH_TARGET].layer,
        .resolve = drl_target_of(targets, images[DRL_COLOR_RESOLVE].image),
        .texture_input = operation->pass.is_lit ? sky : (drl_texture){0},
        .rect = operation->rect,
        .clears_color = images[DRL_FIRST_COLOR].clears,
        .clears_depth = images[DRL_DEPTH_TARGET].clears,
        .clear_color = color ? color->desc.clear_color : (drl_color){0},
        .uniforms = operation->pass.uniforms,
        .uniform_size = sizeof(drl_pass_uniforms),
        .anisotropy = operation->pass.anisotropy,
    };
}

static drl_result add_batches(drl_arena *arena, drl_culler *culler, const drl_operation *operation,
                              const drl_pass *pass, drl_step_list *steps) {
    const drl_list_node *list = operation->pass.list;
    if (list->material.generation &&
        !drl_material_get(culler->scene->context.assets, list->material)) {
        return drl_blame_feature(
            operation, drl_fail(DRL_ERROR_STALE, "pass %s: its list's material has been released",
                                pass->name));
    }
    const drl_batch_sink sink = {
        .scene = culler->scene,
        .arena = arena,
        .pass = pass,
        .own_target = operation->pass.own_target,
        .material = list->material,
        .is_mirrored = list->is_mirrored,
        .steps = steps,
        .first_step = steps->count,
    };
    return drl_batch_visible_set(&sink, &culler->sorter, &culler->sets.items[list->visible_set],
                                 list->filter, list->sort);
}

static bool has_work_besides_its_list(const drl_operation *operation) {
    return operation->pass.packet || drl_operation_clears(operation) ||
           operation->images[DRL_COLOR_RESOLVE].image || operation->images[DRL_DEPTH_RESOLVE].image;
}

/* The caller has reserved room for a command and a pass. */
static drl_result add_command(drl_arena *arena, const drl_compile_input *input,
                              const drl_operation *operation, drl_compiled_frame *frame) {
    drl_graph_command command = {operation, {frame->steps.count, 0}};
    if (!input->device->layer && !fits_plain_pass(operation)) {
        return drl_blame_feature(
            operation, drl_fail(DRL_ERROR_UNSUPPORTED,
                                "pass %s: its images need a backend that uses gpu.h, unlike %s",
                                operation->name, input->device->backend->name));
    }
    if (operation->type == DRL_OPERATION_PASS) {
        const drl_texture sky =
            input->device->packets ? input->lights->sky.texture : (drl_texture){0};
        drl_pass *pass = &frame->passes.items[frame->passes.count];
        *pass = pass_of(&frame->targets, operation, sky);
        if (operation->pass.list) {
            pass->draws_casters =
                input->culler->sets.items[operation->pass.list->visible_set].query.only_casters;
            pass->camera_index = drl_occlusion_camera_of(operation, pass->draws_casters);
            DRL_TRY(add_batches(arena, input->culler, operation, pass, &frame->steps));
        }
        command.steps.count = frame->steps.count - command.steps.first;
        if (command.steps.count == 0 && !has_work_besides_its_list(operation)) {
            return DRL_OK;
        }
        frame->passes.count++;
    }
    frame->commands.items[frame->commands.count++] = command;
    return DRL_OK;
}

drl_result drl_frame_graph_compile(drl_frame_graph *graph, const drl_compile_input *input,
                                   drl_compiled_frame *frame) {
    const uint32_t count = graph->operations.count;
    DRL_TRY(drl_frame_targets_assign(&frame->targets, graph, input->history));
    if (!DRL_ARRAY_RESERVE(&frame->commands, count) ||
        !DRL_ARRAY_RESERVE(&frame->passes, count + 1)) {
        return DRL_ERROR_MEMORY;
    }
    frame->compute_uniforms = (drl_pass_uniforms){.time = input->lights->uniforms.time,
                                                  .delta_time = input->lights->uniforms.delta_time};
    const drl_operation compute = {
        .name = "compute",
        .pass = {.type = DRL_PASS_COMPUTE, .uniforms = &frame->compute_uniforms}};
    frame->passes.items[0] = pass_of(&frame->targets, &compute, (drl_texture){0});
    frame->passes.count = 1;
    frame->commands.count = 0;
    frame->steps.count = 0;
    drl_find_occlusion_scopes(graph);
    for (uint32_t i = 0; i < count; i++) {
        const drl_operation *operation = graph->operations.items[i];
        DRL_TRY(operation->is_live ? add_command(&graph->arena, input, operation, frame) : DRL_OK);
    }
    return DRL_OK;
}

void drl_compiled_frame_free(drl_compiled_frame *frame) {
    drl_frame_targets_free(&frame->targets);
    DRL_ARRAY_FREE(&frame->commands);
    DRL_ARRAY_FREE(&frame->steps);
    DRL_ARRAY_FREE(&frame->passes);
}
