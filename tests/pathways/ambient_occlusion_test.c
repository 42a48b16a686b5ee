#include "tests/support/every_api.h"

static const float ambient = 0.5f;

static void add_ambient_light(void) {
    drl_set(stage.world, drl_create(stage.world), drl_ambient_light, .intensity = ambient);
}

/* A floor at y = 0, and a wall behind it at z = 0. */
static void add_corner(const drl_material_desc *desc) {
    const drl_entity slabs[] = {stage_add_chalk(drl_vec3(0, -0.5f, 0), drl_vec3(40, 1, 40)),
                                stage_add_chalk(drl_vec3(0, 0, -0.5f), drl_vec3(40, 40, 1))};
    for (size_t i = 0; desc && i < DRL_COUNT_OF(slabs); i++) {
        drl_edit(stage.world, slabs[i], drl_static_mesh)->material =
            drl_material_create(stage.assets, desc);
    }
    stage_look(drl_vec3(0, 2, 2), glms_vec3_zero());
}

static float visibility_at(vec3s point) {
    vec3s pixel;
    assert_ok(drl_camera_project(stage.world, stage.camera, stage.picture.size, point, &pixel));
    return stage_light_at((int)pixel.x, (int)pixel.y, 1) / ambient;
}

/* Returns the most that ambient occlusion changes any pixel, from 0 to 255, and leaves it on. */
static int largest_change(void) {
    stage_camera()->ambient_occlusion = false;
    stage_draw();
    const drl_picture plain = stage.picture;
    cr_assert_gt(stage_covered(), 100);
    stage_camera()->ambient_occlusion = true;
    stage_draw();
    return largest_difference(plain, stage.picture);
}

/* At the foot of a wall, half the sky is hidden. */
static void check_corner(void) {
    cr_assert_gt(largest_change(), 30);
    const vec3s ways[] = {{{0, 0, 1}}, {{0, 1, 0}}};
    for (size_t i = 0; i < DRL_COUNT_OF(ways); i++) {
        const float at_foot = visibility_at(glms_vec3_scale(ways[i], 0.05f));
        const float nearby = visibility_at(glms_vec3_scale(ways[i], 0.35f));
        cr_assert_float_eq(at_foot, 0.57f, 0.1f, "%g", (double)at_foot);
        cr_assert(nearby > at_foot + 0.1f && nearby < 0.97f, "%g", (double)nearby);
        cr_assert_float_eq(visibility_at(glms_vec3_scale(ways[i], 1.2f)), 1, 0.01f);
    }
    for (int x = -8; x < 8; x++) {
        const float along = visibility_at(drl_vec3((float)x / 25, 0, 0.2f));
        cr_assert_float_eq(along, visibility_at(drl_vec3(0, 0, 0.2f)), 0.02f, "no pattern is left");
    }
}

TEST_ON_EVERY_API(ambient_occlusion, a_corner_darkens_in_any_projection_and_with_msaa) {
    add_ambient_light();
    add_corner(NULL);
    check_corner();
    const drl_picture first = stage.picture;
    stage_draw();
    cr_assert_eq(largest_difference(first, stage.picture), 0);

    const vec3s point = {{0, 0, 0.2f}};
    const float once = visibility_at(point);
    stage_camera()->ambient_occlusion_strength = 2;
    stage_draw();
    cr_assert_float_eq(visibility_at(point), once * once, 0.015f);
    stage_camera()->ambient_occlusion_strength = 1;

    stage_camera()->msaa = true;
    check_corner();
    stage_camera()->projection = DRL_ORTHOGRAPHIC;
    stage_camera()->height = 5;
    check_corner();
}

TEST_ON_EVERY_API(ambient_occlusion, a_plane_is_never_darkened) {
    static const vec3s eyes[] = {{{0, 3, 0.1f}},       {{3, 2, 5}},       {{40, 0.3f, 9}},
                                 {{0.1f, 0.2f, 0.3f}}, {{300, 400, 100}}, {{-200, 15, 500}}};
    add_ambient_light();
    stage_add_chalk(drl_vec3(0, -0.5f, 0), drl_vec3(1600, 1, 1600));
    for (uint32_t i = 0; i < 2 * DRL_COUNT_OF(eyes); i++) {
        const float distance = glms_vec3_norm(eyes[i / 2]);
        stage_look(eyes[i / 2], glms_vec3_zero());
        drl_transform *eye = drl_edit(stage.world, stage.camera, drl_transform);
        drl_transform_rotate(eye, eyes[i / 2], 0.4f);
        stage_camera()->projection = i % 2 ? DRL_ORTHOGRAPHIC : DRL_PERSPECTIVE;
        stage_camera()->height = distance / 2;
        stage_camera()->ambient_occlusion_radius = 100;
        cr_assert_leq(largest_change(), 1, "view %u changes by %d", i, largest_change());
    }
}

TEST_ON_EVERY_API(ambient_occlusion, an_object_far_in_front_has_no_halo) {
    add_ambient_light();
    stage_add_chalk(drl_vec3(0, 0, -2), drl_vec3(40, 4, 1));
    drl_set(stage.world, stage_add(0, 0.5f, 1), drl_static_mesh,
            .mesh = drl_mesh_sphere(stage.assets));
    stage_look(drl_vec3(0.5f, 0, 3), glms_vec3_zero());
    cr_assert_leq(largest_change(), 1);

    /* Nor does a dark corner behind the sphere bleed onto it. */
    stage_add_chalk(drl_vec3(0, 2, -1), drl_vec3(40, 0.1f, 1));
    cr_assert_gt(largest_change(), 30);
    for (int i = 0; i < 32; i++) {
        const vec3s rim = {{0.44f * cosf((float)i / 5), 0.5f + 0.44f * sinf((float)i / 5), 1.1f}};
        cr_assert_float_eq(visibility_at(rim), 1, 0.01f);
    }
}

TEST_ON_EVERY_API(ambient_occlusion, only_indirect_light_is_darkened) {
    stage_add_sun(drl_vec3(0, 1, 1), DRL_MAKE(drl_directional_light, .intensity = 1));
    drl_set(stage.world, stage_add(0, 1, 1), drl_point_light, .intensity = 0.5f);
    drl_set(stage.world, drl_create(stage.world), drl_fog, .density = 0.1f);
    drl_material_desc desc = chalk();
    desc.emission = (drl_color){0.2f, 0.1f, 0, 1};
    add_corner(&desc);
    cr_assert_eq(largest_change(), 0);
    drl_add(stage.world, drl_create(stage.world), drl_sky);
    cr_assert_gt(largest_change(), 5, "the sky's light is indirect");
}

TEST_ON_EVERY_API(ambient_occlusion, unlit_and_transparent_surfaces_are_not_darkened) {
    add_ambient_light();
    drl_material_desc desc = chalk();
    desc.is_unlit = true;
    add_corner(&desc);
    desc = chalk();
    desc.blend = DRL_BLEND_ALPHA;
    desc.color.a = 0.9f;
    drl_set(stage.world, stage_add(0, 0.5f, 0.5f), drl_static_mesh,
            .mesh = drl_mesh_cube(stage.assets),
            .material = drl_material_create(stage.assets, &desc));
    cr_assert_eq(largest_change(), 0);
}

/* A square hangs between the camera and the corner, and shows nothing. */
TEST_ON_EVERY_API(ambient_occlusion, cut_out_holes_and_back_faces_hide_nothing) {
    add_ambient_light();
    add_corner(NULL);
    largest_change();
    const drl_picture bare = stage.picture;

    drl_material_desc desc = chalk();
    const drl_mesh_part one_sided = stage_square(&desc);
    const drl_entity square = stage_add(0, 0, 0.5f);
    drl_edit(stage.world, square, drl_transform)->rotation = drl_rotation_about(DRL_UP, GLM_PIf);
    drl_set(stage.world, square, drl_static_mesh,
            .mesh = drl_mesh_create(stage.assets, &one_sided, 1));
    stage_draw();
    cr_assert_eq(largest_difference(bare, stage.picture), 0);

    desc.blend = DRL_BLEND_CUTOUT;
    desc.is_double_sided = true;
    desc.color_map.texture = stage_texture(1, 1, (const uint32_t[]){0x00FFFFFF});
    const drl_mesh_part clear = stage_square(&desc);
    drl_set(stage.world, square, drl_static_mesh, .mesh = drl_mesh_create(stage.assets, &clear, 1));
    stage_draw();
    cr_assert_eq(largest_difference(bare, stage.picture), 0);
}

TEST_ON_EVERY_API(ambient_occlusion, each_part_of_a_split_screen_is_as_it_is_alone) {
    add_ambient_light();
    add_corner(NULL);
    drl_viewport_resize(stage.viewport, (drl_size){63, 99});
    cr_assert_gt(largest_change(), 30);
    const drl_picture alone = stage.picture;

    drl_viewport_resize(stage.viewport, (drl_size){128, 128});
    stage_camera()->rect = (drl_rect){65 / 128.0f, 29 / 128.0f, 63 / 128.0f, 99 / 128.0f};
    drl_set(stage.world, stage_add(0, 5, 2), drl_camera, .order = -1, .ambient_occlusion = true);
    drl_set(stage.world, stage_add(0, 0, 2), drl_camera, .order = 1, .rect.width = 0.25f);
    stage_draw();
    for (int y = 0; y < 99; y++) {
        for (int x = 0; x < 63; x++) {
            assert_pixel(65 + x, 29 + y, pixel_of(alone, x, y));
        }
        assert_pixel(16, y, grey(ambient));
    }
}

static float brightest_around(int x, int y) {
    float brightest = 0;
    for (int i = 0; i < 9; i++) {
        brightest = fmaxf(brightest, stage_light_at(x + i % 3 - 1, y + i / 3 - 1, 1));
    }
    return brightest;
}

/* At an outline, some samples belong to another surface than the pixel's centre does. */
TEST_ON_EVERY_API(ambient_occlusion, msaa_gives_dark_outlines_no_bright_fringe) {
    /* Not 0.5, which lies half way between two 8-bit values, and so may round to either. */
    drl_set(stage.world, drl_create(stage.world), drl_ambient_light, .intensity = 0.52f);
    stage_add_chalk(drl_vec3(0, -0.5f, 0), drl_vec3(1, 1, 40));
    stage_add_chalk(drl_vec3(0, 0, -0.5f), drl_vec3(1, 40, 1));
    stage_look(drl_vec3(0, 1, 1), glms_vec3_zero());
    stage_camera()->ambient_occlusion = true;
    stage_camera()->ambient_occlusion_strength = 10;
    stage_draw();
    const drl_picture plain = stage.picture;
    stage_camera()->msaa = true;
    stage_draw();
    const drl_picture smooth = stage.picture;
    cr_assert_gt(largest_difference(plain, smooth), 30);
    for (int y = 1; y < STAGE_SIZE - 1; y++) {
        for (int x = 1; x < STAGE_SIZE - 1; x++) {
            stage.picture = plain;
            const float limit = brightest_around(x, y) + 0.005f;
            stage.picture = smooth;
            cr_assert_leq(stage_light_at(x, y, 1), limit, "at (%d, %d): %g, over %g", x, y,
                          stage_light_at(x, y, 1), limit);
        }
    }
}

TEST_ON_EVERY_API(ambient_occlusion, a_thin_pole_hardly_darkens_the_wall_behind_it) {
    add_ambient_light();
    stage_add_chalk(drl_vec3(0, 0, -0.5f), drl_vec3(40, 40, 1));
    stage_add_chalk(drl_vec3(0, 0, 0.4f), drl_vec3(0.05f, 40, 0.05f));
    stage_look(drl_vec3(0, 0, 2), glms_vec3_zero());
    largest_change();
    /* In truth it hides 6% of the light. Taken to reach back to the wall, it would hide half. */
    for (int x = 0; x < STAGE_SIZE; x++) {
        cr_assert_gt(stage_light_at(x, 64, 1) / ambient, 0.85f, "%g",
                     (double)stage_light_at(x, 64, 1));
    }
}
