#include "core/assets/sound/wav.h"

#include "core/assets/byte_order.h"
#include "core/base/try.h"

enum {
    RIFF_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    FORMAT_SIZE = 16,
    EXTENSIBLE_FORMAT_SIZE = 40,
    CODING_PCM = 1,
    CODING_FLOAT = 3,
    CODING_EXTENSIBLE = 0xFFFE,
};

static const char *coding_name(uint32_t coding) {
    switch (coding) {
    case 0x02:
    case 0x11:
        return "ADPCM";
    case 0x06:
        return "A-law";
    case 0x07:
        return "mu-law";
    case 0x55:
        return "MP3";
    default:
        return "an unknown coding";
    }
}

static drl_result parse_format(drl_bytes chunk, drl_wav *wav) {
    const bool is_extensible =
        chunk.size >= FORMAT_SIZE && drl_little_16(chunk.data) == CODING_EXTENSIBLE;
    if (chunk.size < (is_extensible ? EXTENSIBLE_FORMAT_SIZE : FORMAT_SIZE)) {
        return drl_fail(DRL_ERROR_FORMAT, "the WAV file's format chunk has only %zu bytes",
                        chunk.size);
    }
    /* The extensible form gives the coding as the start of a GUID. */
    const uint32_t coding = drl_little_16(chunk.data + (is_extensible ? 24 : 0));
    if (coding != CODING_PCM && coding != CODING_FLOAT) {
        return drl_fail(DRL_ERROR_UNSUPPORTED,
                        "the WAV file is compressed with %s (0x%04X): save it as PCM",
                        coding_name(coding), coding);
    }
    const uint32_t frame_size = drl_little_16(chunk.data + 12);
    const uint32_t bits = drl_little_16(chunk.data + 14);
    wav->channels = drl_little_16(chunk.data + 2);
    wav->rate = drl_little_32(chunk.data + 4);
    wav->sample_size = (bits + 7) / 8;
    wav->is_float = coding == CODING_FLOAT;
    if (wav->is_float ? bits != 32 && bits != 64 : bits == 0 || bits > 32) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the WAV file has %u-bit %s samples", bits,
                        wav->is_float ? "float" : "integer");
    }
    if (frame_size == 0 || frame_size != wav->channels * wav->sample_size) {
        return drl_fail(DRL_ERROR_FORMAT,
                        "the WAV file's header is damaged: %u channels of %u bits in %u bytes",
                        wav->channels, bits, frame_size);
    }
    return DRL_OK;
}

/* A writer that cannot seek back leaves the size at zero, or at about 2 or 4 GiB. */
static bool is_placeholder(uint32_t size, drl_bytes file) {
    if (size == 0) {
        return drl_little_32(file.data + 4) != file.size - CHUNK_HEADER_SIZE;
    }
    return (size >= 0x7FFF0000 && size <= 0x80000000) || size >= 0xFFFF0000;
}

drl_result drl_wav_parse(drl_bytes file, drl_wav *wav) {
    *wav = (drl_wav){0};
    if (file.size >= RIFF_HEADER_SIZE && memcmp(file.data + 8, "WAVE", 4) != 0) {
        return drl_fail(DRL_ERROR_FORMAT, "it is a RIFF file, but not a WAV file");
    }
    drl_bytes data = {0};
    size_t at = RIFF_HEADER_SIZE;
    while (!(data.data && wav->channels) && at + CHUNK_HEADER_SIZE <= file.size) {
        const uint8_t *header = file.data + at;
        const bool is_data = memcmp(header, "data", 4) == 0;
        const uint32_t claimed = drl_little_32(header + 4);
        const size_t left = file.size - at - CHUNK_HEADER_SIZE;
        const bool takes_the_rest =
            is_data && (claimed == 0 || claimed > left) && is_placeholder(claimed, file);
        const drl_bytes chunk = {header + CHUNK_HEADER_SIZE, takes_the_rest ? left : claimed};
        if (chunk.size > left) {
            return drl_fail(DRL_ERROR_FORMAT,
                            "the WAV file is cut short: a chunk claims %u bytes, and %zu are left",
                            claimed, left);
        }
        if (is_data) {
            data = chunk;
        } else if (memcmp(header, "fmt ", 4) == 0) {
            DRL_TRY(parse_format(chunk, wav));
        }
        at += CHUNK_HEADER_SIZE + chunk.size + chunk.size % 2;
    }
    const size_t frame_size = (size_t)wav->channels * wav->sample_size;
    if (!data.data || frame_size == 0) {
        return drl_fail(DRL_ERROR_FORMAT, "the WAV file is cut short: it has no %s chunk",
                        frame_size ? "data" : "format");
    }
    wav->frames = data.data;
    wav->frame_count = (uint32_t)(data.size / frame_size);
    return DRL_OK;
}

static float float_sample(const uint8_t *bytes, uint32_t size) {
    if (size == sizeof(float)) {
        const uint32_t bits = drl_little_32(bytes);
        float value = 0;
        memcpy(&value, &bits, sizeof(value));
        return value;
    }
    const uint64_t bits = drl_little_endian(bytes, sizeof(bits));
    double value = 0;
    memcpy(&value, &bits, sizeof(value));
    return (float)value;
}

/* Samples of one byte are unsigned. Flipping the top bit makes the wider ones so too. */
static float integer_sample(const uint8_t *bytes, uint32_t size) {
    const int64_t half = INT64_C(0x80000000);
    const int64_t widened = (int64_t)(drl_little_endian(bytes, size) << (32 - 8 * size));
    return (float)((size == 1 ? widened : widened ^ half) - half) / (float)half;
}

void drl_wav_read(const drl_wav *wav, uint32_t first_frame, uint32_t frame_count, float *samples) {
    const uint32_t size = wav->sample_size;
    const uint8_t *bytes = wav->frames + (size_t)first_frame * wav->channels * size;
    for (size_t i = 0; i < (size_t)frame_count * wav->channels; i++) {
        samples[i] = wav->is_float ? float_sample(bytes + i * size, size)
                                   : integer_sample(bytes + i * size, size);
    }
}
