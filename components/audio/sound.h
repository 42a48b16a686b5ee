/* What a drl_sound's values mean. Nothing here knows of a device. */
#ifndef DRL_AUDIO_SOUND_H
#define DRL_AUDIO_SOUND_H

#include <drawlane/audio.h>
#include <drawlane/system.h>

enum {
    DRL_SOUND_MAX_VOLUME = 16,
    DRL_SOUND_MAX_PITCH = 16,
};

/* Why it cannot be played, or NULL. The functions below are for sounds that can. */
const char *drl_sound_fault(const drl_sound *sound, const vec3s *position);

/* Its time, brought within the clip. */
double drl_sound_time_within(const drl_sound *sound, const drl_sound_clip_data *clip);

/* The sound as this frame leaves it. */
drl_sound drl_sound_advanced(const drl_sound *sound, const drl_sound_clip_data *clip,
                             const drl_tick *tick);

/* Seconds of the clip for each real second: 0 while it stands still. */
float drl_sound_speed(const drl_sound *sound, const drl_tick *tick);

/* From 1 down to 0. */
float drl_sound_falloff(const drl_sound *sound, double distance);

#endif
