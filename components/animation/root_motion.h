/* Root motion: moves a model's root as its clips move one joint, and holds that joint in place. */
#ifndef DRL_COMPONENTS_ANIMATION_ROOT_MOTION_H
#define DRL_COMPONENTS_ANIMATION_ROOT_MOTION_H

#include "components/animation/state.h"

/* Returns a frame with no node if the motion's joint is not one of the animation's. */
drl_root_frame drl_root_frame_find(const drl_animation *animation, const drl_model_data *model,
                                   const drl_root_motion *motion);

/* Moves and turns the root by what the mix has moved in `seconds`, and sets the motion's velocity.
 */
void drl_root_motion_apply(drl_world *world, drl_entity root, const drl_root_frame *frame,
                           const drl_clip_mix *mix, float seconds, bool has_character,
                           drl_root_motion *motion);

/* Takes that motion out of the joint's transform, as sampled from the clip. */
void drl_root_motion_remove(const drl_root_frame *frame, const drl_clip *clip,
                            drl_transform *sample);

#endif
