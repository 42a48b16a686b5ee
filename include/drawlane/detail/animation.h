/* What a drl_animation keeps for the library. Not API. */
#ifndef DRAWLANE_DETAIL_ANIMATION_H
#define DRAWLANE_DETAIL_ANIMATION_H

#include <drawlane/world.h>

/* A clip that is fading out. */
typedef struct drl_fading_clip {
    uint32_t clip;
    float time;
    float speed;
    bool loops;
    float share; /* of the weight that the current clip has yet to take; 0 for an unused entry */
} drl_fading_clip;

typedef struct drl_animation_target {
    drl_entity entity;
    uint32_t node;
    uint64_t name_hash; /* of the node, to find it in a changed model; 0 if it is not known */
    bool only_morphs;   /* it carries the node's mesh, and has a place of its own */
    uint8_t driven;     /* a bit for each drl_track_property that was last moved from rest */
} drl_animation_target;

/* What a clip in play was called, to find it in a changed model. */
typedef struct drl_noted_clip {
    uint32_t clip;
    uint64_t name_hash; /* 0 if it is not known */
} drl_noted_clip;

enum {
    DRL_MAX_FADING_CLIPS = 4
};

#endif
