#ifndef DRL_COMPONENTS_ANIMATION_H
#define DRL_COMPONENTS_ANIMATION_H

#include <drawlane/animation.h>

typedef struct drl_clip_layer {
    const drl_clip *clip; /* NULL for the rest pose */
    float time;
    float weight;
} drl_clip_layer;

/* The clips that count at one moment, oldest first. Their weights are above 0, and add up to 1. */
typedef struct drl_clip_mix {
    drl_clip_layer layers[DRL_MAX_FADING_CLIPS + 1];
    uint32_t count;
} drl_clip_mix;

/* component.c. A reload may move a model's clips about. The first finds those in play again by the
 * names that the second last saw, and returns whether any has moved. */
bool drl_animation_find_clips_again(drl_animation *animation, const drl_model_data *model);
void drl_animation_note_clips(const drl_animation *animation, const drl_model_data *model);

/* Never 0. */
uint64_t drl_animation_hash(const char *name);

/* playback.c. Moves the clips and the fade on, and returns whether the clip has just ended. */
bool drl_animation_advance(drl_animation *animation, const drl_model_data *model, float seconds);

drl_clip_mix drl_animation_mix(const drl_animation *animation, const drl_model_data *model);

/* pose.c. Writes only the transforms and morph weights that come out different. */
void drl_animation_pose(drl_world *world, const drl_animation *animation,
                        const drl_model_data *model, const drl_clip_mix *mix);

#endif
