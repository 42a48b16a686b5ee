/* A reload or a new export may reorder a model's nodes and clips. An animation keeps hashes of
 * their names, and uses the hashes to find the new indices. */
#ifndef DRL_COMPONENTS_ANIMATION_REMAP_H
#define DRL_COMPONENTS_ANIMATION_REMAP_H

#include "components/animation/state.h"

/* Hashes the name of a node or a clip. Never returns 0. */
uint64_t drl_animation_hash(const char *name);

/* Updates the node index of each target. */
void drl_animation_remap_nodes(const drl_animation *animation, const drl_model_data *model);

/* If the model has changed since the clips were recorded, updates the indices of the active ones.
 */
void drl_animation_remap_clips(drl_animation *animation, const drl_model_data *model);

/* Records the names of the active clips, for a later remap. */
void drl_animation_record_clips(drl_animation *animation, const drl_model_data *model);

#endif
