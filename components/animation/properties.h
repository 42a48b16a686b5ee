/* Plays the tracks that are not of transforms. */
#ifndef DRL_COMPONENTS_ANIMATION_PROPERTIES_H
#define DRL_COMPONENTS_ANIMATION_PROPERTIES_H

#include "components/animation/state.h"

enum {
    DRL_MORPH_BITS = 1 << DRL_TRACK_MORPH | 1 << DRL_TRACK_MORPH_WEIGHT
};

/* Call it after drl_animation_pose. Writes morph weights, and for a model that is no layer also
 * visibility, lights and cameras. Its structural changes must be deferred. */
void drl_animation_pose_properties(drl_world *world, const drl_animation *animation,
                                   const drl_animation_layer *layer);

/* Tells viewports which of the mix's clips change the materials under `root`. */
void drl_animation_pose_materials(drl_world *world, drl_entity root,
                                  const drl_animation *animation);

#endif
