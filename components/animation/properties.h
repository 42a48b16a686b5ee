/* Plays the tracks that are neither transforms nor whole sets of morph weights. */
#ifndef DRL_COMPONENTS_ANIMATION_PROPERTIES_H
#define DRL_COMPONENTS_ANIMATION_PROPERTIES_H

#include "components/animation/playback.h"

/* Samples one float of the clip's track that is like `key`, into `*value`. Leaves the value as it
 * is if the layer has no such track. */
void drl_layer_sample(const drl_clip_layer *layer, const drl_track *key, uint32_t width,
                      uint32_t index, float *value);

/* Writes the visibility, light and camera of one target. `properties` has a bit for each
 * drl_track_property to write. */
void drl_animation_pose_properties(drl_world *world, const drl_animation_target *target,
                                   const drl_model_node *node, const drl_clip_mix *mix,
                                   uint32_t properties);

/* Tells viewports which of the mix's clips change the materials under `root`. */
void drl_animation_pose_materials(drl_world *world, drl_entity root, drl_model handle,
                                  const drl_model_data *model, const drl_clip_mix *mix);

#endif
