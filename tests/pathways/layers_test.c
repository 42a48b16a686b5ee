/* Clearcoat, sheen, specular, ior, iridescence and anisotropy under a light, and their maps. */
#include "pathways/packet/material_packet.h"
#include "tests/support/tiles.h"

#include <shaders/test_varnish.h>

STAGE_SUITE(layers);

static const vec3s to_sun = {{0.48f, 0.64f, 0.6f}};
static uint32_t wanted[TILE_COUNT];
static int tile_count;

static void add_sun(void) {
    stage_add_sun(to_sun, DRL_MAKE(drl_directional_light, .intensity = 3));
}

static uint32_t sunlit(const drl_material_desc *material, vec3s normal) {
    const vec3s light = glms_vec3_scale(tile_brdf(material, normal, to_sun), 3);
    return encoded(light.x, light.y, light.z);
}

/* Adds tiles that face the highlight, and that are seen at a grazing angle. */
static void expect_as(const drl_material_desc *material, const drl_material_desc *equivalent) {
    const float angles[] = {28, 72};
    for (size_t i = 0; i < DRL_COUNT_OF(angles); i++) {
        wanted[tile_count] = sunlit(equivalent, tile_normal(angles[i]));
        tile_add(tile_count++, material, tile_normal(angles[i]));
    }
}

static void check_tiles(void) {
    for (int i = 0; i < tile_count; i++) {
        assert_tile(i, wanted[i]);
    }
}

static drl_material_desc paint(void) {
    drl_material_desc desc = drl_material_defaults();
    desc.color = (drl_color){0.2f, 0.03f, 0, 1};
    desc.roughness = 0.5f;
    return desc;
}

static drl_material_desc every_layer(void) {
    drl_material_desc desc = paint();
    desc.metallic = 0.2f;
    desc.specular = 0.9f;
    desc.specular_color = (drl_color){2, 4, 6, 1};
    desc.clearcoat = 0.9f;
    desc.clearcoat_roughness = 0.9f;
    desc.sheen_color = (drl_color){0.3f, 0.6f, 0.9f, 1};
    desc.sheen_roughness = 0.9f;
    desc.transmission = 0.8f;
    desc.anisotropy = 0.9f;
    desc.anisotropy_rotation = 0.5f;
    return desc;
}

Test(layers, reflect_a_light_as_their_specifications_say) {
    drl_material_desc descs[] = {paint(), paint(), paint(), paint(),
                                 paint(), paint(), paint(), every_layer()};
    descs[0].ior = 2.4f;
    descs[1].specular = 0.4f;
    descs[1].specular_color = (drl_color){0, 5, 50, 1};
    descs[2].is_specular_glossiness = true;
    descs[2].specular_color = (drl_color){0.1f, 0.4f, 0.7f, 1};
    descs[3].clearcoat = 1;
    descs[3].clearcoat_roughness = 0.6f;
    descs[4].sheen_color = (drl_color){0.1f, 0.9f, 0.5f, 1};
    descs[4].sheen_roughness = 0.6f;
    descs[5].anisotropy = 0.7f;
    descs[5].metallic = 1;
    descs[6] = descs[5];
    descs[6].anisotropy_rotation = 1;
    add_sun();
    for (size_t i = 0; i < DRL_COUNT_OF(descs); i++) {
        expect_as(&descs[i], &descs[i]);
    }
    stage_each_way(NULL, check_tiles);
}

Test(layers, a_zeroed_descriptor_has_none) {
    const drl_material_desc plain = paint();
    add_sun();
    expect_as(&(drl_material_desc){.color = plain.color, .roughness = plain.roughness}, &plain);
    drl_material_desc dense = plain;
    dense.ior = 2;
    expect_as(&(drl_material_desc){.color = plain.color, .roughness = plain.roughness, .ior = 2},
              &dense);
    stage_each_way(NULL, check_tiles);
}

Test(layers, clearcoat_dims_the_emission_under_it) {
    drl_material_desc desc = paint();
    desc.emission = (drl_color){0.5f, 0.5f, 0.5f, 1};
    desc.clearcoat = 1;
    stage_add_sun(to_sun, DRL_MAKE(drl_directional_light, .intensity = 0));
    tile_add(tile_count, &desc, tile_normal(80));
    wanted[tile_count++] = grey(0.5f * 0.96f * (1 - powf(1 - cosf(glm_rad(80)), 5)));
    stage_each_way(NULL, check_tiles);
}

static float bell(float distance, float width) {
    return expf(-0.5f * distance * distance / (width * width));
}

/* The eye's response to a wavelength in linear sRGB, from Wyman, Sloan and Shirley's fit. */
static vec3s response_to(float wavelength) {
    const float x =
        1.065f * bell(wavelength - 595.8f, 33.33f) + 0.366f * bell(wavelength - 446.8f, 19.44f);
    const float y = 1.014f * bell(logf(wavelength / 556.3f), 0.075f);
    const float z = 1.839f * bell(logf(wavelength / 449.8f), 0.051f);
    return drl_vec3(3.2405f * x - 1.5371f * y - 0.4985f * z,
                    -0.9693f * x + 1.876f * y + 0.0416f * z,
                    0.0556f * x - 0.204f * y + 1.0572f * z);
}

/* Airy's reflectance of a film of index 2 on glass, seen head on, added up over the spectrum. As in
 * the specification, the part that does not interfere is white. */
static vec3s film_color(float thickness) {
    const float top = -1.0f / 3;
    const float bottom = 0.5f / 3.5f;
    const float product = top * top * bottom * bottom;
    const float mean = (top * top + bottom * bottom - 2 * product) / (1 - product);
    vec3s sum = glms_vec3_broadcast(mean);
    for (int wavelength = 380; wavelength < 780; wavelength++) {
        const float waves =
            2 * top * bottom * cosf(4 * GLM_PIf * 2 * thickness / (float)wavelength);
        const float reflectance = (top * top + bottom * bottom + waves) / (1 + product + waves);
        sum =
            glms_vec3_muladds(response_to((float)wavelength), (reflectance - mean) / 106.85f, sum);
    }
    return sum;
}

static const float film_thicknesses[] = {5, 70, 100, 140, 220, 400};

static void check_films(void) {
    for (int i = 0; i < (int)DRL_COUNT_OF(film_thicknesses); i++) {
        cr_assert_lt(glms_vec3_distance(tile_light(i), film_color(film_thicknesses[i])), 0.015f,
                     "%g nm: %06X", (double)film_thicknesses[i], tile_pixel(i));
    }
}

Test(layers, a_thin_film_reflects_each_wavelength_as_waves_interfere) {
    drl_set(stage.world, drl_create(stage.world), drl_ambient_light, .intensity = 1);
    drl_material_desc desc = drl_material_defaults();
    desc.color = (drl_color){0, 0, 0, 1};
    desc.roughness = 0;
    desc.iridescence = 1;
    desc.iridescence_ior = 2;
    for (int i = 0; i < (int)DRL_COUNT_OF(film_thicknesses); i++) {
        desc.iridescence_thickness = film_thicknesses[i];
        tile_add(i, &desc, tile_normal(0));
    }
    stage_each_way(NULL, check_films);
}

/* The texel is found only through the second UVs and the transform. The others are black. */
static drl_map map_of(uint32_t argb) {
    uint8_t pixels[8][4] = {[5] = {argb >> 16 & 255, argb >> 8 & 255, argb & 255, argb >> 24}};
    const drl_texture_desc desc = {
        .width = 8, .height = 1, .format = DRL_FORMAT_RGBA8, .pixels = pixels[0]};
    return (drl_map){.texture = drl_texture_create(stage.assets, &desc),
                     .sampler.magnify = DRL_FILTER_NEAREST,
                     .uses_second_uvs = true,
                     .scale = {{0.5f, 1}},
                     .offset = {{0.45f, 0}}};
}

/* Red is 0.2, green 0.4, blue 0.8 and alpha 0.6. */
static const uint32_t shares = 0x993366CC;

/* Changes the factors as a map of `shares` does. */
static void apply_shares(drl_material_desc *desc, drl_map_role role) {
    drl_color *color = role == DRL_MAP_SHEEN_COLOR ? &desc->sheen_color : &desc->specular_color;
    switch (role) {
    case DRL_MAP_SPECULAR:
        desc->specular *= 0.6f;
        break;
    case DRL_MAP_SPECULAR_COLOR:
    case DRL_MAP_SHEEN_COLOR:
        *color = (drl_color){color->r * 0.2f, color->g * 0.4f, color->b * 0.8f, 1};
        break;
    case DRL_MAP_CLEARCOAT:
        desc->clearcoat *= 0.2f;
        break;
    case DRL_MAP_CLEARCOAT_ROUGHNESS:
        desc->clearcoat_roughness *= 0.4f;
        break;
    case DRL_MAP_SHEEN_ROUGHNESS:
        desc->sheen_roughness *= 0.6f;
        break;
    case DRL_MAP_TRANSMISSION:
        desc->transmission *= 0.2f;
        break;
    default:
        desc->anisotropy *= 0.8f;
        desc->anisotropy_rotation += atan2f(2 * 0.4f - 1, 2 * 0.2f - 1);
    }
}

static const drl_map_role factor_maps[] = {
    DRL_MAP_SPECULAR,    DRL_MAP_SPECULAR_COLOR,  DRL_MAP_CLEARCOAT,    DRL_MAP_CLEARCOAT_ROUGHNESS,
    DRL_MAP_SHEEN_COLOR, DRL_MAP_SHEEN_ROUGHNESS, DRL_MAP_TRANSMISSION, DRL_MAP_ANISOTROPY};

Test(layers, each_map_scales_its_factor_by_its_channel) {
    add_sun();
    for (size_t i = 0; i < DRL_COUNT_OF(factor_maps); i++) {
        drl_material_desc mapped = every_layer();
        drl_material_desc scaled = every_layer();
        *drl_map_to_edit(&mapped, factor_maps[i]) = map_of(shares);
        apply_shares(&scaled, factor_maps[i]);
        expect_as(&mapped, &scaled);
    }
    drl_material_desc glossy = paint();
    glossy.is_specular_glossiness = true;
    glossy.roughness = 0.1f;
    drl_material_desc scaled = glossy;
    glossy.specular_color_map = map_of(shares);
    apply_shares(&scaled, DRL_MAP_SPECULAR_COLOR);
    scaled.roughness = 1 - 0.9f * 0.6f;
    expect_as(&glossy, &scaled);
    stage_each_way(NULL, check_tiles);
}

static void check_pair_and_other(void) {
    assert_tile(0, tile_pixel(1));
    cr_assert_gt(glms_vec3_distance(tile_light(0), tile_light(2)), 0.03f);
}

Test(layers, maps_give_a_film_its_strength_and_thickness) {
    add_sun();
    drl_material_desc desc = paint();
    desc.color = (drl_color){0.5f, 0.5f, 0.5f, 1};
    desc.metallic = 1;
    desc.iridescence = 1;
    desc.iridescence_ior = 1.8f;
    tile_add(2, &desc, tile_normal(28));
    drl_material_desc mapped = desc;
    mapped.iridescence_map = map_of(0xFFCC0000);
    mapped.iridescence_thickness_map = map_of(shares);
    tile_add(0, &mapped, tile_normal(28));
    desc.iridescence = 0.8f;
    desc.iridescence_thickness = 100 + 0.4f * 300;
    tile_add(1, &desc, tile_normal(28));
    stage_each_way(NULL, check_pair_and_other);
}

Test(layers, clearcoat_follows_its_own_normal_map_and_not_the_base_s) {
    add_sun();
    drl_material_desc desc = paint();
    desc.color = (drl_color){0, 0, 0, 1};
    desc.specular = 0;
    desc.clearcoat = 1;
    desc.clearcoat_roughness = 0.6f;
    const drl_material_desc bare = desc;
    desc.normal_map = map_of(0xFF80FFFF);
    expect_as(&desc, &bare);
    desc.clearcoat_normal_map = desc.normal_map;
    desc.clearcoat_normal_strength = 0.5f;
    wanted[tile_count] = sunlit(&bare, tile_normal(glm_deg(atanf(0.5f))));
    tile_add(tile_count++, &desc, tile_normal(0));
    stage_each_way(NULL, check_tiles);
}

Test(layers, lie_over_what_a_material_s_shader_makes) {
    add_sun();
    drl_material_desc desc = every_layer();
    drl_material_desc shaded = desc;
    desc.shader = &test_varnish_code;
    desc.parameters[0][0] = shaded.clearcoat_roughness = 0.5f;
    desc.custom_map.texture = stage_texture(1, 1, (const uint32_t[]){0xFF0000FF});
    shaded.color = (drl_color){0, 0, 1, 1};
    desc.sheen_color_map = map_of(shares);
    apply_shares(&shaded, DRL_MAP_SHEEN_COLOR);
    expect_as(&desc, &shaded);
    stage_each_way(NULL, check_tiles);
}

static drl_packet_api spying_api;
static const drl_packet_api *real_api;
static drl_packet last_packet;

static drl_result spy(drl_device *device, const drl_packet *packet) {
    last_packet = *packet;
    return real_api->submit(device, packet);
}

/* Draws on a device with the fewest samplers that are allowed, and keeps the last packet. */
static void draw_and_spy(void) {
    drl_device *device = (drl_device *)drl_viewport_device(stage.viewport);
    real_api = device->packets;
    spying_api = *real_api;
    spying_api.submit = spy;
    device->packets = &spying_api;
    device->max_samplers = 16;
    stage_draw();
    device->packets = real_api;
}

static int bound_texture_count(void) {
    int count = 0;
    for (int i = 0; i < DRL_PACKET_TEXTURES; i++) {
        count += last_packet.textures[i].texture.generation != 0;
    }
    return count;
}

Test(layers, cost_nothing_while_they_are_off) {
    drl_material_desc desc = paint();
    const drl_entity tile = tile_add(0, &desc, tile_normal(0));
    draw_and_spy();
    const drl_packet plain = last_packet;
    cr_assert_eq(plain.uniform_size, offsetof(drl_material_uniforms, vectors));
    cr_assert(plain.has_short_uniforms);

    desc.clearcoat_roughness = desc.sheen_roughness = desc.thickness = desc.dispersion = 1;
    desc.clearcoat_map = desc.thickness_map = map_of(shares);
    drl_edit(stage.world, tile, drl_static_mesh)->material =
        drl_material_create(stage.assets, &desc);
    draw_and_spy();
    cr_assert(last_packet.variant == plain.variant && last_packet.second_variant == 0);
    cr_assert(last_packet.uniform_size == plain.uniform_size && bound_texture_count() == 0);

    desc.sheen_color.r = 1;
    drl_material_set(stage.assets, drl_get(stage.world, tile, drl_static_mesh)->material, &desc);
    draw_and_spy();
    cr_assert_eq(last_packet.uniform_size, plain.uniform_size + 16);
}

/* Five core maps that change nothing, of which occlusion and metallic-roughness are one. */
static drl_material_desc with_core_maps(void) {
    drl_material_desc desc = every_layer();
    desc.color_map = map_of(0xFFFFFFFF);
    desc.emission_map = map_of(0xFFFFFFFF);
    desc.occlusion_map = desc.metallic_roughness_map = map_of(0xFFFFFFFF);
    desc.normal_map = map_of(0xFF8080FF);
    desc.normal_strength = 0;
    return desc;
}

Test(layers, sixteen_maps_all_count_where_the_device_has_the_samplers) {
    add_sun();
    drl_material_desc desc = with_core_maps();
    drl_material_desc scaled = every_layer();
    for (size_t i = 0; i < DRL_COUNT_OF(factor_maps); i++) {
        *drl_map_to_edit(&desc, factor_maps[i]) = map_of(shares);
        apply_shares(&scaled, factor_maps[i]);
    }
    desc.clearcoat_normal_map = map_of(0xFF8080FF);
    desc.thickness = desc.iridescence = 1;
    desc.thickness_map = map_of(shares);
    desc.iridescence_map = map_of(0xFF00FFFF);
    expect_as(&desc, &scaled);
    stage_each_way(NULL, check_tiles);
    cr_assert_eq(test_log_count("drawn without"), 0);
}

Test(layers, equal_maps_share_a_sampler_when_there_are_too_few) {
    add_sun();
    drl_material_desc desc = with_core_maps();
    drl_material_desc scaled = every_layer();
    const drl_map packed[] = {map_of(shares), map_of(shares)};
    for (size_t i = 0; i < DRL_COUNT_OF(factor_maps); i++) {
        const bool is_core = factor_maps[i] == DRL_MAP_CLEARCOAT;
        *drl_map_to_edit(&desc, factor_maps[i]) = is_core ? desc.color_map : packed[i % 2];
        if (!is_core) {
            apply_shares(&scaled, factor_maps[i]);
        }
    }
    expect_as(&desc, &scaled);
    draw_and_spy();
    check_tiles();
    cr_assert_eq(bound_texture_count(), 5 + 2);
    assert_ok(drl_viewport_switch_backend(stage.viewport, "opengl"));
    draw_and_spy();
    check_tiles();
    cr_assert_eq(test_log_count("samplers"), 0);
}

Test(layers, maps_beyond_the_samplers_are_left_out_and_named_once) {
    add_sun();
    drl_material_desc desc = with_core_maps();
    drl_material_desc scaled = every_layer();
    for (size_t i = 0; i < DRL_COUNT_OF(factor_maps); i++) {
        *drl_map_to_edit(&desc, factor_maps[i]) = map_of(shares);
        if (factor_maps[i] != DRL_MAP_CLEARCOAT_ROUGHNESS &&
            factor_maps[i] != DRL_MAP_SHEEN_ROUGHNESS) {
            apply_shares(&scaled, factor_maps[i]);
        }
    }
    expect_as(&desc, &scaled);
    draw_and_spy();
    draw_and_spy();
    check_tiles();
    cr_assert_eq(test_log_count("drawn without its clearcoat_roughness_map"), 1);
    cr_assert_eq(test_log_count("drawn without its sheen_roughness_map"), 1);
    cr_assert_eq(test_log_count("drawn without"), 2);
}

Test(layers, a_sprites_own_texture_counts_among_the_samplers) {
    drl_material_desc desc = with_core_maps();
    for (size_t i = 0; i < DRL_COUNT_OF(factor_maps); i++) {
        *drl_map_to_edit(&desc, factor_maps[i]) = map_of(shares);
    }
    desc.occlusion_map = (drl_map){0};
    drl_edit(stage.world, stage.camera, drl_camera)->anisotropy = 1; /* compiles sooner */
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .texture = map_of(shares).texture,
            .material = drl_material_create(stage.assets, &desc));
    draw_and_spy();
    cr_assert_eq(bound_texture_count(), 10);
}

Test(layers, lowered_to_triangles_a_specular_colour_still_shows) {
    drl_set(stage.world, drl_create(stage.world), drl_ambient_light, .intensity = 1);
    drl_material_desc gold = drl_material_defaults();
    gold.is_specular_glossiness = true;
    gold.color = (drl_color){0, 0, 0, 1};
    gold.specular_color = (drl_color){0.9f, 0.6f, 0.2f, 1};
    gold.roughness = 0;
    tile_add(tile_count, &gold, tile_normal(0));
    wanted[tile_count++] = encoded(0.9f, 0.6f, 0.2f);
    stage_each_way("static_mesh", check_tiles);
}
