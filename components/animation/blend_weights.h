/* The weights of a blend's clips, by gradient band interpolation. Along a line, that is the linear
 * interpolation between the two nearest points. */
#ifndef DRL_COMPONENTS_ANIMATION_BLEND_WEIGHTS_H
#define DRL_COMPONENTS_ANIMATION_BLEND_WEIGHTS_H

#include <drawlane/animation.h>

/* The weights add up to 1. `count` is above 0. */
void drl_blend_weights(const drl_blended_clip *points, uint32_t count, vec2s at, float *weights);

#endif
