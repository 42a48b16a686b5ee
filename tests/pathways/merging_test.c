/* Merged draws: many meshes and materials in a few draw calls, with the picture of one call for
 * each. */
#include "core/device/layer.h"
#include "core/viewport/state.h"
#include "pathways/packet/merging/merging_state.h"
#include "tests/support/lit.h"
#include "tests/support/twin.h"

#include <stdlib.h>

STAGE_SUITE(merging);

enum {
    SIDE = 12,
    COUNT = SIDE * SIDE,
};

static drl_entity things[COUNT];
static drl_mesh meshes[COUNT];
static drl_material materials[COUNT];
static drl_texture textures[COUNT];

static uint32_t color_of(int number) {
    return ((uint32_t)number * 0x9E3779u | 0x303030) & WHITE;
}

static vec2s place_of(int number) {
    const int row = number / SIDE;
    return (vec2s){{((float)(number % SIDE) - 5.5f) * 0.625f, ((float)row - 5.5f) * 0.625f}};
}

static drl_mesh_part square_of(float half, vec3s corners[4]) {
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    static const vec2s uvs[] = {{{0, 1}}, {{1, 1}}, {{0, 0}}, {{1, 0}}};
    for (int i = 0; i < 4; i++) {
        corners[i] = drl_vec3(i % 2 ? half : -half, i / 2 ? half : -half, 0);
    }
    return (drl_mesh_part){
        .vertex_count = 4, .positions = corners, .uvs = uvs, .index_count = 6, .indices = indices};
}

/* Each has a mesh, a material and a texture of its own. Every seventh is mirrored. */
static void add_things(void) {
    for (int i = 0; i < COUNT; i++) {
        vec3s corners[4];
        const drl_mesh_part part = square_of(0.15f + 0.001f * (float)i, corners);
        meshes[i] = drl_mesh_create(stage.assets, &part, 1);
        textures[i] = stage_texture(1, 1, (const uint32_t[]){0xFF000000 | color_of(i)});
        drl_material_desc desc = drl_material_defaults();
        desc.is_unlit = true;
        desc.color_map.texture = textures[i];
        materials[i] = drl_material_create(stage.assets, &desc);
        things[i] = stage_add(place_of(i).x, place_of(i).y, 0);
        drl_edit(stage.world, things[i], drl_transform)->scale.x = i % 7 ? 1 : -1;
        drl_set(stage.world, things[i], drl_static_mesh, .mesh = meshes[i],
                .material = materials[i]);
    }
}

static void assert_thing(int number, uint32_t rgb) {
    assert_shown(place_of(number).x, place_of(number).y, rgb);
}

static void check_things(void) {
    for (int i = 0; i < COUNT; i++) {
        assert_thing(i, color_of(i));
    }
}

Test(merging, draw_calls_follow_neither_meshes_nor_materials) {
    add_things();
    cr_assert_eq(stage_draw().draw_calls, 2, "one for each winding");
    cr_assert_eq(stage_each_way("static_mesh", check_things), 8);
}

Test(merging, opengl_3_3_draws_the_same_from_commands_on_the_cpu) {
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    setenv("MESA_EXTENSION_OVERRIDE", "-GL_ARB_buffer_storage -GL_ARB_base_instance", 1);
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    assert_ok(drl_viewport_switch_backend(stage.viewport, "opengl"));
    cr_assert(!(drl_viewport_device(stage.viewport)->capabilities & DRL_CAN_DRAW_INDIRECT));
    assert_ok(drl_pathway_force(stage.viewport, "static_mesh.opengl.merged"));
    add_things();
    cr_assert_eq(stage_draw().draw_calls, COUNT);
    check_things();
}

Test(merging, changes_to_textures_materials_and_meshes_show_in_the_next_frame) {
    add_things();
    stage_draw();
    drl_material_desc desc = *drl_material_get(stage.assets, materials[1]);
    desc.color_map.texture = textures[2];
    assert_ok(drl_material_set(stage.assets, materials[1], &desc));
    stage_draw();
    assert_thing(1, color_of(2));

    assert_ok(drl_texture_write(stage.assets, textures[3], (drl_range){0, 1},
                                (const uint8_t[]){255, 0, 0, 255}));
    vec3s corners[4];
    const drl_mesh_part speck = square_of(0.001f, corners);
    assert_ok(drl_mesh_replace(stage.assets, meshes[4], &speck, 1));
    assert_ok(drl_destroy(stage.world, things[5]));
    assert_ok(drl_mesh_release(stage.assets, meshes[5]));
    stage_draw();
    assert_thing(3, RED);
    assert_thing(4, BLACK);
    assert_thing(5, BLACK);
    assert_thing(6, color_of(6));
}

Test(merging, an_edit_to_one_material_or_texture_outdates_that_material_alone) {
    add_things();
    stage_draw();
    drl_material_desc desc = *drl_material_get(stage.assets, materials[7]);
    desc.color = (drl_color){0, 0, 0, 1};
    assert_ok(drl_material_set(stage.assets, materials[7], &desc));
    assert_ok(drl_texture_write(stage.assets, textures[9], (drl_range){0, 1},
                                (const uint8_t[]){255, 0, 0, 255}));
    const drl_kind kind = drl_kind_find(stage.viewport, "static_mesh");
    const drl_pathway_context *context =
        &stage.viewport->scene.kinds.items[kind.id - 1]->pathway->context;
    drl_material_table *table = &drl_merging_state_of(context)->merger.materials;
    drl_material_table_apply_asset_changes(context, table);
    for (int i = 0; i < COUNT; i++) {
        const uint32_t entry = drl_material_entry_index(materials[i].index, false);
        cr_assert_eq(table->entries.items[entry].epoch != table->epoch, i == 7 || i == 9);
    }
    const uint32_t texel_count = table->texels.count;
    stage_draw();
    cr_assert_eq(table->texels.count, texel_count);
    assert_thing(7, BLACK);
    assert_thing(9, RED);
    assert_thing(8, color_of(8));
}

Test(merging, materials_with_extensions_and_map_transforms_share_their_draws) {
    add_things();
    stage_add_sun(drl_vec3(0.2f, 0.1f, 1), DRL_MAKE(drl_directional_light));
    const drl_texture stripes = stage_texture(2, 1, (const uint32_t[]){0xFFFF2020, 0xFF2020FF});
    for (int i = 0; i < COUNT; i++) {
        drl_material_desc desc = drl_material_defaults();
        desc.color_map.texture = stripes;
        desc.color_map.offset.x = 0.1f + 0.37f * (float)i;
        desc.clearcoat = (float)(i % 5 + 1) / 5;
        desc.clearcoat_roughness = (float)(i % 3 + 2) / 8;
        desc.sheen_color = (drl_color){1, (float)(i % 2), 1, 1};
        desc.specular_color = (drl_color){20, 20, (float)(i % 20), 1};
        desc.specular_color_map.texture = textures[i];
        assert_ok(drl_material_set(stage.assets, materials[i], &desc));
    }
    cr_assert_eq(stage_draw().draw_calls, 2, "one for each winding");
    drl_viewport *twin = twin_create("static_mesh.vulkan.instanced");
    cr_assert_eq(twin_count_differences(twin), 0);
    drl_viewport_destroy(twin);
    assert_ok(drl_viewport_switch_backend(stage.viewport, "opengl"));
    cr_assert_eq(stage_draw().draw_calls, 2);
    twin = twin_create("static_mesh.opengl.instanced");
    cr_assert_eq(twin_count_differences(twin), 0);
    drl_viewport_destroy(twin);
    cr_assert_gt(stage_covered(), 2000);
}

Test(merging, a_map_that_becomes_a_cameras_target_shows_what_the_camera_drew) {
    add_things();
    const drl_texture screen = drl_texture_create(
        stage.assets, &(drl_texture_desc){.width = 1,
                                          .height = 1,
                                          .pixels = (const uint8_t[]){255, 0, 0, 255},
                                          .no_mipmaps = true});
    drl_material_desc desc = *drl_material_get(stage.assets, materials[9]);
    desc.color_map.texture = screen;
    assert_ok(drl_material_set(stage.assets, materials[9], &desc));
    stage_draw();
    assert_thing(9, RED);
    drl_set(stage.world, stage_add(0, 0, 0), drl_camera, .target = screen, .layers = DRL_LAYER(5),
            .background = {0, 1, 0, 1});
    stage_draw();
    assert_thing(9, GREEN);
    assert_thing(10, color_of(10));
}

Test(merging, a_still_frame_allocates_and_uploads_nothing) {
    add_things();
    for (int frame = 0; frame < 4; frame++) {
        stage_draw();
    }
    const uint64_t allocations = drl_allocation_count();
    assert_ok(drl_viewport_draw(stage.viewport));
    cr_assert_eq(drl_allocation_count(), allocations);
    cr_assert_eq(drl_viewport_report(stage.viewport).asset_bytes_uploaded, 0);
}

Test(merging, a_new_tint_sends_its_sixteen_bytes_and_nothing_more) {
    add_things();
    stage_draw();
    drl_edit(stage.world, things[20], drl_static_mesh)->tint = (drl_color){0, 0, 0, 1};
    const drl_frame_report report = stage_draw();
    cr_assert(report.proxies_updated == 1 && report.record_bytes_uploaded == sizeof(drl_color));
    assert_thing(20, BLACK);
}

static void check_rings(void) {
    assert_seen(drl_vec3(0, 0, -4), RED);
    assert_seen(drl_vec3(10, 0, -12), GREEN);
    assert_seen(drl_vec3(0, 40, -60), BLACK);
}

Test(merging, the_device_chooses_the_levels_of_a_popular_mesh) {
    const drl_material_desc any = chalk();
    drl_mesh_part levels[] = {stage_square(&any), stage_square(&any)};
    levels[0].material = stage_unlit(RED, 1);
    levels[0].min_size = 0.4f;
    levels[1].material = stage_unlit(GREEN, 1);
    levels[1].max_size = 0.4f;
    levels[1].min_size = 0.05f;
    const drl_mesh mesh = drl_mesh_create(stage.assets, levels, DRL_COUNT_OF(levels));
    const vec3s places[] = {{{0, 0, -4}}, {{10, 0, -12}}, {{0, 40, -60}}};
    for (int i = 0; i < 300; i++) {
        const vec3s place = places[i % 3];
        drl_set(stage.world, stage_add(place.x, place.y, place.z), drl_static_mesh, .mesh = mesh);
    }
    stage_look(glms_vec3_zero(), DRL_FORWARD);
    stage_each_way("static_mesh", check_rings);
    assert_ok(drl_pathway_force(stage.viewport, "static_mesh.opengl.indirect"));
    stage_draw();
    cr_assert_str_eq(drl_viewport_times(stage.viewport)->passes[0].name, "compute");
}

Test(merging, textures_of_many_sizes_leave_few_layers_idle) {
    static const uint8_t black[200 * 200 * 4];
    add_things();
    for (int i = 0; i < COUNT; i++) {
        drl_material_desc desc = drl_material_defaults();
        const drl_texture_desc size = {
            .width = 200, .height = 200 - (uint32_t)i / 3, .pixels = black};
        desc.color_map.texture = drl_texture_create(stage.assets, &size);
        assert_ok(drl_material_set(stage.assets, materials[i], &desc));
    }
    stage_draw();
    const drl_texture_arrays *arrays = &stage.viewport->owner.device->layer->textures.arrays;
    uint32_t layers = 0;
    for (uint32_t i = 0; i < arrays->count; i++) {
        layers += arrays->items[i].image ? arrays->items[i].image->layers : 0;
    }
    cr_assert(layers >= COUNT && layers <= 2 * COUNT, "%u layers", layers);
}
