/* Sends drl_marker_passed for the markers that a frame's clips have passed. */
#ifndef DRL_COMPONENTS_ANIMATION_MARKERS_H
#define DRL_COMPONENTS_ANIMATION_MARKERS_H

#include "components/animation/state.h"

/* `owner` is the animation of `root`, which has the markers. The mix may be that of a layer, whose
 * `weight` then scales each event's. */
void drl_markers_send(drl_world *world, drl_entity root, const drl_animation *owner,
                      const drl_clip_mix *mix, float weight);

#endif
