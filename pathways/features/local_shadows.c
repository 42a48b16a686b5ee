/* Shadows of point and spot lights. Their maps are kept between frames, and drawn again only when
 * they are outdated. */
#include "pathways/features/features.h"
#include "pathways/features/placements.h"
#include "pathways/features/shadow_atlas.h"

#include <drawlane/memory.h>
#include <drawlane/transform.h>

#include <cglm/struct.h>

enum {
    CUBE_FACES = 6,
};

/* A map reaches this many texels past its face or cone, for the bias and the filter. */
static const float border_texels = 7;
/* A spot light with a wider cone, in radians from its axis, gets a cube. */
static const float widest_single_map = 1.05f;

/* A light's range is clamped to these limits for its map, as FLT_MAX has no projection. */
static const float shortest_range = 1e-6f;
static const float longest_range = 1e9f;

typedef struct local_shadows {
    drl_shadow_atlas atlas;
    uint32_t layer_count; /* of the image, which only grows while there are lights */
    drl_layers seen_layers;
} local_shadows;

/* The state of one call of `build`. */
typedef struct build_context {
    drl_graph *graph;
    local_shadows *self;
    drl_image image;
    uint32_t map_size;
} build_context;

static drl_shadow_view view_for(const build_context *work, uint32_t slot) {
    const drl_light_info *info = drl_graph_light(work->graph, work->self->atlas.slots[slot].light);
    const float angle = fmaxf(info->light->local.outer_angle, 0.01f);
    const bool is_cube = info->light->type == DRL_LIGHT_POINT || angle > widest_single_map;
    drl_light_map map = {.layer = drl_shadow_slot_layer(slot),
                         .tile = drl_shadow_slot_tile(slot, work->map_size),
                         .is_cube = is_cube};
    drl_transform place = DRL_MAKE(drl_transform, .position = drl_affine_position(info->placement));
    if (!is_cube) {
        place.rotation = drl_transform_from_affine(info->placement).rotation;
        map.tile.width *= 2;
        map.tile.height *= 2;
    }
    map.placement = drl_transform_to_affine(&place);
    const float side = (float)map.tile.width;
    map.half_extent = (is_cube ? 1 : tanf(angle)) * side / (side - 2 * border_texels);
    /* Rounded up, as the range of a flickering light follows its brightness. */
    map.far_plane = exp2f(ceilf(log2f(glm_clamp(info->range, shortest_range, longest_range))));
    /* What is nearer than this casts no shadow. With any less, depths of 24 bits would be coarser
     * than a texel at the far plane. */
    map.near_plane = fminf(map.far_plane / 32768, 0.05f);
    return (drl_shadow_view){map, info->parent};
}

static bool is_map_reusable(const drl_shadow_view *drawn, const drl_shadow_view *wanted) {
    return drl_are_same_placements(&drawn->map.placement, &wanted->map.placement) &&
           drawn->map.half_extent == wanted->map.half_extent &&
           drawn->map.far_plane >= wanted->map.far_plane &&
           drawn->map.is_cube == wanted->map.is_cube && drawn->parent.index == wanted->parent.index;
}

static void check_slot(const build_context *work, uint32_t index) {
    drl_shadow_slot *slot = &work->self->atlas.slots[index];
    const drl_sphere bounds = drl_graph_light(work->graph, slot->light)->bounds;
    const drl_sphere whole_map = {drl_affine_position(&slot->drawn.map.placement),
                                  slot->drawn.map.far_plane};
    if (drl_graph_casters_changed(work->graph, whole_map)) {
        /* A change between the light's range and the far plane matters only if the range grows. */
        slot->valid_radius = drl_graph_casters_changed(work->graph, bounds)
                                 ? 0
                                 : fminf(slot->valid_radius, bounds.radius);
    }
    if (slot->has_map && !slot->is_outdated) {
        const drl_shadow_view wanted = view_for(work, index);
        slot->is_outdated = slot->is_animated || bounds.radius > slot->valid_radius ||
                            !is_map_reusable(&slot->drawn, &wanted);
    }
}

/* Runs with a map's last pass, so a frame that fails before then leaves the slot with no map. */
static drl_result note_drawn(const drl_pass_context *context, void *user) {
    (void)context;
    drl_shadow_slot *slot = user;
    slot->has_map = true;
    slot->is_outdated = false;
    slot->frames_waited = 0;
    return DRL_OK;
}

static void draw_face(const build_context *work, drl_shadow_slot *slot, uint32_t face,
                      bool is_last) {
    const drl_light_map *map = &slot->drawn.map;
    const drl_view view = {.field_of_view = 2 * atanf(map->half_extent),
                           .near_plane = map->near_plane,
                           .far_plane = map->far_plane};
    const drl_affine placement =
        map->is_cube ? drl_cube_face_placement(drl_affine_position(&map->placement), face)
                     : map->placement;
    drl_pixel_rect rect = map->tile;
    rect.x += face % 3 * rect.width;
    rect.y += face / 3 * rect.height;
    const drl_draw_list casters = drl_graph_draw_list(
        work->graph, &(drl_draw_list_desc){.view = &view,
                                           .placement = &placement,
                                           .size = {rect.width, rect.height},
                                           .only_casters = true,
                                           .excluded = {slot->entity, slot->drawn.parent}});
    slot->is_animated = slot->is_animated || drl_graph_is_animated(work->graph, casters);
    drl_graph_pass(work->graph,
                   &(drl_graph_pass_desc){.name = "local_shadow",
                                          .depth = drl_image_layer(work->image, map->layer),
                                          .clears = true,
                                          .rect = rect,
                                          .draws = casters,
                                          .run = is_last ? note_drawn : NULL,
                                          .user = slot});
}

static void draw_map(const build_context *work, uint32_t index) {
    drl_shadow_slot *slot = &work->self->atlas.slots[index];
    slot->drawn = view_for(work, index);
    slot->has_map = false;
    slot->is_animated = false;
    slot->valid_radius = INFINITY;
    const uint32_t face_count = slot->drawn.map.is_cube ? CUBE_FACES : 1;
    for (uint32_t face = 0; face < face_count; face++) {
        draw_face(work, slot, face, face == face_count - 1);
    }
    drl_graph_set_light_map(work->graph, slot->light, &slot->drawn.map);
}

/* Redraws the visible light that has waited longest, weighted by its size. False if none waits. */
static bool redraw_most_urgent(const build_context *work) {
    const drl_shadow_atlas *atlas = &work->self->atlas;
    float highest = 0;
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < atlas->used_count; i++) {
        const drl_shadow_slot *slot = &atlas->slots[i];
        const float urgency = fminf(slot->screen_size, 1) * (float)slot->frames_waited;
        if (slot->has_map && slot->is_outdated && urgency > highest) {
            highest = urgency;
            chosen = i;
        }
    }
    if (highest > 0) {
        draw_map(work, chosen);
    }
    return highest > 0;
}

static void update_maps(const build_context *work, uint32_t redraw_count, bool needs_all) {
    drl_shadow_atlas *atlas = &work->self->atlas;
    for (uint32_t i = 0; i < atlas->used_count; i++) {
        drl_shadow_slot *slot = &atlas->slots[i];
        if (!slot->entity.generation) {
            continue;
        }
        check_slot(work, i);
        slot->frames_waited += slot->is_outdated;
        /* Other outdated maps wait for their turn, below. */
        const bool is_due =
            slot->has_map ? needs_all && slot->is_outdated : needs_all || slot->screen_size > 0;
        if (is_due) {
            draw_map(work, i);
        } else if (slot->has_map) {
            drl_graph_set_light_map(work->graph, slot->light, &slot->drawn.map);
        }
    }
    while (redraw_count > 0 && redraw_most_urgent(work)) {
        redraw_count--;
    }
}

static void build(drl_graph *graph, const drl_view *view, void *user) {
    const drl_shadow_budget budget =
        user ? *(drl_shadow_budget *)user : drl_shadow_budget_defaults();
    local_shadows *self = drl_graph_state(graph);
    drl_shadow_atlas_assign(&self->atlas, graph, budget.light_count);
    if (self->atlas.used_count == 0) {
        self->layer_count = 0;
        return;
    }
    const uint32_t needed = drl_shadow_slot_layer(self->atlas.used_count - 1) + 1;
    self->layer_count = needed > self->layer_count ? needed : self->layer_count;
    const uint32_t largest = drl_graph_device(graph)->max_texture_size / (6 * 8) * 8;
    build_context work = {graph, self,
                          .map_size = budget.map_size < largest ? budget.map_size : largest};
    work.image = drl_graph_image(graph, &(drl_image_desc){.name = "local_shadows",
                                                          .format = DRL_FORMAT_DEPTH,
                                                          .width = 6 * work.map_size,
                                                          .height = 4 * work.map_size,
                                                          .type = DRL_IMAGE_ARRAY,
                                                          .layers = self->layer_count,
                                                          .is_kept = true});
    const bool has_lost_maps =
        drl_graph_is_new(graph, work.image) || self->seen_layers != view->layers;
    self->seen_layers = view->layers;
    for (uint32_t i = 0; has_lost_maps && i < self->atlas.used_count; i++) {
        self->atlas.slots[i].has_map = false;
    }
    /* A light probe sees all around it, so it also needs the maps of lights that no camera sees. */
    const bool needs_all = drl_graph_find(graph, "light_probes.capture").id != 0;
    update_maps(&work, budget.redraws_per_frame, needs_all);
    drl_graph_set_lighting_image(graph, DRL_LIGHTING_LOCAL_SHADOWS, work.image);
}

const drl_feature_desc drl_local_shadows_feature = {
    .name = "local_shadows",
    .stage = DRL_BEFORE_CAMERAS,
    .needs = DRL_CAN_RUN_ANY_PASS,
    .state_size = sizeof(local_shadows),
    .build = build,
};

drl_shadow_budget drl_shadow_budget_defaults(void) {
    return (drl_shadow_budget){.light_count = 64, .map_size = 512, .redraws_per_frame = 8};
}

drl_result drl_set_shadow_budget(drl_viewport *viewport, const drl_shadow_budget *budget) {
    if (!budget || budget->light_count > DRL_MAX_SHADOWED_LIGHTS || budget->map_size < 256 ||
        budget->map_size % 8 != 0 || budget->redraws_per_frame == 0) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "a shadow budget needs a light_count of at most %d, a map_size that is a "
                        "multiple of 8 from 256 up, and redraws_per_frame above 0",
                        DRL_MAX_SHADOWED_LIGHTS);
    }
    drl_shadow_budget *copy = drl_allocate(1, sizeof(*copy));
    if (!copy) {
        return DRL_ERROR_MEMORY;
    }
    *copy = *budget;
    drl_feature_desc feature = drl_local_shadows_feature;
    feature.user = copy;
    feature.destroy = drl_free;
    const drl_result result = drl_feature_replace(viewport, &feature);
    if (result != DRL_OK) {
        drl_free(copy);
    }
    return result;
}
