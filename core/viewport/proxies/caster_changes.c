#include "core/viewport/proxies/caster_changes.h"

#include <cglm/struct.h>

enum {
    /* Each light tests every place, so past this many it is cheaper to redraw maps in turn. */
    MOST_PLACES = 2048
};

void drl_caster_changes_add(drl_caster_changes *changes, drl_sphere place) {
    drl_sphere *added =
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

bool drl_caster_changes_touch(drl_caster_changes *changes, drl_sphere bounds) {
    changes->was_asked = true;
    for (uint32_t i = 0; drl_caster_changes_are_listed(changes) && i < changes->places.count; i++) {
        const drl_sphere *place = &changes->places.items[i];
        const float reach = place->radius + bounds.radius;
        if (glms_vec3_distance2(place->center, bounds.center) <= reach * reach) {
            return true;
        }
    }
    return !drl_caster_changes_are_listed(changes);
}

void drl_caster_changes_restart(drl_caster_changes *changes) {
    changes->is_recording = changes->was_asked;
    changes->was_asked = false;
    changes->is_everywhere = false;
    changes->places.count = 0;
}

void drl_caster_changes_free(drl_caster_changes *changes) {
    DRL_ARRAY_FREE(&changes->places);
    DRL_ARRAY_FREE(&changes->moving_slots);
}
