#include "tests/support/stage.h"

STAGE_SUITE(sprites);

/* Red and green above, blue and white below. */
static drl_texture quarters(void) {
    return stage_texture(2, 2, (const uint32_t[]){0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0xFFFFFFFF});
}

static drl_sprite *add_quarters(float x, float y) {
    const drl_entity entity = stage_add(x, y, 0);
    drl_set(stage.world, entity, drl_sprite, .texture = quarters(), .filter = DRL_FILTER_NEAREST,
            .size = {{2, 2}});
    return drl_edit(stage.world, entity, drl_sprite);
}

static void check_options(void) {
    assert_shown(-3.5f, 3.5f, RED);
    assert_shown(-2.5f, 2.5f, WHITE);
    assert_shown(-0.5f, 3.5f, GREEN); /* flipped */
    assert_shown(2.5f, 3.5f, GREEN);  /* a negative width */
    assert_shown(3.5f, 2.5f, BLUE);
    assert_shown(-2.5f, -0.5f, RED); /* hung from its top left */
    assert_shown(-3.5f, 0.5f, BLACK);
    assert_shown(0.5f, 0.5f, GREEN); /* rolled a quarter turn */
    assert_shown(0.5f, -0.5f, RED);
    assert_shown(3.5f, -3.5f, 0x808080); /* tinted */
    assert_pixel(12, 112, RED);          /* on the screen */
    assert_pixel(27, 127, WHITE);
    assert_pixel(28, 127, BLACK);
}

Test(sprites, every_pathway_draws_pivots_flips_rolls_tints_and_pixels_alike) {
    add_quarters(-3, 3);
    add_quarters(0, 3)->flip_x = true;
    add_quarters(3, 3)->size.x = -2;
    add_quarters(-3, 0)->pivot = (vec2s){{0, 0}};
    add_quarters(1, 0)->roll = GLM_PI_2f;
    add_quarters(3, -3)->tint = drl_srgb(0x808080);
    drl_sprite *icon = add_quarters(20, 120);
    icon->facing = DRL_FACING_SCREEN;
    icon->size = (vec2s){{16, 16}};
    cr_assert_eq(stage_each_way("sprite", check_options), 6);
}

static void check_facings(void) {
    /* Seen from 60 degrees round and 45 up, a square of 32 pixels keeps these shares of its area.
     */
    const float shares[] = {1, cosf(GLM_PI_4f), cosf(GLM_PI_4f) / 2};
    for (int i = 0; i < 3; i++) {
        int count = 0;
        for (int pixel = 0; pixel < STAGE_SIZE * STAGE_SIZE; pixel++) {
            count += pixel_of(stage.picture, pixel, 0) == (uint32_t)RED >> (8 * i);
        }
        cr_assert_float_eq(count, 1024 * shares[i], 35, "%s: facing %d covers %d", stage.route, i,
                           count);
    }
}

Test(sprites, they_face_the_camera_or_turn_on_an_axis_or_lie_flat) {
    drl_transform *eye = drl_edit(stage.world, stage.camera, drl_transform);
    eye->position = drl_vec3(10 * sinf(GLM_PIf / 3), 10, 10 * cosf(GLM_PIf / 3));
    drl_transform_look_at(eye, glms_vec3_zero(), DRL_UP);
    for (int i = 0; i < 3; i++) {
        drl_set(stage.world, stage_add(0, 3.4f * (float)(i - 1), 0), drl_sprite, .size = {{2, 2}},
                .facing = (drl_facing)i, .tint = drl_srgb((uint32_t)RED >> (8 * i)));
    }
    stage_each_way("sprite", check_facings);
}

static void check_no_green(void) {
    assert_shown(0, 0, RED);
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        if (pixel_of(stage.picture, i, 0) & GREEN) {
            cr_assert_fail("%s: pixel %d has green", stage.route, i);
        }
    }
}

Test(sprites, an_atlas_cell_shows_nothing_of_its_neighbours_at_any_zoom) {
    uint32_t cells[12 * 12];
    for (int i = 0; i < 12 * 12; i++) {
        cells[i] = i % 12 / 4 == 1 && i / 12 / 4 == 1 ? 0xFFFF0000 : 0xFF00FF00;
    }
    const drl_texture atlas = stage_texture(12, 12, cells);
    const float sizes[] = {2.37f, 0.61f, 0.13f, 0.07f};
    for (int i = 0; i < 4; i++) {
        drl_set(stage.world, stage_add(0.013f, i ? 1.03f + 0.7f * (float)i : 0, 0), drl_sprite,
                .texture = atlas, .region = {4, 4, 4, 4}, .size = {{sizes[i], sizes[i]}},
                .flip_y = i == 1);
    }
    stage_each_way("sprite", check_no_green);
}

static void check_holes(void) {
    for (int x = -2; x <= 2; x += 4) {
        assert_shown((float)x - 0.5f, 0, RED);
        assert_shown((float)x + 0.5f, 0, BLUE);
    }
    assert_shown(0, -3, 0xFFFF00);
}

Test(sprites, a_far_sprite_shows_through_the_hole_of_one_made_earlier) {
    const drl_texture holed = stage_texture(2, 1, (const uint32_t[]){0xFFFF0000, 0x00FF0000});
    for (int x = -2; x <= 2; x += 4) {
        const drl_blend blend = x < 0 ? DRL_BLEND_ALPHA : DRL_BLEND_CUTOUT;
        drl_set(stage.world, stage_add((float)x, 0, 1), drl_sprite, .texture = holed,
                .filter = DRL_FILTER_NEAREST, .size = {{2, 2}}, .blend = blend);
        drl_set(stage.world, stage_add((float)x, 0, 0), drl_sprite, .size = {{2, 2}},
                .tint = drl_srgb(BLUE), .blend = blend);
    }
    drl_set(stage.world, stage_add(0, -3, 0), drl_sprite, .tint = drl_srgb(RED));
    drl_set(stage.world, stage_add(0, -3, 1), drl_sprite, .tint = drl_srgb(GREEN),
            .blend = DRL_BLEND_ADDITIVE);
    stage_each_way("sprite", check_holes);
}

static drl_entity add_panel(float x, int32_t order, uint32_t rgb) {
    const drl_entity entity = stage_add(x, 64, 0);
    drl_set(stage.world, entity, drl_sprite, .facing = DRL_FACING_SCREEN, .size = {{30, 30}},
            .order = order, .tint = drl_srgb(rgb));
    return entity;
}

Test(sprites, on_the_screen_they_sort_by_order_and_then_by_the_frame_they_came_in) {
    const drl_entity doomed = add_panel(100, 0, WHITE);
    const drl_entity top = add_panel(30, 1, RED);
    add_panel(50, 0, GREEN);
    stage_draw();
    drl_destroy(stage.world, doomed);
    add_panel(70, 0, BLUE); /* takes the first slot */
    stage_draw();
    assert_pixel(40, 64, RED);
    assert_pixel(60, 64, BLUE);
    drl_edit(stage.world, top, drl_sprite)->order = -1;
    stage_draw();
    assert_pixel(40, 64, GREEN);
}

static void check_tiles(void) {
    for (int i = 0; i < 49; i++) {
        const int row = i / 7;
        assert_shown((float)(i % 7 - 3), (float)(row - 3), RED);
    }
}

Test(sprites, order_holds_in_a_plane_under_a_camera_that_looks_straight_down) {
    const drl_rotation flat = drl_rotation_about(DRL_RIGHT, -GLM_PI_2f);
    drl_set(stage.world, stage.camera, drl_transform, .position.y = 10, .rotation = flat);
    const drl_entity floor = stage_add(0, 0, 0);
    drl_set(stage.world, floor, drl_sprite, .size = {{8, 8}}, .tint = drl_srgb(GREEN));
    drl_edit(stage.world, floor, drl_transform)->rotation = flat;
    for (int i = 0; i < 49; i++) {
        const int row = i / 7;
        const drl_entity tile = stage_add((float)(i % 7 - 3), 0, (float)(row - 3));
        drl_set(stage.world, tile, drl_sprite, .size = {{0.8f, 0.8f}}, .order = 1,
                .pivot.y = i % 2 ? 0.2f : 0.8f, .tint = drl_srgb(RED));
        drl_edit(stage.world, tile, drl_transform)->rotation = flat;
    }
    stage_each_way(NULL, check_tiles);
}

static void check_nearer_is_red(void) {
    assert_pixel(64, 64, RED);
}

Test(sprites, a_tiny_step_in_depth_counts_under_a_camera_in_pixel_units) {
    drl_edit(stage.world, stage.camera, drl_camera)->height = 1080;
    drl_set(stage.world, stage_add(0, 0, 1e-4f), drl_sprite, .size = {{99, 99}},
            .tint = drl_srgb(RED));
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .size = {{99, 99}}, .order = 1,
            .tint = drl_srgb(GREEN));
    stage_each_way(NULL, check_nearer_is_red);
}

Test(sprites, a_region_that_shrinks_to_nothing_shows_nothing) {
    const drl_texture atlas = stage_texture(1, 2, (const uint32_t[]){0xFFFF0000, 0xFF00FF00});
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .texture = atlas, .region = {0, 0, 0, 1});
    stage_draw();
    cr_assert_eq(stage_covered(), 0);
}

Test(sprites, a_flipbook_steps_through_its_cells_and_changes_nothing_between) {
    const drl_entity entity = stage_add(0, 0, 0);
    drl_set(stage.world, entity, drl_sprite, .texture = quarters());
    drl_set(stage.world, entity, drl_flipbook, .first_cell = {0, 0, 1, 1}, .frame_count = 4,
            .columns = 2, .rate = 10);
    const uint32_t expected[] = {RED, GREEN, BLUE, WHITE, RED};
    for (int i = 0; i < 5; i++) {
        drl_world_advance(stage.world, i ? 0.09 : 0.03);
        stage_draw();
        assert_shown(0, 0, expected[i]);
        drl_world_advance(stage.world, 0.01);
        cr_assert_eq(stage_draw().proxies_updated, 0);
    }
    drl_edit(stage.world, entity, drl_flipbook)->loops = false;
    for (int i = 0; i < 6; i++) {
        drl_world_advance(stage.world, 0.1);
    }
    stage_draw();
    assert_shown(0, 0, WHITE);
}
