/* The places where shadow casters and other meshes have changed since features last built, so that
 * shadow maps and light probes can be kept until something near them changes. */
#ifndef DRL_VIEWPORT_PROXIES_CASTER_CHANGES_H
#define DRL_VIEWPORT_PROXIES_CASTER_CHANGES_H

#include "core/base/array.h"

#include <drawlane/math.h>

typedef struct drl_changed_place {
    drl_sphere bounds;
    bool changes_shadows;
} drl_changed_place;

typedef struct drl_caster_changes {
    bool is_recording;  /* a feature asked in the last frame */
    bool was_asked;     /* in this frame */
    bool is_everywhere; /* there were too many to list */
    /* Like is_recording and was_asked, for the changes to meshes that only light probes need. */
    bool is_recording_meshes;
    bool was_asked_for_meshes;
    DRL_ARRAY(drl_changed_place) places;
    DRL_ARRAY(uint32_t) moving_slots; /* of the kind whose bounds are being updated */
} drl_caster_changes;

static inline bool drl_caster_changes_are_listed(const drl_caster_changes *changes) {
    return changes->is_recording && !changes->is_everywhere;
}

/* Adding never fails: with no room, the changes count as being everywhere. */
void drl_caster_changes_add(drl_caster_changes *changes, drl_changed_place place);
void drl_caster_changes_add_mover(drl_caster_changes *changes, uint32_t slot);

/* Whether any change overlaps `bounds`. Asking also turns recording on for the next frame. */
bool drl_caster_changes_touch(drl_caster_changes *changes, drl_sphere bounds, bool only_shadows);

/* Call it once all features have seen the changes. */
void drl_caster_changes_restart(drl_caster_changes *changes);
void drl_caster_changes_free(drl_caster_changes *changes);

#endif
