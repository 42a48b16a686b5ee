/* The built-in features. They declare their passes through drawlane/graph.h, as a user's do. */
#ifndef DRL_PATHWAYS_FEATURES_FEATURES_H
#define DRL_PATHWAYS_FEATURES_FEATURES_H

#include <drawlane/graph.h>

extern const drl_feature_desc drl_local_shadows_feature;
extern const drl_feature_desc drl_shadows_feature;
extern const drl_feature_desc drl_opaque_feature;
extern const drl_feature_desc drl_transmission_feature;
extern const drl_feature_desc drl_glass_behind_glass_feature; /* add it after that one */
extern const drl_feature_desc drl_transparent_feature;
extern const drl_feature_desc drl_output_feature;
extern const drl_feature_desc drl_overlay_feature;
extern const drl_feature_desc drl_picture_overlay_feature;

/* The features that a camera's members turn on, which drl_builtins_add adds. */
extern const drl_feature_desc drl_ambient_occlusion_feature;
extern const drl_feature_desc drl_bloom_feature;
extern const drl_feature_desc drl_tone_mapping_feature;
extern const drl_feature_desc drl_fxaa_feature;
drl_result drl_light_probes_add(drl_viewport *viewport);

#endif
