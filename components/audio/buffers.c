#include "components/audio/buffers.h"

void drl_sound_buffer_fill(ALuint buffer, const drl_sound_clip_data *clip, const float *samples,
                           uint32_t frame_count) {
    const ALenum format = clip->channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32;
    const size_t size = (size_t)frame_count * clip->channels * sizeof(*samples);
    alBufferData(buffer, format, samples, (ALsizei)size, (ALsizei)clip->rate);
}

static void empty(drl_sound_buffer *slot) {
    if (slot->id) {
        alDeleteBuffers(1, &slot->id);
    }
    *slot = (drl_sound_buffer){0};
}

ALuint drl_sound_buffers_find(drl_sound_buffers *buffers, drl_sound_clip clip,
                              const drl_sound_clip_data *data) {
    if (!DRL_ARRAY_EXTEND(&buffers->slots, (size_t)clip.index + 1)) {
        return 0;
    }
    drl_sound_buffer *slot = &buffers->slots.items[clip.index];
    if (slot->generation == 0) {
        slot->generation = clip.generation;
        alGetError();
        alGenBuffers(1, &slot->id);
        drl_sound_buffer_fill(slot->id, data, data->samples, data->frame_count);
        if (alGetError() != AL_NO_ERROR) {
            empty(slot);
            drl_fail(DRL_ERROR_MEMORY, "out of memory: OpenAL has no room for the clip");
        }
    }
    return slot->id;
}

void drl_sound_buffers_sweep(drl_sound_buffers *buffers, const drl_assets *assets) {
    if (buffers->revision == drl_assets_revision(assets)) {
        return;
    }
    buffers->revision = drl_assets_revision(assets);
    for (uint32_t i = 0; i < buffers->slots.count; i++) {
        drl_sound_buffer *slot = &buffers->slots.items[i];
        if (!drl_sound_clip_get(assets, (drl_sound_clip){i, slot->generation})) {
            empty(slot);
        }
    }
}

void drl_sound_buffers_free(drl_sound_buffers *buffers) {
    for (uint32_t i = 0; i < buffers->slots.count; i++) {
        empty(&buffers->slots.items[i]);
    }
    DRL_ARRAY_FREE(&buffers->slots);
}
