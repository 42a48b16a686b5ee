#include "tests/support/lit.h"
#include "tests/support/random.h"

STAGE_SUITE(compressed);

enum {
    BLOCK_COUNT = STAGE_SIZE * STAGE_SIZE / 16
};

static uint8_t blocks[BLOCK_COUNT][16];
static const drl_texture_data *shown;
static float gain;

/* Makes the device seem to lack every compressed format. */
static void hide_formats(void) {
    ((drl_device *)drl_viewport_device(stage.viewport))->compressed_formats = 0;
}

/* Random bits would seldom give BC7's later modes. */
static drl_texture random_texture(drl_format format) {
    test_random random = {format};
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        for (size_t byte = 0; byte < 16; byte++) {
            blocks[i][byte] = (uint8_t)test_random_below(&random, 256);
        }
        if (format >= DRL_FORMAT_BC7) {
            blocks[i][0] = (uint8_t)((blocks[i][0] | 1) << i % 8);
        }
    }
    return drl_texture_create(
        stage.assets, &(drl_texture_desc){STAGE_SIZE, STAGE_SIZE, format, .pixels = blocks[0]});
}

/* In linear light, as drivers round the palettes of BC1 to BC5 in their own ways. */
static void check_against_the_decoder(void) {
    const bool is_exact = shown->format >= DRL_FORMAT_BC6H;
    for (uint32_t i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const uint32_t x = i % STAGE_SIZE;
        const uint32_t y = i / STAGE_SIZE;
        const drl_color texel = drl_texture_texel(shown, 0, x, y);
        const drl_color got = drl_srgb(pixel_of(stage.picture, (int)x, (int)y));
        const float wanted[] = {texel.r, texel.g, texel.b};
        const float actual[] = {got.r, got.g, got.b};
        for (int channel = 0; channel < 3; channel++) {
            const float light = glm_clamp_zo(wanted[channel] * texel.a * gain);
            if (fabsf(light - actual[channel]) > (is_exact ? 0.002f + 0.012f * light : 0.03f)) {
                cr_assert_fail("%s: format %d at (%u, %u) has %g, not %g", stage.route,
                               shown->format, x, y, actual[channel], light);
            }
        }
    }
}

static void show_random_blocks(drl_entity sprite, drl_format format, float brightness) {
    const drl_texture texture = random_texture(format);
    shown = drl_texture_get(stage.assets, texture);
    gain = brightness;
    drl_set(stage.world, sprite, drl_sprite, .texture = texture, .filter = DRL_FILTER_NEAREST,
            .size = {{8, 8}}, .tint = {gain, gain, gain, 1});
}

/* Returns the bytes that the texture's upload took. */
static uint64_t try_format(drl_entity sprite, drl_format format) {
    const bool is_high_range = format == DRL_FORMAT_BC6H || format == DRL_FORMAT_BC6H_SIGNED;
    uint64_t uploaded = 0;
    for (int step = 0; step < (is_high_range ? 5 : 1); step++) {
        show_random_blocks(sprite, format, is_high_range ? exp2f(5.0f * (float)step - 13) : 1);
        uploaded = stage_draw().asset_bytes_uploaded;
        check_against_the_decoder();
    }
    return uploaded;
}

Test(compressed, the_device_and_the_decoder_agree_on_random_blocks_of_every_format) {
    const drl_entity sprite = stage_add(0, 0, 0);
    for (int backend = 0; backend < 2; backend++) {
        for (drl_format format = DRL_FORMAT_BC1; format <= DRL_FORMAT_BC7_SRGB; format++) {
            cr_assert_eq(try_format(sprite, format),
                         drl_texture_layer_size(format, STAGE_SIZE, STAGE_SIZE),
                         "format %d stays compressed", format);
        }
        cr_assert_eq(stage_draw().asset_bytes_uploaded, 0);
        assert_ok(drl_viewport_switch_backend(stage.viewport, "opengl"));
    }
}

Test(compressed, a_device_that_lacks_the_formats_shows_the_same) {
    const drl_entity sprite = stage_add(0, 0, 0);
    hide_formats();
    for (drl_format format = DRL_FORMAT_BC1; format <= DRL_FORMAT_BC7_SRGB; format++) {
        cr_assert_geq(try_format(sprite, format), (size_t)4 * STAGE_SIZE * STAGE_SIZE);
    }
}

static void check_levels(void) {
    assert_shown(-2, 0, RED);
    assert_shown(2, 0, GREEN);
}

Test(compressed, the_given_mipmaps_are_used_at_odd_sizes) {
    /* Levels of 10 x 6, 5 x 3, 2 x 1 and 1 x 1 have 6, 2, 1 and 1 blocks. */
    uint8_t levels[10][8] = {0};
    for (int i = 0; i < 10; i++) {
        memcpy(levels[i], i < 6 ? (const uint8_t[]){0, 0xF8} : (const uint8_t[]){0xE0, 7}, 2);
    }
    drl_material_desc desc = chalk();
    desc.is_unlit = true;
    desc.color_map.texture = drl_texture_create(
        stage.assets, &(drl_texture_desc){10, 6, DRL_FORMAT_BC1_SRGB, levels[0], .level_count = 4});
    for (int side = 0; side < 2; side++) {
        desc.color_map.scale = side ? (vec2s){{64, 64}} : (vec2s){{1, 1}};
        const drl_mesh_part part = stage_square(&desc);
        drl_set(stage.world, stage_add(side ? 2 : -2, 0, 0), drl_static_mesh,
                .mesh = drl_mesh_create(stage.assets, &part, 1));
    }
    hide_formats();
    stage_each_way(NULL, check_levels);
    stage_each_way(NULL, check_levels);
}

static void check_sky(void) {
    assert_shown(0, 0, grey(0.5f));
    assert_shown(3, 3, grey(0.5f));
}

Test(compressed, a_bc6h_panorama_is_seen_and_gives_light) {
    /* The mode with two plain endpoints of 10 bits. Every channel of both is 0x1EF, which is 1. */
    const uint8_t block[16] = {0xE3, 0xBD, 0xF7, 0xDE, 0x7B, 0xEF, 0xBD, 0xF7};
    const drl_texture_desc desc = {4, 2, DRL_FORMAT_BC6H, .pixels = block};
    drl_set(stage.world, drl_create(stage.world), drl_sky,
            .image = drl_texture_create(stage.assets, &desc), .intensity = 0.5f);
    stage_add_chalk(glms_vec3_zero(), glms_vec3_one());
    stage_each_way("sky", check_sky);
}
