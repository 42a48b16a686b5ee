#ifndef DRL_ASSETS_SOUND_WAV_H
#define DRL_ASSETS_SOUND_WAV_H

#include "core/assets/file.h"

typedef struct drl_wav {
    const uint8_t *frames; /* within the file */
    uint32_t frame_count;
    uint32_t channels;
    uint32_t rate;
    uint32_t sample_size; /* bytes */
    bool is_float;
} drl_wav;

/* For a file that starts with "RIFF". */
drl_result drl_wav_parse(drl_bytes file, drl_wav *wav);

void drl_wav_read(const drl_wav *wav, uint32_t first_frame, uint32_t frame_count, float *samples);

#endif
