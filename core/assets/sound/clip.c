#include "core/assets/sound/clip.h"

#include "core/assets/sound/ogg.h"
#include "core/assets/sound/reader.h"
#include "core/assets/store.h"
#include "core/base/try.h"

#include <math.h>

enum {
    DEFAULT_RATE = 48000,
    CHECKED_FRAMES = 1024,
    /* Encoders disagree by up to a block on where a Vorbis stream ends. */
    LENGTH_TOLERANCE = 8192,
};

/* One block: the samples, or the file's bytes, follow the rest. */
typedef struct clip_asset {
    drl_asset asset;
    drl_sound_clip_data data;
    float contents[];
} clip_asset;

static void dispose(drl_assets *assets, drl_asset *asset) {
    (void)assets;
    (void)asset;
}

static drl_result check_shape(const drl_sound_clip_data *data, drl_result code) {
    if (data->channels > 2) {
        return drl_fail(code, "the sound has %u channels: mix it down to one or two",
                        data->channels);
    }
    if (data->rate < DRL_SOUND_MIN_RATE || data->rate > DRL_SOUND_MAX_RATE) {
        return drl_fail(code, "the sound's rate of %u frames a second is outside %d to %d",
                        data->rate, DRL_SOUND_MIN_RATE, DRL_SOUND_MAX_RATE);
    }
    return data->frame_count ? DRL_OK : drl_fail(code, "the sound has no samples");
}

/* One such sample would spoil the whole mix. */
static drl_result check_samples(const float *samples, size_t count, size_t first, drl_result code) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(samples[i]) <= DRL_SOUND_MAX_SAMPLE)) {
            return drl_fail(code, "the sound's sample %zu is %g, where full scale is -1 to 1",
                            first + i, (double)samples[i]);
        }
    }
    return DRL_OK;
}

/* Copies `source`, decoding it unless it is long. */
static drl_sound_clip add_clip(drl_assets *assets, const drl_sound_clip_data *source) {
    const bool stays_encoded = source->encoded && drl_sound_is_long(source);
    const size_t size = stays_encoded
                            ? source->encoded_size
                            : (size_t)source->frame_count * source->channels * sizeof(float);
    clip_asset *clip = drl_allocate(1, sizeof(*clip) + size);
    if (!clip) {
        return (drl_sound_clip){0};
    }
    clip->asset.dispose = dispose;
    clip->data = (drl_sound_clip_data){
        .frame_count = source->frame_count, .channels = source->channels, .rate = source->rate};
    drl_sound_reader reader;
    if (stays_encoded) {
        clip->data.encoded = memcpy(clip->contents, source->encoded, size);
        clip->data.encoded_size = size;
    } else if (drl_sound_reader_open(&reader, source) == DRL_OK) {
        drl_sound_reader_read(&reader, clip->contents, source->frame_count);
        drl_sound_reader_close(&reader);
        clip->data.samples = clip->contents;
    } else {
        drl_free(clip);
        return (drl_sound_clip){0};
    }
    const drl_asset_id id = drl_asset_add(assets, DRL_ASSET_SOUND_CLIP, &clip->asset);
    return DRL_ASSET_HANDLE(drl_sound_clip, id);
}

drl_sound_clip drl_sound_clip_create(drl_assets *assets, const drl_sound_clip_desc *desc) {
    if (!desc || !desc->samples) {
        drl_fail(DRL_ERROR_ARGUMENT, "the sound has no samples");
        return (drl_sound_clip){0};
    }
    const drl_sound_clip_data data = {.samples = desc->samples,
                                      .frame_count = desc->frame_count,
                                      .channels = desc->channels ? desc->channels : 1,
                                      .rate = desc->rate ? desc->rate : DEFAULT_RATE};
    const size_t count = (size_t)data.frame_count * data.channels;
    if (check_shape(&data, DRL_ERROR_ARGUMENT) != DRL_OK ||
        check_samples(data.samples, count, 0, DRL_ERROR_ARGUMENT) != DRL_OK) {
        return (drl_sound_clip){0};
    }
    return add_clip(assets, &data);
}

static drl_result describe_wav(drl_bytes file, drl_sound_clip_data *data) {
    drl_wav wav;
    DRL_TRY(drl_wav_parse(file, &wav));
    *data = (drl_sound_clip_data){.frame_count = wav.frame_count,
                                  .channels = wav.channels,
                                  .rate = wav.rate,
                                  .encoded = file.data,
                                  .encoded_size = file.size};
    return DRL_OK;
}

static drl_result describe_ogg(drl_bytes file, drl_sound_clip_data *data) {
    drl_ogg ogg;
    DRL_TRY(drl_ogg_check(file, &ogg));
    if (ogg.claimed_frames > INT32_MAX) {
        return drl_fail(DRL_ERROR_LIMIT, "the Ogg file claims %ju frames, past the limit of %d",
                        (uintmax_t)ogg.claimed_frames, INT32_MAX);
    }
    drl_vorbis *vorbis = drl_vorbis_open((drl_bytes){file.data, ogg.size});
    if (!vorbis) {
        return drl_error_code();
    }
    *data = (drl_sound_clip_data){.frame_count = (uint32_t)ogg.claimed_frames,
                                  .channels = drl_vorbis_channels(vorbis),
                                  .rate = drl_vorbis_rate(vorbis),
                                  .encoded = file.data,
                                  .encoded_size = ogg.size};
    drl_free(vorbis);
    return DRL_OK;
}

/* Some taggers put an ID3v2 tag before any sort of sound. Its size has seven bits to a byte. */
static drl_bytes without_id3_tag(drl_bytes file) {
    const size_t header_size = 10;
    if (file.size < header_size || !drl_bytes_start_with(file, "ID3")) {
        return file;
    }
    size_t size = 0;
    for (size_t i = 6; i < header_size; i++) {
        size = size << 7 | (file.data[i] & 0x7Fu);
    }
    const bool has_footer = file.data[5] & 0x10;
    size += has_footer ? 2 * header_size : header_size;
    /* Zeros may pad it beyond that. */
    while (size < file.size && file.data[size] == 0) {
        size++;
    }
    return size < file.size ? (drl_bytes){file.data + size, file.size - size} : file;
}

/* As the headers have it. */
static drl_result describe(drl_bytes file, drl_sound_clip_data *data) {
    if (drl_bytes_start_with(file, "RIFF")) {
        return describe_wav(file, data);
    }
    if (drl_bytes_start_with(file, "OggS")) {
        return describe_ogg(file, data);
    }
    const bool is_mp3 = drl_bytes_start_with(file, "ID3") ||
                        (file.size > 1 && file.data[0] == 0xFF && (file.data[1] & 0xE6) == 0xE2);
    const char *kind = is_mp3                               ? "an MP3"
                       : drl_bytes_start_with(file, "fLaC") ? "a FLAC"
                       : drl_bytes_start_with(file, "FORM") ? "an AIFF"
                       : drl_bytes_start_with(file, "RIFX") ? "a big-endian WAV"
                       : drl_bytes_start_with(file, "RF64") ? "an RF64"
                                                            : NULL;
    if (kind) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "it is %s file: convert it to WAV or Ogg Vorbis",
                        kind);
    }
    return drl_fail(DRL_ERROR_FORMAT, "it is not a WAV or Ogg Vorbis file");
}

/* Decodes it all and keeps nothing, so that a bad file fails now, and not while it plays. */
static drl_result check_contents(drl_sound_clip_data *data) {
    drl_sound_reader reader;
    DRL_TRY(drl_sound_reader_open(&reader, data));
    drl_result result = DRL_OK;
    for (size_t count = 1; count > 0 && result == DRL_OK;) {
        float samples[CHECKED_FRAMES * 2];
        const size_t first = (size_t)reader.position * data->channels;
        count = drl_sound_reader_read(&reader, samples, CHECKED_FRAMES);
        result = check_samples(samples, count * data->channels, first, DRL_ERROR_FORMAT);
    }
    const uint32_t found = reader.position;
    drl_sound_reader_close(&reader);
    if (result == DRL_OK && (found == 0 || data->frame_count - found > LENGTH_TOLERANCE)) {
        return drl_fail(DRL_ERROR_FORMAT,
                        "the sound is damaged: it claims %u frames, and %u can be decoded",
                        data->frame_count, found);
    }
    data->frame_count = found;
    return result;
}

drl_sound_clip drl_sound_clip_read(drl_assets *assets, drl_bytes file) {
    drl_sound_clip_data data = {0};
    if (describe(without_id3_tag(file), &data) != DRL_OK ||
        check_shape(&data, DRL_ERROR_FORMAT) != DRL_OK || check_contents(&data) != DRL_OK) {
        return (drl_sound_clip){0};
    }
    return add_clip(assets, &data);
}

const drl_sound_clip_data *drl_sound_clip_get(const drl_assets *assets, drl_sound_clip clip) {
    const drl_asset *asset = drl_asset_find(assets, DRL_ASSET_ID(DRL_ASSET_SOUND_CLIP, clip));
    return asset ? &((const clip_asset *)asset)->data : NULL;
}

drl_result drl_sound_clip_release(drl_assets *assets, drl_sound_clip clip) {
    return drl_asset_release(assets, DRL_ASSET_ID(DRL_ASSET_SOUND_CLIP, clip));
}
