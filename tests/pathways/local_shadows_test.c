/* Shadows of point and spot lights, and when their maps are drawn. */
#include "tests/support/lit.h"

#include <shaders/test_sway.h>

#include <float.h>

STAGE_SUITE(local_shadows);

static drl_entity lamp;
static drl_entity block;

/* The lamp is 4 above the wall, and 2 to the left. The block is half way down, so its shadow is
 * twice its size: from x = 1 to 3. */
static void set_the_scene(void) {
    stage_add_chalk(drl_vec3(0, 0, -0.5f), drl_vec3(40, 40, 1));
    block = stage_add_chalk(drl_vec3(0, 0, 2), drl_vec3(1, 1, 0.01f));
    lamp = stage_add(-2, 0, 4);
    drl_set(stage.world, lamp, drl_point_light, .intensity = 40, .range = 100);
}

static void assert_lit(float x, float y, bool is_lit) {
    const uint32_t red = pixel_of(stage.picture, (int)(STAGE_SIZE * (0.5f + x / 8)),
                                  (int)(STAGE_SIZE * (0.5f - y / 8))) >>
                         16;
    cr_assert(is_lit ? red > 60 : red == 0, "%s: red is %u at (%g, %g)", stage.route, red, x, y);
}

static void check_shadow(void) {
    for (int i = 0; i < 4; i++) {
        const float x = i < 2 ? (float)(2 * i - 1) : 0;
        const float y = i < 2 ? 0 : (float)(2 * i - 5);
        assert_lit(2 + 0.85f * x, 0.85f * y, false);
        assert_lit(2 + 1.15f * x, 1.15f * y, true);
    }
}

static uint32_t shadow_passes(void) {
    stage_draw();
    const drl_frame_times *times = drl_viewport_times(stage.viewport);
    uint32_t count = 0;
    for (uint32_t i = 0; i < times->pass_count; i++) {
        count += strcmp(times->passes[i].name, "local_shadow") == 0;
    }
    return count;
}

Test(local_shadows, a_point_light_casts_one_by_default) {
    set_the_scene();
    stage_each_way(NULL, check_shadow);
    drl_edit(stage.world, lamp, drl_point_light)->casts_shadows = false;
    stage_draw();
    assert_lit(2, 0, true);
}

Test(local_shadows, a_range_of_any_size_is_drawn) {
    set_the_scene();
    drl_edit(stage.world, lamp, drl_point_light)->range = FLT_MAX;
    drl_set(stage.world, stage_add(0, 3, 1), drl_point_light, .range = FLT_TRUE_MIN);
    stage_each_way(NULL, check_shadow);
}

Test(local_shadows, narrow_and_wide_spot_lights_cast_one) {
    set_the_scene();
    drl_remove(stage.world, lamp, drl_point_light);
    drl_transform_look_at(drl_edit(stage.world, lamp, drl_transform), drl_vec3(2, 0.2f, 0),
                          drl_vec3(1, 2, 0));
    for (int wide = 0; wide < 2; wide++) {
        const float angle = wide ? 1.5f : 0.5f;
        drl_set(stage.world, lamp, drl_spot_light, .intensity = 40, .inner_angle = 0.45f,
                .outer_angle = angle);
        stage_each_way(NULL, check_shadow);
        drl_edit(stage.world, block, drl_transform)->position.z = 2;
        drl_edit(stage.world, block, drl_static_mesh)->tint.r = 0.9f;
        cr_assert_eq(shadow_passes(), wide ? 6 : 1);
    }
}

/* Looks from the lamp's side at each wall of a room, so that every face of the cube is seen. */
Test(local_shadows, each_face_shadows_its_own_side_and_no_surface_shadows_itself) {
    lamp = stage_add(0.3f, 0.2f, 0.1f);
    drl_set(stage.world, lamp, drl_point_light, .intensity = 20);
    block = stage_add_chalk(glms_vec3_zero(), glms_vec3_fill(0.3f));
    for (int face = 0; face < 6; face++) {
        vec3s middle = glms_vec3_zero();
        vec3s size = glms_vec3_fill(9);
        middle.raw[face / 2] = face % 2 ? -4.5f : 4.5f;
        size.raw[face / 2] = 1;
        stage_add_chalk(middle, size);
    }
    for (int face = 0; face < 6; face++) {
        vec3s towards = drl_vec3(0.3f, -0.2f, 0.25f);
        towards.raw[face / 2] = face % 2 ? -1 : 1;
        const vec3s start = drl_vec3(0.3f, 0.2f, 0.1f);
        const float reach = 4 - start.raw[face / 2] * towards.raw[face / 2];
        const vec3s shaded = glms_vec3_muladds(towards, reach, start);
        stage_look(drl_vec3(-1.2f, 1.2f, -1.2f), shaded);
        drl_edit(stage.world, block, drl_transform)->position = glms_vec3_add(start, towards);
        stage_draw();
        assert_seen(shaded, BLACK);

        drl_set_active(stage.world, block, false);
        stage_draw();
        const drl_picture shadowed = stage.picture;
        drl_edit(stage.world, lamp, drl_point_light)->casts_shadows = false;
        stage_draw();
        cr_assert_leq(drl_picture_difference(shadowed, stage.picture), 0.002f, "face %d", face);
        drl_edit(stage.world, lamp, drl_point_light)->casts_shadows = true;
        drl_set_active(stage.world, block, true);
    }
}

Test(local_shadows, a_bulb_or_a_lantern_does_not_shadow_its_own_light) {
    set_the_scene();
    const drl_mesh sphere = drl_mesh_sphere(stage.assets);
    const drl_entity lantern = stage_add(0, 0, 0);
    drl_edit(stage.world, lantern, drl_transform)->position = drl_vec3(-2, 0, 4);
    drl_set(stage.world, lantern, drl_static_mesh, .mesh = sphere);
    drl_set(stage.world, lamp, drl_static_mesh, .mesh = sphere);
    stage_draw();
    assert_lit(2, 2, false);
    drl_set_parent(stage.world, lamp, lantern);
    drl_edit(stage.world, lamp, drl_transform)->position = glms_vec3_zero();
    stage_each_way(NULL, check_shadow);
}

Test(local_shadows, a_map_is_drawn_again_only_when_something_in_range_changes) {
    set_the_scene();
    drl_edit(stage.world, lamp, drl_point_light)->range = 9;
    const drl_entity distant = stage_add_chalk(drl_vec3(12, 0, 4), glms_vec3_one());
    cr_assert_eq(shadow_passes(), 6);
    cr_assert_eq(shadow_passes(), 0);
    drl_edit(stage.world, distant, drl_transform)->position.y = 1;
    drl_edit(stage.world, stage.camera, drl_transform)->position.z = 11;
    drl_edit(stage.world, lamp, drl_point_light)->intensity = 50;
    drl_set(stage.world, stage_add(0, -3, 1), drl_sprite, .size = {{0.1f, 0.1f}});
    cr_assert_eq(shadow_passes(), 0);
    check_shadow();

    drl_edit(stage.world, lamp, drl_point_light)->range = 15;
    cr_assert_eq(shadow_passes(), 6, "the mover is now in range");
    drl_edit(stage.world, block, drl_transform)->position.y = 100;
    cr_assert_eq(shadow_passes(), 6);
    assert_lit(2, 0, true);
    drl_edit(stage.world, block, drl_transform)->position.y = 0;
    stage_draw();
    check_shadow();
    drl_edit(stage.world, lamp, drl_transform)->position.x = 2;
    stage_draw();
    assert_lit(-2, 0, false);
    drl_destroy(stage.world, block);
    stage_draw();
    assert_lit(-2, 0, true);
    cr_assert_eq(shadow_passes(), 0);
}

Test(local_shadows, a_shadow_follows_its_casters_visibility_and_assets) {
    set_the_scene();
    drl_material_desc desc = chalk();
    const drl_material material = drl_material_create(stage.assets, &desc);
    drl_edit(stage.world, block, drl_static_mesh)->material = material;
    stage_draw();
    for (int step = 0; step < 4; step++) {
        if (step < 2) {
            drl_edit(stage.world, block, drl_static_mesh)->visibility.is_hidden = step == 0;
        } else {
            desc.blend = DRL_BLEND_CUTOUT;
            desc.color.a = step == 2 ? 0 : 1;
            assert_ok(drl_material_set(stage.assets, material, &desc));
        }
        stage_draw();
        assert_lit(2, 0, step % 2 == 0);
    }
    desc.roughness = 0.5f;
    assert_ok(drl_material_set(stage.assets, material, &desc));
    cr_assert_eq(shadow_passes(), 0);
}

Test(local_shadows, a_shadow_follows_a_shader_that_moves_vertices_with_time) {
    set_the_scene();
    drl_material_desc desc = chalk();
    desc.shader = &test_sway_code;
    desc.bounds_margin = 2;
    drl_edit(stage.world, block, drl_static_mesh)->material =
        drl_material_create(stage.assets, &desc);
    stage_draw();
    check_shadow();
    for (int i = 0; i < 10; i++) {
        assert_ok(drl_world_advance(stage.world, 0.1));
    }
    stage_draw();
    assert_lit(2, 0, true);
    assert_lit(2, 2, false);
}

/* Lamp n is in a closed box above the wall, and has a range that falls with n. */
static void add_boxed_lamps(int count) {
    stage_add_chalk(drl_vec3(0, 0, -0.5f), drl_vec3(40, 40, 1));
    for (int i = 0; i < count; i++) {
        const vec3s place =
            drl_vec3((float)(i % 5) * 1.6f - 3.2f, floorf((float)i / 5) * 1.6f - 3.2f, 0.3f);
        stage_add_chalk(place, glms_vec3_fill(0.1f));
        drl_set(stage.world, stage_add(place.x, place.y, place.z), drl_point_light, .intensity = 1,
                .range = 0.8f - 0.001f * (float)i);
    }
}

static void check_all_dark(void) {
    cr_assert_eq(stage_covered(), 0, "%s", stage.route);
}

Test(local_shadows, lights_in_three_layers_of_the_atlas_all_have_shadows) {
    add_boxed_lamps(25);
    stage_each_way(NULL, check_all_dark);
}

Test(local_shadows, past_the_budget_the_smallest_lights_shine_without_shadows) {
    add_boxed_lamps(3);
    drl_edit(stage.world, stage.camera, drl_transform)->position.x = -0.1f;
    drl_shadow_budget budget = drl_shadow_budget_defaults();
    budget.light_count = 2;
    assert_ok(drl_set_shadow_budget(stage.viewport, &budget));
    stage_draw();
    assert_lit(-2.9f, -3.2f, true);
    assert_lit(-1.3f, -3.2f, false);
    assert_lit(0.3f, -3.2f, false);
    cr_assert_eq(shadow_passes(), 0);

    budget.map_size = 100;
    cr_assert_eq(drl_set_shadow_budget(stage.viewport, &budget), DRL_ERROR_ARGUMENT);
}

Test(local_shadows, outdated_maps_take_turns) {
    add_boxed_lamps(3);
    drl_shadow_budget budget = drl_shadow_budget_defaults();
    budget.redraws_per_frame = 2;
    assert_ok(drl_set_shadow_budget(stage.viewport, &budget));
    cr_assert_eq(shadow_passes(), 18);
    stage_add_chalk(drl_vec3(0, 0, -2), drl_vec3(40, 40, 1));
    cr_assert_eq(shadow_passes(), 12);
    cr_assert_eq(shadow_passes(), 6);
    cr_assert_eq(shadow_passes(), 0);
    check_all_dark();
}

Test(local_shadows, a_thin_wall_stops_a_lamp_that_is_a_centimetre_behind_it) {
    set_the_scene();
    drl_set(stage.world, block, drl_transform, .position = drl_vec3(-1.985f, 0, 4),
            .scale = drl_vec3(0.01f, 20, 8));
    stage_draw();
    assert_lit(-3, 0, true);
    for (int x = -1; x <= 3; x++) {
        assert_lit((float)x, 0, false);
    }
}

static void check_half_a_shadow(void) {
    assert_lit(1.5f, 0, false);
    assert_lit(2.5f, 0, true);
}

Test(local_shadows, a_blended_mesh_casts_one_where_it_is_solid) {
    set_the_scene();
    drl_material_desc desc = chalk();
    desc.blend = DRL_BLEND_ALPHA;
    const drl_material material = drl_material_create(stage.assets, &desc);
    drl_edit(stage.world, block, drl_static_mesh)->material = material;
    stage_each_way(NULL, check_shadow);

    const uint8_t texels[] = {255, 255, 255, 255, 255, 255, 255, 200};
    desc.color_map.texture = drl_texture_create(
        stage.assets, &(drl_texture_desc){.width = 2, .height = 1, .pixels = texels});
    desc.color_map.sampler.magnify = DRL_FILTER_NEAREST;
    const drl_mesh_part square = stage_square(&desc);
    drl_edit(stage.world, block, drl_transform)->scale = glms_vec3_fill(0.25f);
    drl_set(stage.world, block, drl_static_mesh, .mesh = drl_mesh_create(stage.assets, &square, 1));
    stage_each_way(NULL, check_half_a_shadow);

    drl_edit(stage.world, block, drl_static_mesh)->tint.a = 0.9f;
    stage_draw();
    assert_lit(1.5f, 0, true);
}
