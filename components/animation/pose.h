/* Blends the clips of a mix into the transforms of an animation's targets. */
#ifndef DRL_COMPONENTS_ANIMATION_POSE_H
#define DRL_COMPONENTS_ANIMATION_POSE_H

#include "components/animation/state.h"

/* Poses with `shown->model` and `shown->mix`. `layer` is NULL unless the animation is a layer's.
 * This marks nothing as changed, so that threads can pose different models at once. It fills in the
 * `target_states` instead. */
void drl_animation_pose(const drl_world *world, const drl_animation *animation,
                        const drl_animation_layer *layer);

/* Marks the transforms that the last pose has changed. */
void drl_animation_mark_changes(const drl_world *world, const drl_animation *animation);

#endif
