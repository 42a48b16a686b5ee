/* The light of a sky, against integrals of the BRDF that are added up point by point. */
#include "core/assets/texture/panorama.h"
#include "core/assets/texture/prefilter.h"
#include "core/math/half.h"
#include "tests/support/panoramas.h"
#include "tests/support/tiles.h"

STAGE_SUITE(sky_light);

static const float roughnesses[] = {0.25f, 0.4f, 0.6f, 0.8f, 1};
static const float angles[] = {0, 35, 60, 80};

enum {
    CASE_COUNT = DRL_COUNT_OF(roughnesses) * DRL_COUNT_OF(angles)
};

static vec3s wanted[TILE_COUNT];
static vec3s tolerances[TILE_COUNT];
static int tile_count;

static void check_tiles(void) {
    for (int i = 0; i < tile_count; i++) {
        for (int channel = 0; channel < 3; channel++) {
            cr_expect_float_eq(tile_light(i).raw[channel], wanted[i].raw[channel],
                               tolerances[i].raw[channel], "tile %d, channel %d: %g, not %g", i,
                               channel, (double)tile_light(i).raw[channel],
                               (double)wanted[i].raw[channel]);
        }
    }
}

static void expect_tile(const drl_material_desc *material, vec3s normal, vec3s light, float share) {
    wanted[tile_count] = light;
    tolerances[tile_count] = glms_vec3_adds(glms_vec3_scale(light, share), 0.001f);
    tile_add(tile_count++, material, normal);
}

static void add_even_sky(float light) {
    const drl_color even = {light, light, light, 1};
    drl_set(stage.world, drl_create(stage.world), drl_sky, .zenith = even, .horizon = even,
            .ground = even);
}

static drl_material_desc material_of(int index, float brightness, float metallic) {
    drl_material_desc desc = drl_material_defaults();
    desc.color = (drl_color){brightness, brightness, brightness, 1};
    desc.metallic = metallic;
    desc.roughness = roughnesses[index % DRL_COUNT_OF(roughnesses)];
    return desc;
}

static vec3s normal_of(int index) {
    return tile_normal(angles[index / DRL_COUNT_OF(roughnesses) % DRL_COUNT_OF(angles)]);
}

Test(sky_light, white_vanishes_in_a_furnace_under_every_layer) {
    add_even_sky(0.5f);
    for (int i = 0; i < 3 * CASE_COUNT; i++) {
        drl_material_desc desc = material_of(i, 1, (float)(i % 3) / 2);
        if (i >= CASE_COUNT) {
            desc.ior = 2;
            desc.specular = 0.7f;
            desc.anisotropy = 0.6f;
            desc.clearcoat = 1;
            desc.clearcoat_roughness = 1.25f - desc.roughness;
        }
        if (i >= 2 * CASE_COUNT) {
            desc.sheen_color = (drl_color){1, 1, 1, 1};
            desc.sheen_roughness = desc.roughness;
            desc.transmission = 0.5f;
        }
        expect_tile(&desc, normal_of(i), glms_vec3_broadcast(0.5f), 0.015f);
    }
    stage_each_way(NULL, check_tiles);
}

/* Black has no diffuse light, and loses all but 1 or 2% of the light that would bounce twice. */
Test(sky_light, black_reflects_the_integral_of_its_lobe) {
    add_even_sky(2);
    for (int i = 0; i < CASE_COUNT; i++) {
        const drl_material_desc desc = material_of(i, 0, 0);
        const vec3s albedo = tile_integral(&desc, normal_of(i), NULL);
        expect_tile(&desc, normal_of(i), glms_vec3_scale(albedo, 2), 0.08f);
    }
    stage_each_way(NULL, check_tiles);
}

/* A broad light, a gradient and an even glow, one in each channel. */
static vec3s paint_sky(vec3s direction) {
    const float nearness = glms_vec3_dot(direction, drl_vec3(0.36f, 0.8f, 0.48f));
    return drl_vec3(0.1f + 0.85f * expf(4 * (nearness - 1)), 0.5f + 0.3f * direction.y,
                    0.5f - 0.3f * direction.z);
}

Test(sky_light, an_uneven_sky_gives_what_a_brute_force_integral_does) {
    drl_set(stage.world, drl_create(stage.world), drl_sky, .image = test_panorama(paint_sky));
    for (int i = 0; i < CASE_COUNT; i++) {
        /* One lookup stands for a round lobe, and a real one is stretched at a slant. */
        const float share = normal_of(i).z > 0.7f ? 0.08f : 0.3f;
        const drl_material_desc dark = material_of(i, 0.02f, 0);
        expect_tile(&dark, normal_of(i), tile_integral(&dark, normal_of(i), paint_sky), share);
        drl_material_desc matt = material_of(i, 0.8f, 0);
        matt.specular = 0;
        expect_tile(&matt, normal_of(i), tile_integral(&matt, normal_of(i), paint_sky), 0.02f);

        /* What a white metal's first bounce loses comes out later, as diffuse light does. */
        const drl_material_desc metal = material_of(i, 1, 1);
        const float later = (1 - tile_integral(&metal, normal_of(i), NULL).x) / 0.8f;
        const vec3s first = tile_integral(&metal, normal_of(i), paint_sky);
        expect_tile(&metal, normal_of(i), glms_vec3_muladds(wanted[tile_count - 1], later, first),
                    share);
    }
    stage_each_way(NULL, check_tiles);
}

/* The weight of light at an angle from the middle of a lobe that is seen along its normal. */
static double lobe(double roughness, double angle) {
    const double spread = pow(cos(angle / 2), 2) * (pow(roughness, 4) - 1) + 1;
    return cos(angle) / (spread * spread);
}

static double lobe_total(double roughness) {
    const int steps = 10000;
    double total = 0;
    for (int i = 0; i < steps; i++) {
        const double angle = (i + 0.5) / steps * GLM_PI_2;
        total += lobe(roughness, angle) * 2 * GLM_PI * sin(angle) * GLM_PI_2 / steps;
    }
    return total;
}

Test(sky_light, each_level_spreads_a_sun_as_its_lobe_does_even_in_the_tail) {
    enum {
        WIDTH = 1024,
        HEIGHT = 512,
        ROW = 130,
        COLUMN = 3
    };
    static uint16_t texels[HEIGHT][WIDTH][4];
    texels[ROW][COLUMN][0] = drl_half_of_float(60000);
    texels[ROW][COLUMN][3] = drl_half_of_float(1);
    const drl_texture image =
        drl_texture_create(stage.assets, &(drl_texture_desc){.width = WIDTH,
                                                             .height = HEIGHT,
                                                             .format = DRL_FORMAT_RGBA16F,
                                                             .no_mipmaps = true,
                                                             .pixels = (const uint8_t *)texels});
    const drl_texture_data *levels = drl_texture_get(
        stage.assets, drl_panorama_prefilter(stage.assets, drl_texture_get(stage.assets, image)));
    const double from_pole = (ROW + 0.5) / HEIGHT * GLM_PI;
    const double flux = 60000 * sin(from_pole) * pow(GLM_PI / HEIGHT, 2);
    for (uint32_t level = 1; level <= DRL_ROUGHEST_LEVEL; level++) {
        const double roughness = 1 - sqrt(1 - (double)level / DRL_ROUGHEST_LEVEL);
        const uint32_t height = levels->levels[level].height;
        for (uint32_t row = 0; row < height / 2; row += height / 16) {
            const double angle = row * GLM_PI / (height - 1) - from_pole;
            const double light = flux * lobe(roughness, angle) / lobe_total(roughness);
            const vec2s uv = {{(COLUMN + 0.5f) / WIDTH, ((float)row + 0.5f) / (float)height}};
            const double found = (double)drl_panorama_read(levels, level, uv).x;
            cr_expect_float_eq(found, light, 0.12 * light, "level %u, row %u: %g, not %g", level,
                               row, found, light);
        }
    }
}
