/* Blends the clips of a mix, and writes the result to the animation's target entities. */
#ifndef DRL_COMPONENTS_ANIMATION_POSE_H
#define DRL_COMPONENTS_ANIMATION_POSE_H

#include "components/animation/playback.h"

/* Writes only the components that change. */
void drl_animation_pose(drl_world *world, const drl_animation *animation,
                        const drl_model_data *model, const drl_clip_mix *mix);

#endif
