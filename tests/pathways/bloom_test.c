#include "tests/support/every_api.h"

enum {
    MAX_PIXELS = 512 * 512
};

/* The red of the scene after bloom, in rows of the picture's width. */
static float light[MAX_PIXELS];

static void keep_red(const void *bytes, size_t size, void *user) {
    (void)user;
    const uint16_t *halves = bytes;
    for (size_t i = 0; i < size / 8; i++) {
        const int exponent = halves[4 * i] >> 10 & 31;
        const int fraction = halves[4 * i] & 1023;
        light[i] = exponent ? ldexpf((float)(1024 + fraction), exponent - 25)
                            : ldexpf((float)fraction, -24);
    }
}

static void read_scene(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    (void)user;
    drl_graph_read_back(
        graph, &(drl_read_back_desc){.image = drl_graph_find(graph, "color"), .on_done = keep_red});
}

/* Turns bloom on, with one world unit for each pixel, and returns a square of light. */
static drl_entity prepare(uint32_t width, uint32_t height, float side, float brightness) {
    assert_ok(drl_feature_add(stage.viewport, &(drl_feature_desc){.name = "reader",
                                                                  .stage = DRL_AT_EFFECTS,
                                                                  .order = DRL_BLOOM_ORDER + 1,
                                                                  .build = read_scene}));
    drl_viewport_resize(stage.viewport, (drl_size){width, height});
    stage_camera()->height = (float)height;
    stage_camera()->bloom = true;
    stage_camera()->bloom_intensity = 0.5f;
    const drl_entity square = stage_add(0, 0, 0);
    drl_set(stage.world, square, drl_sprite, .size = {{side, side}},
            .tint = {brightness, brightness, brightness, 1});
    return square;
}

/* Draws until the read-back has come, and returns the sum of all the light. */
static float measure(void) {
    for (int frame = 0; frame < 3; frame++) {
        stage_draw();
    }
    float sum = 0;
    for (uint32_t i = 0; i < stage.picture.size.width * stage.picture.size.height; i++) {
        sum += light[i];
    }
    return sum;
}

static float light_at(int x, int y) {
    return light[y * (int)stage.picture.size.width + x];
}

TEST_ON_EVERY_API(bloom, a_moving_point_keeps_its_energy_and_its_glow) {
    const drl_entity point = prepare(161, 181, 1, 30);
    float least = INFINITY;
    float most = 0;
    for (int step = 0; step < 9; step++) {
        drl_edit(stage.world, point, drl_transform)->position =
            drl_vec3((float)step, (float)-step, 0);
        cr_assert_float_eq(measure(), 30, 0.3f, "%g", (double)measure());
        cr_assert_lt(light_at(80 + step, 90 + step), 22, "a third of the light has left the point");
        const float glow = light_at(76 + step, 90 + step) + light_at(84 + step, 90 + step);
        least = fminf(least, glow);
        most = fmaxf(most, glow);
    }
    cr_assert_gt(least, 0.02f);
    cr_assert_lt(most / least, 1.15f, "the glow goes from %g to %g", (double)least, (double)most);
    drl_edit(stage.world, point, drl_transform)->position = drl_vec3(80, -90, 0);
    cr_assert_float_eq(measure(), 30, 0.6f, "in the corner it is %g", (double)measure());
}

TEST_ON_EVERY_API(bloom, a_firefly_does_not_flash) {
    prepare(129, 129, 1, 60000);
    stage_camera()->bloom_intensity = DRL_MAKE(drl_camera).bloom_intensity;
    cr_assert_float_eq(measure(), 60000, 60);
    cr_assert_lt(light_at(64 + 6, 64), 0.05f, "undamped, it would be white: %g",
                 (double)light_at(70, 64));
    cr_assert_gt(light_at(64 + 6, 64), 0.002f);
}

TEST_ON_EVERY_API(bloom, the_glow_is_the_same_at_any_resolution) {
    static const uint32_t sizes[] = {480, 320, 240, 160};
    prepare(80, 80, 8, 10);
    float expected[3];
    for (size_t i = 0; i < DRL_COUNT_OF(sizes); i++) {
        const int size = (int)sizes[i];
        drl_viewport_resize(stage.viewport, (drl_size){sizes[i], sizes[i]});
        measure();
        for (int ring = 0; ring < 3; ring++) {
            const int x = size / 2 + size * (1 + ring) / 10;
            const float glow = (light_at(x - 1, size / 2) + light_at(x, size / 2)) / 2;
            expected[ring] = i == 0 ? glow : expected[ring];
            cr_assert_gt(glow, 0.001f);
            cr_assert_float_eq(glow / expected[ring], 1, 0.05f, "%d rows, ring %d: %g and %g", size,
                               ring, (double)glow, (double)expected[ring]);
        }
    }
}

TEST_ON_EVERY_API(bloom, even_light_and_light_under_the_threshold_stay_as_they_are) {
    const drl_entity square = prepare(100, 75, 200, 0.5f);
    stage_draw();
    assert_pixel(0, 0, grey(0.5f));
    assert_pixel(50, 37, grey(0.5f));
    assert_pixel(99, 74, grey(0.5f));

    drl_edit(stage.world, square, drl_sprite)->size = (vec2s){{20, 21}};
    stage_camera()->bloom_threshold = 1;
    stage_draw();
    cr_assert_eq(stage_covered(), 20 * 21);
    assert_pixel(40, 37, grey(0.5f));
    stage_camera()->exposure = 4;
    cr_assert_float_eq(measure(), 20 * 21 * 0.5f, 1);
    cr_assert_gt(stage_covered(), 40 * 40);
}

TEST_ON_EVERY_API(bloom, no_light_crosses_a_split_screen) {
    drl_viewport_resize(stage.viewport, (drl_size){63, 128});
    stage_camera()->bloom = true;
    drl_set(stage.world, stage_add(-1.75f, 0, 0), drl_sprite, .tint = {30, 30, 30, 1});
    stage_draw();
    const drl_picture alone = stage.picture;
    cr_assert_neq(pixel_of(alone, 20, 64), BLACK);

    drl_viewport_resize(stage.viewport, (drl_size){128, 128});
    stage_camera()->rect = (drl_rect){65 / 128.0f, 0, 63 / 128.0f, 1};
    drl_set(stage.world, stage_add(0, 0, 10), drl_camera, .rect.width = 65 / 128.0f, .layers = 0,
            .bloom = true, .order = 1);
    stage_draw();
    for (int y = 0; y < 128; y++) {
        for (int x = 0; x < 128; x++) {
            assert_pixel(x, y, x < 65 ? BLACK : pixel_of(alone, x - 65, y));
        }
    }
}

TEST_ON_EVERY_API(bloom, the_glow_adds_to_a_kept_background_and_fills_a_render_texture) {
    stage_camera()->bloom = true;
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .tint = {30, 0, 0, 1},
            .visibility.layers = DRL_LAYER(1));
    stage_draw();
    const drl_picture alone = stage.picture;
    const float glow = stage_light_at(80, 64, 0);
    cr_assert_gt(glow, 0.02f);

    const drl_entity other = stage_add(0, 0, 10);
    drl_set(stage.world, other, drl_camera, .projection = DRL_ORTHOGRAPHIC, .height = 8,
            .order = -1, .layers = DRL_LAYER(0), .background = {0.25f, 0.5f, 0, 1});
    stage_camera()->keeps_background = true;
    stage_draw();
    assert_pixel(80, 64, encoded(0.25f + glow, 0.5f, 0));
    assert_pixel(64, 64, RED);

    const drl_texture screen = drl_texture_create(
        stage.assets,
        &(drl_texture_desc){.width = STAGE_SIZE, .height = STAGE_SIZE, .no_mipmaps = true});
    stage_camera()->keeps_background = false;
    stage_camera()->target = screen;
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .texture = screen, .size = {{8, 8}});
    stage_draw();
    cr_assert_leq(largest_difference(alone, stage.picture), 1);
}

TEST_ON_EVERY_API(bloom, a_multisampled_edge_is_no_darker_than_the_glow_two_pixels_out) {
    const drl_entity square = prepare(128, 128, 64, 100);
    drl_edit(stage.world, square, drl_sprite)->roll = 0.2f;
    stage_camera()->bloom_intensity = 0.05f;
    stage_camera()->msaa = true;
    stage_draw();
    for (int y = 54; y < 74; y++) {
        for (int x = 20; x < 64; x++) {
            cr_assert_geq(pixel_of(stage.picture, x + 2, y) & 255,
                          pixel_of(stage.picture, x, y) & 255, "at (%d, %d)", x, y);
        }
    }
}
