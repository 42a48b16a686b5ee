#include "components/audio/voice.h"

#include "core/assets/sound/reader.h"
#include "core/base/try.h"

#include <drawlane/log.h>

static bool loops(const drl_voice *voice) {
    return voice->sound.loops && voice->sound.is_playing;
}

bool drl_voice_wants_source(const drl_voice *voice) {
    if (!voice->clip || voice->gain == 0) {
        return false;
    }
    const bool has_more = voice->sound.is_playing && (!voice->is_spent || loops(voice));
    return voice->source || (has_more && voice->speed > 0);
}

void drl_voice_silence(drl_voice *voice) {
    if (voice->source) {
        alDeleteSources(1, &voice->source);
    }
    drl_sound_stream_destroy(voice->stream);
    voice->source = 0;
    voice->stream = NULL;
}

void drl_voice_report(drl_voice *voice, const char *cause) {
    if (voice->is_reported) {
        return;
    }
    voice->is_reported = true;
    if (drl_entity_is_none(voice->entity)) {
        drl_log(DRL_LOG_WARNING, "a one-shot sound is silent: %s", cause);
    } else {
        drl_log(DRL_LOG_WARNING, "the sound of entity %u is silent: %s", voice->entity.index,
                cause);
    }
}

/* Leaves it without a source if its time is at the clip's end. */
static drl_result make_source(drl_voice *voice, drl_sound_buffers *buffers) {
    const drl_sound_clip_data *clip = voice->clip;
    const uint32_t nearest =
        (uint32_t)(drl_sound_time_within(&voice->sound, clip) * clip->rate + 0.5);
    const uint32_t frame = loops(voice) ? nearest % clip->frame_count : nearest;
    voice->is_spent = frame >= clip->frame_count;
    if (voice->is_spent) {
        return DRL_OK;
    }
    ALuint buffer = 0;
    if (drl_sound_is_long(clip)) {
        voice->stream = drl_sound_stream_create(clip, frame);
    } else {
        buffer = drl_sound_buffers_find(buffers, voice->sound.clip, clip);
    }
    if (!voice->stream && !buffer) {
        return drl_error_code();
    }
    alGenSources(1, &voice->source);
    if (!voice->source) {
        drl_voice_silence(voice);
        return drl_fail(DRL_ERROR_DEVICE, "OpenAL cannot make a source");
    }
    alSourcei(voice->source, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcef(voice->source, AL_MAX_GAIN, DRL_SOUND_MAX_VOLUME);
    if (buffer) {
        alSourcei(voice->source, AL_BUFFER, (ALint)buffer);
        alSourcei(voice->source, AL_SAMPLE_OFFSET, (ALint)frame);
    }
    return DRL_OK;
}

static void set_properties(const drl_voice *voice) {
    alSourcef(voice->source, AL_GAIN, voice->gain);
    alSourcefv(voice->source, AL_POSITION, voice->direction.raw);
    /* Without these two, stereo ignores its place, and leaks into the other ear if it has none. */
    alSourcei(voice->source, AL_SOURCE_SPATIALIZE_SOFT, voice->is_placed);
    alSourcei(voice->source, AL_DIRECT_CHANNELS_SOFT,
              !voice->is_placed && voice->clip->channels == 2);
    alSourcei(voice->source, AL_LOOPING, loops(voice) && !voice->stream);
    if (voice->speed > 0) {
        alSourcef(voice->source, AL_PITCH, voice->speed);
    }
}

static ALint state_of(ALuint source) {
    ALint state = AL_STOPPED;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    return state;
}

drl_result drl_voice_play(drl_voice *voice, drl_sound_buffers *buffers) {
    if (voice->stream && voice->sound.is_playing && !loops(voice) &&
        drl_sound_stream_will_loop(voice->stream)) {
        drl_voice_silence(voice);
    }
    if (!voice->source) {
        DRL_TRY(make_source(voice, buffers));
    }
    if (!voice->source) {
        return DRL_OK;
    }
    const bool has_more = voice->stream ? drl_sound_stream_feed(voice->stream, voice->source,
                                                                voice->speed, loops(voice))
                                        : state_of(voice->source) != AL_STOPPED;
    if (!has_more) {
        drl_voice_silence(voice);
        voice->is_spent = true;
        return DRL_OK;
    }
    set_properties(voice);
    const ALint state = state_of(voice->source);
    if (voice->speed > 0 && (state == AL_INITIAL || state == AL_PAUSED)) {
        alSourcePlay(voice->source);
    } else if (voice->speed == 0 && state == AL_PLAYING) {
        alSourcePause(voice->source);
    }
    return DRL_OK;
}
