#include "components/animation/playback.h"

#include "components/float_clock.h"

#include <math.h>
#include <string.h>

static const drl_clip *clip_at(const drl_model_data *model, uint32_t index) {
    return index < model->clip_count ? &model->clips[index] : NULL;
}

static double advance_time(const drl_clip *clip, double time, float step, bool loops) {
    const double moved = time + (double)step;
    if (!clip || clip->duration == 0 || !isfinite(moved)) {
        return 0;
    }
    const double duration = (double)clip->duration;
    if (moved >= 0 && moved <= duration) {
        return moved;
    }
    if (!loops) {
        return moved < 0 ? 0 : duration;
    }
    const double wrapped = fmod(moved, duration);
    return wrapped < 0 ? wrapped + duration : wrapped;
}

static float current_weight(const drl_animation *animation) {
    const bool is_fading = animation->fading[0].share > 0 && animation->fade_time >= 0 &&
                           animation->fade_time < animation->fade_duration;
    return is_fading ? animation->fade_time / animation->fade_duration : 1;
}

static void end_fade(drl_animation *animation) {
    animation->fade_time = 0;
    animation->fade_duration = 0;
    memset(animation->fading, 0, sizeof(animation->fading));
}

bool drl_animation_advance(drl_animation *animation, const drl_model_data *model, float seconds) {
    animation->fade_time += seconds;
    if (current_weight(animation) == 1) {
        end_fade(animation);
    }
    for (uint32_t i = 0; i < DRL_MAX_FADING_CLIPS && animation->fading[i].share > 0; i++) {
        drl_fading_clip *old = &animation->fading[i];
        old->time = (float)advance_time(clip_at(model, old->clip), (double)old->time,
                                        seconds * old->speed, old->loops);
    }
    const drl_clip *clip = clip_at(model, animation->clip);
    const float step = seconds * animation->speed;
    const double time = drl_float_clock_get(animation->time, animation->time_rest);
    drl_float_clock_set(&animation->time, &animation->time_rest,
                        advance_time(clip, time, step, animation->loops));
    if (!clip || step == 0) {
        return false;
    }
    const bool had_ended = animation->has_ended;
    animation->has_ended = !animation->loops && animation->time == (step > 0 ? clip->duration : 0);
    return animation->has_ended && !had_ended;
}

static void add_layer(drl_clip_mix *mix, const drl_clip *clip, float time, float weight) {
    if (weight > 0) {
        mix->layers[mix->count++] = (drl_clip_layer){clip, time, weight};
    }
}

drl_clip_mix drl_animation_mix(const drl_animation *animation, const drl_model_data *model) {
    const float weight = current_weight(animation);
    drl_clip_mix mix = {0};
    for (uint32_t i = 0; i < DRL_MAX_FADING_CLIPS; i++) {
        const drl_fading_clip *old = &animation->fading[i];
        add_layer(&mix, clip_at(model, old->clip), old->time, old->share * (1 - weight));
    }
    add_layer(&mix, clip_at(model, animation->clip), animation->time, weight);
    return mix;
}

void drl_animation_start_fade(drl_animation *animation, float seconds) {
    const float weight = current_weight(animation);
    drl_fading_clip active[DRL_MAX_FADING_CLIPS + 1];
    for (uint32_t i = 0; i < DRL_MAX_FADING_CLIPS; i++) {
        active[i] = animation->fading[i];
        active[i].share *= 1 - weight;
    }
    active[DRL_MAX_FADING_CLIPS] =
        (drl_fading_clip){animation->clip, animation->time,
                          animation->is_paused ? 0 : animation->speed, animation->loops, weight};
    uint32_t weakest = 0;
    for (uint32_t i = 1; i < DRL_COUNT_OF(active); i++) {
        weakest = active[i].share < active[weakest].share ? i : weakest;
    }
    end_fade(animation);
    animation->fade_duration = seconds;
    uint32_t count = 0;
    for (uint32_t i = 0; i < DRL_COUNT_OF(active); i++) {
        if (i != weakest && active[i].share > 0) {
            animation->fading[count] = active[i];
            animation->fading[count].share /= 1 - active[weakest].share;
            count++;
        }
    }
}
