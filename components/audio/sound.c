#include "components/audio/sound.h"

#include "components/audio/player.h"
#include "components/reminder.h"

#include <drawlane/loop.h>

#include <float.h>
#include <math.h>

/* The part of its range over which a sound fades out. */
static const double fading_part = 0.25;

static const drl_enumerator group_names[] = {
    {"effects", DRL_SOUND_EFFECTS},     {"music", DRL_SOUND_MUSIC},   {"speech", DRL_SOUND_SPEECH},
    {"interface", DRL_SOUND_INTERFACE}, {"master", DRL_SOUND_MASTER}, {0},
};

static const drl_field fields[] = {
    DRL_FIELD_AS(drl_sound, clip, DRL_AS_HANDLE("sound_clip")),
    DRL_FIELD(drl_sound, time),
    DRL_FIELD(drl_sound, volume),
    DRL_FIELD(drl_sound, pitch),
    DRL_FIELD(drl_sound, reference_distance),
    DRL_FIELD(drl_sound, range),
    DRL_FIELD_AS(drl_sound, group, DRL_AS_ENUM(group_names)),
    DRL_FIELD(drl_sound, is_playing),
    DRL_FIELD(drl_sound, loops),
    DRL_FIELD(drl_sound, is_placed),
    DRL_FIELD(drl_sound, ignores_pause),
    {0},
};

static drl_reminder reminder = {DRL_TYPE(drl_sound), DRL_TYPE(drl_player_link), "drl_audio_start"};

DRL_COMPONENT_DEFINE(drl_sound, .fields = fields, .setup = drl_reminder_set_up, .user = &reminder);
DRL_TAG_DEFINE(drl_sound_listener, .required = DRL_TYPES(drl_transform));

const char *drl_sound_fault(const drl_sound *sound, const vec3s *position) {
    if (!isfinite(sound->time)) {
        return "its time is not finite";
    }
    if (!isfinite(sound->volume) || sound->volume < 0) {
        return "its volume is negative or not finite";
    }
    if (!isfinite(sound->pitch) || sound->pitch < 0) {
        return "its pitch is negative or not finite";
    }
    if ((uint32_t)sound->group >= DRL_SOUND_GROUP_COUNT) {
        return "its group is unknown";
    }
    if (!position) {
        return NULL;
    }
    if (!(sound->reference_distance > 0 && sound->range >= 0)) {
        return "its reference distance is not above 0, or its range is not 0 or more";
    }
    const bool is_somewhere =
        isfinite(position->x) && isfinite(position->y) && isfinite(position->z);
    return is_somewhere ? NULL : "its position is not finite";
}

static double length_of(const drl_sound_clip_data *clip) {
    return (double)clip->frame_count / clip->rate;
}

double drl_sound_time_within(const drl_sound *sound, const drl_sound_clip_data *clip) {
    const double time = sound->time > 0 ? sound->time : 0;
    return sound->loops ? fmod(time, length_of(clip)) : fmin(time, length_of(clip));
}

drl_sound drl_sound_advanced(const drl_sound *sound, const drl_sound_clip_data *clip,
                             const drl_tick *tick) {
    drl_sound next = *sound;
    const float dt = sound->ignores_pause ? fminf(tick->real_dt, FLT_MAX) : tick->dt;
    const double step = (double)dt * (double)fminf(sound->pitch, DRL_SOUND_MAX_PITCH);
    if (!sound->is_playing || step == 0) {
        return next;
    }
    next.time = drl_sound_time_within(sound, clip) + step;
    if (sound->loops) {
        next.time = fmod(next.time, length_of(clip));
    } else if (next.time >= length_of(clip)) {
        next.time = 0;
        next.is_playing = false;
    }
    return next;
}

float drl_sound_speed(const drl_sound *sound, const drl_tick *tick) {
    /* The loop's own flag may already be that of the next frame. */
    const double world_speed = tick->dt > 0 ? drl_world_loop(tick->world)->time_scale : 0;
    const double pitch = (double)fminf(sound->pitch, DRL_SOUND_MAX_PITCH);
    return (float)fmin(sound->ignores_pause ? pitch : pitch * world_speed, DRL_SOUND_MAX_PITCH);
}

float drl_sound_falloff(const drl_sound *sound, double distance) {
    const double reference = (double)sound->reference_distance;
    const double range = (double)sound->range;
    if (distance >= range) {
        return 0;
    }
    const double spread = distance > reference ? reference / distance : 1;
    return (float)(spread * fmin((1 - distance / range) / fading_part, 1));
}
