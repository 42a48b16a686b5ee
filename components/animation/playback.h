/* Advances the times of clips, blends and cross-fades, and works out the weight of each clip. */
#ifndef DRL_COMPONENTS_ANIMATION_PLAYBACK_H
#define DRL_COMPONENTS_ANIMATION_PLAYBACK_H

#include "components/animation/state.h"

/* Fills `mix`, in which a clip that has just faded out has a weight of 0. Returns whether the
 * current clip has just ended. */
bool drl_animation_advance(drl_animation *animation, const drl_model_data *model, float seconds,
                           drl_clip_mix *mix);

/* Turns every clip that contributes to the pose into a clip that fades out over `seconds`, and ends
 * any blend. */
void drl_animation_start_fade(drl_animation *animation, const drl_model_data *model, float seconds);

/* A blend ends when the program writes another `clip`. */
static inline bool drl_animation_is_blending(const drl_animation *animation) {
    return animation->blended_count > 0 && animation->clip == animation->blend_leader;
}

#endif
