/* Each level is the panorama convolved with a GGX lobe that is seen along its normal. A narrow lobe
 * has a long tail, which holds a sun's glow. So the lobe is split into rings, and each wider ring
 * is convolved at half the resolution of the one inside it. */
#include "core/assets/texture/prefilter.h"

#include "core/assets/texture/panorama.h"
#include "core/assets/texture/texture.h"
#include "core/math/half.h"

#include <drawlane/memory.h>

#include <cglm/struct.h>

enum {
    HEIGHT = 512,
    WIDTH = 2 * HEIGHT,
};

/* Weighted sums of light, with the total weight in `w`, so that an even sky stays exactly even. */
typedef struct grid {
    uint32_t width; /* 1 if the panorama varies only with height */
    uint32_t height;
    vec4s *texels;
} grid;

/* Level 0 has only its size. */
typedef struct pyramids {
    grid flux[DRL_ROUGHEST_LEVEL + 1]; /* the light, weighted by solid angle */
    grid sums[DRL_ROUGHEST_LEVEL + 1];
} pyramids;

static float row_spacing(uint32_t height) {
    return GLM_PIf / (float)(height - 1);
}

/* The four texels of the next coarser level around a texel, with their bilinear weights. */
typedef struct parents {
    vec4s *texels[4];
    float weights[4];
} parents;

static parents parents_of(const grid *coarse, uint32_t x, uint32_t y) {
    const float down = (float)(y * (coarse->height - 1)) / (float)(2 * coarse->height - 1);
    const uint32_t top = (uint32_t)down < coarse->height - 1 ? (uint32_t)down : coarse->height - 2;
    const float lower = down - (float)top;
    const uint32_t own = x / 2;
    const uint32_t beside = (x % 2 ? own + 1 : own - 1) & (coarse->width - 1);
    vec4s *above = coarse->texels + (size_t)top * coarse->width;
    vec4s *below = above + coarse->width;
    return (parents){{above + own, above + beside, below + own, below + beside},
                     {0.75f * (1 - lower), 0.25f * (1 - lower), 0.75f * lower, 0.25f * lower}};
}

static void add_weighted(vec4s *restrict sums, const vec4s *restrict values, float weight,
                         size_t count) {
    for (size_t i = 0; i < count; i++) {
        sums[i] = glms_vec4_muladds(values[i], weight, sums[i]);
    }
}

/* Shares a texel's flux among its parents, which keeps a small sun's direction. */
static void spread_to_parents(const grid *coarse, uint32_t x, uint32_t y, vec4s flux) {
    const parents around = parents_of(coarse, x, y);
    for (int i = 0; i < 4; i++) {
        add_weighted(around.texels[i], &flux, around.weights[i], 1);
    }
}

static void write_texel(uint8_t *pixels, size_t index, vec3s light) {
    const uint16_t halves[4] = {drl_half_of_float(light.x), drl_half_of_float(light.y),
                                drl_half_of_float(light.z), drl_half_of_float(1)};
    memcpy(pixels + index * sizeof(halves), halves, sizeof(halves));
}

/* Averages the image over one texel of level 0, so that a small sun is not missed. */
static vec3s resample(const drl_texture_data *image, uint32_t x, uint32_t y) {
    uint32_t level = 0;
    while (level + 1 < image->level_count && image->levels[level + 1].width >= WIDTH &&
           image->levels[level + 1].height >= HEIGHT) {
        level++;
    }
    const uint32_t across = (image->levels[level].width + WIDTH - 1) / WIDTH;
    const uint32_t down = (image->levels[level].height + HEIGHT - 1) / HEIGHT;
    vec3s sum = glms_vec3_zero();
    for (uint32_t row = 0; row < down; row++) {
        for (uint32_t column = 0; column < across; column++) {
            const vec2s uv = {
                {((float)x + ((float)column + 0.5f) / (float)across) / WIDTH,
                 ((float)y - 0.5f + ((float)row + 0.5f) / (float)down) / (HEIGHT - 1)}};
            sum = glms_vec3_add(sum, drl_panorama_read(image, level, uv));
        }
    }
    return glms_vec3_divs(sum, (float)(across * down));
}

/* Writes level 0 into `pixels`, and fills the pyramid of flux. */
static void take_image(const drl_texture_data *image, const grid *flux, uint8_t *pixels) {
    const float spacing = row_spacing(HEIGHT);
    for (uint32_t y = 0; y < HEIGHT; y++) {
        const float angle = (float)y * spacing;
        const float area = fmaxf(sinf(angle), spacing / 8); /* a pole's row is a small cap */
        for (uint32_t x = 0; x < flux->width; x++) {
            const vec3s light = image ? resample(image, x, y) : drl_sky_shares(cosf(angle));
            write_texel(pixels, (size_t)y * flux->width + x, light);
            spread_to_parents(&flux[1], x, y, glms_vec4_scale(glms_vec4(light, 1), area));
        }
    }
    for (const grid *fine = &flux[1]; fine < &flux[DRL_ROUGHEST_LEVEL]; fine++) {
        for (uint32_t i = 0; i < fine->width * fine->height; i++) {
            spread_to_parents(fine + 1, i % fine->width, i / fine->width, fine->texels[i]);
        }
    }
}

/* The part of a lobe that one level convolves. Radii are chords, and the ring fades in from half
 * of `inner` to all of it, and out likewise at `outer`. */
typedef struct ring {
    float alpha_squared;
    float inner;
    float outer;
} ring;

static float share_within(float radius, float chord) {
    return radius > 0 ? 1 - glm_smoothstep(radius / 2, radius, chord) : 0;
}

static float weight_at(const ring *part, float chord) {
    const float off_peak = chord * chord / 4; /* the squared sine of the half angle */
    const float spread = part->alpha_squared * (1 - off_peak) + off_peak;
    const float cosine = fmaxf(1 - 2 * off_peak, 0);
    return (share_within(part->outer, chord) - share_within(part->inner, chord)) * cosine /
           (spread * spread);
}

/* Adds what one row of flux gives to one row of sums. Their texels share one kernel, rotated. */
static void convolve_rows(const ring *part, const grid *flux, uint32_t row, const grid *sums,
                          uint32_t y) {
    const float spacing = row_spacing(flux->height);
    const float rise = 2 * sinf(((float)row - (float)y) * spacing / 2);
    const float girth = 4 * fabsf(sinf((float)row * spacing) * sinf((float)y * spacing));
    const vec4s *from = flux->texels + (size_t)row * flux->width;
    vec4s *to = sums->texels + (size_t)y * sums->width;
    for (uint32_t step = 0; step <= flux->height; step++) {
        const float turn = sinf((float)step / (float)flux->height * GLM_PI_2f);
        const float chord = sqrtf(rise * rise + girth * turn * turn);
        if (chord >= part->outer) {
            return;
        }
        const float weight = weight_at(part, chord);
        const uint32_t side_count = step == 0 || step == flux->height ? 1 : 2;
        for (uint32_t side = 0; weight > 0 && side < side_count; side++) {
            const uint32_t shift = (side ? flux->width - step : step) & (flux->width - 1);
            add_weighted(to, from + shift, weight, flux->width - shift);
            add_weighted(to + flux->width - shift, from, weight, shift);
        }
    }
}

static void start_from_parents(const grid *fine, const grid *coarse) {
    memset(fine->texels, 0, (size_t)fine->width * fine->height * sizeof(vec4s));
    for (uint32_t y = 0; coarse && y < fine->height; y++) {
        for (uint32_t x = 0; x < fine->width; x++) {
            const parents around = parents_of(coarse, x, y);
            for (int i = 0; i < 4; i++) {
                add_weighted(&fine->texels[y * fine->width + x], around.texels[i],
                             around.weights[i], 1);
            }
        }
    }
}

static void blur_level(const pyramids *work, uint32_t level, uint8_t *pixels) {
    const float roughness = 1 - sqrtf(1 - (float)level / DRL_ROUGHEST_LEVEL);
    /* In texels of the ring's own level. Wider rings join more smoothly, and small levels can
     * afford them. */
    const uint32_t ring_radius = 6 + 2 * level;
    for (uint32_t scale = DRL_ROUGHEST_LEVEL; scale >= level; scale--) {
        const bool is_coarsest = scale == DRL_ROUGHEST_LEVEL;
        const grid *sums = &work->sums[scale];
        const float radius = (float)ring_radius * GLM_PIf / (float)sums->height;
        const ring part = {.alpha_squared = powf(roughness, 4),
                           .inner = scale > level ? radius / 2 : 0,
                           .outer = is_coarsest ? 4 : radius};
        const uint32_t reach = is_coarsest ? sums->height : ring_radius;
        start_from_parents(sums, is_coarsest ? NULL : sums + 1);
        for (uint32_t y = 0; y < sums->height; y++) {
            for (uint32_t row = y > reach ? y - reach : 0; row <= y + reach && row < sums->height;
                 row++) {
                convolve_rows(&part, &work->flux[scale], row, sums, y);
            }
        }
    }
    const grid *result = &work->sums[level];
    for (uint32_t i = 0; i < result->width * result->height; i++) {
        write_texel(pixels, i, glms_vec3_divs(glms_vec3(result->texels[i]), result->texels[i].w));
    }
}

/* Divides `memory` among the grids, and returns how many texels they take. It may be NULL. */
static size_t lay_out(pyramids *work, uint32_t width, vec4s *memory) {
    size_t count = 0;
    work->flux[0] = (grid){width, HEIGHT, NULL};
    for (uint32_t level = 1; level <= DRL_ROUGHEST_LEVEL; level++) {
        const grid size = {width > 1 ? width >> level : 1, HEIGHT >> level, NULL};
        const size_t area = (size_t)size.width * size.height;
        work->flux[level] = (grid){size.width, size.height, memory ? memory + count : NULL};
        work->sums[level] = (grid){size.width, size.height, memory ? memory + count + area : NULL};
        count += 2 * area;
    }
    return count;
}

static drl_texture prefilter(drl_assets *assets, const drl_texture_data *image) {
    const drl_texture_desc desc = {
        .width = image ? WIDTH : 1, .height = HEIGHT, .format = DRL_FORMAT_RGBA16F};
    pyramids work;
    vec4s *memory = drl_allocate(lay_out(&work, desc.width, NULL), sizeof(*memory));
    const drl_texture texture = memory ? drl_texture_create(assets, &desc) : (drl_texture){0};
    if (texture.generation) {
        lay_out(&work, desc.width, memory);
        take_image(image, work.flux, drl_texture_level_to_fill(assets, texture, 0));
        for (uint32_t level = 1; level <= DRL_ROUGHEST_LEVEL; level++) {
            blur_level(&work, level, drl_texture_level_to_fill(assets, texture, level));
        }
    }
    drl_free(memory);
    return texture;
}

drl_texture drl_panorama_prefilter(drl_assets *assets, const drl_texture_data *image) {
    if (!image || !drl_format_is_compressed(image->format)) {
        return prefilter(assets, image);
    }
    /* Decode each block once, and not for each of its texels. */
    const drl_texture decoded = drl_texture_create_decoded(assets, image);
    if (!decoded.generation) {
        return decoded;
    }
    const drl_texture texture = prefilter(assets, drl_texture_get(assets, decoded));
    drl_texture_release(assets, decoded);
    return texture;
}
