/* The work of each frame: playing the animations in the update, and their layers after it. */
#ifndef DRL_COMPONENTS_ANIMATION_SYSTEM_H
#define DRL_COMPONENTS_ANIMATION_SYSTEM_H

#include <drawlane/events.h>
#include <drawlane/system.h>

/* The `user` of both functions. The file that defines these types depends on this one. */
typedef struct drl_animation_types {
    drl_type *animation;
    drl_type *layer;
    drl_type *root_motion;
} drl_animation_types;

/* An exclusive system, so that it can pose a crowd on several threads. */
void drl_animations_play(drl_span *span, const drl_tick *tick);

void drl_animations_apply_layers(const drl_event *event, void *user);

#endif
