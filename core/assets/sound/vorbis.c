#include "core/assets/sound/vorbis.h"

#include <drawlane/memory.h>

#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_INTEGER_CONVERSION

/* stb_vorbis has no switch for internal linkage, but its functions keep that of their first
 * declarations. */
#define STB_VORBIS_HEADER_ONLY
#define extern static
#include <stb/stb_vorbis.h>
#undef extern
#undef STB_VORBIS_HEADER_ONLY

/* Its assertions can fail on a bad file, and the library never exits. */
#ifndef NDEBUG
#define NDEBUG
#endif
#include <stb/stb_vorbis.h>

enum {
    /* Ordinary files need 100 to 250 KB. Comments, which may hold a picture, come on top. */
    FIRST_MEMORY = 1 << 18,
    MOST_MEMORY = 1 << 24,
    SKIPPED_FRAMES = 256,
};

struct drl_vorbis {
    stb_vorbis decoder;
    max_align_t memory[];
};

/* As stb_vorbis_open_memory, whose clean-up follows a null pointer if memory is short. */
static bool start(drl_vorbis *vorbis, drl_bytes file, int memory_size) {
    stb_vorbis *decoder = &vorbis->decoder;
    vorbis_init(decoder, &(stb_vorbis_alloc){(char *)vorbis->memory, memory_size});
    /* It only reads through this pointer. */
    memcpy(&decoder->stream, &file.data, sizeof(decoder->stream));
    decoder->stream_start = decoder->stream;
    decoder->stream_end = decoder->stream + file.size;
    decoder->stream_len = (uint32_t)file.size;
    if (!start_decoder(decoder)) {
        return false;
    }
    vorbis_pump_first_frame(decoder);
    return true;
}

drl_vorbis *drl_vorbis_open(drl_bytes file) {
    for (int size = FIRST_MEMORY; size <= MOST_MEMORY; size *= 2) {
        drl_vorbis *vorbis = drl_allocate(1, sizeof(*vorbis) + (size_t)size);
        if (!vorbis || start(vorbis, file, size)) {
            return vorbis;
        }
        const enum STBVorbisError cause = vorbis->decoder.error;
        drl_free(vorbis);
        if (cause == VORBIS_too_many_channels || cause == VORBIS_feature_not_supported) {
            drl_fail(DRL_ERROR_UNSUPPORTED, "the Vorbis stream has %s",
                     cause == VORBIS_too_many_channels ? "more than two channels"
                                                       : "floor 0, from an encoder before 2002");
            return NULL;
        }
        if (cause != VORBIS_outofmem) {
            drl_fail(DRL_ERROR_FORMAT, "the Vorbis stream's headers are damaged");
            return NULL;
        }
    }
    drl_fail(DRL_ERROR_LIMIT, "the Vorbis stream's headers ask for more than %d bytes",
             MOST_MEMORY);
    return NULL;
}

uint32_t drl_vorbis_channels(const drl_vorbis *vorbis) {
    return (uint32_t)vorbis->decoder.channels;
}

uint32_t drl_vorbis_rate(const drl_vorbis *vorbis) {
    return vorbis->decoder.sample_rate;
}

uint32_t drl_vorbis_read(drl_vorbis *vorbis, float *samples, uint32_t frame_count) {
    const int channels = vorbis->decoder.channels;
    return (uint32_t)stb_vorbis_get_samples_float_interleaved(&vorbis->decoder, channels, samples,
                                                              (int)frame_count * channels);
}

void drl_vorbis_seek(drl_vorbis *vorbis, uint32_t frame) {
    stb_vorbis *decoder = &vorbis->decoder;
    /* Seeking can leave the rest of the last packet to be read first. */
    decoder->channel_buffer_start = 0;
    decoder->channel_buffer_end = 0;
    const bool is_near = frame > 0 && stb_vorbis_seek_frame(decoder, frame);
    if (!is_near) {
        stb_vorbis_seek_start(decoder);
    }
    /* Decoding from the start is slow, but gets there when the pages' positions are off. */
    uint32_t left = is_near ? frame - decoder->current_loc : frame;
    for (uint32_t count = 1; left > 0 && count > 0; left -= count) {
        float skipped[SKIPPED_FRAMES * 2];
        count = drl_vorbis_read(vorbis, skipped, left < SKIPPED_FRAMES ? left : SKIPPED_FRAMES);
    }
}
