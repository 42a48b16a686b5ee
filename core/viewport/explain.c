/* Why an entity was not drawn. It repeats the last frame's tests for one proxy. */
#include "core/base/text.h"
#include "core/viewport/state.h"

static bool has_level_for(const drl_shared_look *shared, float size) {
    bool has_level = !shared->has_levels;
    for (uint32_t i = 0; i < shared->parts.count; i++) {
        has_level |= drl_look_part_shows_at(&shared->parts.items[i], size);
    }
    return has_level;
}

static const char *why_unseen(drl_viewport *viewport, const drl_shared_look *shared,
                              const drl_sphere *bounds) {
    static const char *const reasons[] = {
        "no camera has any of its layers",
        "it is outside the view of every camera that has its layers",
        "it is in a room that no camera sees into",
        "its mesh has no level of detail for its size in view",
    };
    if (shared->look.is_on_screen && shared->look.is_over_cameras) {
        const drl_size size = viewport->drawn_size;
        const drl_frustum picture = drl_screen_frustum(size.width, size.height);
        return drl_frustum_touches(&picture, bounds) ? NULL : "it is outside the picture";
    }
    uint32_t furthest = 0;
    for (uint32_t i = 0; i < viewport->cameras.count; i++) {
        const drl_view_setup *setup = &viewport->cameras.items[i].setup;
        const drl_frustum frustum = shared->look.is_on_screen
                                        ? drl_screen_frustum(setup->rect.width, setup->rect.height)
                                        : drl_view_setup_frustum(setup);
        if (!(shared->visibility.layers & setup->view.layers)) {
            continue;
        }
        if (!drl_frustum_touches(&frustum, bounds)) {
            furthest = furthest > 1 ? furthest : 1;
            continue;
        }
        drl_rooms_find_visible(&viewport->culler.rooms, setup);
        if (!shared->look.is_on_screen && !drl_rooms_show(&viewport->culler.rooms, bounds)) {
            furthest = furthest > 2 ? furthest : 2;
            continue;
        }
        if (shared->look.is_on_screen ||
            has_level_for(shared, drl_view_setup_size_of(setup, *bounds))) {
            return NULL;
        }
        furthest = 3;
    }
    return reasons[furthest];
}

static const char *why_skipped(drl_viewport *viewport, const drl_kind_state *kind,
                               drl_entity entity) {
    const uint32_t slot = drl_registry_slot(&kind->registry, entity.index);
    if (!drl_registry_knows(&kind->registry, entity)) {
        return "it has come since the last frame";
    }
    const drl_shared_look *shared = drl_kind_look_at(kind, slot);
    if (shared->fault) {
        return shared->fault;
    }
    if (shared->visibility.is_hidden) {
        return "it is hidden";
    }
    if (!kind->pathway) {
        return "its kind has no pathway that can run on this backend";
    }
    const drl_sphere bounds = drl_index_entry(&kind->index, kind->index.places.items[slot]).bounds;
    if (isnan(bounds.radius)) {
        return "its transform or its size is not finite";
    }
    return why_unseen(viewport, shared, &bounds);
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
    if (viewport->report.status != DRL_FRAME_DRAWN) {
        return viewport->report.reason;
    }
    char *text = viewport->explanation;
    text[0] = '\0';
    for (uint32_t i = 0; i < viewport->scene.kinds.count; i++) {
        const drl_kind_state *kind = viewport->scene.kinds.items[i];
        if (!drl_has_untyped(viewport->scene.context.world, entity, kind->desc.component)) {
            continue;
        }
        const char *reason = why_skipped(viewport, kind, entity);
        if (!reason) {
            return NULL;
        }
        drl_text_append(text, DRL_MESSAGE_SIZE, "%s%s: %s", text[0] ? "; " : "", kind->desc.name,
                        reason);
    }
    return text[0] ? drl_keep_reason(&viewport->reasons, text, text)
                   : "the entity has no component of a kind that the viewport knows";
}
