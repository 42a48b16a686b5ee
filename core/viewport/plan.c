/* The passes of each view. */
#include "core/viewport/devices/checks.h"
#include "core/viewport/state.h"

#include <cglm/struct.h>

static bool is_drawn_before(const drl_planned_view *first, const drl_planned_view *second) {
    const drl_view *one = &first->lens.view;
    const drl_view *other = &second->lens.view;
    if (!one->target.generation != !other->target.generation) {
        return one->target.generation != 0;
    }
    return one->order != other->order ? one->order < other->order
                                      : first->entity_index < second->entity_index;
}

static const char *make_lens(const drl_viewport *viewport, const drl_source_record *record,
                             drl_size size, drl_lens *lens) {
    if (record->view.target.generation) {
        const drl_texture_data *texture = drl_texture_get(viewport->assets, record->view.target);
        if (!texture) {
            return "its target has been released";
        }
        if (texture->format != DRL_FORMAT_SRGBA8 || texture->level_count > 1) {
            return "its target is not an SRGBA8 texture made with no_mipmaps";
        }
        size = (drl_size){texture->levels[0].width, texture->levels[0].height};
    }
    return drl_lens_make(lens, &record->view, &record->placement, size);
}

drl_result drl_plan_find_views(drl_viewport *viewport, drl_size size) {
    drl_plan *plan = &viewport->plan;
    drl_source_walk walk = {.viewport = viewport, .type = DRL_SOURCE_VIEW};
    for (drl_source_record *record = drl_sources_next(&walk); record;
         record = drl_sources_next(&walk)) {
        drl_planned_view view = {.entity_index = record->entity.index};
        const char *fault = make_lens(viewport, record, size, &view.lens);
        if (fault) {
            drl_source_report(record, "camera", fault);
            continue;
        }
        if (!DRL_ARRAY_EXTEND(&plan->views, plan->views.count + 1)) {
            return DRL_ERROR_MEMORY;
        }
        uint32_t position = plan->views.count - 1;
        for (; position > 0 && is_drawn_before(&view, &plan->views.items[position - 1]);
             position--) {
            plan->views.items[position] = plan->views.items[position - 1];
        }
        plan->views.items[position] = view;
    }
    return drl_rooms_collect(&plan->rooms, viewport);
}

drl_pass drl_pass_make(drl_pass_type type, const char *name, drl_pixel_rect rect) {
    return (drl_pass){
        .type = type,
        .name = name,
        .color = DRL_NO_TARGET,
        .depth = DRL_NO_TARGET,
        .color_input = DRL_NO_TARGET,
        .depth_input = DRL_NO_TARGET,
        .resolve = DRL_NO_TARGET,
        .rect = rect,
    };
}

drl_result drl_plan_add_pass(drl_plan *plan, drl_pass pass, const drl_pass_uniforms *uniforms) {
    drl_pass_uniforms *kept = DRL_ARENA_NEW(&plan->arena, drl_pass_uniforms, 1);
    drl_pass *added = kept ? DRL_ARRAY_PUSH(&plan->passes) : NULL;
    if (!added) {
        return DRL_ERROR_MEMORY;
    }
    *kept = uniforms ? *uniforms : (drl_pass_uniforms){0};
    pass.uniforms = kept;
    pass.uniform_size = sizeof(*kept);
    *added = pass;
    return DRL_OK;
}

drl_result drl_plan_target(drl_plan *plan, drl_target wanted, uint32_t twin, drl_target_id *id) {
    uint32_t alike_count = 0;
    for (*id = 0;; ++*id) {
        if (*id == plan->targets.count) {
            drl_target *added = DRL_ARRAY_PUSH(&plan->targets);
            if (!added) {
                return DRL_ERROR_MEMORY;
            }
            *added = wanted;
        }
        const drl_target *target = &plan->targets.items[*id];
        const bool has_texture = wanted.texture.generation || target->texture.generation;
        if (drl_targets_are_alike(target, &wanted) &&
            (!has_texture || drl_is_same_texture(target->texture, wanted.texture)) &&
            alike_count++ == twin) {
            return DRL_OK;
        }
    }
}

/* One view, on its way into passes. */
typedef struct shot {
    uint32_t number;
    const drl_lens *lens;
    drl_pass_uniforms uniforms;
    drl_target_id destination;
    drl_step *effects;
    uint32_t effect_count;
} shot;

static drl_target target_for(const drl_lens *lens, drl_format format) {
    return (drl_target){
        .width = lens->target_size.width,
        .height = lens->target_size.height,
        .format = format,
        .layers = 1,
        .texture = format == DRL_FORMAT_SRGBA8 ? lens->view.target : (drl_texture){0},
    };
}

static drl_result find_target(drl_plan *plan, const drl_lens *lens, drl_format format,
                              uint32_t twin, drl_target_id *id) {
    return drl_plan_target(plan, target_for(lens, format), twin, id);
}

static drl_result find_scene_targets(drl_plan *plan, const shot *view, drl_pass *pass) {
    drl_target color = target_for(view->lens, DRL_FORMAT_RGBA16F);
    drl_target depth = target_for(view->lens, DRL_FORMAT_DEPTH);
    pass->color = view->destination;
    if (view->effect_count > 0) {
        DRL_TRY(drl_plan_target(plan, color, 0, &pass->color));
    }
    /* In high range, as drivers differ on how to resolve sRGB. */
    if (view->effect_count > 0 && view->lens->view.msaa) {
        color.is_multisampled = true;
        depth.is_multisampled = true;
        pass->resolve = pass->color;
        DRL_TRY(drl_plan_target(plan, color, 0, &pass->color));
    }
    return drl_plan_target(plan, depth, 0, &pass->depth);
}

static drl_result add_scene(drl_viewport *viewport, shot *view) {
    drl_plan *plan = &viewport->plan;
    const drl_lens *lens = view->lens;
    drl_pass pass = drl_pass_make(DRL_PASS_OPAQUE, "opaque", lens->rect);
    DRL_TRY(find_scene_targets(plan, view, &pass));
    DRL_TRY(drl_lighting_plan(viewport, lens, &pass, &view->uniforms));
    const drl_color color = lens->view.background;
    const float alpha = lens->view.keeps_background ? 0 : color.a;
    pass.clear_color = (drl_color){color.r * alpha, color.g * alpha, color.b * alpha, alpha};
    pass.clears_color = !lens->view.keeps_background || view->effect_count > 0;
    pass.clears_depth = true;
    DRL_TRY(drl_gather_visible(viewport, lens));
    DRL_TRY(drl_plan_add_pass(plan, pass, &view->uniforms));
    DRL_TRY(drl_plan_draw_solid(viewport));
    if (plan->blended.count == 0) {
        return DRL_OK;
    }
    plan->passes.items[plan->passes.count - 1].resolve = DRL_NO_TARGET;
    pass.type = DRL_PASS_TRANSPARENT;
    pass.name = "transparent";
    pass.clears_color = false;
    pass.clears_depth = false;
    DRL_TRY(drl_plan_add_pass(plan, pass, &view->uniforms));
    const drl_item_list *ordered = drl_plan_order_blended(viewport, view->number);
    return ordered ? drl_plan_draw_blended(viewport, ordered) : DRL_ERROR_MEMORY;
}

static drl_result add_effects(drl_plan *plan, const shot *view) {
    for (uint32_t i = 0; i < view->effect_count; i++) {
        drl_step step = view->effects[i];
        const bool is_last = i + 1 == view->effect_count;
        drl_pass pass =
            drl_pass_make(DRL_PASS_FULL_SCREEN, step.effect->desc.code->name, view->lens->rect);
        pass.color = view->destination;
        DRL_TRY(find_target(plan, view->lens, DRL_FORMAT_RGBA16F, i % 2, &pass.color_input));
        if (!is_last) {
            DRL_TRY(find_target(plan, view->lens, DRL_FORMAT_RGBA16F, (i + 1) % 2, &pass.color));
        }
        step.pass = plan->passes.count;
        step.effect_blends = is_last && view->lens->view.keeps_background;
        DRL_TRY(drl_plan_add_pass(plan, pass, &view->uniforms));
        if (!DRL_ARRAY_RESERVE(&plan->steps, plan->steps.count + 1)) {
            return DRL_ERROR_MEMORY;
        }
        plan->steps.items[plan->steps.count++] = step;
    }
    return DRL_OK;
}

static drl_result add_overlay(drl_viewport *viewport, const shot *view, bool is_over_cameras) {
    DRL_TRY(drl_overlay_order(viewport));
    if (!drl_overlay_has(viewport, is_over_cameras)) {
        return DRL_OK;
    }
    drl_pass_uniforms uniforms = view->uniforms;
    mat4s from_pixels = glms_ortho(0, uniforms.size[0], uniforms.size[1], 0, -1, 1);
    from_pixels.raw[2][2] = 0; /* depth plays no part on the screen */
    memcpy(uniforms.view_projection, from_pixels.raw, sizeof(uniforms.view_projection));
    uniforms.eye = (drl_affine){{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}}};
    uniforms.is_orthographic = true;
    uniforms.variant = 0;
    drl_pass pass = drl_pass_make(DRL_PASS_OVERLAY, "overlay", view->lens->rect);
    pass.color = view->destination;
    const uint32_t step_count = viewport->plan.steps.count;
    DRL_TRY(drl_plan_add_pass(&viewport->plan, pass, &uniforms));
    DRL_TRY(drl_overlay_draw(viewport, view->lens, is_over_cameras));
    if (viewport->plan.steps.count == step_count) {
        viewport->plan.passes.count--;
    }
    return DRL_OK;
}

static void describe_lens(drl_pass_uniforms *uniforms, const drl_lens *lens) {
    memcpy(uniforms->view_projection, lens->view_projection.raw, sizeof(uniforms->view_projection));
    uniforms->eye = lens->eye;
    uniforms->size[0] = (float)lens->rect.width;
    uniforms->size[1] = (float)lens->rect.height;
    uniforms->origin[0] = (float)lens->rect.x;
    uniforms->origin[1] = (float)lens->rect.y;
    uniforms->half_extent[0] = lens->half_size.x;
    uniforms->half_extent[1] = lens->half_size.y;
    uniforms->near_plane = lens->view.near_plane;
    uniforms->far_plane = lens->view.far_plane;
    uniforms->is_orthographic = lens->view.projection == DRL_ORTHOGRAPHIC;
}

static drl_result add_view(drl_viewport *viewport, uint32_t number) {
    const drl_lens *lens = &viewport->plan.views.items[number].lens;
    shot view = {.number = number, .lens = lens, .uniforms = viewport->lighting.uniforms};
    view.uniforms.time = (float)drl_world_loop(viewport->world)->time;
    describe_lens(&view.uniforms, lens);
    DRL_TRY(find_target(&viewport->plan, lens, DRL_FORMAT_SRGBA8, 0, &view.destination));
    DRL_TRY(drl_effects_configure(viewport, &lens->view, &view.effects, &view.effect_count));
    DRL_TRY(add_scene(viewport, &view));
    DRL_TRY(add_effects(&viewport->plan, &view));
    return add_overlay(viewport, &view, false);
}

static drl_result add_last_overlay(drl_viewport *viewport, const drl_pass *whole_picture) {
    const drl_lens lens = {.view.layers = DRL_ALL_LAYERS, .rect = whole_picture->rect};
    shot view = {.lens = &lens, .destination = whole_picture->color};
    view.uniforms.time = (float)drl_world_loop(viewport->world)->time;
    describe_lens(&view.uniforms, &lens);
    return add_overlay(viewport, &view, true);
}

static bool is_output_covered(const drl_plan *plan, drl_size size) {
    for (uint32_t i = 0; i < plan->views.count; i++) {
        const drl_lens *lens = &plan->views.items[i].lens;
        if (!lens->view.target.generation && !lens->view.keeps_background &&
            lens->rect.width == size.width && lens->rect.height == size.height) {
            return true;
        }
    }
    return false;
}

/* It goes first, and is known to be needed only once all else is planned. */
static drl_result add_compute(drl_viewport *viewport) {
    drl_plan *plan = &viewport->plan;
    bool is_needed = false;
    for (uint32_t i = 0; i < viewport->kinds.count; i++) {
        const drl_kind_state *kind = viewport->kinds.items[i];
        is_needed = is_needed || (kind->batches.count > 0 && kind->pathway->desc.compute);
    }
    if (!is_needed) {
        return DRL_OK;
    }
    DRL_TRY(drl_plan_add_pass(plan, drl_pass_make(DRL_PASS_COMPUTE, "compute", (drl_pixel_rect){0}),
                              NULL));
    const drl_pass compute = plan->passes.items[plan->passes.count - 1];
    memmove(plan->passes.items + 1, plan->passes.items,
            (plan->passes.count - 1) * sizeof(drl_pass));
    plan->passes.items[0] = compute;
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        plan->steps.items[i].pass++;
    }
    return DRL_OK;
}

drl_result drl_plan_build(drl_viewport *viewport, drl_size size) {
    drl_plan *plan = &viewport->plan;
    plan->targets.count = 0;
    plan->passes.count = 0;
    plan->steps.count = 0;
    for (uint32_t i = 0; i < viewport->kinds.count; i++) {
        viewport->kinds.items[i]->batches.count = 0;
        viewport->kinds.items[i]->emitted.count = 0;
    }
    drl_pass clear =
        drl_pass_make(DRL_PASS_OVERLAY, "clear", (drl_pixel_rect){0, 0, size.width, size.height});
    clear.clears_color = true;
    clear.clear_color.a = 1;
    DRL_TRY(drl_plan_target(
        plan,
        (drl_target){
            .width = size.width, .height = size.height, .format = DRL_FORMAT_SRGBA8, .layers = 1},
        0, &clear.color));
    if (!is_output_covered(plan, size)) {
        DRL_TRY(drl_plan_add_pass(plan, clear, NULL));
    }
    for (uint32_t i = 0; i < plan->views.count; i++) {
        plan->own_target = plan->views.items[i].lens.view.target;
        DRL_TRY(add_view(viewport, i));
    }
    plan->own_target = (drl_texture){0};
    if (!viewport->is_blacked_out) {
        DRL_TRY(add_last_overlay(viewport, &clear));
    }
    return add_compute(viewport);
}

void drl_plan_free(drl_plan *plan) {
    drl_arena_free(&plan->arena);
    drl_rooms_free(&plan->rooms);
    DRL_ARRAY_FREE(&plan->views);
    DRL_ARRAY_FREE(&plan->targets);
    DRL_ARRAY_FREE(&plan->passes);
    DRL_ARRAY_FREE(&plan->steps);
    DRL_ARRAY_FREE(&plan->solid);
    DRL_ARRAY_FREE(&plan->visible);
    DRL_ARRAY_FREE(&plan->blended);
    for (uint32_t i = 0; i < plan->blend_orders.count; i++) {
        DRL_ARRAY_FREE(&plan->blend_orders.items[i].gathered);
        DRL_ARRAY_FREE(&plan->blend_orders.items[i].sorted);
    }
    DRL_ARRAY_FREE(&plan->blend_orders);
    DRL_ARRAY_FREE(&plan->spare);
}
