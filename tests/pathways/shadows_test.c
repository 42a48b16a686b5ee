#include "tests/support/lit.h"

STAGE_SUITE(shadows);

static const float ambient = 0.1f;

/* From (1, 0, 1), so that what is z above the wall shades it z to the left. */
static drl_entity light_a_wall(drl_directional_light sun) {
    sun.intensity = 2;
    sun.casts_shadows = true;
    stage_add_chalk(drl_vec3(0, 0, -0.5f), drl_vec3(20, 20, 1));
    drl_set(stage.world, drl_create(stage.world), drl_ambient_light, .intensity = ambient);
    return stage_add_sun(drl_vec3(1, 0, 1), sun);
}

static uint32_t sunlit(void) {
    return grey(ambient + chalk_under(2, GLM_SQRT1_2f));
}

static void check_cubes(void) {
    assert_shown(-2, 2, grey(ambient));
    assert_shown(-2, -2, grey(ambient)); /* of the cube that is out of view */
    assert_shown(-2, 0, sunlit());
    assert_shown(-2.7f, 2, sunlit());
    assert_shown(3, -3, sunlit());
}

Test(shadows, fall_where_the_sun_casts_them_even_from_out_of_view) {
    light_a_wall(DRL_MAKE(drl_directional_light, .shadow_distance = 20));
    stage_add_chalk(drl_vec3(1, 2, 3), drl_vec3(1, 1, 0.01f));
    stage_add_chalk(drl_vec3(98, -2, 100), drl_vec3(1, 1, 0.01f));
    drl_edit(stage.world, stage_add_chalk(drl_vec3(1, 0, 3), drl_vec3(1, 1, 0.01f)),
             drl_static_mesh)
        ->visibility.casts_shadow = false;
    stage_each_way(NULL, check_cubes);
}

static void check_upper_half(void) {
    assert_shown(0, 1, grey(ambient));
    assert_shown(0, -1, sunlit());
    assert_shown(3, 1, sunlit());
}

Test(shadows, are_cast_by_a_cut_out_mesh_where_its_joint_has_taken_it) {
    light_a_wall(DRL_MAKE(drl_directional_light, .shadow_distance = 20, .shadow_map_size = 512));
    drl_material_desc leaf = chalk();
    leaf.blend = DRL_BLEND_CUTOUT;
    leaf.color_map.texture = stage_texture(1, 2, (const uint32_t[]){0xFFFFFFFF, 0x00FFFFFF});
    leaf.color_map.sampler.magnify = DRL_FILTER_NEAREST;
    drl_mesh_part part = stage_square(&leaf);
    part.joints = (const float[16]){0};
    part.weights = (const float[16]){[0] = 1, [4] = 1, [8] = 1, [12] = 1};
    const drl_entity owner = stage_add(0, 500, 0);
    const drl_entity bone = stage_add(0, 500, 0);
    drl_joint joint;
    assert_ok(drl_joint_bind(stage.world, owner, bone, &joint));
    drl_set(stage.world, owner, drl_skeletal_mesh, .mesh = drl_mesh_create(stage.assets, &part, 1),
            .joints = &joint, .joint_count = 1);
    drl_edit(stage.world, bone, drl_transform)->position = drl_vec3(30, 0, 30);
    cr_assert_eq(stage_each_way("skeletal_mesh", check_upper_half), 6);
}

/* Ever farther, in each cascade and in the fades between them. The last is out of reach. */
static const float distances[] = {3, 6, 9.5f, 14, 22, 33, 48, 80, 130};

/* In a row across the picture, and as wide as the next is far. */
static vec3s wall_center(uint32_t i) {
    return glms_vec3_scale(drl_vec3(((float)i - 4) * 0.2f, 0, -1), distances[i]);
}

static void check_each_distance(void) {
    for (uint32_t i = 0; i < DRL_COUNT_OF(distances); i++) {
        vec3s pixel;
        assert_ok(drl_camera_project(stage.world, stage.camera, stage.picture.size, wall_center(i),
                                     &pixel));
        const int x = (int)pixel.x;
        const uint32_t open = pixel_of(stage.picture, x, STAGE_SIZE / 2 - 12);
        cr_assert_gt(open, grey(0.5f));
        assert_pixel(x, STAGE_SIZE / 2, distances[i] < 100 ? grey(ambient) : open);
    }
}

Test(shadows, reach_through_every_cascade_and_end_at_their_distance) {
    stage_look(glms_vec3_zero(), DRL_FORWARD);
    drl_set(stage.world, drl_create(stage.world), drl_ambient_light, .intensity = ambient);
    stage_add_sun(drl_vec3(0, 1, 1),
                  DRL_MAKE(drl_directional_light, .intensity = 2, .casts_shadows = true,
                           .shadow_distance = 100, .shadow_map_size = 1024));
    for (uint32_t i = 0; i < DRL_COUNT_OF(distances); i++) {
        const float size = distances[i] / 8;
        stage_add_chalk(wall_center(i), drl_vec3(size, 5 * size, 0.001f));
        stage_add_chalk(glms_vec3_add(wall_center(i), drl_vec3(0, 400, 400)),
                        drl_vec3(1.2f * size, size, 0.001f));
    }
    stage_each_way(NULL, check_each_distance);
}

Test(shadows, have_soft_edges_that_stay_put_as_the_camera_moves) {
    light_a_wall(DRL_MAKE(drl_directional_light, .shadow_distance = 20, .shadow_cascades = 1,
                          .shadow_map_size = 128));
    const drl_entity caster = stage_add_chalk(drl_vec3(30, 0, 30), drl_vec3(3, 3, 0.01f));
    drl_transform_rotate(drl_edit(stage.world, caster, drl_transform), DRL_FORWARD, 0.4f);
    static uint32_t first[STAGE_SIZE][STAGE_SIZE];
    stage_draw();
    int greys = 0;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        first[i / STAGE_SIZE][i % STAGE_SIZE] = pixel_of(stage.picture, i, 0);
    }
    for (int x = 0; x < STAGE_SIZE; x++) {
        const uint32_t pixel = first[STAGE_SIZE / 2][x];
        greys += pixel > grey(ambient + 0.03f) && pixel < sunlit() - 0x030303;
    }
    /* Two edges, each of three texels or so, which are over three pixels wide. */
    cr_assert_geq(greys, 14);

    /* By whole pixels, which are no whole number of texels. */
    for (int shift = 1; shift <= 5; shift++) {
        drl_edit(stage.world, stage.camera, drl_transform)->position =
            drl_vec3((float)shift / 16, -(float)shift / 16, 10);
        stage_draw();
        for (int y = shift; y < STAGE_SIZE; y++) {
            for (int x = shift; x < STAGE_SIZE; x++) {
                assert_pixel(x - shift, y - shift, first[y][x]);
            }
        }
    }
}

static void check_evenly_lit(void) {
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        assert_pixel(i, 0, grey(ambient + chalk_under(8, 0.1f)));
    }
}

Test(shadows, leave_a_surface_clean_under_a_grazing_sun) {
    const drl_entity sun = light_a_wall(DRL_MAKE(drl_directional_light, .shadow_map_size = 256));
    drl_transform *transform = drl_edit(stage.world, sun, drl_transform);
    transform->position = drl_vec3(0.7f, sqrtf(0.5f), 0.1f);
    drl_transform_look_at(transform, glms_vec3_zero(), DRL_UP);
    drl_edit(stage.world, sun, drl_directional_light)->intensity = 8;
    stage_each_way(NULL, check_evenly_lit);
}
