#include "tests/support/features.h"
#include "tests/support/tiles.h"

STAGE_SUITE(transmission);

/* What a smooth surface of index 1.5 lets in, head on. */
static const float entering = 0.96f;

static drl_material_desc glass(void) {
    drl_material_desc desc = drl_material_defaults();
    desc.roughness = 0;
    desc.transmission = 1;
    return desc;
}

static drl_entity add_sheet(drl_material material, vec3s position, float width) {
    const drl_entity sheet = stage_add(position.x, position.y, position.z);
    drl_edit(stage.world, sheet, drl_transform)->scale = drl_vec3(width, 20, 0.01f);
    drl_set(stage.world, sheet, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
            .material = material);
    return sheet;
}

/* With no light, so that glass reflects nothing. The wall is white where x is above `edge`. */
static void add_wall(float edge) {
    drl_set(stage.world, drl_create(stage.world), drl_ambient_light, .intensity = 0);
    add_sheet(stage_unlit(WHITE, 1), drl_vec3(edge + 20, 0, -5), 40);
}

/* A square 4 across. */
static drl_entity add_pane(const drl_material_desc *material, vec3s normal) {
    const drl_entity pane = tile_add(0, material, normal);
    drl_set(stage.world, pane, drl_transform);
    return pane;
}

static drl_entity add_amber_pane(void) {
    drl_material_desc amber = glass();
    amber.color = (drl_color){0.6f, 0.3f, 0.1f, 1};
    add_wall(0);
    return add_pane(&amber, tile_normal(0));
}

static uint32_t amber_times(float gain) {
    return encoded(0.6f * entering * gain, 0.3f * entering * gain, 0.1f * entering * gain);
}

static void check_amber(void) {
    assert_shown(0.04f, 0, amber_times(drl_get(stage.world, stage.camera, drl_camera)->exposure));
    assert_shown(-0.04f, 0, BLACK);
}

Test(transmission, a_thin_wall_tints_what_is_behind_it_under_any_camera) {
    add_amber_pane();
    stage_each_way(NULL, check_amber);
    drl_edit(stage.world, stage.camera, drl_camera)->exposure = 0.5f;
    drl_edit(stage.world, stage.camera, drl_camera)->tone_mapping = true;
    stage_each_way(NULL, check_amber);
    drl_edit(stage.world, stage.camera, drl_camera)->msaa = true;
    stage_each_way(NULL, check_amber);
}

Test(transmission, has_no_passes_unless_glass_is_in_view) {
    const drl_entity pane = add_amber_pane();
    stage_draw();
    cr_assert_str_eq(test_pass_names(), "opaque transmission.nearest transmission.scene "
                                        "transmission transmission.farther transparent ");
    stage_draw();
    stage_draw();
    const uint64_t allocations = drl_allocation_count();
    assert_ok(drl_viewport_draw(stage.viewport));
    cr_assert_eq(drl_allocation_count(), allocations);

    drl_edit(stage.world, pane, drl_transform)->position.x = 50;
    add_sheet(stage_unlit(RED, 0.5f), drl_vec3(0, 0, 0), 1);
    stage_draw();
    cr_assert_str_eq(test_pass_names(), "opaque transparent ");
}

static void check_absorbed(void) {
    assert_tile(0, encoded(entering * 0.5f, entering * 0.9f, 0));
    assert_tile(1, encoded(entering * 0.25f, entering * 0.81f, 0));
    assert_tile(2, encoded(entering * powf(0.5f, 0.4f), entering * powf(0.9f, 0.4f), 0));
    assert_tile(3, grey(entering));
}

Test(transmission, a_volume_absorbs_over_its_thickness_in_the_world) {
    add_wall(-10);
    drl_material_desc desc = glass();
    desc.thickness = 10; /* a tile's scale is 0.2 */
    desc.attenuation_color = (drl_color){0.5f, 0.9f, 0, 1};
    tile_add(3, &desc, tile_normal(0));
    desc.attenuation_distance = 2;
    tile_add(0, &desc, tile_normal(0));
    drl_edit(stage.world, tile_add(1, &desc, tile_normal(0)), drl_transform)->scale.z *= 2;
    desc.thickness_map.texture = drl_texture_create(
        stage.assets, &(drl_texture_desc){.width = 1,
                                          .height = 1,
                                          .format = DRL_FORMAT_RGBA8,
                                          .pixels = (const uint8_t[]){0, 102, 0, 255}});
    tile_add(2, &desc, tile_normal(0));
    stage_each_way(NULL, check_absorbed);
}

/* Where the wall's edge shows through a thickness of 3 whose normal leans 40 degrees to +X. */
static float edge_through(float ior) {
    return 3 * sinf(glm_rad(40) - asinf(sinf(glm_rad(40)) / ior));
}

static void check_edges(void) {
    const float iors[] = {1.5f - 0.125f, 1.5f, 1.5f + 0.125f};
    for (int channel = 0; channel < 3; channel++) {
        float darkness = 0;
        for (int x = STAGE_SIZE / 2; x < STAGE_SIZE * 3 / 4; x++) {
            const drl_color color = drl_srgb(pixel_of(stage.picture, x, 64));
            darkness += 1 - (const float[]){color.r, color.g, color.b}[channel] / entering;
        }
        cr_assert_float_eq(darkness / 16, edge_through(iors[channel]), 0.02, "%g",
                           (double)darkness / 16);
    }
}

Test(transmission, a_volume_bends_each_colour_by_snell_s_law) {
    add_wall(0);
    drl_material_desc prism = glass();
    prism.thickness = 3;
    prism.dispersion = 10;
    add_pane(&prism, drl_vec3(sinf(glm_rad(40)), 0, cosf(glm_rad(40))));
    stage_each_way(NULL, check_edges);
}

static void check_blurred_edge(void) {
    float last = 0;
    for (int x = 56; x <= 72; x += 4) {
        const float light = drl_srgb(pixel_of(stage.picture, x, 64)).g;
        cr_assert(light > last + 0.03f && light < entering - 0.03f, "%g at %d", (double)light, x);
        last = light;
    }
    cr_assert_lt(drl_srgb(pixel_of(stage.picture, 34, 64)).g, 0.02f);
}

Test(transmission, roughness_blurs_the_picture) {
    add_wall(0);
    drl_material_desc frosted = glass();
    frosted.roughness = 0.5f;
    add_pane(&frosted, tile_normal(0));
    stage_each_way(NULL, check_blurred_edge);
}

static void check_halves(void) {
    for (int x = 0; x < STAGE_SIZE; x++) {
        const uint32_t pixel = pixel_of(stage.picture, x, 64);
        cr_assert_eq(pixel & ~(uint32_t)(x < 64 ? RED : BLUE), 0, "%06X at %d", pixel, x);
        cr_assert_geq(pixel, x < 64 ? 0xF80000 : 0xF8);
    }
}

Test(transmission, each_camera_of_a_split_screen_blurs_only_its_own_picture) {
    add_wall(100);
    drl_material_desc frosted = glass();
    frosted.roughness = 0.9f;
    add_pane(&frosted, tile_normal(0));
    drl_set(stage.world, stage.camera, drl_camera, .projection = DRL_ORTHOGRAPHIC, .height = 8,
            .rect.width = 0.5f, .background = {1, 0, 0, 1});
    drl_set(stage.world, stage_add(0, 0, 10), drl_camera, .projection = DRL_ORTHOGRAPHIC,
            .height = 8, .rect.x = 0.5f, .rect.width = 0.5f, .background = {0, 0, 1, 1},
            .msaa = true);
    stage_each_way(NULL, check_halves);
}

static void check_texture(void) {
    assert_shown(1, 0, grey(entering));
    assert_shown(-1, 0, encoded(0, entering, 0));
    assert_shown(-3, 0, GREEN);
}

Test(transmission, glass_over_a_clear_render_texture_stays_clear) {
    add_wall(0);
    const drl_material_desc clear = glass();
    add_pane(&clear, tile_normal(0));
    const drl_texture target = drl_texture_create(
        stage.assets, &(drl_texture_desc){.width = 64, .height = 64, .no_mipmaps = true});
    drl_set(stage.world, stage_add(0, 0, 10), drl_camera, .projection = DRL_ORTHOGRAPHIC,
            .height = 8, .target = target, .background.a = 0, .layers = DRL_LAYER(0));
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .texture = target, .size = {{8, 8}},
            .visibility.layers = DRL_LAYER(1));
    drl_edit(stage.world, stage.camera, drl_camera)->layers = DRL_LAYER(1);
    drl_edit(stage.world, stage.camera, drl_camera)->background = (drl_color){0, 1, 0, 1};
    stage_each_way(NULL, check_texture);
}

static void check_sheets(void) {
    assert_shown(-1.5f, 0, encoded(0.5f * 0.6f * entering, 0, 0));
    assert_shown(-1.5f, 3, encoded(0.5f, 0, 0));
    assert_shown(-0.5f, 0, encoded(0.5f, 0, 0));
    assert_shown(1, 0, amber_times(1));
}

Test(transmission, blended_things_show_both_behind_and_before_glass) {
    add_amber_pane();
    drl_material_desc red = *drl_material_get(stage.assets, stage_unlit(RED, 0.5f));
    const drl_entity behind = add_pane(&red, tile_normal(0));
    drl_set(stage.world, behind, drl_transform, .position = drl_vec3(-1.5f, 0, -1), .scale.x = 0.2f,
            .scale.y = 2);
    const drl_entity before = add_pane(&red, tile_normal(0));
    drl_set(stage.world, before, drl_transform, .position = drl_vec3(-0.5f, 0, 1), .scale.x = 0.2f);
    add_sheet(stage_unlit(RED, 0.5f), drl_vec3(1, 0, -6), 1); /* which the wall hides */
    stage_each_way(NULL, check_sheets);
    drl_edit(stage.world, stage.camera, drl_camera)->msaa = true;
    stage_each_way(NULL, check_sheets);
}

static void check_two_panes(void) {
    assert_shown(0.5f, 0, amber_times(entering));
    assert_shown(1.5f, 0, amber_times(1));
    assert_shown(0.5f, 3, grey(entering));
}

Test(transmission, glass_shows_the_glass_behind_it_in_its_colour) {
    add_amber_pane();
    const drl_material_desc clear = glass();
    const drl_entity window = add_pane(&clear, tile_normal(0));
    drl_set(stage.world, window, drl_transform, .position = drl_vec3(-1, 1.5f, 1));
    stage_each_way(NULL, check_two_panes);
    drl_edit(stage.world, window, drl_transform)->position.z = -1;
    drl_edit(stage.world, stage.camera, drl_camera)->msaa = true;
    stage_each_way(NULL, check_two_panes);

    drl_edit(stage.world, window, drl_transform)->position.z = 1;
    assert_ok(drl_feature_remove(stage.viewport, "glass_behind_glass"));
    stage_draw();
    assert_shown(0.5f, 0, grey(entering));
}

static void check_same_inside_and_out(void) {
    assert_shown(1, 0, pixel_of(stage.picture, 120, 64));
}

Test(transmission, fog_counts_once) {
    add_wall(0);
    drl_material_desc air = glass();
    air.ior = 1;
    add_pane(&air, tile_normal(0));
    drl_set(stage.world, drl_create(stage.world), drl_fog, .color = {0.3f, 0, 0, 1},
            .density = 0.1f);
    stage_each_way(NULL, check_same_inside_and_out);
}

static void check_blended(void) {
    assert_shown(1, 0, grey(entering * 0.5f));
}

Test(transmission, glass_is_blended_where_there_is_no_background_image) {
    add_wall(0);
    drl_material_desc smoked = glass();
    smoked.color = (drl_color){0.5f, 0.5f, 0.5f, 1};
    add_pane(&smoked, tile_normal(0));
    assert_ok(drl_feature_remove(stage.viewport, "transmission"));
    stage_each_way(NULL, check_blended);
}

Test(transmission, glass_that_is_lowered_to_triangles_is_seen_through) {
    add_wall(0);
    drl_material_desc smoked = glass();
    smoked.color = (drl_color){0.5f, 0.5f, 0.5f, 1};
    add_pane(&smoked, tile_normal(0));
    stage_each_way("static_mesh", check_blended);
}

static void check_shadows(void) {
    const float sunlit = chalk_under(2, GLM_SQRT1_2f);
    assert_tile(8, grey(sunlit));
    cr_assert_float_eq(tile_light(24).x, sunlit / 2, 0.07f * sunlit);
    assert_tile(40, BLACK);
    cr_assert_float_eq(tile_light(12).x, sunlit / 2, 0.07f * sunlit);
    cr_assert_float_eq(tile_light(28).x, sunlit / 4, 0.07f * sunlit);
}

Test(transmission, a_shadow_is_as_dark_as_the_share_that_is_not_transmitted) {
    stage_add_chalk(drl_vec3(0, 0, -2.5f), drl_vec3(20, 20, 1));
    stage_add_sun(drl_vec3(1, 0, 1), DRL_MAKE(drl_directional_light, .intensity = 2,
                                              .casts_shadows = true, .shadow_distance = 20));
    drl_material_desc desc = glass();
    tile_add(10, &desc, tile_normal(0));
    desc.transmission = 0.5f;
    tile_add(26, &desc, tile_normal(0));
    desc.transmission = 1;
    desc.metallic = 1;
    tile_add(42, &desc, tile_normal(0));
    desc = glass();
    desc.color = (drl_color){1, 0.5f, 0, 1};
    tile_add(14, &desc, tile_normal(0));
    desc = glass();
    desc.thickness = 10; /* a tile's scale is 0.2 */
    desc.attenuation_color = (drl_color){0.5f, 0.5f, 0.5f, 1};
    desc.attenuation_distance = 1;
    tile_add(30, &desc, tile_normal(0));
    stage_each_way(NULL, check_shadows);
}

static void peel_behind_colors(drl_graph *graph) {
    const drl_image color = drl_graph_find(graph, "color");
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "peel",
                                                 .colors = {color},
                                                 .behind = color,
                                                 .draws = drl_graph_draw_list(graph, NULL)});
}

Test(transmission, a_pass_draws_only_behind_depths) {
    test_feature_set(DRL_AFTER_OPAQUE, peel_behind_colors);
    cr_assert_neq(drl_viewport_draw(stage.viewport), DRL_OK);
    assert_failure(DRL_ERROR_ARGUMENT, "pass peel: it draws behind image output, which must be");
}

Test(transmission, glass_that_only_absorbs_darkens_the_wall_on_the_portable_pathway) {
    drl_material_desc smoke = glass();
    smoke.thickness = 2;
    smoke.attenuation_color = (drl_color){0.5f, 0.5f, 0.5f, 1};
    smoke.attenuation_distance = 1;
    add_wall(0);
    add_pane(&smoke, tile_normal(0));
    assert_ok(drl_pathway_force(stage.viewport, "static_mesh.portable"));
    stage_draw();
    assert_shown(0.5f, 0, encoded(entering / 4, entering / 4, entering / 4));
}
