/* Materials on the kinds that are not meshes, and what a material's own shader can use. */
#include "tests/support/lit.h"

#include <shaders/test_ids.h>
#include <shaders/test_instance.h>
#include <shaders/test_maps.h>

STAGE_SUITE(materials);

static const char *const kinds[] = {"sprite", "text",   "particles",
                                    "lines",  "points", "static_mesh"};

static drl_material_desc unlit_with(const drl_program_code *shader) {
    drl_material_desc desc = drl_material_defaults();
    desc.is_unlit = true;
    desc.shader = shader;
    return desc;
}

static drl_texture one_color(uint32_t argb) {
    return stage_texture(1, 1, &argb);
}

static float x_of(uint32_t kind) {
    return 1.25f * (float)kind - 3.125f;
}

/* One of each of `kinds`, which covers (x_of(kind), y). The right half of the sprite is clear. */
static void add_one_of_each(drl_material material, float y, drl_entity entities[6]) {
    static const vec3s ends[] = {{{0, -0.2f, 0}}, {{0, 0.2f, 0}}};
    const drl_mesh_part line = {.vertex_count = 2, .positions = ends, .topology = DRL_LINES};
    const drl_mesh mesh = drl_mesh_create(stage.assets, &line, 1);
    for (uint32_t i = 0; i < DRL_COUNT_OF(kinds); i++) {
        entities[i] = stage_add(x_of(i), y, 0);
    }
    drl_set(stage.world, entities[0], drl_sprite, .material = material, .pivot.x = 0.25f,
            .filter = DRL_FILTER_NEAREST,
            .texture = stage_texture(2, 1, (const uint32_t[]){0xFFFFFFFF, 0x00FFFFFF}));
    drl_set(stage.world, entities[1], drl_text, .material = material, .text = "I", .size = 2.5f,
            .pivot = {{0.5f, 0.5f}});
    drl_set(stage.world, entities[2], drl_particles, .material = material, .burst = 1,
            .start_size = 0.75f, .end_size = 0.75f, .is_in_world = y < 0);
    drl_set(stage.world, entities[3], drl_lines, .material = material, .mesh = mesh, .width = 8);
    drl_set(stage.world, entities[4], drl_points, .material = material, .mesh = mesh, .size = 8);
    drl_set(stage.world, entities[5], drl_static_mesh, .material = material,
            .mesh = drl_mesh_cube(stage.assets));
    assert_ok(drl_world_advance(stage.world, 0.01));
}

static void on_every_pathway(void (*check)(void)) {
    for (uint32_t i = 0; i < DRL_COUNT_OF(kinds); i++) {
        stage_each_way(kinds[i], check);
        assert_ok(drl_pathway_force(stage.viewport, NULL));
    }
}

static void check_two_rows(void) {
    for (uint32_t i = 0; i < DRL_COUNT_OF(kinds); i++) {
        assert_shown(x_of(i), 2, GREEN);
        assert_shown(x_of(i), -2, RED);
    }
    assert_shown(x_of(0) + 0.5f, 2, BLACK);
    assert_shown(x_of(1) + 0.3f, 2, BLACK);
}

Test(materials, one_shader_moves_and_colours_every_kind_even_from_outside_the_view) {
    drl_material_desc desc = unlit_with(&test_instance_code);
    const drl_material material = drl_material_create(stage.assets, &desc);
    drl_entity top[6];
    drl_entity bottom[6];
    add_one_of_each(material, 22, top);
    add_one_of_each(material, -22, bottom);
    for (uint32_t i = 0; i < DRL_COUNT_OF(kinds); i++) {
        drl_set(stage.world, top[i], drl_instance_data, .values = {0, 1, 0, -20});
        drl_set(stage.world, bottom[i], drl_instance_data, .values = {1, 0, 0, 20});
    }
    cr_assert_eq(stage_draw().visible, 0, "with no margin, all are culled");
    desc.bounds_margin = 20;
    assert_ok(drl_material_set(stage.assets, material, &desc));
    on_every_pathway(check_two_rows);
    cr_assert_eq(test_log_count(""), 0, "%s", test_log_last());

    stage_draw();
    test_allocator_fail_after(0);
    stage_draw();
    cr_assert_not(test_allocator_has_failed(), "a still frame allocates nothing");
    test_allocator_fail_after(-1);
}

static void draw_with_material(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    drl_draw_list_desc list = {.material = *(drl_material *)user};
    drl_graph_pass_desc pass = {.name = "moved", .colors = {drl_graph_find(graph, "color")}};
    pass.draws = drl_graph_draw_list(graph, &list);
    drl_graph_pass(graph, &pass);
    list.is_on_screen = true;
    pass.draws = drl_graph_draw_list(graph, &list);
    drl_graph_pass(graph, &pass);
}

static void check_moved_by_the_list(void) {
    for (uint32_t i = 0; i < DRL_COUNT_OF(kinds); i++) {
        assert_shown(x_of(i), 2, GREEN);
    }
    assert_shown(0, -2, RED);
    assert_pixel(10, 10, BLUE);
}

Test(materials, a_draw_lists_material_brings_drawables_into_view_by_its_own_margin) {
    drl_material_desc desc = unlit_with(&test_instance_code);
    desc.bounds_margin = 20;
    drl_material material = drl_material_create(stage.assets, &desc);
    drl_entity row[6];
    add_one_of_each((drl_material){0}, 22, row);
    for (uint32_t i = 0; i < DRL_COUNT_OF(kinds); i++) {
        drl_set(stage.world, row[i], drl_instance_data, .values = {0, 1, 0, -20});
    }
    /* Enough for the index to build blocks, and for a pathway to cull on the device. Their scale
     * doubles the distance that they move. */
    for (int i = 0; i < 600; i++) {
        const drl_entity cube = stage_add(0, -42, 0);
        drl_edit(stage.world, cube, drl_transform)->scale = drl_vec3(2, 2, 2);
        drl_set(stage.world, cube, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets));
        drl_set(stage.world, cube, drl_instance_data, .values = {1, 0, 0, 20});
    }
    const drl_entity on_screen = stage_add(10, -10, 0);
    drl_set(stage.world, on_screen, drl_sprite, .size = {{4, 4}}, .facing = DRL_FACING_SCREEN);
    drl_set(stage.world, on_screen, drl_instance_data, .values = {0, 0, 1, 20});
    assert_ok(drl_feature_add(stage.viewport, &(drl_feature_desc){.name = "moved",
                                                                  .stage = DRL_AFTER_OPAQUE,
                                                                  .build = draw_with_material,
                                                                  .user = &material}));
    cr_assert_eq(stage_draw().visible, 0, "the camera's own lists have no margin");
    check_moved_by_the_list();
    assert_ok(drl_pathway_force(stage.viewport, "static_mesh.vulkan.indirect"));
    stage_each_way(NULL, check_moved_by_the_list);
}

static void check_mixed_maps(void) {
    for (uint32_t i = 0; i < DRL_COUNT_OF(kinds); i++) {
        assert_shown(x_of(i), 0, 0x4080C0);
    }
}

Test(materials, a_shader_reads_three_custom_maps_beside_the_drawables_own_texture) {
    drl_material_desc desc = unlit_with(&test_maps_code);
    desc.blend = DRL_BLEND_ALPHA;
    desc.custom_map.texture = one_color(0xFF400000);
    desc.second_custom_map.texture = one_color(0xFF008000);
    desc.third_custom_map.texture = one_color(0xFF0000C0);
    drl_entity row[6];
    add_one_of_each(drl_material_create(stage.assets, &desc), 0, row);
    on_every_pathway(check_mixed_maps);
}

static void check_lit_and_screen_sprites(void) {
    assert_shown(0, 0, grey(chalk_under(1, 1)));
    assert_pixel(10, 10, WHITE);
}

Test(materials, a_lit_material_lights_a_sprite_unless_that_is_on_the_screen) {
    const drl_material_desc desc = chalk();
    const drl_material material = drl_material_create(stage.assets, &desc);
    stage_add_sun(drl_vec3(0, 0, 5), DRL_MAKE(drl_directional_light, .intensity = 1));
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .material = material);
    drl_set(stage.world, stage_add(10, 10, 0), drl_sprite, .material = material, .size = {{8, 8}},
            .facing = DRL_FACING_SCREEN);
    stage_each_way("sprite", check_lit_and_screen_sprites);
}

static void check_shadow(void) {
    assert_shown(-2, 0, BLACK);
    cr_assert_neq(pixel_of(stage.picture, 96, 64), BLACK);
}

Test(materials, a_mesh_that_is_moved_into_the_light_from_far_away_casts_a_shadow) {
    drl_material_desc desc = unlit_with(&test_instance_code);
    desc.bounds_margin = 500;
    stage_add_sun(drl_vec3(5, 0, 5), DRL_MAKE(drl_directional_light, .casts_shadows = true));
    stage_add_chalk(drl_vec3(0, 0, -0.5f), drl_vec3(8, 8, 1));
    const drl_entity caster = stage_add(0, -500, 2);
    drl_set(stage.world, caster, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
            .material = drl_material_create(stage.assets, &desc));
    drl_set(stage.world, caster, drl_instance_data, .values = {0, 1, 0, 500});
    stage_each_way(NULL, check_shadow);
}

static uint32_t ids[STAGE_SIZE][STAGE_SIZE];

static void keep_ids(const void *bytes, size_t size, void *user) {
    (void)user;
    cr_assert_eq(size, sizeof(ids));
    memcpy(ids, bytes, size);
}

static void build_ids(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    const drl_image image =
        drl_graph_image(graph, &(drl_image_desc){.name = "ids", .format = DRL_FORMAT_R32UI});
    const drl_draw_list list =
        drl_graph_draw_list(graph, &(drl_draw_list_desc){.material = *(drl_material *)user});
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "ids", .colors = {image}, .draws = list});
    drl_graph_read_back(graph, &(drl_read_back_desc){.image = image, .on_done = keep_ids});
}

static uint32_t id_at(float x) {
    return ids[STAGE_SIZE / 2][(int)(STAGE_SIZE * (0.5f + x / 8))];
}

static void check_ids(void) {
    stage_draw();
    memset(ids, 0xAA, sizeof(ids));
    stage_draw();
    for (uint32_t i = 0; i < DRL_COUNT_OF(kinds); i++) {
        cr_assert_eq(id_at(x_of(i)), UINT32_MAX - i, "%s: %s", stage.route, kinds[i]);
    }
    cr_assert_eq(id_at(x_of(0) + 0.5f), 0,
                 "the clear half of the sprite shows no id, nor the sky's");
    cr_assert_eq(id_at(x_of(1) + 0.3f), 0, "nor does the space beside the glyph");
}

Test(materials, a_draw_lists_material_writes_the_ids_of_every_kind_and_leaves_out_the_sky) {
    const drl_material_desc desc = unlit_with(&test_ids_code);
    drl_material material = drl_material_create(stage.assets, &desc);
    drl_entity row[6];
    add_one_of_each((drl_material){0}, 0, row);
    for (uint32_t i = 0; i < DRL_COUNT_OF(kinds); i++) {
        drl_set(stage.world, row[i], drl_instance_data, .ids[0] = UINT32_MAX - i);
    }
    drl_add(stage.world, drl_create(stage.world), drl_sky);
    /* The portable mesh pathway lights by the vertex, so the pictures agree only with no light. */
    drl_edit(stage.world, row[5], drl_static_mesh)->material = stage_unlit(RED, 1);
    assert_ok(drl_feature_add(stage.viewport, &(drl_feature_desc){.name = "ids",
                                                                  .stage = DRL_AFTER_OPAQUE,
                                                                  .build = build_ids,
                                                                  .user = &material}));
    on_every_pathway(check_ids);
    cr_assert_eq(test_log_count(""), 0, "%s", test_log_last());
    stage_each_way("sky", check_ids);
    cr_assert_eq(test_log_count("leaves out"), 0);
}

Test(materials, maps_that_are_not_flat_and_bad_margins_are_refused) {
    drl_material_desc desc = drl_material_defaults();
    desc.second_custom_map.texture = drl_texture_create(
        stage.assets, &(drl_texture_desc){.width = 2, .height = 2, .type = DRL_IMAGE_CUBE});
    cr_assert_neq(desc.second_custom_map.texture.generation, 0, "%s", drl_error_message());
    cr_assert_eq(drl_material_create(stage.assets, &desc).generation, 0);
    assert_failure(DRL_ERROR_ARGUMENT, "second_custom_map must be a 2D texture");

    desc = drl_material_defaults();
    const float margins[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < DRL_COUNT_OF(margins); i++) {
        desc.bounds_margin = margins[i];
        cr_assert_eq(drl_material_create(stage.assets, &desc).generation, 0);
        assert_failure(DRL_ERROR_ARGUMENT, "bounds_margin");
    }
}

Test(materials, particles_out_of_view_upload_nothing_and_come_back_up_to_date) {
    const drl_material_desc desc = unlit_with(&test_instance_code);
    const drl_entity emitter = stage_add(0, 0, 0);
    drl_set(stage.world, emitter, drl_particles, .rate = 100, .start_size = 1, .end_size = 1,
            .is_in_world = false, .material = drl_material_create(stage.assets, &desc));
    drl_set(stage.world, emitter, drl_instance_data, .values = {1, 0, 0, 0});
    assert_ok(drl_world_advance(stage.world, 0.1));
    stage_draw();
    assert_shown(0, 0, RED);

    drl_edit(stage.world, emitter, drl_transform)->position.x = 100;
    drl_set(stage.world, emitter, drl_instance_data, .values = {0, 1, 0, 0});
    assert_ok(drl_world_advance(stage.world, 0.1));
    const drl_frame_report hidden = stage_draw();
    cr_assert_eq(hidden.record_bytes_uploaded, 0);
    cr_assert_eq(hidden.draw_calls, 0);

    drl_edit(stage.world, stage.camera, drl_transform)->position.x = 102;
    stage_draw();
    assert_shown(-2, 0, GREEN);
}

static void check_only_the_sound_sprite(void) {
    assert_shown(0, 2, GREEN);
    for (uint32_t i = 0; i < DRL_COUNT_OF(kinds); i++) {
        assert_shown(x_of(i), -2, BLACK);
    }
}

Test(materials, a_shader_that_the_driver_refuses_is_reported_and_the_rest_is_drawn) {
    static const drl_program_code broken = {
        .name = "broken",
        .stages[DRL_STAGE_VERTEX].glsl = "#version 330 core\nvoid main() { typo = 1; }\n",
    };
    const drl_material_desc desc = unlit_with(&broken);
    drl_entity row[6];
    add_one_of_each(drl_material_create(stage.assets, &desc), -2, row);
    drl_set(stage.world, stage_add(0, 2, 0), drl_sprite, .material = stage_unlit(GREEN, 1));
    stage_each_way(NULL, check_only_the_sound_sprite);
    const int reports = test_log_count("broken");
    cr_assert_gt(reports, 0);
    stage_draw();
    cr_assert_eq(test_log_count("broken"), reports);
}

static drl_result open_without_shaders(const drl_device_desc *desc, drl_device **device,
                                       void *user) {
    (void)desc;
    (void)user;
    *device = drl_allocate(1, sizeof(**device));
    (*device)->max_texture_size = DRL_TEXTURE_MAX_SIZE;
    return DRL_OK;
}

Test(materials, a_backend_with_no_shaders_says_once_that_a_mesh_loses_its_own) {
    drl_backend backend = *drl_null_backend();
    backend.name = "plain";
    backend.open = open_without_shaders;
    stage_close();
    stage_open_on(&backend);
    const drl_material_desc desc = unlit_with(&test_maps_code);
    drl_set(stage.world, stage_add(0, 0, 0), drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
            .material = drl_material_create(stage.assets, &desc));
    stage_draw();
    stage_draw();
    cr_assert_eq(test_log_count("without the shader test_maps"), 1);
}
