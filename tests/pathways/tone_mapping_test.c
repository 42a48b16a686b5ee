/* The expected values come from each tone mapper's published definition, in doubles. */
#include "tests/support/every_api.h"
#include "tests/support/features.h"

#include <shaders/test_fill.h>

typedef void reference_curve(double color[3]);

/* The equations of KhronosGroup/ToneMapping, PBR_Neutral/README.md, with its symbols. */
static void pbr_neutral(double color[3]) {
    const double f90 = 0.04;
    const double ks = 0.8 - f90;
    const double kd = 0.15;
    const double x = fmin(color[0], fmin(color[1], color[2]));
    const double f = x <= 2 * f90 ? x - x * x / (4 * f90) : f90;
    const double p = fmax(color[0], fmax(color[1], color[2])) - f;
    const double pn = 1 - (1 - ks) * (1 - ks) / (p + 1 - 2 * ks);
    const double g = 1 / (kd * (p - pn) + 1);
    for (int i = 0; i < 3; i++) {
        color[i] = p <= ks ? color[i] - f : (color[i] - f) * pn / p * g + pn * (1 - g);
    }
}

static void transform(const double rows[3][3], double color[3]) {
    const double given[3] = {color[0], color[1], color[2]};
    for (int i = 0; i < 3; i++) {
        color[i] = rows[i][0] * given[0] + rows[i][1] * given[1] + rows[i][2] * given[2];
    }
}

/* Undoes `transform` by iteration, which converges for a matrix near the identity. */
static void transform_back(const double rows[3][3], double color[3]) {
    const double wanted[3] = {color[0], color[1], color[2]};
    for (int round = 0; round < 30; round++) {
        double reached[3] = {color[0], color[1], color[2]};
        transform(rows, reached);
        for (int i = 0; i < 3; i++) {
            color[i] += wanted[i] - reached[i];
        }
    }
}

/* Passes through (0, 0), (1, 1) and, with a slope of 2, (10 / 16.5, 0.5). */
static double agx_sigmoid(double x) {
    const double pivot = 10 / 16.5;
    const double power = x < pivot ? 3 : 3.25;
    const double span = x < pivot ? pivot : 1 - pivot;
    const double scale = pow(pow(2 * span, -power) * (pow(2 * span / 0.5, power) - 1), -1 / power);
    const double term = 2 * (x - pivot) / scale;
    return 0.5 + scale * term / pow(1 + pow(fabs(term), power), 1 / power);
}

static void agx(double color[3]) {
    static const double inset[3][3] = {{0.842479062, 0.0784336, 0.079223745},
                                       {0.042328242, 0.878468636, 0.079166127},
                                       {0.042375655, 0.0784336, 0.879142974}};
    transform(inset, color);
    for (int i = 0; i < 3; i++) {
        color[i] = agx_sigmoid(fmin(fmax((log2(color[i]) + 12.47393) / 16.5, 0), 1));
    }
    transform_back(inset, color);
    for (int i = 0; i < 3; i++) {
        color[i] = pow(fmax(color[i], 0), 2.2);
    }
}

static void aces(double color[3]) {
    static const double input[3][3] = {
        {0.59719, 0.35458, 0.04823}, {0.07600, 0.90834, 0.01566}, {0.02840, 0.13383, 0.83777}};
    static const double output[3][3] = {{1.60475, -0.53108, -0.07367},
                                        {-0.10208, 1.10813, -0.00605},
                                        {-0.00327, -0.07276, 1.07602}};
    transform(input, color);
    for (int i = 0; i < 3; i++) {
        const double v = color[i];
        color[i] = (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081);
    }
    transform(output, color);
}

static reference_curve *const curves[] = {[DRL_TONE_MAPPER_PBR_NEUTRAL] = pbr_neutral,
                                          [DRL_TONE_MAPPER_AGX] = agx,
                                          [DRL_TONE_MAPPER_ACES] = aces};

static drl_color mapped(drl_tone_mapper mapper, drl_color light, float exposure) {
    double color[3] = {light.r * exposure, light.g * exposure, light.b * exposure};
    curves[mapper](color);
    return (drl_color){(float)color[0], (float)color[1], (float)color[2], 1};
}

/* Eight hues across, and eight brightnesses down, from 1/128 to 128. */
static drl_color swatch(int column, int row) {
    static const float hues[8][3] = {{1, 1, 1},          {1, 0, 0},       {0, 1, 0},
                                     {0, 0, 1},          {1, 0.5f, 0.1f}, {0.2f, 0.6f, 1},
                                     {0.7f, 0.3f, 0.7f}, {0, 0, 0}};
    const float level = ldexpf(1, 2 * row - 7);
    return (drl_color){level * hues[column][0], level * hues[column][1], level * hues[column][2],
                       1};
}

TEST_ON_EVERY_API(tone_mapping, each_curve_follows_its_definition) {
    for (int i = 0; i < 64; i++) {
        const int row = i / 8;
        drl_set(stage.world, stage_add((float)(i % 8) - 3.5f, 3.5f - (float)row, 0), drl_sprite,
                .tint = swatch(i % 8, row));
    }
    stage_camera()->exposure = 0.75f;
    for (drl_tone_mapper mapper = DRL_TONE_MAPPER_PBR_NEUTRAL; mapper <= DRL_TONE_MAPPER_ACES;
         mapper++) {
        stage_camera()->tone_mapper = mapper;
        stage_draw();
        for (int i = 0; i < 64; i++) {
            const drl_color shown = mapped(mapper, swatch(i % 8, i / 8), 0.75f);
            assert_pixel(16 * (i % 8) + 8, 16 * (i / 8) + 8, encoded(shown.r, shown.g, shown.b));
        }
    }
}

TEST_ON_EVERY_API(tone_mapping, alpha_is_applied_after_the_curve_and_added_light_survives) {
    const drl_color light = {0.8f, 0.4f, 0, 1};
    drl_set(stage.world, stage_add(0, 0, 10), drl_camera, .order = -1, .layers = 0,
            .background = {0, 0, 0.5f, 1});
    stage_camera()->keeps_background = true;
    drl_set(stage.world, stage_add(-2, 0, 0), drl_sprite, .tint = {light.r, light.g, 0, 0.25f});
    drl_set(stage.world, stage_add(2, 0, 0), drl_sprite, .tint = light,
            .blend = DRL_BLEND_ADDITIVE);
    for (drl_tone_mapper mapper = DRL_TONE_MAPPER_PBR_NEUTRAL; mapper <= DRL_TONE_MAPPER_ACES;
         mapper++) {
        stage_camera()->tone_mapper = mapper;
        stage_draw();
        const drl_color shown = mapped(mapper, light, 1);
        assert_shown(-2, 0, encoded(shown.r / 4, shown.g / 4, shown.b / 4 + 0.375f));
        assert_shown(2, 0, encoded(shown.r, shown.g, shown.b + 0.5f));
        assert_shown(0, 0, encoded(0, 0, 0.5f));
    }
}

static void spoil_pixels(drl_graph *graph) {
    static const float values[] = {INFINITY, NAN, -INFINITY, -1};
    for (uint32_t i = 0; i < DRL_COUNT_OF(values); i++) {
        const drl_color color = {values[i], values[i], values[i], 1};
        drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "spoil",
                                                     .colors = {drl_graph_find(graph, "color")},
                                                     .rect = {16 + 32 * i, 64, 1, 1},
                                                     .code = &test_fill_code,
                                                     .uniforms = &color,
                                                     .uniform_size = sizeof(color)});
    }
}

TEST_ON_EVERY_API(tone_mapping, infinity_is_white_and_nan_is_black_and_neither_spreads) {
    const drl_color background = {0.25f, 0.25f, 0.25f, 1};
    test_feature_set(DRL_AFTER_TRANSPARENT, spoil_pixels);
    stage_camera()->background = background;
    stage_camera()->tone_mapping = true;
    for (drl_tone_mapper mapper = DRL_TONE_MAPPER_DEFAULT; mapper <= DRL_TONE_MAPPER_ACES;
         mapper++) {
        stage_camera()->tone_mapper = mapper;
        stage_draw();
        for (int i = 0; i < 4; i++) {
            assert_pixel(16 + 32 * i, 64, i == 0 ? WHITE : BLACK);
            assert_pixel(17 + 32 * i, 64, grey(mapper ? mapped(mapper, background, 1).g : 0.25f));
        }
    }
    stage_camera()->tone_mapper = DRL_TONE_MAPPER_DEFAULT;
    stage_camera()->bloom = true;
    stage_camera()->fxaa = true;
    stage_draw();
    assert_pixel(48, 60, grey(0.25f));
    assert_pixel(16, 20, grey(0.25f));
}
