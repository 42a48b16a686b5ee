#include "core/assets/texture/mipmaps.h"

#include "core/assets/texture/srgb.h"
#include "core/math/half.h"

enum {
    ALPHA = 3,
    MAX_TAPS = 3,
};

/* The source texels that one texel of the next level covers along one axis, with their weights. */
typedef struct taps {
    uint32_t first;
    uint32_t count;
    float weights[MAX_TAPS];
} taps;

/* The source texels that one texel of the next level covers in both axes, with their weights. */
typedef struct footprint {
    const uint8_t *texels[MAX_TAPS * MAX_TAPS];
    float weights[MAX_TAPS * MAX_TAPS];
    uint32_t count;
} footprint;

static taps taps_at(uint32_t position, uint32_t size) {
    if (size == 1) {
        return (taps){0, 1, {1}};
    }
    if (size % 2 == 0) {
        return (taps){position * 2, 2, {0.5f, 0.5f}};
    }
    const uint32_t half = size / 2;
    const float share = 1 / (float)size;
    return (taps){
        position * 2,
        3,
        {(float)(half - position) * share, (float)half * share, (float)(position + 1) * share},
    };
}

drl_range drl_mip_rows(drl_range rows, uint32_t height) {
    if (rows.count == 0) {
        return (drl_range){0};
    }
    /* At an odd height, each even row is shared by two rows of the next level. */
    const uint32_t first = (height % 2 && rows.first ? rows.first - 1 : rows.first) / 2;
    const uint32_t end = (rows.first + rows.count + 1) / 2;
    const uint32_t next_height = drl_mip_size(height);
    return (drl_range){first, (end < next_height ? end : next_height) - first};
}

static void gather(const drl_texture_level *level, size_t pixel_size, const taps *across,
                   const taps *down, footprint *area) {
    area->count = 0;
    for (uint32_t y = 0; y < down->count; y++) {
        const size_t start = (size_t)(down->first + y) * level->width + across->first;
        for (uint32_t x = 0; x < across->count; x++) {
            area->texels[area->count] = level->pixels + (start + x) * pixel_size;
            area->weights[area->count] = down->weights[y] * across->weights[x];
            area->count++;
        }
    }
}

static uint32_t nearest(float value) {
    return (uint32_t)(value * 2 + 1) / 2;
}

/* Decodes a texel of four channels, to a scale of its own for each format. */
static void read_texel(drl_format format, const uint8_t *texel, const drl_srgb_tables *srgb,
                       float channels[4]) {
    if (format == DRL_FORMAT_RGBA16F) {
        uint16_t halves[4];
        memcpy(halves, texel, sizeof(halves));
        for (int i = 0; i < 4; i++) {
            channels[i] = drl_float_of_half(halves[i]);
        }
        return;
    }
    for (int i = 0; i < 4; i++) {
        channels[i] = format == DRL_FORMAT_SRGBA8 && i < ALPHA ? (float)srgb->to_linear[texel[i]]
                                                               : (float)texel[i];
    }
}

static void write_texel(drl_format format, const float channels[4], const drl_srgb_tables *srgb,
                        uint8_t *texel) {
    if (format == DRL_FORMAT_RGBA16F) {
        uint16_t halves[4];
        for (int i = 0; i < 4; i++) {
            halves[i] = drl_half_of_float(channels[i]);
        }
        memcpy(texel, halves, sizeof(halves));
        return;
    }
    for (int i = 0; i < 4; i++) {
        const uint32_t value = nearest(channels[i]);
        texel[i] =
            format == DRL_FORMAT_SRGBA8 && i < ALPHA ? srgb->from_linear[value] : (uint8_t)value;
    }
}

static uint8_t average_bytes(const footprint *area) {
    float sum = 0;
    for (uint32_t i = 0; i < area->count; i++) {
        sum += area->weights[i] * (float)*area->texels[i];
    }
    return (uint8_t)nearest(sum);
}

static void average_texels(drl_format format, const footprint *area, bool weights_by_alpha,
                           const drl_srgb_tables *srgb, uint8_t *result) {
    float sums[4] = {0};
    float total = 0;
    for (uint32_t i = 0; i < area->count; i++) {
        float channels[4];
        read_texel(format, area->texels[i], srgb, channels);
        const float weight = area->weights[i] * (weights_by_alpha ? fmaxf(channels[ALPHA], 0) : 1);
        for (int channel = 0; channel < ALPHA; channel++) {
            sums[channel] += weight * channels[channel];
        }
        sums[ALPHA] += area->weights[i] * channels[ALPHA];
        total += weight;
    }
    for (int channel = 0; weights_by_alpha && total > 0 && channel < ALPHA; channel++) {
        sums[channel] /= total;
    }
    write_texel(format, sums, srgb, result);
}

/* Integer fast path for a 2 x 2 block of bytes. Returns false if alphas that differ are to weight
 * the colours. */
static bool average_square(drl_format format, const uint8_t *upper, const uint8_t *lower,
                           bool weights_by_alpha, const drl_srgb_tables *srgb, uint8_t *result) {
    const uint8_t alpha = upper[ALPHA];
    if (weights_by_alpha &&
        (upper[4 + ALPHA] != alpha || lower[ALPHA] != alpha || lower[4 + ALPHA] != alpha)) {
        return false;
    }
    const uint16_t *linear = srgb->to_linear;
    for (int i = 0; i < 4; i++) {
        if (format == DRL_FORMAT_SRGBA8 && i < ALPHA) {
            const int sum =
                linear[upper[i]] + linear[upper[4 + i]] + linear[lower[i]] + linear[lower[4 + i]];
            result[i] = srgb->from_linear[(sum + 2) / 4];
        } else {
            result[i] = (uint8_t)((upper[i] + upper[4 + i] + lower[i] + lower[4 + i] + 2) / 4);
        }
    }
    return true;
}

void drl_mip_reduce(const drl_texture_data *texture, uint32_t level, drl_range rows,
                    bool weights_by_alpha, uint8_t *next) {
    const drl_texture_level source = texture->levels[level];
    const uint32_t pixel_size = texture->pixel_size;
    const size_t pitch = (size_t)source.width * pixel_size;
    const uint32_t width = drl_mip_size(source.width);
    const drl_format format = texture->format;
    const bool in_squares = pixel_size == 4 && source.width % 2 == 0 && source.height % 2 == 0;
    const drl_srgb_tables *srgb = drl_srgb_tables_get();

    for (uint32_t y = rows.first; y < rows.first + rows.count; y++) {
        const taps down = taps_at(y, source.height);
        for (uint32_t x = 0; x < width; x++) {
            uint8_t *result = next + ((size_t)y * width + x) * pixel_size;
            const uint8_t *corner = source.pixels + down.first * pitch + (size_t)x * 2 * pixel_size;
            if (in_squares &&
                average_square(format, corner, corner + pitch, weights_by_alpha, srgb, result)) {
                continue;
            }
            const taps across = taps_at(x, source.width);
            footprint area;
            gather(&source, pixel_size, &across, &down, &area);
            if (format == DRL_FORMAT_R8) {
                *result = average_bytes(&area);
            } else {
                average_texels(format, &area, weights_by_alpha, srgb, result);
            }
        }
    }
}
