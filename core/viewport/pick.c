/* drl_viewport_pick: culls the proxies with the frustum of one pixel, and asks their kinds for the
 * nearest surface within it. */
#include "core/ecs/world_state.h"
#include "core/viewport/sighting.h"

#include <cglm/struct.h>

typedef struct picker {
    drl_sighted_proxy proxy; /* the one being tested */
    vec2s pixel;             /* from the view's top left */
    drl_layers layers;
    bool is_over_cameras;
    drl_frustum frustum;

    /* The best so far. */
    drl_entity entity;
    float distance;
    bool is_on_screen;
    drl_rank rank;
} picker;

/* With the kind's own margin, as a thick line reaches past its bounds. */
static drl_frustum frustum_of_pixel(const picker *self, bool is_on_screen) {
    const float reach = self->proxy.kind->pixel_margin + 0.5f;
    const vec2s pixel = self->pixel;
    if (is_on_screen) {
        return (drl_frustum){{{1, 0, 0, reach - pixel.x},
                              {0, 1, 0, reach - pixel.y},
                              {-1, 0, 0, reach + pixel.x},
                              {0, -1, 0, reach + pixel.y}}};
    }
    const drl_view_setup *setup = self->proxy.setup;
    const vec2s half = {{(float)setup->rect.width / 2, (float)setup->rect.height / 2}};
    mat4s narrowed = setup->offset_to_clip;
    for (int column = 0; column < 4; column++) {
        vec4s *own = &narrowed.col[column];
        own->x = (own->x * half.x - own->w * (pixel.x - half.x)) / reach;
        own->y = (own->y * half.y + own->w * (pixel.y - half.y)) / reach;
    }
    return drl_frustum_at(drl_affine_position(&setup->eye), narrowed);
}

static bool is_above(drl_rank rank, drl_rank other) {
    return rank.order != other.order ? rank.order > other.order : rank.sequence > other.sequence;
}

/* What is on the screen covers the world. Of two sprites in one plane, the later one shows. */
static bool would_win(const picker *self, bool is_on_screen, float distance, drl_rank rank) {
    if (drl_entity_is_none(self->entity) || is_on_screen != self->is_on_screen) {
        return drl_entity_is_none(self->entity) || is_on_screen;
    }
    const bool is_tie = is_on_screen || fabsf(distance - self->distance) <= 1e-5f * fabsf(distance);
    return is_tie ? is_above(rank, self->rank) : distance < self->distance;
}

static void test_entry(picker *self, drl_entry entry) {
    const drl_kind_state *kind = self->proxy.kind;
    const drl_view_setup *setup = self->proxy.setup;
    const drl_shared_look *shared = drl_kind_look_of(kind, entry.key);
    const bool is_on_screen = shared->look.is_on_screen;
    const drl_entity entity = drl_registry_entity(&kind->registry, entry.slot);
    const drl_rank rank = drl_kind_rank(kind, entry.slot);
    const float nearest =
        is_on_screen
            ? 0
            : -drl_point_in_eye_space(&setup->eye, entry.bounds.center).z - entry.bounds.radius;
    if (!drl_look_is_seen(shared, self->layers) || !drl_look_is_seen(shared, setup->view.layers) ||
        (is_on_screen && shared->look.is_over_cameras) != self->is_over_cameras ||
        !drl_registry_knows(&kind->registry, entity) ||
        drl_look_fault(kind->context->assets, &shared->look, kind->desc.draws_meshes) ||
        !would_win(self, is_on_screen, nearest, rank)) {
        return;
    }
    drl_pixel_pick window = {.pixel = self->pixel, .distance = INFINITY};
    bool has_level = false;
    self->proxy.slot = entry.slot;
    self->proxy.pick = &window;
    const bool is_seen = !drl_why_parts_are_unseen(&self->proxy, &has_level);
    self->proxy.pick = NULL;
    /* Bounds that hold the eye or the whole picture, as a sky's do, would hide everything. */
    const bool has_usable_bounds =
        is_on_screen ? !self->is_over_cameras : nearest > setup->view.near_plane;
    const float distance = window.was_used ? window.distance : nearest;
    if (is_seen && (window.was_used ? isfinite(distance) : has_usable_bounds) &&
        would_win(self, is_on_screen, distance, rank)) {
        self->entity = entity;
        self->distance = distance;
        self->is_on_screen = is_on_screen;
        self->rank = rank;
    }
}

static void test_cell(picker *self, uint32_t cell) {
    const drl_index *index = &self->proxy.kind->index;
    const drl_cell *entries = &index->cells.items[cell];
    uint64_t touching =
        drl_kernels_at(0)->cull(entries->spheres, index->info.items[cell].count, &self->frustum);
    while (touching) {
        test_entry(self, drl_index_entry(index, cell * DRL_CELL_SIZE + drl_bits_take(&touching)));
    }
}

static void test_kind(picker *self) {
    const drl_index *index = &self->proxy.kind->index;
    self->frustum = frustum_of_pixel(self, true);
    for (uint32_t i = 0; i < index->screen.count; i++) {
        test_cell(self, index->screen.items[i]);
    }
    if (self->is_over_cameras) {
        return;
    }
    self->frustum = frustum_of_pixel(self, false);
    for (uint32_t i = 0; i < index->moving.count; i++) {
        test_cell(self, index->moving.items[i]);
    }
    for (const drl_block *block = index->blocks.items;
         block && block < index->blocks.items + index->blocks.count; block++) {
        for (uint64_t cells =
                 drl_kernels_at(0)->cull(block->spheres, block->cell_count, &self->frustum);
             cells;) {
            test_cell(self, block->cells[drl_bits_take(&cells)]);
        }
    }
}

/* Returns whether the view's rectangle holds the pixel. */
static bool pick_in_view(picker *self, const drl_view_setup *setup, vec2s pixel) {
    const drl_pixel_rect rect = setup->rect;
    const drl_render_scene *scene = &self->proxy.viewport->scene;
    self->proxy.setup = setup;
    self->pixel = (vec2s){{pixel.x - (float)rect.x, pixel.y - (float)rect.y}};
    if (setup->view.target.generation ||
        !(self->pixel.x >= 0 && self->pixel.y >= 0 && self->pixel.x < (float)rect.width &&
          self->pixel.y < (float)rect.height)) {
        return false;
    }
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        self->proxy.kind = scene->kinds.items[i];
        if (self->proxy.kind->pathway) {
            test_kind(self);
        }
    }
    return true;
}

drl_entity drl_viewport_pick(drl_viewport *viewport, vec2s pixel, drl_layers layers, vec3s *point) {
    picker self = {.proxy.viewport = viewport, .layers = layers, .is_over_cameras = true};
    if (viewport->is_drawing || viewport->is_blacked_out ||
        viewport->scene.context.world->is_ending) {
        return DRL_NO_ENTITY;
    }
    const drl_view_setup picture = drl_whole_picture_view(viewport);
    pick_in_view(&self, &picture, pixel);
    self.is_over_cameras = false;
    for (uint32_t i = viewport->cameras.count; i-- > 0 && drl_entity_is_none(self.entity);) {
        const drl_view_setup *setup = &viewport->cameras.items[i].setup;
        if (pick_in_view(&self, setup, pixel) && !setup->view.keeps_background) {
            break;
        }
    }
    if (point && !drl_entity_is_none(self.entity)) {
        const drl_view_setup *setup = self.proxy.setup;
        *point = self.is_on_screen
                     ? drl_vec3(self.pixel.x, self.pixel.y, 0)
                     : drl_view_setup_point(setup, 2 * self.pixel.x / (float)setup->rect.width - 1,
                                            1 - 2 * self.pixel.y / (float)setup->rect.height,
                                            self.distance);
    }
    return self.entity;
}
