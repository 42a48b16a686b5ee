#include "tests/support/canvas.h"

STAGE_SUITE(sampling);

static drl_camera *camera(void) {
    return drl_edit(stage.world, stage.camera, drl_camera);
}

/* Sixteen white stripes and sixteen black ones, which run from the top to the bottom. */
static drl_texture stripes(void) {
    static uint8_t texels[256 * 256][4];
    for (int i = 0; i < 256 * 256; i++) {
        memset(texels[i], i % 16 < 8 ? 255 : 0, 3);
        texels[i][3] = 255;
    }
    return drl_texture_create(stage.assets, &(drl_texture_desc){256, 256, .pixels = texels[0]});
}

static bool is_sharp;
static float roll;

/* Along the line through the middle of the picture that crosses the stripes. */
static float contrast(void) {
    float least = 1;
    float most = 0;
    for (int i = -20; i < 20; i++) {
        const float light = drl_srgb(pixel_of(stage.picture, 64 + i, roll ? 64 + i : 64)).g;
        least = fminf(least, light);
        most = fmaxf(most, light);
    }
    return most - least;
}

static void check_contrast(void) {
    cr_assert(is_sharp ? contrast() > 0.6f : contrast() < 0.1f, "%s: %g", stage.route, contrast());
}

/* The square is squashed to an eighth of its height. A stripe is then 2 pixels wide, and a pixel
 * covers 4 texels by 32. */
static void tilt_camera(float angle) {
    roll = angle;
    drl_transform *place = drl_edit(stage.world, stage.camera, drl_transform);
    place->position = drl_vec3(0, -9.92f, 1.25f);
    drl_transform_look_at(place, glms_vec3_zero(), DRL_UP);
    drl_transform_rotate(place, glms_vec3_normalize(place->position), angle);
}

static drl_material_desc unlit(drl_texture texture) {
    drl_material_desc desc = drl_material_defaults();
    desc.is_unlit = true;
    desc.color_map.texture = texture;
    return desc;
}

static void check_evenly_grey(void) {
    for (int y = STAGE_SIZE / 2 + 4; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE; x++) {
            assert_pixel(x, y, 0x808080);
        }
    }
}

/* The number of samples rises towards the horizon, so it differs between neighbouring pixels. */
Test(sampling, an_even_floor_has_no_lines_where_the_number_of_samples_changes) {
    static uint8_t texels[64 * 64][4];
    memset(texels, 0x80, sizeof(texels));
    drl_material_desc desc =
        unlit(drl_texture_create(stage.assets, &(drl_texture_desc){64, 64, .pixels = texels[0]}));
    desc.color_map.scale = (vec2s){{100, 100}};
    drl_edit(stage.world, stage_add_square(&desc), drl_transform)->scale = glms_vec3_fill(25);
    camera()->projection = DRL_PERSPECTIVE;
    drl_transform *place = drl_edit(stage.world, stage.camera, drl_transform);
    place->position = drl_vec3(0, 0, 1);
    place->rotation = drl_rotation_about(DRL_RIGHT, GLM_PI_2f);
    stage_each_way("static_mesh", check_evenly_grey);
}

Test(sampling, a_texture_stays_sharp_at_a_grazing_angle_unless_the_camera_turns_that_off) {
    const drl_material_desc desc = unlit(stripes());
    const drl_entity square = stage_add_square(&desc);
    is_sharp = true;
    tilt_camera(GLM_PI_4f);
    stage_each_way("static_mesh", check_contrast);
    tilt_camera(0);
    stage_each_way("static_mesh", check_contrast);
    drl_destroy(stage.world, square);
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .texture = desc.color_map.texture,
            .size = {{4, 4}}, .facing = DRL_FACING_FLAT);
    stage_each_way("sprite", check_contrast);
    camera()->anisotropy = 1;
    is_sharp = false;
    stage_each_way(NULL, check_contrast);
}

/* On a GPU the samplers do that work. Mesa's can too, for a picture as gentle as this one. */
Test(sampling, the_devices_own_anisotropy_keeps_it_sharp_too) {
    const drl_material_desc desc = unlit(stripes());
    stage_add_square(&desc);
    tilt_camera(0);
    for (int i = 0; i < 2; i++) {
        assert_ok(drl_viewport_switch_backend(stage.viewport, i ? "opengl" : "vulkan"));
        ((drl_device *)drl_viewport_device(stage.viewport))->max_anisotropy = 16;
        camera()->anisotropy = 1;
        stage_draw();
        cr_assert_lt(contrast(), 0.1f);
        camera()->anisotropy = 16;
        stage_draw();
        cr_assert_gt(contrast(), 0.5f); /* each driver has a filter of its own */
    }
}

static void check_nothing_is_mixed(void) {
    int green_count = 0;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const uint32_t pixel = pixel_of(stage.picture, i % STAGE_SIZE, i / STAGE_SIZE);
        cr_assert(pixel == BLACK || pixel == RED || pixel == GREEN, "%s: %06X", stage.route, pixel);
        green_count += pixel == GREEN;
    }
    cr_assert_gt(green_count, 50);
}

Test(sampling, nearest_filtering_is_not_blurred_beside_a_map_that_is_anisotropic) {
    uint32_t rows[16 * 16];
    for (int i = 0; i < 16 * 16; i++) {
        rows[i] = 0xFF000000 | (i / 16 % 4 < 2 ? RED : GREEN);
    }
    drl_material_desc desc = unlit(stage_texture(16, 16, rows));
    desc.color_map.sampler =
        (drl_sampler){DRL_FILTER_NEAREST, DRL_FILTER_NEAREST, .mip = DRL_MIP_NEAREST};
    desc.custom_map.texture = desc.color_map.texture;
    stage_add_square(&desc);
    tilt_camera(0.1f);
    stage_each_way(NULL, check_nothing_is_mixed);
}

static void check_bilinear(void) {
    for (int x = 48; x < 80; x++) {
        assert_pixel(x, 64, grey(((float)x - 47.5f) / 32));
    }
}

Test(sampling, magnification_stays_bilinear) {
    const drl_material_desc desc =
        unlit(stage_texture(2, 1, (const uint32_t[]){0xFF000000, 0xFFFFFFFF}));
    stage_add_square(&desc);
    stage_each_way(NULL, check_bilinear);
}

static void check_no_red(void) {
    int green_count = 0;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const uint32_t pixel = pixel_of(stage.picture, i % STAGE_SIZE, i / STAGE_SIZE);
        cr_assert_eq(pixel & RED, 0, "%s: at (%d, %d)", stage.route, i % STAGE_SIZE,
                     i / STAGE_SIZE);
        green_count += pixel == GREEN;
    }
    cr_assert_gt(green_count, 3000);
}

static drl_entity turned(drl_entity entity) {
    drl_edit(stage.world, entity, drl_transform)->rotation = drl_rotation_about(DRL_FORWARD, 0.3f);
    return entity;
}

Test(sampling, under_msaa_the_next_cell_of_an_atlas_does_not_show) {
    camera()->msaa = true;
    const uint32_t red = 0xFFFF0000;
    drl_material_desc desc = unlit(stage_texture(
        3, 3, (const uint32_t[]){red, red, red, red, 0xFF00FF00, red, red, red, red}));
    desc.color_map.sampler =
        (drl_sampler){DRL_FILTER_NEAREST, DRL_FILTER_NEAREST, .mip = DRL_MIP_NONE};
    desc.color_map.offset = (vec2s){{0.3335f, 0.3335f}};
    desc.color_map.scale = (vec2s){{0.333f, 0.333f}};
    const drl_entity square = turned(stage_add_square(&desc));
    stage_each_way("static_mesh", check_no_red);
    drl_destroy(stage.world, square);
    const drl_material materials[] = {{0}, stage_unlit(WHITE, 1)};
    const drl_entity sprite = turned(stage_add(0, 0, 0));
    for (int i = 0; i < 2; i++) {
        drl_set(stage.world, sprite, drl_sprite, .texture = desc.color_map.texture,
                .region = {1, 1, 1, 1}, .size = {{4, 4}}, .facing = DRL_FACING_FLAT,
                .material = materials[i]);
        stage_each_way("sprite", check_no_red);
    }
}

static void check_outside_is_black(void) {
    cr_assert_eq(stage_covered(), 0, "%s", stage.route);
}

Test(sampling, under_msaa_a_distance_field_does_not_reach_the_next_glyph) {
    camera()->msaa = true;
    drl_material_desc desc = unlit((drl_texture){0});
    drl_mesh_part part = stage_square(&desc);
    /* The empty cell has a margin of 0.3 of a pixel, which covers the samples within the pixel. */
    part.uvs = (const vec2s[]){{{0.335f, 0}}, {{0.665f, 0}}, {{0.335f, 1}}, {{0.665f, 1}}};
    const drl_texture atlas =
        stage_texture(3, 1, (const uint32_t[]){0xFFFFFFFF, 0xFF000000, 0xFFFFFFFF});
    drl_set(stage.world, stage_add(0.01f + 1 / 32.0f, 0, 0), drl_triangles,
            .mesh = drl_mesh_create(stage.assets, &part, 1),
            .texture = {atlas, {DRL_FILTER_NEAREST, DRL_FILTER_NEAREST, .mip = DRL_MIP_NONE}},
            .is_distance_field = true, .blend = DRL_BLEND_ALPHA);
    stage_each_way(NULL, check_outside_is_black);
}

Test(sampling, msaa_leaves_no_seam_in_a_texture_between_two_triangles) {
    const drl_material_desc desc = unlit(stripes());
    drl_edit(stage.world, turned(stage_add_square(&desc)), drl_transform)->scale =
        drl_vec3(4, 4, 4);
    stage_draw();
    const drl_picture plain = stage.picture;
    camera()->msaa = true;
    stage_draw();
    cr_assert_leq(drl_picture_difference(plain, stage.picture), 0.003f);
}

/* Each pixel of the edge must be as bright as the share of its samples that the square covers. */
static void check_steps(void) {
    const drl_color inside = drl_srgb(pixel_of(stage.picture, 64, 64));
    int counts[DRL_SAMPLE_COUNT + 1] = {0};
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const drl_color light = drl_srgb(pixel_of(stage.picture, i % STAGE_SIZE, i / STAGE_SIZE));
        const float samples = roundf(DRL_SAMPLE_COUNT * light.r / inside.r);
        counts[(int)samples]++;
        cr_assert_float_eq(light.r, inside.r * samples / DRL_SAMPLE_COUNT, 0.03f, "%s",
                           stage.route);
        cr_assert_float_eq(light.b, inside.b * samples / DRL_SAMPLE_COUNT, 0.03f, "%s",
                           stage.route);
    }
    /* The edges are 256 pixels long, and the samples spread over three quarters of a pixel. */
    cr_assert(counts[1] > 0 && counts[2] > 0 && counts[3] > 0, "%s", stage.route);
    cr_assert_gt(counts[1] + counts[2] + counts[3], 150, "%s", stage.route);
}

Test(sampling, a_very_bright_edge_stays_smooth_under_msaa_with_any_tone_mapper) {
    drl_material_desc desc = unlit((drl_texture){0});
    desc.color = (drl_color){200, 20, 0.5f, 1};
    turned(stage_add_square(&desc));
    camera()->msaa = true;
    stage_each_way(NULL, check_steps);
    camera()->tone_mapping = true;
    for (drl_tone_mapper mapper = 0; mapper <= DRL_TONE_MAPPER_ACES; mapper++) {
        camera()->tone_mapper = mapper;
        stage_each_way(NULL, check_steps);
    }
    camera()->bloom = true;
    camera()->bloom_intensity = 0.0001f;
    stage_each_way(NULL, check_steps);
}
