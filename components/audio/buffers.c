#include "components/audio/buffers.h"

#include "core/assets/store/change_log.h"

#include <string.h>

void drl_sound_buffer_fill(ALuint buffer, const drl_sound_clip_data *clip, const float *samples,
                           uint32_t frame_count) {
    const ALenum format = clip->channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32;
    const size_t size = (size_t)frame_count * clip->channels * sizeof(*samples);
    alBufferData(buffer, format, samples, (ALsizei)size, (ALsizei)clip->rate);
}

static void delete_buffers(drl_sound_buffer *slot) {
    if (slot->plain) {
        alDeleteBuffers(1, &slot->plain);
    }
    if (slot->repeated) {
        alDeleteBuffers(1, &slot->repeated);
    }
    *slot = (drl_sound_buffer){0};
}

static ALuint make_buffer(const drl_sound_clip_data *clip, const float *samples,
                          uint32_t frame_count) {
    ALuint buffer = 0;
    alGetError();
    alGenBuffers(1, &buffer);
    drl_sound_buffer_fill(buffer, clip, samples, frame_count);
    if (alGetError() == AL_NO_ERROR) {
        return buffer;
    }
    alDeleteBuffers(1, &buffer);
    drl_fail(DRL_ERROR_MEMORY, "out of memory: OpenAL has no room for the clip");
    return 0;
}

static ALuint make_repeated_buffer(const drl_sound_clip_data *clip) {
    const uint32_t repeats = (DRL_SOUND_SHORTEST_LOOP + clip->frame_count - 1) / clip->frame_count;
    const size_t sample_count = (size_t)clip->frame_count * clip->channels;
    float *samples = drl_allocate(sample_count * repeats, sizeof(float));
    if (!samples) {
        return 0;
    }
    for (size_t i = 0; i < repeats; i++) {
        memcpy(samples + i * sample_count, clip->samples, sample_count * sizeof(float));
    }
    const ALuint buffer = make_buffer(clip, samples, clip->frame_count * repeats);
    drl_free(samples);
    return buffer;
}

ALuint drl_sound_buffers_find(drl_sound_buffers *buffers, drl_sound_clip clip,
                              const drl_sound_clip_data *data, bool is_repeated) {
    if (!DRL_ARRAY_EXTEND(&buffers->slots, (size_t)clip.index + 1)) {
        return 0;
    }
    drl_sound_buffer *slot = &buffers->slots.items[clip.index];
    slot->generation = clip.generation;
    if (is_repeated && !slot->repeated) {
        slot->repeated = make_repeated_buffer(data);
    } else if (!is_repeated && !slot->plain) {
        slot->plain = make_buffer(data, data->samples, data->frame_count);
    }
    return is_repeated ? slot->repeated : slot->plain;
}

void drl_sound_buffers_sweep(drl_sound_buffers *buffers, const drl_assets *assets) {
    drl_changed_assets changed =
        drl_assets_changed_since(assets, DRL_ASSET_SOUND_CLIP, buffers->revision);
    while (drl_changed_assets_next(&changed)) {
        drl_sound_buffer *slot =
            changed.index < buffers->slots.count ? &buffers->slots.items[changed.index] : NULL;
        if (slot &&
            !drl_sound_clip_get(assets, (drl_sound_clip){changed.index, slot->generation})) {
            delete_buffers(slot);
        }
    }
    buffers->revision = drl_assets_revision(assets);
}

void drl_sound_buffers_free(drl_sound_buffers *buffers) {
    for (uint32_t i = 0; i < buffers->slots.count; i++) {
        delete_buffers(&buffers->slots.items[i]);
    }
    DRL_ARRAY_FREE(&buffers->slots);
}
