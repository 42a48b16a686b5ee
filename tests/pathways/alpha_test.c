#include "tests/support/canvas.h"
#include "tests/support/random.h"

STAGE_SUITE(alpha);

enum {
    SIDE = 512
};

static uint8_t texels[SIDE * SIDE][4];
static drl_color expected;
static float tolerance = 0.01f;

static void check_mean(void) {
    const drl_color mean = stage_mean_of_square();
    cr_assert(fabsf(mean.r - expected.r) <= tolerance && fabsf(mean.g - expected.g) <= tolerance &&
                  fabsf(mean.b - expected.b) <= tolerance,
              "%s: (%g, %g, %g), not (%g, %g, %g)", stage.route, mean.r, mean.g, mean.b, expected.r,
              expected.g, expected.b);
}

/* Columns of opaque green and of transparent red, in turn. */
static void fill_stripes(uint32_t side) {
    for (uint32_t i = 0; i < side * side; i++) {
        memcpy(texels[i],
               i % 2 ? (const uint8_t[]){255, 0, 0, 0} : (const uint8_t[]){0, 255, 0, 255}, 4);
    }
}

static drl_texture texture_of(uint32_t side, drl_format format) {
    return drl_texture_create(stage.assets,
                              &(drl_texture_desc){side, side, format, .pixels = texels[0]});
}

static void set_background(drl_color color) {
    drl_edit(stage.world, stage.camera, drl_camera)->background = color;
}

Test(alpha, a_transparent_texel_shows_only_where_alpha_is_ignored) {
    set_background((drl_color){0, 0, 1, 1});
    const uint32_t sides[] = {8, SIDE};
    for (int i = 0; i < 2; i++) {
        fill_stripes(sides[i]);
        const drl_texture texture = texture_of(sides[i], DRL_FORMAT_SRGBA8);
        expected = (drl_color){0, 0.5f, 0.5f, 1};
        stage_show_as_each_kind(texture, DRL_BLEND_ALPHA, 0.5f, check_mean);
        expected = (drl_color){0.5f, 0.5f, 0, 1};
        stage_show_as_each_kind(texture, DRL_BLEND_OPAQUE, 0.5f, check_mean);
    }
}

Test(alpha, a_straight_sampler_filters_each_channel_alone) {
    fill_stripes(SIDE);
    drl_material_desc desc = chalk();
    desc.is_unlit = true;
    desc.blend = DRL_BLEND_ALPHA;
    desc.color_map.texture = texture_of(SIDE, DRL_FORMAT_SRGBA8);
    desc.color_map.sampler.alpha = DRL_ALPHA_STRAIGHT;
    stage_add_square(&desc);
    expected = (drl_color){0.25f, 0.25f, 0, 1};
    stage_each_way("static_mesh", check_mean);
}

Test(alpha, a_material_with_a_cutoff_of_zero_is_opaque) {
    fill_stripes(SIDE);
    drl_material_desc desc = chalk();
    desc.is_unlit = true;
    desc.blend = DRL_BLEND_CUTOUT;
    desc.cutoff = 0;
    desc.color_map.texture = texture_of(SIDE, DRL_FORMAT_SRGBA8);
    stage_add_square(&desc);
    expected = (drl_color){0.5f, 0.5f, 0, 1};
    stage_each_way("static_mesh", check_mean);
}

static drl_entity add_sprite(drl_texture texture, drl_blend blend) {
    const drl_entity sprite = stage_add(0, 0, 0);
    drl_set(stage.world, sprite, drl_sprite, .texture = texture, .size = {{4, 4}}, .blend = blend);
    return sprite;
}

static void expect_sprite(drl_texture texture, drl_blend blend, drl_color mean) {
    const drl_entity sprite = add_sprite(texture, blend);
    expected = mean;
    stage_each_way(NULL, check_mean);
    drl_destroy(stage.world, sprite);
}

Test(alpha, linear_and_high_range_textures_and_added_light_have_no_fringe) {
    static uint16_t halves[SIDE * SIDE][4];
    fill_stripes(SIDE);
    for (size_t i = 0; i < (size_t)SIDE * SIDE * 4; i++) {
        halves[i / 4][i % 4] = texels[i / 4][i % 4] ? 0x3C00 : 0;
    }
    const drl_color half_green = {0, 0.5f, 0, 1};
    expect_sprite(texture_of(SIDE, DRL_FORMAT_RGBA8), DRL_BLEND_ALPHA, half_green);
    expect_sprite(
        drl_texture_create(stage.assets, &(drl_texture_desc){SIDE, SIDE, DRL_FORMAT_RGBA16F,
                                                             .pixels = (const uint8_t *)halves}),
        DRL_BLEND_ADDITIVE, half_green);
}

Test(alpha, a_partial_write_reaches_both_forms_of_a_texture_and_their_mipmaps) {
    memset(texels, 255, sizeof(texels));
    const drl_texture texture = texture_of(SIDE, DRL_FORMAT_SRGBA8);
    const drl_entity sprite = add_sprite(texture, DRL_BLEND_ALPHA);
    stage_draw();
    fill_stripes(SIDE);
    for (uint32_t half = 0; half < 2; half++) {
        assert_ok(drl_texture_write(stage.assets, texture, (drl_range){half * SIDE / 2, SIDE / 2},
                                    texels[0]));
        for (int is_blended = 0; is_blended < 2; is_blended++) {
            const uint32_t stripes = encoded(is_blended ? 0 : 0.5f, 0.5f, 0);
            drl_edit(stage.world, sprite, drl_sprite)->blend =
                is_blended ? DRL_BLEND_ALPHA : DRL_BLEND_OPAQUE;
            const uint64_t uploaded = stage_draw().asset_bytes_uploaded;
            assert_shown(0, 1, stripes);
            assert_shown(0, -1, half ? stripes : WHITE);
            cr_assert(half == 0 || uploaded < sizeof(texels), "only the changed rows are sent");
        }
    }
    cr_assert_eq(stage_draw().asset_bytes_uploaded, 0);
}

Test(alpha, compressed_blocks_have_no_fringe) {
    /* The stripes in BC3, and in BC1, where the transparent ones are black. */
    static const uint8_t bc3[] = {255,  0,    0x08, 0x82, 0x20, 0x08, 0x82, 0x20,
                                  0xE0, 0x07, 0,    0xF8, 0x44, 0x44, 0x44, 0x44};
    static const uint8_t bc1[] = {0xE0, 0x07, 0xE0, 0x07, 0xCC, 0xCC, 0xCC, 0xCC};
    const drl_texture straight = drl_texture_create(
        stage.assets, &(drl_texture_desc){4, 4, DRL_FORMAT_BC3_SRGB, .pixels = bc3});
    expected = (drl_color){0, 0.5f, 0, 1};
    stage_show_as_each_kind(straight, DRL_BLEND_ALPHA, 0.5f, check_mean);
    expect_sprite(drl_texture_create(stage.assets,
                                     &(drl_texture_desc){4, 4, DRL_FORMAT_BC1_SRGB, .pixels = bc1}),
                  DRL_BLEND_ALPHA, expected);
    expect_sprite(straight, DRL_BLEND_OPAQUE, (drl_color){0.5f, 0.5f, 0, 1});
}

Test(alpha, premultiplied_pixels_are_not_multiplied_again) {
    const drl_texture_desc desc = {1, 1, .pixels = (const uint8_t[]){0, 188, 0, 128},
                                   .is_premultiplied = true};
    expect_sprite(drl_texture_create(stage.assets, &desc), DRL_BLEND_ALPHA,
                  (drl_color){0, 0.5f, 0, 1});
}

/* Returns a texture into which a camera draws one sprite, over transparent black. */
static drl_texture draw_into_texture(drl_color tint, drl_blend blend) {
    const drl_texture target =
        drl_texture_create(stage.assets, &(drl_texture_desc){16, 16, .no_mipmaps = true});
    drl_edit(stage.world, stage.camera, drl_camera)->layers = DRL_LAYER(0);
    drl_set(stage.world, stage_add(0, 0, 10), drl_camera, .projection = DRL_ORTHOGRAPHIC,
            .height = 1, .target = target, .layers = DRL_LAYER(1), .background.a = 0);
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .tint = tint, .blend = blend,
            .visibility.layers = DRL_LAYER(1));
    return target;
}

Test(alpha, the_alpha_of_a_render_texture_is_applied_once) {
    set_background((drl_color){0, 0, 1, 1});
    const drl_texture target = draw_into_texture((drl_color){0, 0.8f, 0, 0.25f}, DRL_BLEND_ALPHA);
    expected = (drl_color){0, 0.2f, 0.75f, 1};
    stage_show_as_each_kind(target, DRL_BLEND_ALPHA, 0.5f, check_mean);
    expect_sprite(target, DRL_BLEND_ADDITIVE, (drl_color){0, 0.2f, 1, 1});
}

Test(alpha, light_that_was_added_to_a_clear_render_texture_still_shows) {
    set_background((drl_color){0, 0, 1, 1});
    const drl_texture target = draw_into_texture((drl_color){0.5f, 0, 0, 1}, DRL_BLEND_ADDITIVE);
    expect_sprite(target, DRL_BLEND_ALPHA, (drl_color){0.5f, 0, 1, 1});
}

/* White, with an alpha for each square of 4 by 4 texels. A quarter are opaque wires, or all have
 * random alphas, the squares of an even spread. */
static void fill_cutout(bool has_wires) {
    memset(texels, 255, sizeof(texels));
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const float noise =
            test_random_between(&(test_random){i / SIDE / 4 * SIDE + i % SIDE / 4}, 0, 1);
        texels[i][3] = (uint8_t)(has_wires ? (i % 16 < 4 ? 255.0f : 0) : noise * noise * 255);
    }
}

/* The share of the texture whose bilinear alpha passes the cutoff, as it does from near by. */
static float share_above(float cutoff) {
    enum {
        POINTS = 100000
    };
    test_random random = {1};
    int count = 0;
    for (int i = 0; i < POINTS; i++) {
        const uint32_t corner = test_random_below(&random, SIDE * SIDE - SIDE - 1);
        const float across = test_random_between(&random, 0, 1);
        const float upper = glm_lerp(texels[corner][3], texels[corner + 1][3], across);
        const float lower =
            glm_lerp(texels[corner + SIDE][3], texels[corner + SIDE + 1][3], across);
        count += glm_lerp(upper, lower, test_random_between(&random, 0, 1)) >= cutoff * 255;
    }
    return (float)count / POINTS;
}

Test(alpha, a_distant_cutout_covers_as_much_as_a_near_one_at_any_cutoff) {
    tolerance = 0.04f;
    const float cutoffs[] = {0.2f, 0.5f, 0.8f};
    for (int i = 0; i < 3; i++) {
        fill_cutout(i == 1);
        const drl_texture texture = texture_of(SIDE, DRL_FORMAT_SRGBA8);
        const float share = share_above(cutoffs[i]);
        expected = (drl_color){share, share, share, 1};
        stage_show_as_each_kind(texture, DRL_BLEND_CUTOUT, cutoffs[i], check_mean);
    }
}

Test(alpha, a_distant_cutout_casts_as_much_shadow_as_it_covers) {
    fill_cutout(true);
    drl_material_desc fence = chalk();
    fence.blend = DRL_BLEND_CUTOUT;
    fence.color_map.texture = texture_of(SIDE, DRL_FORMAT_SRGBA8);
    fence.color_map.scale = (vec2s){{8, 8}};
    drl_edit(stage.world, stage_add_square(&fence), drl_transform)->position = drl_vec3(8, 0, 8);
    const drl_material_desc wall = chalk();
    stage_add_square(&wall);
    stage_add_sun(drl_vec3(1, 0, 1),
                  DRL_MAKE(drl_directional_light, .intensity = 3, .casts_shadows = true,
                           .shadow_distance = 20, .shadow_map_size = 512));
    const float light = 0.75f * chalk_under(3, sqrtf(0.5f));
    expected = (drl_color){light, light, light, 1};
    tolerance = 0.03f;
    stage_each_way(NULL, check_mean);
}

static void check_disc(void) {
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const int x = i % STAGE_SIZE;
        const int y = i / STAGE_SIZE;
        const float outside = hypotf((float)x - 63.5f, (float)y - 63.5f) - 25;
        if (fabsf(outside) > 0.15f) {
            assert_pixel(x, y, outside > 0 ? BLACK : WHITE);
        }
    }
}

Test(alpha, the_outline_of_a_large_cutout_stays_clean) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        memset(texels[i], hypotf((float)(i % SIDE) - 255.5f, (float)row - 255.5f) < 200 ? 255 : 0,
               4);
    }
    add_sprite(texture_of(SIDE, DRL_FORMAT_SRGBA8), DRL_BLEND_CUTOUT);
    stage_each_way(NULL, check_disc);
}
