#include "core/viewport/graph/passes.h"

#include "core/base/try.h"
#include "core/device/formats.h"
#include "core/viewport/graph/bindings.h"

#include <cglm/struct.h>
#include <string.h>

static drl_pass_type type_of(const drl_operation *operation) {
    const drl_list_node *list = operation->pass.list;
    if (!operation->images[DRL_FIRST_COLOR].image) {
        return operation->images[DRL_DEPTH_TARGET].image ? DRL_PASS_DEPTH : DRL_PASS_COMPUTE;
    }
    if (!list) {
        return DRL_PASS_FULL_SCREEN;
    }
    if (list->is_on_screen) {
        return DRL_PASS_OVERLAY;
    }
    return list->filter >= DRL_DRAW_TRANSPARENT ? DRL_PASS_TRANSPARENT : DRL_PASS_OPAQUE;
}

/* Drawables on the screen are placed in pixels, with +Y down, and get no light or fog. */
static void project_from_pixels(drl_pass_uniforms *uniforms) {
    const drl_affine eye = {{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}}};
    mat4s projection = glms_ortho(0, uniforms->size[0], -uniforms->size[1], 0, -1, 1);
    projection.raw[2][2] = 0; /* depth plays no part on the screen */
    drl_pass_uniforms_set_view(uniforms, &eye, &projection);
    uniforms->is_orthographic = true;
    uniforms->variant = 0;
}

static drl_result set_uniforms(drl_frame_graph *graph, const drl_pass_scope *scope,
                               const drl_graph_pass_desc *desc, drl_operation *operation) {
    const drl_list_node *list = operation->pass.list;
    const drl_pass_uniforms *inherited = list && list->uniforms ? list->uniforms : &scope->uniforms;
    drl_pass_uniforms *uniforms = drl_frame_graph_copy(
        graph, desc->pass_uniforms ? desc->pass_uniforms : inherited, sizeof(*uniforms));
    if (!uniforms) {
        return DRL_ERROR_MEMORY;
    }
    operation->pass.uniforms = uniforms;
    if (list && list->is_on_screen && !desc->pass_uniforms) {
        project_from_pixels(uniforms);
    }
    if (operation->pass.type == DRL_PASS_DEPTH) {
        uniforms->variant = DRL_VARIANT_DEPTH_ONLY;
    }
    uniforms->variant |= desc->behind.id ? DRL_VARIANT_PEELS : 0;
    if (operation->pass.is_lit) {
        uniforms->variant |= drl_lighting_images_bind(&scope->lighting, operation);
    }
    if (operation->pass.type != DRL_PASS_COMPUTE) {
        uniforms->size[0] = (float)operation->rect.width;
        uniforms->size[1] = (float)operation->rect.height;
        uniforms->origin[0] = (float)operation->rect.x;
        uniforms->origin[1] = (float)operation->rect.y;
    }
    return DRL_OK;
}

drl_result drl_pass_program(const drl_pass_scope *scope, const drl_program_code *code,
                            drl_program *program) {
    if (!scope->device->packets) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the backend runs no shaders: put "
                                               "DRL_CAN_RUN_PACKETS in the feature's `needs`");
    }
    return drl_programs_get(scope->device, &scope->feature->programs, code, program);
}

static drl_result check_work(const drl_graph_pass_desc *desc, bool computes) {
    if (desc->uniform_size > DRL_MAX_UNIFORM_SIZE ||
        (desc->uniform_size != 0) != !!desc->uniforms) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "it needs both `uniforms` and a `uniform_size` of up to %d, or neither",
                        DRL_MAX_UNIFORM_SIZE);
    }
    if (desc->variant & ~((uint32_t)UINT16_MAX * DRL_VARIANT_OWN)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "its variant has bits outside the sixteen from DRL_VARIANT_OWN up");
    }
    if (desc->code && desc->code->layout.reads_pass_color && !desc->reads[0].id) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "its code reads drl_pass_color, and it has no reads[0]");
    }
    if (!computes && desc->indirect.id && !desc->run) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it has a target and `indirect`, so it needs `run`");
    }
    return DRL_OK;
}

/* Code that does not compile leaves the pass with no packet, and with no `run`. */
static drl_result set_packet(drl_frame_graph *graph, const drl_pass_scope *scope,
                             const drl_graph_pass_desc *desc, drl_program program,
                             drl_pass_work *pass) {
    drl_packet packet = {
        .program = program,
        .variant = desc->variant | (desc->is_lit ? pass->uniforms->variant : 0),
        .state = {.depth = DRL_DEPTH_IGNORE,
                  .blends = desc->blends,
                  .blend_mode = desc->blend_mode},
        .range.count = 3,
        .instance_count = 1,
        .uniform_size = desc->uniform_size,
        .more_groups = {desc->groups[1], desc->groups[2]},
    };
    memcpy(packet.textures, desc->textures, sizeof(packet.textures));
    DRL_TRY(desc->code && !program.generation ? drl_pass_program(scope, desc->code, &packet.program)
                                              : DRL_OK);
    if (desc->code && !packet.program.generation) {
        return DRL_OK;
    }
    if (desc->uniforms) {
        packet.uniforms = drl_frame_graph_copy(graph, desc->uniforms, desc->uniform_size);
        DRL_TRY(packet.uniforms ? DRL_OK : DRL_ERROR_MEMORY);
    }
    pass->packet = drl_frame_graph_copy(graph, &packet, sizeof(packet));
    pass->group_count = desc->groups[0];
    pass->run = desc->run;
    pass->user = desc->user;
    return pass->packet ? DRL_OK : DRL_ERROR_MEMORY;
}

static drl_texture own_target_of(const drl_pass_scope *scope, const drl_operation *operation) {
    const drl_image_node *color = operation->images[DRL_FIRST_COLOR].image;
    return color && color->texture.generation ? color->texture : scope->camera_target;
}

static uint32_t camera_index_of(const drl_pass_scope *scope, const drl_graph_pass_desc *desc,
                                const drl_operation *operation) {
    const drl_image_use *depth = &operation->images[DRL_DEPTH_TARGET];
    const drl_image_node *own = scope->camera_depth;
    if (!operation->pass.list || !depth->image || !own || operation->pass.packet ||
        desc->pass_uniforms || desc->behind.id) {
        return 0;
    }
    const bool has_same_samples =
        depth->image->desc.is_multisampled == own->desc.is_multisampled &&
        drl_pixel_rects_are_equal(operation->rect, drl_image_level_rect(own, 0));
    return has_same_samples ? operation->pass.list->camera_index : 0;
}

/* A pass with single-sampled colours has drawn into a resolved copy of the multisampled `depth`. No
 * API copies depth or stencil the other way, so the pass is repeated, with `depth` as its only
 * target. Pruning drops the repeat unless a later pass, or the next frame, needs the samples. */
static drl_result repeat_into_samples(drl_frame_graph *graph, drl_operation operation,
                                      drl_image_node *depth) {
    drl_image_use *target = &operation.images[DRL_DEPTH_TARGET];
    drl_image_node *resolved = target->image;
    if (!operation.pass.run) {
        operation.pass.packet = NULL; /* the pass's own packet ignores depth */
    }
    if (!operation.pass.packet && !operation.pass.list && !target->clears) {
        return DRL_OK;
    }
    for (uint32_t role = DRL_FIRST_COLOR; role < DRL_DEPTH_TARGET; role++) {
        operation.images[role] = (drl_image_use){0};
    }
    target->image = depth;
    if (!drl_frame_graph_add(graph, &operation)) {
        return DRL_ERROR_MEMORY;
    }
    depth->resolved = resolved; /* it has the same draws, so later reads need no new resolve */
    return DRL_OK;
}

drl_result drl_add_pass(drl_frame_graph *graph, const drl_pass_scope *scope,
                        const drl_graph_pass_desc *desc, drl_program program) {
    drl_operation operation = {
        .name = drl_keep_reason(&graph->pass_names, desc->name, "a pass"),
        .feature = scope->feature->desc.name,
        .pass.is_copy = desc->is_copy,
    };
    drl_pass_work *pass = &operation.pass;
    DRL_TRY(drl_bind_resources(graph, scope->device, desc, &operation));
    if (desc->draws.id) {
        pass->list = drl_frame_graph_list(graph, desc->draws);
        DRL_TRY(pass->list ? DRL_OK : drl_error_code());
    }
    pass->type = type_of(&operation);
    pass->is_lit =
        desc->is_lit || pass->type == DRL_PASS_OPAQUE || pass->type == DRL_PASS_TRANSPARENT;
    const bool draws_world = pass->type == DRL_PASS_OPAQUE || pass->type == DRL_PASS_TRANSPARENT;
    pass->anisotropy = draws_world ? scope->anisotropy : 0;
    pass->own_target = own_target_of(scope, &operation);
    DRL_TRY(check_work(desc, pass->type == DRL_PASS_COMPUTE));
    const bool has_no_groups =
        pass->type == DRL_PASS_COMPUTE && desc->groups[0] == 0 && !desc->indirect.id;
    const bool has_packet = desc->run || (desc->code && !has_no_groups);
    operation.is_empty =
        !has_packet && (!pass->list || pass->list->is_empty) && !drl_operation_clears(&operation);
    drl_image_node *depth = operation.images[DRL_DEPTH_TARGET].image;
    if (!operation.is_empty) {
        DRL_TRY(set_uniforms(graph, scope, desc, &operation));
        DRL_TRY(has_packet ? set_packet(graph, scope, desc, program, pass) : DRL_OK);
        DRL_TRY(drl_prepare_resources(graph, &operation));
        pass->camera_index = camera_index_of(scope, desc, &operation);
    }
    if (!drl_frame_graph_add(graph, &operation)) {
        return DRL_ERROR_MEMORY;
    }
    const bool has_resolved_depth = operation.images[DRL_DEPTH_TARGET].image != depth;
    return has_resolved_depth ? repeat_into_samples(graph, operation, depth) : DRL_OK;
}
