#include "tests/support/lit.h"

STAGE_SUITE(maps);

/* Two texels side by side, as data, each given as 0xRRGGBB. */
static void set_halves(drl_map *map, uint32_t left, uint32_t right) {
    uint8_t pixels[2][4];
    for (int i = 0; i < 4; i++) {
        pixels[0][i] = i < 3 ? (uint8_t)(left >> (16 - 8 * i)) : 255;
        pixels[1][i] = i < 3 ? (uint8_t)(right >> (16 - 8 * i)) : 255;
    }
    map->texture = drl_texture_create(stage.assets, &(drl_texture_desc){.width = 2,
                                                                        .height = 1,
                                                                        .format = DRL_FORMAT_RGBA8,
                                                                        .pixels = pixels[0]});
    map->sampler.magnify = DRL_FILTER_NEAREST;
}

static drl_entity add_part(const drl_mesh_part *part) {
    const drl_entity entity = drl_create(stage.world);
    assert_ok(drl_set(stage.world, entity, drl_skeletal_mesh,
                      .mesh = drl_mesh_create(stage.assets, part, 1)));
    return entity;
}

static void add_square(const drl_material_desc *desc) {
    const drl_mesh_part part = stage_square(desc);
    add_part(&part);
}

Test(maps, a_line_with_no_normals_shows_its_colour_and_its_emission) {
    const drl_material_desc desc =
        DRL_MAKE(drl_material_desc, .color = {0.25f, 0, 0, 1}, .emission = {0.25f, 1, 0, 1});
    add_part(&(drl_mesh_part){.topology = DRL_LINES,
                              .vertex_count = 2,
                              .positions = (const vec3s[]){{{-2, 0.03f, 0}}, {{2, 0.03f, 0}}},
                              .material = drl_material_create(stage.assets, &desc)});
    stage_draw();
    assert_pixel(64, 63, encoded(0.5f, 1, 0));
}

static void check_occlusion_and_emission(void) {
    const float sun = chalk_under(0.5f, 1);
    assert_shown(-1, 0, encoded(sun + 0.4f + 0.2f, sun + 0.4f, sun + 0.4f));
    assert_shown(1, 0, encoded(sun + 0.4f * 0.6f, sun + 0.4f * 0.6f + 0.1f, sun + 0.4f * 0.6f));
}

Test(maps, occlusion_dims_ambient_light_alone_and_emission_is_added) {
    drl_material_desc desc = chalk();
    set_halves(&desc.occlusion_map, 0xFF0000, 0x33FFFF);
    set_halves(&desc.emission_map, 0xFF0000, 0x00FF00);
    desc.occlusion_strength = 0.5f;
    desc.emission = (drl_color){0.2f, 0.1f, 0.3f, 1};
    add_square(&desc);
    stage_add_sun(drl_vec3(0, 0, 1), DRL_MAKE(drl_directional_light, .intensity = 0.5f));
    drl_set(stage.world, drl_create(stage.world), drl_ambient_light, .intensity = 0.4f);
    stage_each_way(NULL, check_occlusion_and_emission);
}

/* Lit and seen head on, D is 1 / (pi * roughness^4), V is 1 / 4, and F is the colour of a metal. */
static void check_metal_and_roughness(void) {
    const float peak = 1 / (GLM_PIf * 0.6f * 0.6f * 0.6f * 0.6f) / 4;
    assert_shown(-1, 0, encoded(peak, 0.5f * peak, 0));
    assert_shown(1, 0, encoded(0.97f / GLM_PIf, 0.49f / GLM_PIf, 0.01f / GLM_PIf));
}

Test(maps, blue_is_metal_and_green_is_roughness) {
    drl_material_desc desc = chalk();
    desc.color = (drl_color){1, 0.5f, 0, 1};
    desc.metallic = 1;
    set_halves(&desc.metallic_roughness_map, 0x0099FF, 0xFFFF00);
    add_square(&desc);
    stage_add_sun(drl_vec3(0, 0, 1), DRL_MAKE(drl_directional_light, .intensity = 1));
    stage_each_way(NULL, check_metal_and_roughness);
}

static vec3s expected_normals[2]; /* on the left of the picture, and on the right */

static void check_normals(void) {
    const vec3s to_sun = glms_vec3_normalize(drl_vec3(2, 3, 6));
    for (int side = 0; side < 2; side++) {
        const float cosine = glms_vec3_dot(expected_normals[side], to_sun);
        const float shown = 2 * cosine * (0.96f + 0.04f * 0.5f / (cosine + 0.8f)) / GLM_PIf;
        assert_shown(side ? 1 : -1, 0, grey(shown));
    }
}

static void expect_normals(drl_entity square, drl_transform placement, vec3s left, vec3s right) {
    drl_put(stage.world, square, drl_transform, &placement);
    expected_normals[0] = left;
    expected_normals[1] = right;
    stage_each_way("skeletal_mesh", check_normals);
}

/* The image's left half leans to its right, and its right half to its top. */
static void try_normal_map(const float *tangents) {
    drl_material_desc desc = chalk();
    desc.is_double_sided = true;
    set_halves(&desc.normal_map, 0xCC80E6, 0x80CCE6);
    drl_mesh_part part = stage_square(&desc);
    part.tangents = tangents;
    const drl_entity square = add_part(&part);
    stage_add_sun(drl_vec3(2, 3, 6), DRL_MAKE(drl_directional_light, .intensity = 2));
    const vec3s up = {{0, 0.6f, 0.8f}};
    const vec3s down = {{0, -0.6f, 0.8f}};
    const vec3s left = {{-0.6f, 0, 0.8f}};
    const vec3s right = {{0.6f, 0, 0.8f}};
    expect_normals(square, DRL_MAKE(drl_transform, .scale.x = 1), right, up);
    expect_normals(square, DRL_MAKE(drl_transform, .scale.x = -1), up, left);
    /* From behind, the whole normal is reversed. */
    expect_normals(square, DRL_MAKE(drl_transform, .rotation = drl_rotation_about(DRL_UP, GLM_PIf)),
                   down, right);
}

Test(maps, a_normal_map_leans_the_right_way_with_tangents) {
    try_normal_map((const float[]){1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1});
}

/* The normal is (0.6, 0, 0.8) on the left, and (0, 0.6, 0.8) on the right. */
Test(maps, a_normal_map_of_two_channels_gets_its_third) {
    static const uint8_t blocks[4][8] = {{0xCC}, {0x80}, {0x80}, {0xCC}};
    drl_material_desc desc = chalk();
    desc.normal_map.texture = drl_texture_create(
        stage.assets, &(drl_texture_desc){8, 4, DRL_FORMAT_BC5, .pixels = blocks[0]});
    const drl_mesh_part part = stage_square(&desc);
    stage_add_sun(drl_vec3(2, 3, 6), DRL_MAKE(drl_directional_light, .intensity = 2));
    expect_normals(add_part(&part), DRL_MAKE(drl_transform, .scale.x = 1), drl_vec3(0.6f, 0, 0.8f),
                   drl_vec3(0, 0.6f, 0.8f));
}

Test(maps, a_normal_map_leans_the_same_way_without_them) {
    try_normal_map(NULL);
}

/* The second UVs are the first upside down. Halved, turned and moved, U is 0.75 - V / 2. */
static void check_placed(void) {
    assert_shown(-1, 1, RED);
    assert_shown(1, 1, RED);
    assert_shown(-1, -1, GREEN);
}

Test(maps, a_map_takes_its_own_uvs_and_transform_on_every_pathway) {
    drl_material_desc desc = chalk();
    desc.is_unlit = true;
    set_halves(&desc.color_map, RED, GREEN);
    desc.color_map.uses_second_uvs = true;
    desc.color_map.scale.y = 0.5f;
    desc.color_map.rotation = -GLM_PI_2f;
    desc.color_map.offset.x = 0.75f;
    drl_mesh_part part = stage_square(&desc);
    part.second_uvs = (const vec2s[]){{{0, 1}}, {{1, 1}}, {{0, 0}}, {{1, 0}}};
    add_part(&part);
    stage_each_way("skeletal_mesh", check_placed);
    assert_ok(drl_pathway_force(stage.viewport, "skeletal_mesh.portable"));
    stage_each_way("dynamic_mesh", check_placed);
}
