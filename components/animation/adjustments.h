/* Keeps what the late update does to joints from building up: it is undone as the next update
 * begins. All three are listeners, whose `user` is the type drl_animation. */
#ifndef DRL_COMPONENTS_ANIMATION_ADJUSTMENTS_H
#define DRL_COMPONENTS_ANIMATION_ADJUSTMENTS_H

#include <drawlane/events.h>

/* Notes each joint's transform, before the late update. */
void drl_adjustments_begin(const drl_event *event, void *user);

/* Lists the joints that differ from those notes. */
void drl_adjustments_record(const drl_event *event, void *user);

/* Puts back each member of a listed transform, unless the program has written it since. */
void drl_adjustments_undo(const drl_event *event, void *user);

#endif
