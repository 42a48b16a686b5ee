#include "core/assets/sound/reader.h"

#include <drawlane/memory.h>

drl_result drl_sound_reader_open(drl_sound_reader *reader, const drl_sound_clip_data *clip) {
    *reader = (drl_sound_reader){.clip = *clip};
    if (clip->samples) {
        return DRL_OK;
    }
    const drl_bytes file = {clip->encoded, clip->encoded_size};
    if (drl_bytes_start_with(file, "RIFF")) {
        return drl_wav_parse(file, &reader->wav);
    }
    reader->vorbis = drl_vorbis_open(file);
    return reader->vorbis ? DRL_OK : drl_error_code();
}

void drl_sound_reader_close(drl_sound_reader *reader) {
    drl_free(reader->vorbis);
    reader->vorbis = NULL;
}

uint32_t drl_sound_reader_read(drl_sound_reader *reader, float *samples, uint32_t frame_count) {
    const size_t channels = reader->clip.channels;
    const uint32_t left = reader->clip.frame_count - reader->position;
    uint32_t count = frame_count < left ? frame_count : left;
    if (reader->clip.samples) {
        memcpy(samples, reader->clip.samples + reader->position * channels,
               count * channels * sizeof(*samples));
    } else if (reader->vorbis) {
        count = drl_vorbis_read(reader->vorbis, samples, count);
    } else {
        drl_wav_read(&reader->wav, reader->position, count, samples);
    }
    reader->position += count;
    return count;
}

void drl_sound_reader_seek(drl_sound_reader *reader, uint32_t frame) {
    if (reader->vorbis && frame != reader->position) {
        drl_vorbis_seek(reader->vorbis, frame);
    }
    reader->position = frame;
}
