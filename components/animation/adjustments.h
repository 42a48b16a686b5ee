/* Keeps what the late update does to joints from building up: it is undone as the next update
 * begins. All three are listeners. The `user` of the first is a drl_animation_types, and that of
 * the others the type drl_animation. */
#ifndef DRL_COMPONENTS_ANIMATION_ADJUSTMENTS_H
#define DRL_COMPONENTS_ANIMATION_ADJUSTMENTS_H

#include <drawlane/events.h>

/* Copies each joint's transform to `unadjusted`, if anything in the late update can move a joint.
 */
void drl_adjustments_begin(const drl_event *event, void *user);

/* Lists the joints that differ from those copies. */
void drl_adjustments_record(const drl_event *event, void *user);

/* Puts back each member of a listed transform, unless the program has written it since. */
void drl_adjustments_undo(const drl_event *event, void *user);

#endif
