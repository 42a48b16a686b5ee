#include "tests/support/stage.h"

STAGE_SUITE(lighting);

static uint32_t grey(float linear) {
    return 0x010101u * (uint32_t)lroundf(255 * (1.055f * powf(linear, 1 / 2.4f) - 0.055f));
}

static drl_entity add_sun(vec3s from, drl_directional_light light) {
    const drl_entity sun = stage_add(from.x, from.y, from.z);
    drl_transform_look_at(drl_edit(stage.world, sun, drl_transform), glms_vec3_zero(), DRL_UP);
    drl_put(stage.world, sun, drl_directional_light, &light);
    return sun;
}

static drl_entity add_cube(vec3s position, vec3s scale) {
    drl_material_desc chalk = drl_material_defaults();
    chalk.roughness = 1;
    const drl_entity entity = drl_create(stage.world);
    drl_set(stage.world, entity, drl_transform, .position = position, .scale = scale);
    drl_set(stage.world, entity, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
            .material = drl_material_create(stage.assets, &chalk));
    return entity;
}

/* At roughness 1, D is 1 / pi and V is 0.5 / (N.L + N.V); F stays within a hair of 0.04. */
static float chalk_under(float intensity, float cosine) {
    return intensity * cosine * (0.96f + 0.04f * 0.5f / (cosine + 1)) / GLM_PIf;
}

static void check_both_cubes(void) {
    assert_shown(-2, 0, grey(chalk_under(2, 0.6f)));
    assert_shown(2, 0, grey(chalk_under(2, 0.6f)));
}

Test(lighting, a_mirrored_cube_is_lit_like_its_twin) {
    add_cube(drl_vec3(-2, 0, 0), drl_vec3(1, 1, 1));
    add_cube(drl_vec3(2, 0, 0), drl_vec3(-1, 1, 1));
    add_sun(drl_vec3(4, 0, 3), DRL_MAKE(drl_directional_light, .intensity = 2));
    stage_each_way(NULL, check_both_cubes);
}

static void check_flat(void) {
    assert_shown(0.2f, 0.2f, grey(chalk_under(2, 0.6f)));
}

Test(lighting, a_mesh_with_no_normals_is_lit_flat) {
    const drl_mesh_part part = {
        .vertex_count = 3, .positions = (const vec3s[]){{{0, 0, 0}}, {{2, 0, 0}}, {{0, 2, 0}}}};
    drl_edit(stage.world, add_cube(glms_vec3_zero(), glms_vec3_one()), drl_static_mesh)->mesh =
        drl_mesh_create(stage.assets, &part, 1);
    add_sun(drl_vec3(0, 4, 3), DRL_MAKE(drl_directional_light, .intensity = 2));
    stage_each_way(NULL, check_flat);
}

static void check_shadows(void) {
    const float lit = chalk_under(2, GLM_SQRT1_2f);
    assert_shown(-2, 2, grey(0.1f));
    assert_shown(-2, -2, grey(0.1f)); /* of the cube that is out of view */
    assert_shown(-2, 0, grey(0.1f + lit));
    assert_shown(-2.7f, 2, grey(0.1f + lit));
    assert_shown(3, -3, grey(0.1f + lit));
}

Test(lighting, shadows_fall_where_the_sun_casts_them_even_from_out_of_view) {
    add_cube(drl_vec3(0, 0, -0.5f), drl_vec3(20, 20, 1));
    add_cube(drl_vec3(1, 2, 3), drl_vec3(1, 1, 0.01f));
    add_cube(drl_vec3(98, -2, 100), drl_vec3(1, 1, 0.01f));
    drl_edit(stage.world, add_cube(drl_vec3(1, 0, 3), drl_vec3(1, 1, 0.01f)), drl_static_mesh)
        ->visibility.casts_shadow = false;
    add_sun(drl_vec3(1, 0, 1), DRL_MAKE(drl_directional_light, .intensity = 2,
                                        .casts_shadows = true, .shadow_distance = 20));
    drl_set(stage.world, drl_create(stage.world), drl_ambient_light, .intensity = 0.1f);
    stage_each_way(NULL, check_shadows);
    cr_assert_eq(drl_viewport_report(stage.viewport).passes, DRL_MAX_SHADOW_CASCADES + 1);
}

static void check_tone_mapping(void) {
    assert_shown(-2, 0, grey(0.5f));
    /* Twice 1 is 1.25 past the knee of 0.75, and so is shown as 0.75 + 0.25 * 1.25 / 1.5. */
    assert_shown(2, 0, grey(0.9583f));
}

Test(lighting, tone_mapping_keeps_the_middle_and_rolls_off_the_top) {
    drl_camera *camera = drl_edit(stage.world, stage.camera, drl_camera);
    camera->tone_mapping = true;
    camera->exposure = 2;
    drl_set(stage.world, stage_add(-2, 0, 0), drl_sprite, .tint = {0.25f, 0.25f, 0.25f, 1});
    drl_add(stage.world, stage_add(2, 0, 0), drl_sprite);
    stage_each_way(NULL, check_tone_mapping);
}

/* Half of the target turns the normal from (0, 0, 1) to (0.6, 0, 0.8). */
static void check_turned_normal(void) {
    assert_shown(0.2f, 0.2f, grey(2 * (0.96f + 0.04f * 0.5f / (1 + 0.8f)) / GLM_PIf));
}

Test(lighting, a_morph_target_turns_normals_on_every_pathway) {
    drl_material_desc chalk = drl_material_defaults();
    chalk.roughness = 1;
    const vec3s turn = {{1.2f, 0, -0.4f}};
    const drl_mesh_part part = {.vertex_count = 3,
                                .positions = (const vec3s[]){{{0, 0, 0}}, {{2, 0, 0}}, {{0, 2, 0}}},
                                .normals = (const vec3s[]){{{0, 0, 1}}, {{0, 0, 1}}, {{0, 0, 1}}},
                                .morph_count = 1,
                                .morph_positions = (const vec3s[3]){0},
                                .morph_normals = (const vec3s[]){turn, turn, turn},
                                .material = drl_material_create(stage.assets, &chalk)};
    assert_ok(drl_set(stage.world, stage_add(0, 0, 0), drl_skeletal_mesh,
                      .mesh = drl_mesh_create(stage.assets, &part, 1),
                      .morph_weights = (float[]){0.5f}, .morph_count = 1));
    add_sun(drl_vec3(3, 0, 4), DRL_MAKE(drl_directional_light, .intensity = 2));
    cr_assert_eq(stage_each_way("skeletal_mesh", check_turned_normal), 4);
}
