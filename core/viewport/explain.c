/* Why an entity was not drawn. It repeats the last frame's tests for one proxy, and then asks the
 * proxy's kind about the shapes within its bounds. */
#include "core/base/text.h"
#include "core/viewport/culling/margins.h"
#include "core/viewport/sighting.h"

#include <cglm/struct.h>

/* The tests that a proxy must pass, in their order. */
typedef enum test_stage {
    STAGE_LAYERS,
    STAGE_CAMERA,
    STAGE_FRUSTUM,
    STAGE_ROOMS,
    STAGE_LEVELS,
    STAGE_PARTS,
    STAGE_OVERDRAW,
} test_stage;

/* One proxy's inquiry. Its answer is the reason from the camera in which the proxy got furthest. */
typedef struct inquiry {
    drl_viewport *viewport;
    const drl_kind_state *kind;
    uint32_t slot;
    const drl_shared_look *shared;
    drl_sphere bounds;
    test_stage furthest;
    char reason[DRL_MESSAGE_SIZE];
} inquiry;

/* Returns false, for the caller to return. */
static bool fail_at(inquiry *self, test_stage stage, const char *reason) {
    if (stage > self->furthest || !self->reason[0]) {
        self->furthest = stage;
        self->reason[0] = '\0';
        drl_text_append(self->reason, sizeof(self->reason), "%s", reason);
    }
    return false;
}

static const char *why_outside(const inquiry *self, const drl_view_setup *setup) {
    const drl_sphere bounds = self->bounds;
    const float ahead =
        glms_vec3_dot(glms_vec3_sub(drl_affine_position(&setup->eye), bounds.center),
                      drl_affine_column(&setup->eye, 2));
    if (self->shared->look.is_on_screen) {
        return "it is outside the picture";
    }
    if (ahead - bounds.radius > setup->view.far_plane) {
        return "it is outside the view, beyond the camera's far plane";
    }
    if (ahead + bounds.radius < setup->view.near_plane) {
        return ahead < 0 ? "it is outside the view, behind the camera"
                         : "it is outside the view, nearer than the camera's near plane";
    }
    return "it is outside the view of every camera that has its layers";
}

static bool shows_any_part(inquiry *self, const drl_view_setup *setup) {
    bool has_level = false;
    const char *reason = drl_why_parts_are_unseen(
        &(drl_sighted_proxy){self->viewport, self->kind, self->slot, setup, NULL}, &has_level);
    return !reason || fail_at(self, has_level ? STAGE_PARTS : STAGE_LEVELS, reason);
}

static bool is_seen_through(inquiry *self, const drl_view_setup *setup) {
    const bool is_on_screen = self->shared->look.is_on_screen;
    const drl_frustum frustum = drl_frustum_for_kind(self->kind, setup, is_on_screen);
    if (!(self->shared->visibility.layers & setup->view.layers)) {
        return fail_at(self, STAGE_LAYERS, "no camera has any of its layers");
    }
    if (!drl_frustum_touches(&frustum, &self->bounds)) {
        return fail_at(self, STAGE_FRUSTUM, why_outside(self, setup));
    }
    if (!is_on_screen) {
        drl_rooms *rooms = &self->viewport->culler.rooms;
        drl_rooms_find_visible(rooms, setup);
        if (!drl_rooms_show(rooms, &self->bounds)) {
            return fail_at(self, STAGE_ROOMS, "it is in a room that no camera sees into");
        }
    }
    return shows_any_part(self, setup);
}

static bool paints_over(const drl_view_setup *later, const drl_view_setup *earlier) {
    const drl_pixel_rect outer = later->rect;
    const drl_pixel_rect inner = earlier->rect;
    return !later->view.keeps_background &&
           later->view.target.index == earlier->view.target.index && outer.x <= inner.x &&
           outer.y <= inner.y && outer.x + outer.width >= inner.x + inner.width &&
           outer.y + outer.height >= inner.y + inner.height;
}

static bool is_seen_by_camera(inquiry *self, uint32_t index) {
    const drl_camera_list *cameras = &self->viewport->cameras;
    if (!is_seen_through(self, &cameras->items[index].setup)) {
        return false;
    }
    for (uint32_t i = index + 1; i < cameras->count; i++) {
        if (paints_over(&cameras->items[i].setup, &cameras->items[index].setup)) {
            return fail_at(self, STAGE_OVERDRAW,
                           "a later camera paints its background over the camera that sees it");
        }
    }
    return true;
}

static void blame_faulty_cameras(inquiry *self) {
    const drl_render_scene *scene = &self->viewport->scene;
    drl_source_walk walk = {.sources = &scene->sources, .type = DRL_SOURCE_VIEW};
    for (const drl_source_record *record = drl_sources_next(&walk); record;
         record = drl_sources_next(&walk)) {
        drl_view_setup setup;
        const char *fault =
            drl_camera_set_up(scene->context.assets, record, self->viewport->drawn_size, &setup);
        if (fault && (record->view.layers & self->shared->visibility.layers)) {
            char reason[DRL_MESSAGE_SIZE] = "";
            drl_text_append(reason, sizeof(reason), "its camera, entity %u, is left out, as %s",
                            record->entity.index, fault);
            fail_at(self, STAGE_CAMERA, reason);
        }
    }
}

static bool is_seen(inquiry *self) {
    const drl_viewport *viewport = self->viewport;
    if (self->shared->look.is_on_screen && self->shared->look.is_over_cameras) {
        const drl_view_setup picture = drl_whole_picture_view(viewport);
        return is_seen_through(self, &picture);
    }
    for (uint32_t i = 0; i < viewport->cameras.count; i++) {
        if (is_seen_by_camera(self, i)) {
            return true;
        }
    }
    blame_faulty_cameras(self);
    return viewport->cameras.count == 0 && fail_at(self, STAGE_LAYERS, viewport->report.reason);
}

static const char *why_skipped(inquiry *self, drl_entity entity) {
    const drl_kind_state *kind = self->kind;
    if (!drl_registry_knows(&kind->registry, entity)) {
        return "it has come since the last frame";
    }
    self->slot = drl_registry_slot(&kind->registry, entity.index);
    self->shared = drl_kind_look_at(kind, self->slot);
    /* An asset may have been released since the frame. */
    const char *fault =
        self->shared->fault
            ? self->shared->fault
            : drl_look_fault(kind->context->assets, &self->shared->look, kind->desc.draws_meshes);
    if (fault) {
        return fault;
    }
    if (self->shared->visibility.is_hidden) {
        return drl_inherited_at(&kind->context->inheritance, entity.index).is_hidden
                   ? "it or an ancestor has the tag drl_hidden"
                   : "it is hidden";
    }
    if (!kind->pathway) {
        return "its kind has no pathway that can run on this backend";
    }
    self->bounds = drl_index_entry(&kind->index, kind->index.places.items[self->slot]).bounds;
    if (isnan(self->bounds.radius)) {
        return "its transform or its size is not finite";
    }
    return is_seen(self) ? NULL : self->reason;
}

/* Returns whether one of the entity's own drawables was drawn. Otherwise `text`, which has room for
 * a message, gets the reason for each. */
static bool was_drawn(drl_viewport *viewport, drl_entity entity, char *text) {
    const drl_world *world = viewport->scene.context.world;
    text[0] = '\0';
    for (uint32_t i = 0; i < viewport->scene.kinds.count; i++) {
        inquiry self = {.viewport = viewport, .kind = viewport->scene.kinds.items[i]};
        if (!drl_has_untyped(world, entity, self.kind->desc.component)) {
            continue;
        }
        const char *reason = drl_is_active(world, entity) ? why_skipped(&self, entity)
                                                          : "it or an ancestor is switched off";
        if (!reason) {
            return true;
        }
        drl_text_append(text, DRL_MESSAGE_SIZE, "%s%s: %s", text[0] ? "; " : "",
                        self.kind->desc.name, reason);
    }
    return false;
}

/* The same for its descendants. `text` must be empty, and gets the reason for the first. */
static bool was_descendant_drawn(drl_viewport *viewport, drl_entity root, char *text) {
    const drl_world *world = viewport->scene.context.world;
    for (drl_entity entity = drl_next_in_tree(world, root, root); !drl_entity_is_none(entity);
         entity = drl_next_in_tree(world, root, entity)) {
        char reason[DRL_MESSAGE_SIZE];
        if (was_drawn(viewport, entity, reason)) {
            return true;
        }
        if (reason[0] && !text[0]) {
            const char *name = drl_name(world, entity);
            drl_text_append(text, DRL_MESSAGE_SIZE,
                            "no descendant is drawn; for entity %u (%.100s), %s", entity.index,
                            name ? name : "unnamed", reason);
        }
    }
    return false;
}

const char *drl_viewport_why_not_drawn(drl_viewport *viewport, drl_entity entity) {
    if (viewport->is_drawing) {
        return "the frame is still being drawn";
    }
    if (!drl_is_alive(viewport->scene.context.world, entity)) {
        return "the entity does not exist";
    }
    if (!drl_is_active(viewport->scene.context.world, entity)) {
        return "the entity or an ancestor is switched off, or is a prefab";
    }
    /* A frame with no camera still draws what lies over the cameras. */
    const drl_frame_status status = viewport->report.status;
    if (status != DRL_FRAME_DRAWN &&
        (status != DRL_FRAME_NOT_READY || viewport->drawn_size.width == 0)) {
        return viewport->report.reason;
    }
    char *text = viewport->explanation;
    if (was_drawn(viewport, entity, text) ||
        (!text[0] && was_descendant_drawn(viewport, entity, text))) {
        return NULL;
    }
    return text[0] ? drl_keep_reason(&viewport->reasons, text, text)
                   : "the entity has no drawable component: cameras and lights are not drawn, and "
                     "a component of your own needs drl_kind_add";
}
