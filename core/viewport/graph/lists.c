#include "core/viewport/graph/lists.h"

#include "core/base/try.h"
#include "core/math/affine.h"
#include "core/viewport/draw_list/batches.h"

static bool has_own_view(const drl_list_scope *scope, const drl_draw_list_desc *desc) {
    return (desc->view && desc->view != &scope->setup->view) || desc->placement ||
           desc->clip_plane || desc->size.width != 0 || desc->size.height != 0;
}

static drl_result make_view(const drl_view_setup *camera, const drl_secondary_view *desc,
                            drl_view_setup *setup) {
    drl_view view = desc->view ? *desc->view : camera->view;
    const bool has_size = desc->size.width != 0 || desc->size.height != 0;
    if (has_size) {
        view.rect = (drl_rect){0, 0, 1, 1};
    } else if (view.rect.width == 0 && view.rect.height == 0) {
        view.rect = camera->view.rect;
    }
    view.layers = view.layers ? view.layers : camera->view.layers;
    const drl_affine *placement = desc->placement ? desc->placement : &camera->eye;
    const char *fault =
        drl_view_setup_make(setup, &view, placement, has_size ? desc->size : camera->target_size);
    if (fault) {
        return drl_fail(DRL_ERROR_ARGUMENT, "its view cannot be drawn, as %s", fault);
    }
    if (drl_affine_determinant(placement) < 0) {
        drl_view_setup_mirror(setup);
    }
    if (desc->clip_plane && !drl_view_setup_clip(setup, desc->clip_plane)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "its eye is not behind its clip plane");
    }
    return DRL_OK;
}

const drl_view_setup *drl_set_up_view(drl_frame_graph *graph, const drl_list_scope *scope,
                                      const drl_secondary_view *desc) {
    if (!scope->has_camera && !(desc->view && desc->placement)) {
        drl_fail(DRL_ERROR_ARGUMENT,
                 "outside the cameras' stages, it needs a view and a placement");
        return NULL;
    }
    drl_view_setup *setup = DRL_ARENA_NEW(&graph->arena, drl_view_setup, 1);
    return setup && make_view(scope->setup, desc, setup) == DRL_OK ? setup : NULL;
}

static drl_result set_up_own_view(drl_frame_graph *graph, const drl_list_scope *scope,
                                  const drl_draw_list_desc *desc, drl_cull_query *query,
                                  drl_list_node *list) {
    const drl_view_setup *setup = drl_set_up_view(
        graph, scope,
        &(drl_secondary_view){desc->view, desc->placement, desc->size, desc->clip_plane});
    drl_pass_uniforms *uniforms =
        setup ? drl_frame_graph_copy(graph, &scope->lights->uniforms, sizeof(*uniforms)) : NULL;
    if (!uniforms) {
        return drl_error_code();
    }
    query->setup = setup;
    list->uniforms = uniforms;
    drl_view_setup_write(setup, uniforms);
    return desc->only_casters ? DRL_OK
                              : drl_lights_add_view(scope->lights, scope->device, setup, uniforms);
}

/* Graphics APIs define a cube's faces as seen from outside, so each of these is a mirror. */
drl_affine drl_cube_face_placement(vec3s position, uint32_t face) {
    /* For each face: the view's right, up and back. */
    static const float axes[6][3][3] = {
        {{0, 0, -1}, {0, 1, 0}, {-1, 0, 0}}, {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}},
        {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
        {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}},  {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    };
    drl_affine placement;
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++) {
            placement.rows[row][axis] = axes[face % 6][axis][row];
        }
        placement.rows[row][3] = position.raw[row];
    }
    return placement;
}

drl_result drl_add_list(drl_frame_graph *graph, const drl_list_scope *scope,
                        const drl_draw_list_desc *desc) {
    if ((unsigned)desc->filter > DRL_DRAW_BLENDED ||
        (unsigned)desc->sort > DRL_SORT_FRONT_TO_BACK) {
        return drl_fail(DRL_ERROR_ARGUMENT, "its filter or its sort is unknown");
    }
    drl_list_node list = {.filter = desc->filter,
                          .sort = desc->sort,
                          .material = desc->material,
                          .is_on_screen = desc->is_on_screen};
    const drl_material_desc *material = drl_material_get(scope->lights->assets, desc->material);
    drl_cull_query query = {
        .setup = scope->setup,
        .margin = material ? material->bounds_margin : 0,
        .only_casters = desc->only_casters,
        .to_light = desc->to_light,
        .excluded = {desc->excluded[0], desc->excluded[1]},
        .uses_rooms = !desc->only_casters && !desc->volume && !desc->is_on_screen,
        .sorts_all = desc->sort != DRL_SORT_BY_BLEND && !desc->is_on_screen,
        .is_on_screen = desc->is_on_screen,
        .is_over_cameras = !scope->has_camera,
    };
    if (!desc->is_on_screen && (has_own_view(scope, desc) || !scope->has_camera)) {
        DRL_TRY(set_up_own_view(graph, scope, desc, &query, &list));
    }
    list.is_mirrored =
        !desc->is_on_screen && !desc->volume && drl_affine_determinant(&query.setup->eye) < 0;
    query.layers = desc->layers ? desc->layers : query.setup->view.layers;
    query.has_volume = desc->volume != NULL;
    query.frustum =
        desc->volume ? drl_frustum_without_near_plane(*desc->volume) : query.setup->frustum;
    query.is_counted = !scope->is_secondary && query.setup == scope->setup &&
                       query.layers == query.setup->view.layers && !query.sorts_all &&
                       query.margin == 0 && (query.uses_rooms || query.is_on_screen);
    if (query.is_counted && query.uses_rooms && !desc->material.generation &&
        !desc->excluded[0].generation && !desc->excluded[1].generation) {
        list.camera_index = scope->camera_index;
    }
    DRL_TRY(drl_culler_cull(scope->culler, &query, &list.visible_set));
    list.is_empty =
        !drl_visible_set_has_any(&scope->culler->sets.items[list.visible_set], list.filter);
    return drl_frame_graph_add_list(graph, &list) ? DRL_OK : DRL_ERROR_MEMORY;
}
