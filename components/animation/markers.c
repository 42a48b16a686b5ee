#include "components/animation/markers.h"

#include "components/animation/remap.h"

#include <stdlib.h>

DRL_EVENT_DEFINE(drl_marker_passed, .fields = DRL_FIELDS(DRL_FIELD(drl_marker_passed, entity),
                                                         DRL_FIELD(drl_marker_passed, id),
                                                         DRL_FIELD(drl_marker_passed, weight)));

/* A clip passes a marker as it leaves the marker's time, so one at its start is sent in its first
 * frame. A clip may never leave its end, so a marker there is passed on arrival. */
static bool is_behind(float marker, float time, float duration, bool is_backwards) {
    if (is_backwards) {
        return marker > time || time <= 0;
    }
    return marker < time || time >= duration;
}

static void send_for_clip(drl_world *world, drl_entity root, const drl_animation *owner,
                          const drl_mixed_clip *mixed, float weight) {
    const uint64_t name_hash = drl_animation_hash(mixed->clip->name);
    const bool is_backwards =
        mixed->laps < 0 || (mixed->laps == 0 && mixed->time < mixed->last_time);
    const float duration = mixed->clip->duration;
    const int32_t last_lap = abs(mixed->laps);
    for (int32_t lap = 0; lap <= last_lap; lap++) {
        for (uint32_t i = 0; i < owner->marker_count; i++) {
            const drl_clip_marker *marker =
                &owner->markers[is_backwards ? owner->marker_count - 1 - i : i];
            const bool was_behind =
                lap == 0 && is_behind(marker->time, mixed->last_time, duration, is_backwards);
            const bool is_passed =
                lap < last_lap || is_behind(marker->time, mixed->time, duration, is_backwards);
            if (marker->name_hash == name_hash && is_passed && !was_behind) {
                drl_send(world, drl_marker_passed, &(drl_marker_passed){root, marker->id, weight});
            }
        }
    }
}

void drl_markers_send(drl_world *world, drl_entity root, const drl_animation *owner,
                      const drl_clip_mix *mix, float weight) {
    for (uint32_t i = 0; owner->marker_count > 0 && i < mix->count; i++) {
        const drl_mixed_clip *mixed = &mix->clips[i];
        if (mixed->clip && mixed->marker_weight >= 0) {
            send_for_clip(world, root, owner, mixed, mixed->marker_weight * weight);
        }
    }
}
