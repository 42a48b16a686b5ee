#include "components/animation/playback.h"

#include "components/animation/blend_weights.h"
#include "components/float_clock.h"

#include <cglm/struct.h>
#include <string.h>

enum {
    /* Markers and root motion count no more laps than this in one frame. */
    MOST_LAPS = 256
};

/* The current clip, or the clips of the current blend. */
typedef struct current_clips {
    uint32_t count;
    uint32_t leader; /* the strongest that has any length */
    struct {
        uint32_t clip;
        float weight;
        double time;
        float rate; /* the clip's seconds for each of the animation's */
    } items[DRL_MAX_BLEND_POINTS];
} current_clips;

static float duration_of(const drl_model_data *model, uint32_t index) {
    return index < model->clip_count ? model->clips[index].duration : 0;
}

static double advance_time(double duration, double time, float step, bool loops) {
    const double moved = time + (double)step;
    if (duration == 0 || !isfinite(moved)) {
        return 0;
    }
    if (moved >= 0 && moved <= duration) {
        return moved;
    }
    if (!loops) {
        return moved < 0 ? 0 : duration;
    }
    const double wrapped = fmod(moved, duration);
    return wrapped < 0 ? wrapped + duration : wrapped;
}

/* Adds the clip to the mix, with its times. Returns the new time exactly. */
static double advance_clip(drl_clip_mix *mix, const drl_clip *clip, double time, float step,
                           bool loops) {
    const double duration = clip ? (double)clip->duration : 0;
    const double start = advance_time(duration, time, 0, loops);
    const double end = advance_time(duration, time, step, loops);
    const double laps = loops && duration > 0 && isfinite(step)
                            ? round((start + (double)step - end) / duration)
                            : 0;
    mix->clips[mix->count++] =
        (drl_mixed_clip){.clip = clip,
                         .time = (float)end,
                         .last_time = (float)start,
                         .laps = (int32_t)fmin(fmax(laps, -MOST_LAPS), MOST_LAPS)};
    return end;
}

static float fade_progress(const drl_animation *animation) {
    const bool is_fading = animation->fading_count > 0 && animation->fading[0].share > 0 &&
                           animation->fade_time >= 0 &&
                           animation->fade_time < animation->fade_duration;
    return is_fading ? animation->fade_time / animation->fade_duration : 1;
}

static void end_fade(drl_animation *animation) {
    animation->fade_time = 0;
    animation->fade_duration = 0;
    animation->fading_count = 0;
}

static void advance_fade(drl_animation *animation, const drl_model_data *model, float seconds,
                         drl_clip_mix *mix) {
    const float left =
        fade_progress(animation) < 1 ? animation->fade_duration - animation->fade_time : 0;
    if (left == 0) {
        return;
    }
    animation->fade_time += seconds;
    const float weight = 1 - fade_progress(animation);
    for (uint32_t i = 0; i < animation->fading_count; i++) {
        drl_fading_clip *old = &animation->fading[i];
        old->time = (float)advance_clip(mix, drl_clip_at(model, old->clip), (double)old->time,
                                        fminf(seconds, left) * old->speed, old->loops);
        drl_mixed_clip *mixed = &mix->clips[mix->count - 1];
        mixed->weight = fmaxf(old->share * weight, 0);
        mixed->marker_weight = old->is_silent || !(old->share > 0) ? -1 : mixed->weight;
    }
    if (weight == 0) {
        end_fade(animation);
    }
}

/* How far the blend is through its cycle, from the time of the clip that led it last. */
static double phase_of_blend(const drl_animation *animation, const drl_model_data *model,
                             double time) {
    const double duration = (double)duration_of(model, animation->clip);
    for (uint32_t i = 0; duration > 0 && i < animation->blended_count; i++) {
        if (animation->blended[i].clip.clip == animation->clip) {
            return time / duration - (double)animation->blended[i].phase;
        }
    }
    return 0;
}

static void find_current_clips(const drl_animation *animation, const drl_model_data *model,
                               current_clips *current) {
    const double time = drl_float_clock_get(animation->time, animation->time_rest);
    current->leader = 0;
    if (!drl_animation_is_blending(animation)) {
        current->count = 1;
        current->items[0].clip = animation->clip;
        current->items[0].weight = 1;
        current->items[0].time = time;
        current->items[0].rate = 1;
        return;
    }
    float weights[DRL_MAX_BLEND_POINTS];
    current->count = animation->blended_count;
    drl_blend_weights(animation->blended, current->count, animation->shown_blend_at, weights);
    const double phase = phase_of_blend(animation, model, time);
    /* A clip of one frame has no pace of its own, and so no say in the blend's. */
    float moving_weight = 0;
    float weighted_duration = 0;
    float strongest = -1;
    for (uint32_t i = 0; i < current->count; i++) {
        const drl_blended_clip *point = &animation->blended[i];
        const float duration = duration_of(model, point->clip.clip);
        current->items[i].clip = point->clip.clip;
        current->items[i].weight = weights[i];
        current->items[i].time =
            point->clip.clip == animation->clip
                ? time
                : advance_time((double)duration, (phase + (double)point->phase) * (double)duration,
                               0, animation->loops);
        moving_weight += duration > 0 ? weights[i] : 0;
        weighted_duration += weights[i] * duration;
        if (duration > 0 && weights[i] > strongest) {
            strongest = weights[i];
            current->leader = i;
        }
    }
    for (uint32_t i = 0; i < current->count; i++) {
        current->items[i].rate =
            weighted_duration > 0
                ? duration_of(model, current->items[i].clip) * moving_weight / weighted_duration
                : 0;
    }
}

static void follow_parameters(drl_animation *animation, float seconds) {
    const vec2s gap = glms_vec2_sub(animation->shown_blend_at, animation->blend_at);
    const float left = animation->blend_lag > 0 && !animation->is_blend_new
                           ? expf(-seconds / animation->blend_lag)
                           : 0;
    const float unnoticeable = 1e-4f;
    animation->is_blend_new = false;
    if (isfinite(animation->blend_at.x + animation->blend_at.y)) {
        const bool has_arrived = !(left * glms_vec2_norm(gap) > unnoticeable);
        animation->shown_blend_at =
            has_arrived ? animation->blend_at : glms_vec2_muladds(gap, left, animation->blend_at);
    }
}

bool drl_animation_advance(drl_animation *animation, const drl_model_data *model, float seconds,
                           drl_clip_mix *mix) {
    mix->count = 0;
    advance_fade(animation, model, seconds, mix);
    if (drl_animation_is_blending(animation)) {
        follow_parameters(animation, seconds);
    } else {
        animation->blended_count = 0;
    }
    current_clips current;
    find_current_clips(animation, model, &current);
    const float weight = fade_progress(animation);
    const float step = seconds * animation->speed;
    for (uint32_t i = 0; i < current.count; i++) {
        const double time =
            advance_clip(mix, drl_clip_at(model, current.items[i].clip), current.items[i].time,
                         step * current.items[i].rate, animation->loops);
        mix->clips[mix->count - 1].weight = weight * current.items[i].weight;
        mix->clips[mix->count - 1].marker_weight = i == current.leader ? weight : -1;
        if (i == current.leader) {
            animation->clip = current.items[i].clip;
            animation->blend_leader = animation->clip;
            drl_float_clock_set(&animation->time, &animation->time_rest, time);
        }
    }
    const drl_clip *clip = drl_clip_at(model, animation->clip);
    if (!clip || step == 0) {
        return false;
    }
    const bool had_ended = animation->has_ended;
    animation->has_ended = !animation->loops && animation->time == (step > 0 ? clip->duration : 0);
    return animation->has_ended && !had_ended;
}

/* Lists the clips that have a share in the pose, and returns how many there are. */
static uint32_t list_shown_clips(const drl_animation *animation, const drl_model_data *model,
                                 drl_fading_clip *clips) {
    const float weight = fade_progress(animation);
    uint32_t count = 0;
    for (uint32_t i = 0; i < animation->fading_count; i++) {
        clips[count] = animation->fading[i];
        clips[count].share *= 1 - weight;
        count += clips[count].share > 0;
    }
    current_clips current;
    find_current_clips(animation, model, &current);
    const float speed = animation->is_paused ? 0 : animation->speed;
    for (uint32_t i = 0; i < current.count; i++) {
        clips[count] = (drl_fading_clip){
            current.items[i].clip, (float)current.items[i].time,     speed * current.items[i].rate,
            animation->loops,      weight * current.items[i].weight, i != current.leader};
        count += clips[count].share > 0;
    }
    return count;
}

void drl_animation_start_fade(drl_animation *animation, const drl_model_data *model,
                              float seconds) {
    drl_fading_clip clips[DRL_MAX_MIXED_CLIPS];
    uint32_t count = list_shown_clips(animation, model, clips);
    float total = 1;
    for (; count > DRL_MAX_FADING_CLIPS; count--) {
        uint32_t faintest = 0;
        for (uint32_t i = 1; i < count; i++) {
            faintest = clips[i].share < clips[faintest].share ? i : faintest;
        }
        total -= clips[faintest].share;
        memmove(clips + faintest, clips + faintest + 1, (count - 1 - faintest) * sizeof(*clips));
    }
    end_fade(animation);
    animation->fade_duration = seconds;
    animation->fading_count = seconds > 0 ? count : 0;
    animation->blended_count = 0;
    for (uint32_t i = 0; i < animation->fading_count; i++) {
        animation->fading[i] = clips[i];
        animation->fading[i].share /= total;
    }
    for (uint32_t i = 0; seconds == 0 && i < animation->target_count; i++) {
        animation->targets[i].correction = glms_vec3_zero();
    }
}
