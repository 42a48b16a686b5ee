/* The keys of a glTF animation's sampler, as a track has them. */
#ifndef DRL_ASSETS_FORMATS_GLTF_KEYS_H
#define DRL_ASSETS_FORMATS_GLTF_KEYS_H

#include "core/assets/formats/gltf/pointers.h"

/* Fills in the curve, times and values of `track`, whose target the model must have. `has_partner`
 * says that the clip drives both the factor and the strength of this track's emission. */
drl_result drl_gltf_keys(drl_gltf *gltf, const drl_json_value *sampler, const drl_model_data *model,
                         const drl_gltf_target *target, bool has_partner, drl_track *track);

#endif
