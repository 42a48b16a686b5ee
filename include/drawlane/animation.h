/* Plays a model's clips, in the update phase, on the entities that drl_model_spawn made. Properties
 * that no playing clip animates are not touched. To adjust a pose, do so in the late update. */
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

    /* Private. */
    float fade_time;
    float fade_duration;
    drl_fading_clip fading[DRL_MAX_FADING_CLIPS]; /* oldest first */
    drl_animation_target *targets;                /* copied when the component is put */
    uint32_t target_count;
    drl_noted_clip *noted_clips; /* the current clip, then the fading ones; copied too */
    uint32_t noted_clip_count;
    struct drl_shown_pose *shown;
    float time_rest; /* what rounding has taken from `time` */
} drl_animation;

#define DRL_DEFAULTS_drl_animation DRL_DEFAULTS(.clip = DRL_NO_CLIP, .speed = 1, .loops = true)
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

/* Sent once when a clip that does not loop reaches its end, or its start when played backwards. */
typedef struct drl_animation_ended {
    drl_entity entity;
    uint32_t clip;
} drl_animation_ended;

DRL_EVENT_DECLARE(drl_animation_ended);

DRL_END_API

#endif
