#include "core/viewport/proxies/caster_changes.h"

#include <cglm/struct.h>

enum {
    /* Each light tests every place, so past this many it is cheaper to redraw maps in turn. */
    MOST_PLACES = 2048
};

void drl_caster_changes_add(drl_caster_changes *changes, drl_changed_place place) {
    drl_changed_place *added =
        changes->places.count < MOST_PLACES ? DRL_ARRAY_PUSH(&changes->places) : NULL;
    if (added) {
        *added = place;
    } else {
        changes->is_everywhere = true;
    }
}

void drl_caster_changes_add_mover(drl_caster_changes *changes, uint32_t slot) {
    uint32_t *added = DRL_ARRAY_PUSH(&changes->moving_slots);
    if (added) {
        *added = slot;
    } else {
        changes->is_everywhere = true;
    }
}

bool drl_caster_changes_touch(drl_caster_changes *changes, drl_sphere bounds, bool only_shadows) {
    changes->was_asked = true;
    changes->was_asked_for_meshes |= !only_shadows;
    if (!drl_caster_changes_are_listed(changes) ||
        !(only_shadows || changes->is_recording_meshes)) {
        return true;
    }
    for (uint32_t i = 0; i < changes->places.count; i++) {
        const drl_changed_place *place = &changes->places.items[i];
        const float reach = place->bounds.radius + bounds.radius;
        if ((place->changes_shadows || !only_shadows) &&
            glms_vec3_distance2(place->bounds.center, bounds.center) <= reach * reach) {
            return true;
        }
    }
    return false;
}

void drl_caster_changes_restart(drl_caster_changes *changes) {
    changes->is_recording = changes->was_asked;
    changes->was_asked = false;
    changes->is_recording_meshes = changes->was_asked_for_meshes;
    changes->was_asked_for_meshes = false;
    changes->is_everywhere = false;
    changes->places.count = 0;
}

void drl_caster_changes_free(drl_caster_changes *changes) {
    DRL_ARRAY_FREE(&changes->places);
    DRL_ARRAY_FREE(&changes->moving_slots);
}
