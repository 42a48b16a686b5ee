/* Plays a model's clips on the entities that drl_model_spawn made of it, in the update phase. What
 * no clip in play drives is left alone. To adjust a pose, do so in the late update. */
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
    bool loops;    /* true; otherwise it stops at the end, and sends drl_animation_ended */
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
    drl_noted_clip *noted_clips; /* the current one, then those that fade; copied too */
    uint32_t noted_clip_count;
    struct drl_shown_pose *shown;
} drl_animation;

#define DRL_DEFAULTS_drl_animation DRL_DEFAULTS(.clip = DRL_NO_CLIP, .speed = 1, .loops = true)
DRL_COMPONENT_DECLARE(drl_animation);

typedef struct drl_playback {
    float fade;     /* seconds of cross-fade from what is shown now; 0 cuts */
    bool backwards; /* a clip that starts does so from its end, at a speed of -1 and not 1 */
    bool once;
    bool restart; /* even if the clip is the current one */
} drl_playback;

/* Starts the clip of that name, or the rest pose for NULL; `how` may be NULL too. This may be
 * called in every frame: the current clip goes on, stays paused or holds its last pose, and keeps
 * its speed, which drl_edit sets. A system must declare that it writes drl_animation. */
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
