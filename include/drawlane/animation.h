/* Plays a model's clips, in the update phase, on the entities that drl_model_spawn made. Properties
 * that no playing clip animates are not touched. To adjust a pose, do so in the late update:
 * a write to a joint in that phase is undone as the next update begins, so it never builds up. */
#ifndef DRAWLANE_ANIMATION_H
#define DRAWLANE_ANIMATION_H

#include <drawlane/detail/animation.h>
#include <drawlane/events.h>
#include <drawlane/model.h>

DRL_BEGIN_API

typedef struct drl_animation {
    /* Write to these at any time. */
    uint32_t clip; /* an index; DRL_NO_CLIP, the rest pose, at first */
    float time;    /* seconds into the clip: set it to seek */
    float speed;   /* 1; negative plays backwards */
    bool loops;    /* true; if false, the clip stops at its end and sends drl_animation_ended */
    bool is_paused;

    /* Only read these. */
    drl_model model;
    bool has_ended;

    /* Write to these at any time, too. */
    vec2s blend_at;  /* the parameters of a blend: see drl_animation_play_blend */
    float blend_lag; /* 0.1: about how many seconds the pose takes to follow them */

    /* Private. */
    float fade_time;
    float fade_duration;
    float time_rest;       /* the rounding error of `time` */
    vec2s shown_blend_at;  /* eases towards `blend_at` */
    uint32_t blend_leader; /* the blend's strongest clip; the blend ends if `clip` differs */
    bool is_blend_new;
    /* These lists are copied when the component is put. */
    drl_fading_clip *fading; /* oldest first */
    drl_animation_target *targets;
    drl_noted_clip *noted_clips; /* the current clip, then the fading ones */
    drl_blended_clip *blended;
    drl_clip_marker *markers; /* by time */
    drl_joint_adjustment *adjustments;
    drl_transform *unadjusted; /* during the late update: each target's transform as that began */
    uint32_t fading_count;
    uint32_t target_count;
    uint32_t noted_clip_count;
    uint32_t blended_count;
    uint32_t marker_count;
    uint32_t adjustment_count;
    uint32_t unadjusted_count;
    struct drl_shown_pose *shown;
} drl_animation;

#define DRL_DEFAULTS_drl_animation                                                                 \
    DRL_DEFAULTS(.clip = DRL_NO_CLIP, .speed = 1, .loops = true, .blend_lag = 0.1f)
DRL_COMPONENT_DECLARE(drl_animation);

typedef struct drl_playback {
    float fade;     /* seconds of cross-fade from the current pose; 0 cuts */
    bool backwards; /* start at the clip's end, with a speed of -1 */
    bool once;
    bool restart; /* start again even if the clip is already the current one */
} drl_playback;

/* Starts the clip of that name, or the rest pose if `clip` is NULL. `how` may be NULL. It is safe
 * to call this in every frame: if the clip is already current, it keeps its time, its pause and its
 * speed. Set the speed through drl_edit. A system that calls this must declare that it writes
 * drl_animation. */
drl_result drl_animation_play(drl_world *world, drl_entity entity, const char *clip,
                              const drl_playback *how);

/* One clip of a blend. */
typedef struct drl_blend_point {
    const char *clip;
    vec2s at; /* the `blend_at` at which the clip plays alone; for one parameter, set only x */
    /* Where the blend's cycle starts in this clip, from 0 to 1: 0.5 for a clip that begins on the
     * other foot. */
    float phase;
} drl_blend_point;

#define DRL_MAX_BLEND_POINTS 16

/* Like drl_animation_play, for clips that are mixed by the animation's `blend_at`. They are
 * stretched to one length, so that their steps fall together. `clip` and `time` are those of the
 * strongest. */
drl_result drl_animation_play_blend(drl_world *world, drl_entity entity,
                                    const drl_blend_point *points, uint32_t count,
                                    const drl_playback *how);

/* Adds a marker at `time` seconds into the clip, for this spawn alone. drl_marker_passed is sent
 * whenever the root or one of its layers plays past the marker. */
drl_result drl_animation_add_marker(drl_world *world, drl_entity entity, const char *clip,
                                    float time, uint32_t id);

/* Sent once for each pass, also by a clip that is fading out. Seeking passes no marker. In a blend,
 * only the strongest clip sends its markers. */
typedef struct drl_marker_passed {
    drl_entity entity; /* the model's root */
    uint32_t id;
    float weight; /* the share that the clip, or its blend, has in the pose */
} drl_marker_passed;

DRL_EVENT_DECLARE(drl_marker_passed);

/* A layer is a child of a model's root, with a drl_animation of its own for some of the joints.
 * Layers apply in the order of the children, as the late update begins. Where its clips have no
 * track, or while it plays none, a layer lets the pose below it show. */
typedef struct drl_animation_layer {
    float weight; /* 1, of 0 to 1 */
    /* Adds the difference from a clip's first frame to the pose below, instead of replacing it. */
    bool is_additive;
} drl_animation_layer;

#define DRL_DEFAULTS_drl_animation_layer DRL_DEFAULTS(.weight = 1)
DRL_COMPONENT_DECLARE(drl_animation_layer);

#define DRL_MAX_LAYER_NAMES 8

/* Each name stands for a joint with its descendants. */
typedef struct drl_layer_desc {
    const char *joints[DRL_MAX_LAYER_NAMES]; /* with none, the whole model */
    const char *except[DRL_MAX_LAYER_NAMES];
    bool is_additive;
} drl_layer_desc;

/* Returns the new layer, to play clips on as on the root. `desc` may be NULL. */
drl_entity drl_animation_add_layer(drl_world *world, drl_entity entity, const drl_layer_desc *desc);

/* On a model's root: takes the motion along the ground out of one joint's tracks, and gives it to
 * the root. Layers add none. */
typedef struct drl_root_motion {
    drl_entity joint; /* the highest joint that the clips move: a root bone, or else the hips */
    bool turns;       /* also takes its turning about the root's Y axis */
    bool climbs;      /* also takes its motion along that axis */
    /* True by default. If false, the root only turns, and the program moves it. A drl_character on
     * the root or on its parent always does the moving itself. */
    bool moves_entity;
    vec3s velocity; /* only read: over the last frame, in the space of the root's parent */
} drl_root_motion;

#define DRL_DEFAULTS_drl_root_motion DRL_DEFAULTS(.moves_entity = true)
DRL_COMPONENT_DECLARE(drl_root_motion);

/* Sent once when a clip that does not loop reaches its end, or its start when played backwards. */
typedef struct drl_animation_ended {
    drl_entity entity; /* the model's root, or the layer */
    uint32_t clip;
} drl_animation_ended;

DRL_EVENT_DECLARE(drl_animation_ended);

DRL_END_API

#endif
