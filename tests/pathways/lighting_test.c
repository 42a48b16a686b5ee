#include "core/viewport/state.h"
#include "tests/support/lit.h"

STAGE_SUITE(lighting);

static void check_both_cubes(void) {
    assert_shown(-2, 0, grey(chalk_under(2, 0.6f)));
    assert_shown(2, 0, grey(chalk_under(2, 0.6f)));
}

Test(lighting, a_mirrored_cube_is_lit_like_its_twin) {
    stage_add_chalk(drl_vec3(-2, 0, 0), drl_vec3(1, 1, 1));
    stage_add_chalk(drl_vec3(2, 0, 0), drl_vec3(-1, 1, 1));
    stage_add_sun(drl_vec3(4, 0, 3), DRL_MAKE(drl_directional_light, .intensity = 2));
    stage_each_way(NULL, check_both_cubes);
}

Test(lighting, a_light_that_is_switched_off_leaves_darkness_but_a_prefab_or_a_fog_does_not) {
    stage_add_chalk(glms_vec3_zero(), glms_vec3_one());
    drl_add(stage.world, drl_prefab_create(stage.world, DRL_NO_ENTITY), drl_point_light);
    const drl_entity torch = stage_add(0, 0, 2);
    drl_add(stage.world, torch, drl_fog);
    drl_set_active(stage.world, torch, false);
    stage_draw();
    cr_assert_gt(stage_covered(), 0);
    drl_add(stage.world, torch, drl_spot_light);
    stage_draw();
    cr_assert_eq(stage_covered(), 0);
}

static void check_flat(void) {
    assert_shown(0.2f, 0.2f, grey(chalk_under(2, 0.6f)));
}

Test(lighting, a_mesh_with_no_normals_is_lit_flat) {
    const drl_mesh_part part = {
        .vertex_count = 3, .positions = (const vec3s[]){{{0, 0, 0}}, {{2, 0, 0}}, {{0, 2, 0}}}};
    drl_edit(stage.world, stage_add_chalk(glms_vec3_zero(), glms_vec3_one()), drl_static_mesh)
        ->mesh = drl_mesh_create(stage.assets, &part, 1);
    stage_add_sun(drl_vec3(0, 4, 3), DRL_MAKE(drl_directional_light, .intensity = 2));
    stage_each_way(NULL, check_flat);
}

/* Half of the target turns the normal from (0, 0, 1) to (0.6, 0, 0.8). */
static void check_turned_normal(void) {
    assert_shown(0.2f, 0.2f, grey(2 * (0.96f + 0.04f * 0.5f / (1 + 0.8f)) / GLM_PIf));
}

Test(lighting, a_morph_target_turns_normals_on_every_pathway) {
    const drl_material_desc desc = chalk();
    const vec3s turn = {{1.2f, 0, -0.4f}};
    const drl_mesh_part part = {.vertex_count = 3,
                                .positions = (const vec3s[]){{{0, 0, 0}}, {{2, 0, 0}}, {{0, 2, 0}}},
                                .normals = (const vec3s[]){{{0, 0, 1}}, {{0, 0, 1}}, {{0, 0, 1}}},
                                .morph_count = 1,
                                .morph_positions = (const vec3s[3]){0},
                                .morph_normals = (const vec3s[]){turn, turn, turn},
                                .material = drl_material_create(stage.assets, &desc)};
    assert_ok(drl_set(stage.world, stage_add(0, 0, 0), drl_skeletal_mesh,
                      .mesh = drl_mesh_create(stage.assets, &part, 1),
                      .morph_weights = (float[]){0.5f}, .morph_count = 1));
    stage_add_sun(drl_vec3(3, 0, 4), DRL_MAKE(drl_directional_light, .intensity = 2));
    cr_assert_eq(stage_each_way("skeletal_mesh", check_turned_normal), 6);
}

/* The map leans the normal to (0.6, 0, 0.8) along the tangent, which half of the second target
 * turns from -Y to +X. The parts before that one have no offsets of tangents, or others. */
Test(lighting, a_morph_target_turns_tangents_on_every_pathway) {
    drl_material_desc desc = chalk();
    const uint8_t leaning[] = {204, 128, 230, 255};
    desc.normal_map.texture = drl_texture_create(
        stage.assets, &(drl_texture_desc){
                          .width = 1, .height = 1, .format = DRL_FORMAT_RGBA8, .pixels = leaning});
    const vec3s turn = {{2, 2, 0}};
    const vec3s back = {{-2, 2, 0}};
    drl_mesh_part parts[3] = {
        {.vertex_count = 3,
         .positions = (const vec3s[]){{{-3, 0, 0}}, {{-1, 0, 0}}, {{-3, 2, 0}}},
         .normals = (const vec3s[]){{{0, 0, 1}}, {{0, 0, 1}}, {{0, 0, 1}}},
         .uvs = (const vec2s[3]){{{0}}},
         .tangents = (const float[]){0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1},
         .morph_count = 2,
         .morph_positions = (const vec3s[6]){{{0}}},
         .material = drl_material_create(stage.assets, &desc)}};
    parts[1] = parts[2] = parts[0];
    parts[1].morph_tangents = (const vec3s[]){turn, turn, turn, back, back, back};
    parts[2].morph_tangents = (const vec3s[]){back, back, back, turn, turn, turn};
    parts[1].positions = (const vec3s[]){{{0, -3, 0}}, {{2, -3, 0}}, {{0, -1, 0}}};
    parts[2].positions = (const vec3s[]){{{0, 0, 0}}, {{2, 0, 0}}, {{0, 2, 0}}};
    assert_ok(drl_set(stage.world, stage_add(0, 0, 0), drl_skeletal_mesh,
                      .mesh = drl_mesh_create(stage.assets, parts, 3),
                      .morph_weights = (float[]){0, 0.5f}, .morph_count = 2));
    stage_add_sun(drl_vec3(3, 0, 4), DRL_MAKE(drl_directional_light, .intensity = 2));
    cr_assert_eq(stage_each_way("skeletal_mesh", check_turned_normal), 6);
}

static void assert_plain_frame(void) {
    const drl_frame_report report = stage_draw();
    cr_assert_eq(report.passes, 1);
    cr_assert_eq(report.draw_calls, 1);
    cr_assert_eq(stage.viewport->compiled.targets.targets.count, 2);
    cr_assert_eq(stage.viewport->lights.clusters.words.count, 0);
    cr_assert_eq(stage.viewport->lights.sky.texture.generation, 0);
    cr_assert_eq(stage.viewport->lights.uniforms.variant, 0);
}

Test(lighting, features_cost_nothing_while_off_and_a_steady_frame_allocates_nothing_while_on) {
    /* The indirect pathway would add a compute pass. */
    assert_ok(drl_pathway_force(stage.viewport, "static_mesh.vulkan.instanced"));
    stage_add_chalk(glms_vec3_zero(), glms_vec3_one());
    stage_add_sun(DRL_UP, DRL_MAKE(drl_directional_light, .intensity = 1));
    assert_plain_frame();

    const drl_camera plain = *drl_get(stage.world, stage.camera, drl_camera);
    const drl_entity all = stage_add_sun(
        DRL_RIGHT, DRL_MAKE(drl_directional_light, .casts_shadows = true, .shadow_map_size = 64));
    drl_add(stage.world, all, drl_sky);
    drl_add(stage.world, all, drl_fog);
    drl_add(stage.world, all, drl_point_light);
    drl_edit(stage.world, stage.camera, drl_camera)->msaa = true;
    for (int i = 0; i < 4; i++) {
        assert_ok(drl_viewport_draw(stage.viewport));
    }
    const uint64_t allocations = drl_allocation_count();
    assert_ok(drl_viewport_draw(stage.viewport));
    cr_assert_eq(drl_allocation_count(), allocations);
    cr_assert_eq(drl_viewport_report(stage.viewport).asset_bytes_uploaded, 0);
    cr_assert_eq(drl_viewport_report(stage.viewport).passes, DRL_MAX_SHADOW_CASCADES + 2);

    drl_destroy(stage.world, all);
    drl_put(stage.world, stage.camera, drl_camera, &plain);
    assert_plain_frame();
}

Test(lighting, a_light_that_makes_no_sense_is_reported_once_and_harms_no_other) {
    stage_add_chalk(glms_vec3_zero(), glms_vec3_one());
    stage_add_sun(drl_vec3(0, 4, 3), DRL_MAKE(drl_directional_light, .intensity = 2));
    stage_add_sun(DRL_UP,
                  DRL_MAKE(drl_directional_light, .casts_shadows = true, .shadow_cascades = 5));
    drl_set(stage.world, stage_add(0, 0, 1), drl_point_light, .intensity = NAN);
    drl_set(stage.world, stage_add(0, 0, 1), drl_point_light, .range = -1);
    drl_add(stage.world, stage_add(INFINITY, 0, 1), drl_spot_light);
    drl_set(stage.world, drl_create(stage.world), drl_fog, .density = NAN);
    drl_set(stage.world, stage_add(0, 0, 1), drl_point_light, .range = 0);
    drl_set(stage.world, stage_add(0, 0, 1), drl_spot_light, .outer_angle = 0);
    stage_each_way(NULL, check_flat);
    cr_assert_eq(test_log_count("is left out"), 7);
    cr_assert_eq(test_log_count("1 to 4 cascades"), 1);
}

Test(lighting, a_refused_light_does_not_turn_the_default_light_on) {
    stage_add_chalk(glms_vec3_zero(), glms_vec3_one());
    drl_set(stage.world, stage_add(0, 0, 1), drl_point_light, .range = 0);
    stage_draw();
    cr_assert_eq(stage_covered(), 0);
    cr_assert_eq(test_log_count("its range is 0"), 1);
}
