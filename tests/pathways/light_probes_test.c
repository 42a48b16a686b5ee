#include "tests/support/lit.h"

STAGE_SUITE(light_probes);

enum {
    CEILING = 2, /* walls are numbered as a cube's faces */
    FLOOR = 3,
};

static drl_entity walls[6];
static drl_entity probe;

/* A closed room, 4 across inside, with walls 0.2 thick. */
static void add_room(vec3s middle) {
    for (int face = 0; face < 6; face++) {
        vec3s place = middle;
        vec3s size = glms_vec3_fill(4.4f);
        place.raw[face / 2] += face % 2 ? -2.1f : 2.1f;
        size.raw[face / 2] = 0.2f;
        walls[face] = stage_add_chalk(place, size);
    }
    probe = stage_add(middle.x, middle.y, middle.z);
    drl_set(stage.world, probe, drl_light_probe, .size = glms_vec3_fill(4));
}

static void paint(drl_entity entity, drl_color color) {
    drl_material_desc desc = drl_material_defaults();
    desc.color = color;
    desc.is_unlit = true;
    drl_edit(stage.world, entity, drl_static_mesh)->material =
        drl_material_create(stage.assets, &desc);
}

static void paint_walls(drl_color color) {
    for (int face = 0; face < 6; face++) {
        paint(walls[face], color);
    }
}

static void add_noon(void) {
    drl_add(stage.world, stage_add(0, 0, 0), drl_sky);
    drl_add(stage.world, stage_add(0, 0, 0), drl_ambient_light);
    stage_add_sun(drl_vec3(0.3f, 1, 0.2f),
                  DRL_MAKE(drl_directional_light, .casts_shadows = true, .shadow_cascades = 1,
                           .shadow_distance = 8, .shadow_map_size = 512));
}

static uint32_t green_seen(vec3s point) {
    vec3s pixel;
    assert_ok(drl_camera_project(stage.world, stage.camera, stage.picture.size, point, &pixel));
    return pixel_of(stage.picture, (int)pixel.x, (int)pixel.y) >> 8 & 255;
}

static void check_dark(void) {
    for (int y = 0; y < STAGE_SIZE; y += 3) {
        for (int x = 0; x < STAGE_SIZE; x += 3) {
            assert_pixel(x, y, BLACK);
        }
    }
}

Test(light_probes, a_closed_room_is_dark_at_noon_and_its_outside_is_not) {
    add_noon();
    add_room(glms_vec3_zero());
    stage_add_chalk(drl_vec3(-1.7f, -1.5f, -1), drl_vec3(0.5f, 1, 0.5f));
    stage_look(drl_vec3(1, 0.5f, 1.5f), drl_vec3(-2, -1, -2));
    stage_each_way(NULL, check_dark);

    stage_look(drl_vec3(-5, 1, -4), glms_vec3_zero());
    stage_draw();
    const drl_picture with_probe = stage.picture;
    drl_destroy(stage.world, probe);
    stage_draw();
    cr_assert_gt(green_seen(drl_vec3(-2.2f, 0, 0)), 100);
    cr_assert_eq(drl_picture_difference(with_probe, stage.picture), 0);

    stage_look(drl_vec3(1, 0.5f, 1.5f), drl_vec3(-2, -1, -2));
    stage_draw();
    cr_assert_gt(green_seen(drl_vec3(-2, 0, -1)), 100,
                 "without the probe, the sky lights the room");
}

static void add_mirror_floor(void) {
    drl_material_desc mirror = drl_material_defaults();
    mirror.metallic = 1;
    mirror.roughness = 0;
    drl_edit(stage.world, walls[FLOOR], drl_static_mesh)->material =
        drl_material_create(stage.assets, &mirror);
}

/* From the eye at (1, -1, 1), the floor mirrors a point as if it lay below y = -2. */
static void check_reflections(void) {
    assert_seen(drl_vec3(-1, -3, -2), GREEN);
    assert_seen(drl_vec3(-1, -3.6f, -2), BLUE);
    assert_seen(drl_vec3(-0.4f, -3, -2), BLUE);
    assert_seen(drl_vec3(-2, -3, -1), RED);
}

Test(light_probes, a_mirror_floor_shows_each_thing_where_a_true_reflection_would) {
    add_room(glms_vec3_zero());
    paint_walls((drl_color){0, 0, 1, 1});
    paint(walls[1], (drl_color){1, 0, 0, 1});
    paint(stage_add_chalk(drl_vec3(-1, -1, -2), drl_vec3(0.7f, 0.7f, 0.02f)),
          (drl_color){0, 1, 0, 1});
    add_mirror_floor();
    stage_look(drl_vec3(1, -1, 1), drl_vec3(-1, -2.5f, -2));
    stage_each_way(NULL, check_reflections);

    drl_transform_rotate(drl_edit(stage.world, probe, drl_transform), DRL_UP, GLM_PI_2f);
    drl_edit(stage.world, probe, drl_transform)->scale = glms_vec3_fill(2);
    drl_set(stage.world, probe, drl_light_probe, .size = glms_vec3_fill(2),
            .capture_offset = drl_vec3(0.3f, 0.2f, -0.1f));
    stage_each_way(NULL, check_reflections);
}

/* From the middle of a cube, one side covers this share of a cosine lobe that faces it. */
static const float facing_side_share = 0.5541f;

static void check_lit_by_the_ceiling(void) {
    const int expected = (int)(grey(0.5f * facing_side_share) & 255);
    const int got = (int)green_seen(drl_vec3(1, -1.95f, 1));
    cr_assert_leq(abs(got - expected), 5, "%s: %d, not %d", stage.route, got, expected);
}

Test(light_probes, diffuse_light_is_the_cosine_weighted_mean_of_what_the_probe_sees) {
    add_room(glms_vec3_zero());
    paint_walls((drl_color){0, 0, 0, 1});
    paint(walls[CEILING], (drl_color){0.5f, 0.5f, 0.5f, 1});
    stage_add_chalk(drl_vec3(1, -2, 1), drl_vec3(0.5f, 0.1f, 0.5f));
    stage_look(drl_vec3(1, 0, 1.2f), drl_vec3(1, -2, 1));
    stage_each_way(NULL, check_lit_by_the_ceiling);
}

/* Under a sun of pi from above, fully rough white metal sends 0.5 / (1 + N.V) towards the eye. The
 * cosine-weighted mean of that is 1 - ln 2. */
Test(light_probes, a_glint_lights_the_box_alike_however_sharp_it_is) {
    stage_add_sun(drl_vec3(0.001f, 1, 0), DRL_MAKE(drl_directional_light, .intensity = GLM_PIf));
    walls[FLOOR] = stage_add_chalk(drl_vec3(0, -2, 0), drl_vec3(400, 0.2f, 400));
    const drl_entity shelf = stage_add_chalk(drl_vec3(0, 1, 0), drl_vec3(2, 0.1f, 2));
    drl_edit(stage.world, shelf, drl_static_mesh)->visibility.layers = DRL_LAYER(1);
    probe = stage_add(0, 0, 0);
    stage_look(drl_vec3(0, -1, 0.1f), drl_vec3(0, 1, 0));
    for (int i = 0; i < 3; i++) {
        drl_material_desc metal = drl_material_defaults();
        metal.metallic = 1;
        metal.roughness = 0.1f * (float)i;
        drl_edit(stage.world, walls[FLOOR], drl_static_mesh)->material =
            drl_material_create(stage.assets, &metal);
        drl_set(stage.world, probe, drl_light_probe, .size = glms_vec3_fill(3),
                .layers = DRL_LAYER(0));
        stage_draw();
        const int expected = (int)(grey(1 - GLM_LN2f) & 255);
        const int got = (int)green_seen(drl_vec3(0, 0.95f, 0));
        cr_assert_leq(abs(got - expected), 5, "at %g: %d, not %d", (double)metal.roughness, got,
                      expected);
    }
}

Test(light_probes, light_blends_evenly_from_a_small_box_into_a_large_one) {
    add_room(glms_vec3_zero());
    paint_walls((drl_color){0.5f, 0.5f, 0.5f, 1});
    for (int face = 0; face < 6; face++) {
        drl_edit(stage.world, walls[face], drl_static_mesh)->visibility.layers = DRL_LAYER(1);
    }
    /* The small probe sees nothing, in a world whose ambient light is off. */
    drl_set(stage.world, stage_add(0, 0, 0), drl_ambient_light, .intensity = 0);
    drl_set(stage.world, stage_add(-1.5f, -1, 0), drl_light_probe, .size = drl_vec3(1, 3, 3),
            .blend_distance = 2, .layers = DRL_LAYER(2));
    stage_add_chalk(drl_vec3(0, -2, 0), drl_vec3(4, 0.1f, 0.5f));
    stage_look(drl_vec3(0, 1, 0.1f), drl_vec3(0, -2, 0));
    stage_draw();
    for (int i = 0; i <= 4; i++) {
        const float x = -1.2f + 0.6f * (float)i;
        const int expected = (int)(grey(0.5f * glm_clamp_zo((x + 1) / 2)) & 255);
        const int got = (int)green_seen(drl_vec3(x, -1.95f, 0));
        cr_assert_leq(abs(got - expected), 6, "at %g: %d, not %d", x, got, expected);
    }
}

Test(light_probes, light_does_not_blend_across_a_gap_into_the_next_box) {
    add_room(glms_vec3_zero());
    paint_walls((drl_color){1, 1, 1, 1});
    for (int face = 0; face < 6; face++) {
        drl_edit(stage.world, walls[face], drl_static_mesh)->visibility.layers = DRL_LAYER(1);
    }
    drl_set_active(stage.world, walls[0], false);
    drl_edit(stage.world, probe, drl_light_probe)->blend_distance = 1;
    /* The second probe sees nothing. Its box starts at x = 2.4. */
    drl_set(stage.world, stage_add(0, 0, 0), drl_ambient_light, .intensity = 0);
    drl_set(stage.world, stage_add(4.9f, 0, 0), drl_light_probe, .size = glms_vec3_fill(5),
            .blend_distance = 1, .layers = DRL_LAYER(2));
    stage_add_chalk(drl_vec3(2, -2, 0), drl_vec3(4, 0.1f, 0.5f));
    stage_look(drl_vec3(2, 0, 0.1f), drl_vec3(2, -2, 0));
    stage_draw();
    cr_assert_gt(green_seen(drl_vec3(1.9f, -1.95f, 0)), 200);
    cr_assert_eq(green_seen(drl_vec3(2.5f, -1.95f, 0)), 0);
}

Test(light_probes, no_sky_shows_in_the_doorway_between_two_boxes) {
    add_noon();
    add_room(glms_vec3_zero());
    drl_destroy(stage.world, probe);
    for (int side = -1; side <= 1; side += 2) {
        drl_set(stage.world, stage_add(1.1f * (float)side, 0, 0), drl_light_probe,
                .size = drl_vec3(1.8f, 4, 4), .blend_distance = 0.5f);
    }
    stage_look(drl_vec3(1, 0.5f, 1.5f), drl_vec3(0, -1, -2));
    stage_draw();
    check_dark();
}

static bool captures(double seconds) {
    assert_ok(drl_world_advance(stage.world, seconds));
    return stage_draw().passes > 20;
}

Test(light_probes, a_probe_is_captured_again_after_a_change_and_at_most_once_in_its_interval) {
    add_noon();
    add_room(glms_vec3_zero());
    drl_edit(stage.world, probe, drl_light_probe)->refresh_interval = 0.25f;
    stage_look(drl_vec3(1, 0.5f, 1.5f), drl_vec3(-2, -1, -2));
    const drl_entity distant = stage_add_chalk(drl_vec3(20, 0, 0), glms_vec3_one());
    cr_assert(captures(0.1));
    drl_set_active(stage.world, walls[0], false);
    cr_assert_not(captures(0.1));
    cr_assert_not(captures(0.1));
    cr_assert(captures(0.1));
    cr_assert_gt(green_seen(drl_vec3(-2, 0, -1)), 60, "light comes through the open side");

    for (int i = 0; i < 5; i++) {
        drl_edit(stage.world, distant, drl_transform)->position.y += 1;
        cr_assert_not(captures(0.1));
    }
    drl_set(stage.world, stage_add(0, 1, 0), drl_point_light, .range = 3);
    cr_assert(captures(0.1));
    drl_set_active(stage.world, walls[0], true);
    drl_edit(stage.world, probe, drl_light_probe)->refresh_interval = INFINITY;
    cr_assert(captures(0), "an edit is captured at once");
}

Test(light_probes, a_probe_follows_a_material_and_a_mesh_that_casts_no_shadow) {
    add_room(glms_vec3_zero());
    drl_set(stage.world, stage_add(0, 0, 0), drl_point_light, .intensity = 1e-6f, .range = 3);
    drl_edit(stage.world, probe, drl_light_probe)->refresh_interval = 0;
    paint_walls((drl_color){0, 0, 0, 1});
    stage_add_chalk(drl_vec3(1, -2, 1), drl_vec3(0.5f, 0.1f, 0.5f));
    stage_look(drl_vec3(1, 0, 1.2f), drl_vec3(1, -2, 1));
    stage_draw();
    check_dark();

    const drl_material material = drl_get(stage.world, walls[CEILING], drl_static_mesh)->material;
    drl_material_desc desc = *drl_material_get(stage.assets, material);
    desc.color = (drl_color){0.5f, 0.5f, 0.5f, 1};
    assert_ok(drl_material_set(stage.assets, material, &desc));
    stage_draw();
    check_lit_by_the_ceiling();
    cr_assert_not(captures(0.1));

    const drl_entity blind = stage_add_chalk(drl_vec3(0, 1.9f, 0), drl_vec3(4, 0.1f, 4));
    paint(blind, (drl_color){0, 0, 0, 1});
    drl_edit(stage.world, blind, drl_static_mesh)->visibility.casts_shadow = false;
    stage_draw();
    check_dark();
    drl_destroy(stage.world, blind);
    stage_draw();
    check_lit_by_the_ceiling();
}

Test(light_probes, a_lamp_behind_a_wall_stays_out_of_the_capture_though_no_camera_sees_it) {
    add_room(glms_vec3_zero());
    drl_set(stage.world, stage_add(3, 0, 0), drl_point_light, .intensity = 100, .range = 6);
    stage_look(drl_vec3(-20, 0, 0), drl_vec3(-30, 0, 0));
    stage_draw();
    stage_look(drl_vec3(-1, 0.5f, 1.5f), drl_vec3(2, -1, -2));
    stage_draw();
    check_dark();
}

Test(light_probes, a_probe_that_makes_no_sense_is_reported) {
    drl_set(stage.world, stage_add(0, 0, 0), drl_light_probe, .size.x = NAN);
    stage_draw();
    cr_assert_eq(test_log_count("not finite"), 1);
    drl_set(stage.world, stage_add(0, 0, 0), drl_light_probe, .size.x = 1e30f);
    stage_draw();
    cr_assert_eq(test_log_count("far too large"), 2);
}
