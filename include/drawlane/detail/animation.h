/* The types of drl_animation's private members. Not API. */
#ifndef DRAWLANE_DETAIL_ANIMATION_H
#define DRAWLANE_DETAIL_ANIMATION_H

#include <drawlane/math.h>
#include <drawlane/world.h>

/* A clip that is fading out. */
typedef struct drl_fading_clip {
    uint32_t clip;
    float time;
    float speed;
    bool loops;
    float share;    /* this clip's part of the weight that is fading out; 0 for an unused entry */
    bool is_silent; /* it was a lesser clip of a blend, and sends no markers */
} drl_fading_clip;

typedef struct drl_animation_target {
    drl_entity entity;
    uint32_t node;
    uint64_t name_hash; /* of the node's name, to find it in a changed model; 0 if unknown */
    bool only_morphs;   /* the entity only holds the node's mesh or camera, and is not moved */
    uint16_t driven;    /* a bit for each drl_track_property that the last pose animated */
    vec3s correction; /* a rotation vector that hides a jump in the blended rotation, and decays */
} drl_animation_target;

/* The name of an active clip, to find the clip in a changed model. */
typedef struct drl_noted_clip {
    uint32_t clip;
    uint64_t name_hash; /* 0 if it is not known */
} drl_noted_clip;

/* A drl_blend_point, with its clip found. */
typedef struct drl_blended_clip {
    drl_noted_clip clip;
    vec2s at;
    float phase;
} drl_blended_clip;

typedef struct drl_clip_marker {
    uint64_t name_hash; /* of the clip */
    float time;
    uint32_t id;
} drl_clip_marker;

/* What the last late update did to a joint. */
typedef struct drl_joint_adjustment {
    drl_entity entity;
    drl_transform before;
    drl_transform after;
} drl_joint_adjustment;

#endif
