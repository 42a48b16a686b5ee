#include "core/assets/texture/alpha.h"

#include "core/assets/texture/srgb.h"
#include "core/math/half.h"

enum {
    ALPHA = 3
};

bool drl_pixels_have_alpha(drl_format format, const uint8_t *pixels, size_t count) {
    const bool has_bytes = format == DRL_FORMAT_SRGBA8 || format == DRL_FORMAT_RGBA8;
    for (size_t i = 0; has_bytes && i < count; i++) {
        if (pixels[4 * i + ALPHA] != UINT8_MAX) {
            return true;
        }
    }
    for (size_t i = 0; format == DRL_FORMAT_RGBA16F && i < count; i++) {
        uint16_t halves[4];
        memcpy(halves, pixels + i * sizeof(halves), sizeof(halves));
        if (drl_float_of_half(halves[ALPHA]) != 1) {
            return true;
        }
    }
    return false;
}

static void premultiply_halves(const uint8_t *pixels, size_t count, uint8_t *result) {
    for (size_t i = 0; i < count; i++) {
        uint16_t halves[4];
        memcpy(halves, pixels + i * sizeof(halves), sizeof(halves));
        const float alpha = drl_float_of_half(halves[ALPHA]);
        for (int channel = 0; channel < ALPHA; channel++) {
            halves[channel] = drl_half_of_float(drl_float_of_half(halves[channel]) * alpha);
        }
        memcpy(result + i * sizeof(halves), halves, sizeof(halves));
    }
}

static uint32_t scaled(uint32_t value, uint32_t alpha) {
    return (value * alpha + UINT8_MAX / 2) / UINT8_MAX;
}

void drl_pixels_premultiply(drl_format format, const uint8_t *pixels, size_t count,
                            uint8_t *result) {
    if (format == DRL_FORMAT_RGBA16F) {
        premultiply_halves(pixels, count, result);
        return;
    }
    const drl_srgb_tables *srgb = drl_srgb_tables_get();
    memcpy(result, pixels, 4 * count);
    for (uint8_t *pixel = result; pixel < result + 4 * count; pixel += 4) {
        const uint32_t alpha = pixel[ALPHA];
        for (int channel = 0; alpha < UINT8_MAX && channel < ALPHA; channel++) {
            pixel[channel] = format == DRL_FORMAT_SRGBA8
                                 ? srgb->from_linear[scaled(srgb->to_linear[pixel[channel]], alpha)]
                                 : (uint8_t)scaled(pixel[channel], alpha);
        }
    }
}
