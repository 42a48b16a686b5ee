/* The clocks of clips and fades. */
#include "components/animation/animation.h"

#include "core/ecs/world.h"
#include "core/scene/spawn.h"

#include <math.h>

static const drl_clip *clip_at(const drl_model_data *model, uint32_t index) {
    return index < model->clip_count ? &model->clips[index] : NULL;
}

static float moved_on(const drl_clip *clip, float time, float step, bool loops) {
    const float moved = time + step;
    if (!clip || clip->duration == 0 || !isfinite(moved)) {
        return 0;
    }
    if (moved >= 0 && moved <= clip->duration) {
        return moved;
    }
    if (!loops) {
        return moved < 0 ? 0 : clip->duration;
    }
    const float wrapped = fmodf(moved, clip->duration);
    return wrapped < 0 ? wrapped + clip->duration : wrapped;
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
        old->time =
            moved_on(clip_at(model, old->clip), old->time, seconds * old->speed, old->loops);
    }
    const drl_clip *clip = clip_at(model, animation->clip);
    const float step = seconds * animation->speed;
    animation->time = moved_on(clip, animation->time, step, animation->loops);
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

/* Makes all that is shown now into what fades out. With no room left, the faintest clip goes. */
static void start_fade(drl_animation *animation, float seconds) {
    const float weight = current_weight(animation);
    drl_fading_clip shown[DRL_MAX_FADING_CLIPS + 1];
    for (uint32_t i = 0; i < DRL_MAX_FADING_CLIPS; i++) {
        shown[i] = animation->fading[i];
        shown[i].share *= 1 - weight;
    }
    shown[DRL_MAX_FADING_CLIPS] =
        (drl_fading_clip){animation->clip, animation->time,
                          animation->is_paused ? 0 : animation->speed, animation->loops, weight};
    uint32_t faintest = 0;
    for (uint32_t i = 1; i < DRL_COUNT_OF(shown); i++) {
        faintest = shown[i].share < shown[faintest].share ? i : faintest;
    }
    end_fade(animation);
    animation->fade_duration = seconds;
    uint32_t count = 0;
    for (uint32_t i = 0; i < DRL_COUNT_OF(shown); i++) {
        if (i != faintest && shown[i].share > 0) {
            animation->fading[count] = shown[i];
            animation->fading[count].share /= 1 - shown[faintest].share;
            count++;
        }
    }
}

/* NULL on failure. A model that was spawned while changes are deferred is found too. */
static drl_animation *find_animation(drl_world *world, drl_entity entity) {
    if (drl_has(world, entity, drl_animation)) {
        return drl_edit(world, entity, drl_animation);
    }
    drl_animation *waiting = drl_is_deferring(world) ? drl_add(world, entity, drl_animation) : NULL;
    if (waiting && waiting->model.generation) {
        return waiting;
    }
    if (waiting) {
        drl_remove(world, entity, drl_animation);
    }
    drl_fail(DRL_ERROR_NOT_FOUND,
             "entity %u has no animation: only the root of a spawned model with clips has one",
             entity.index);
    return NULL;
}

drl_result drl_animation_play(drl_world *world, drl_entity entity, const char *clip,
                              const drl_playback *how) {
    const drl_playback wanted = how ? *how : (drl_playback){0};
    if (!isfinite(wanted.fade) || wanted.fade < 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a clip cannot play with a fade of %g",
                        (double)wanted.fade);
    }
    drl_animation *animation = find_animation(world, entity);
    if (!animation) {
        return drl_error_code();
    }
    const drl_assets *assets = drl_world_assets(world);
    const drl_model_data *model = assets ? drl_model_get(assets, animation->model) : NULL;
    if (!model) {
        return drl_fail(DRL_ERROR_STALE, "the model of entity %u is none, or has been released",
                        entity.index);
    }
    const uint32_t index = clip ? drl_model_find_clip(assets, animation->model, clip) : DRL_NO_CLIP;
    if (clip && index == DRL_NO_CLIP) {
        return drl_error_code();
    }
    drl_animation_find_clips_again(animation, model);
    if (index != animation->clip || wanted.restart) {
        start_fade(animation, wanted.fade);
        animation->clip = index;
        animation->time = clip && wanted.backwards ? model->clips[index].duration : 0;
        animation->speed = wanted.backwards ? -1 : 1;
        animation->is_paused = false;
        animation->has_ended = false;
    }
    animation->loops = !wanted.once;
    drl_animation_note_clips(animation, model);
    return DRL_OK;
}
