/* The memory behind a drl_animation, and the mix of clips that it plays. */
#ifndef DRL_COMPONENTS_ANIMATION_STATE_H
#define DRL_COMPONENTS_ANIMATION_STATE_H

#include <drawlane/animation.h>

enum {
    /* Past this, the faintest is dropped. Its share is then about that of one frame of a fade. */
    DRL_MAX_FADING_CLIPS = 16,
    DRL_MAX_MIXED_CLIPS = DRL_MAX_FADING_CLIPS + DRL_MAX_BLEND_POINTS,
};

/* One clip's part in a frame. */
typedef struct drl_mixed_clip {
    const drl_clip *clip; /* NULL for the rest pose */
    float time;
    float weight;
    float last_time;
    int32_t laps;        /* how often it has looped since then; negative when backwards */
    float marker_weight; /* as in drl_marker_passed; negative if it sends no markers */
} drl_mixed_clip;

/* The clips that contribute to the pose, oldest first. Their weights add up to 1. */
typedef struct drl_clip_mix {
    uint32_t count;
    drl_mixed_clip clips[DRL_MAX_MIXED_CLIPS];
} drl_clip_mix;

/* Where the joint of a drl_root_motion stands in its model. */
typedef struct drl_root_frame {
    uint32_t node; /* DRL_NO_NODE without root motion */
    bool turns;
    bool climbs;
    drl_transform rest;
    drl_affine to_root; /* from the joint's parent */
    drl_affine from_root;
    drl_rotation rotation_to_root;
} drl_root_frame;

/* Goes with each drl_animation_target. */
typedef struct drl_target_state {
    uint16_t to_write;    /* a bit for each drl_track_property that the current pose writes */
    uint32_t changed_row; /* of the transform, if the current pose has changed it; or DRL_NO_ROW */
} drl_target_state;

/* One allocation, which ends in the lists that grow with the targets and the markers. */
typedef struct drl_shown_pose {
    const drl_model_data *model; /* set only while there is a pose to write */
    uint32_t model_revision;     /* of the last pose; 0 before the first */
    uint32_t clips_revision;     /* of the model, when `noted_clips` were last checked */
    float seconds;               /* the length of this frame; 0 while paused */
    bool is_outdated;            /* a new pose is needed, even if the mix is the same */
    bool is_layer;
    bool writes_properties;  /* the current pose has more than transforms */
    bool has_applied_layers; /* in this frame */
    bool has_reported_missing_model;
    bool has_reported_missing_joint;
    drl_target_state *target_states;
    drl_rotation *layer_rotations; /* for each target of a layer, the layer's last result */
    drl_root_frame root;
    drl_clip_mix mix;
    drl_noted_clip noted_clips[DRL_MAX_FADING_CLIPS + 1];
    drl_fading_clip fading[DRL_MAX_FADING_CLIPS];
    drl_blended_clip blended[DRL_MAX_BLEND_POINTS];
} drl_shown_pose;

static inline drl_transform drl_node_rest(const drl_model_node *node) {
    return (drl_transform){node->position, node->rotation, node->scale};
}

static inline const drl_clip *drl_clip_at(const drl_model_data *model, uint32_t index) {
    return index < model->clip_count ? &model->clips[index] : NULL;
}

#endif
