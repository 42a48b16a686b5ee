#include "core/assets/formats/byte_order.h"
#include "core/assets/formats/crc32.h"
#include "core/assets/formats/shader_file.h"
#include "tests/support/files.h"
#include "tests/support/shader_tool.h"
#include "tests/support/stage.h"

#include <stdio.h>

STAGE_SUITE(shader_assets);

static void compile(const char *include, const char *statement_start, const char *rgb) {
    char source[512];
    snprintf(source, sizeof(source),
             "#pragma stages vertex fragment\n#include \"%s\"\n#ifdef DRL_FRAGMENT\n"
             "%s = vec4(%s, 1); }\n#endif\n",
             include, statement_start, rgb);
    assert_quiet_success(test_compile_shader(source, ""));
}

static void compile_material(const char *rgb) {
    compile("material.glsl", "void drl_shade(inout drl_surface surface) { surface.color", rgb);
}

static void compile_effect(const char *rgb) {
    compile("full_screen.glsl", "void main() { drl_output", rgb);
}

static drl_shader load(void) {
    const drl_shader shader =
        drl_shader_load(stage.assets, test_scratch_path("paint.drlshader").text);
    cr_assert_neq(shader.generation, 0, "%s", drl_error_message());
    return shader;
}

static drl_material material_of(drl_shader shader) {
    drl_material_desc desc = drl_material_defaults();
    desc.is_unlit = true;
    desc.shader = drl_shader_code(stage.assets, shader);
    return drl_material_create(stage.assets, &desc);
}

static drl_entity add_sprite(float x, drl_material material) {
    const drl_entity entity = stage_add(x, 0, 0);
    drl_set(stage.world, entity, drl_sprite, .material = material);
    return entity;
}

static void assert_drawn(uint32_t rgb) {
    stage_draw();
    assert_shown(0, 0, rgb);
}

static void check_green(void) {
    assert_shown(0, 0, GREEN);
}

Test(shader_assets, an_edit_shows_after_a_reload_and_a_bad_file_leaves_the_old_code) {
    compile_material("1, 0, 0");
    const drl_shader shader = load();
    add_sprite(0, material_of(shader));
    assert_drawn(RED);
    test_allocator_fail_after(0);
    cr_assert_eq(drl_shaders_reload_changed(stage.assets), 0);
    cr_assert_not(test_allocator_has_failed());
    test_allocator_fail_after(-1);

    compile_material("0, 1, 0");
    cr_assert_eq(drl_shaders_reload_changed(stage.assets), 1);
    stage_each_way(NULL, check_green);

    const char text[] = "#pragma stages vertex fragment";
    test_write_file("paint.drlshader", text, strlen(text));
    cr_assert_eq(drl_shaders_reload_changed(stage.assets), 0);
    cr_assert_eq(drl_shaders_reload_changed(stage.assets), 0);
    cr_assert_eq(test_log_count("paint.drlshader: it is not a compiled shader"), 1);
    cr_assert_eq(drl_shader_reload(stage.assets, shader), DRL_ERROR_FORMAT);
    assert_drawn(GREEN);
}

Test(shader_assets, loads_are_counted_and_a_reused_slot_draws_its_new_code) {
    compile_material("1, 0, 0");
    const drl_shader shader = load();
    cr_assert_eq(load().index, shader.index);
    const drl_program_code *address = drl_shader_code(stage.assets, shader);
    const drl_material material = material_of(shader);
    const drl_entity sprite = add_sprite(0, material);
    assert_ok(drl_shader_release(stage.assets, shader));
    assert_ok(drl_shader_release(stage.assets, shader));
    assert_drawn(RED);
    assert_ok(drl_material_release(stage.assets, material));
    cr_assert_null(drl_shader_code(stage.assets, shader));
    cr_assert_eq(drl_shader_reload(stage.assets, shader), DRL_ERROR_STALE);

    compile_material("0, 0, 1");
    const drl_shader next = load();
    cr_assert_eq(drl_shader_code(stage.assets, next), address);
    drl_edit(stage.world, sprite, drl_sprite)->material = material_of(next);
    assert_drawn(BLUE);
}

Test(shader_assets, the_programs_of_freed_shaders_are_released) {
    compile_material("1, 0, 0");
    const drl_shader shader = load();
    const drl_material material = material_of(shader);
    const drl_entity sprite = add_sprite(0, material);
    for (int frame = 0; frame < 4; frame++) {
        assert_drawn(RED);
    }
    drl_edit(stage.world, sprite, drl_sprite)->material = (drl_material){0};
    assert_drawn(WHITE);
    assert_ok(drl_material_release(stage.assets, material));
    assert_ok(drl_shader_release(stage.assets, shader));
    const long blocks = test_allocator_live_blocks();
    for (int frame = 0; frame < 4; frame++) {
        assert_drawn(WHITE);
    }
    cr_assert_lt(test_allocator_live_blocks(), blocks - 2);
}

static void build_fill(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    drl_graph_pass(
        graph, &(drl_graph_pass_desc){.name = "fill",
                                      .colors = {drl_graph_find(graph, "color")},
                                      .code = drl_shader_code(stage.assets, *(drl_shader *)user)});
}

Test(shader_assets, passes_and_effects_follow_reloads) {
    compile_effect("1, 0, 0");
    drl_shader shader = load();
    assert_ok(drl_feature_add(stage.viewport, &(drl_feature_desc){.name = "fill",
                                                                  .stage = DRL_AFTER_TRANSPARENT,
                                                                  .build = build_fill,
                                                                  .user = &shader}));
    assert_drawn(RED);
    compile_effect("0, 1, 0");
    assert_ok(drl_shader_reload(stage.assets, shader));
    assert_drawn(GREEN);
    assert_ok(drl_feature_remove(stage.viewport, "fill"));

    assert_ok(drl_effect_add(stage.viewport,
                             &(drl_effect_desc){.code = drl_shader_code(stage.assets, shader)}));
    assert_drawn(GREEN);
    compile_effect("0, 0, 1");
    assert_ok(drl_shader_reload(stage.assets, shader));
    assert_drawn(BLUE);
    assert_ok(drl_shader_release(stage.assets, shader));
    compile_effect("1, 0, 0");
    cr_assert_eq(drl_shaders_reload_changed(stage.assets), 1, "the effect holds the shader");
    assert_drawn(RED);
    assert_ok(drl_feature_remove(stage.viewport, "paint"));
    cr_assert_null(drl_shader_code(stage.assets, shader));
}

Test(shader_assets, an_effect_keeps_the_store_of_its_shader) {
    compile_effect("0, 0, 1");
    drl_assets *other = drl_assets_create();
    const drl_shader shader = drl_shader_load(other, test_scratch_path("paint.drlshader").text);
    assert_ok(
        drl_effect_add(stage.viewport, &(drl_effect_desc){.code = drl_shader_code(other, shader)}));
    drl_assets_destroy(other);
    assert_drawn(BLUE);
}

Test(shader_assets, a_material_refuses_full_screen_and_compute_shaders) {
    compile_effect("1, 0, 0");
    const drl_shader shader = load();
    cr_assert_eq(material_of(shader).generation, 0);
    assert_failure(DRL_ERROR_ARGUMENT, "a material's shader, paint, is a full-screen shader");

    assert_quiet_success(test_compile_shader(
        "#pragma stages compute\nlayout(local_size_x = 1) in;\nvoid main() {}\n", ""));
    assert_ok(drl_shader_reload(stage.assets, shader));
    drl_material_desc desc = drl_material_defaults();
    desc.shader = drl_shader_code(stage.assets, shader);
    cr_assert_eq(drl_material_set(stage.assets, stage_unlit(RED, 1), &desc), DRL_ERROR_ARGUMENT);
    assert_failure(DRL_ERROR_ARGUMENT, "a material's shader, paint, is a compute shader");
}

Test(shader_assets, a_material_takes_a_vertex_stage_of_its_own_but_no_full_screen_reload) {
    assert_quiet_success(test_compile_shader(
        "#pragma stages vertex fragment\n#include \"pass.glsl\"\nvoid main() {\n#ifdef DRL_VERTEX\n"
        "drl_set_position(vec4(drl_position.xy * 0.5, DRL_VERTEX_INDEX < 0, 1));\n"
        "#else\ndrl_output = vec4(0, 1, 0, 1);\n#endif\n}\n",
        ""));
    const drl_shader shader = load();
    drl_set(stage.world, stage_add(0, 0, 0), drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
            .material = material_of(shader));
    assert_drawn(GREEN);

    compile_effect("1, 0, 0");
    cr_assert_eq(drl_shader_reload(stage.assets, shader), DRL_ERROR_CONFLICT);
    assert_failure(DRL_ERROR_CONFLICT,
                   "a material uses the shader, and the new code is a full-screen shader");
    assert_drawn(GREEN);
}

static drl_blob read_compiled(void) {
    drl_blob file = {0};
    assert_ok(drl_file_read(test_scratch_path("paint.drlshader").text, &file));
    return file;
}

Test(shader_assets, a_scene_names_a_shaders_file_and_stores_one_from_memory) {
    compile_material("1, 0, 0");
    const drl_blob file = read_compiled();
    const drl_shader in_memory = drl_shader_load_memory(stage.assets, file.data, file.size);
    drl_free(file.data);
    cr_assert_eq(drl_shader_reload(stage.assets, in_memory), DRL_ERROR_CONFLICT);
    add_sprite(-2, material_of(in_memory));
    drl_set(stage.world, add_sprite(0, material_of(load())), drl_instance_data,
            .ids[2] = UINT32_MAX);
    const test_path path = test_scratch_path("scene.json");
    assert_ok(drl_scene_save(stage.world, stage.assets, path.text, NULL));

    compile_material("0, float(drl_instance_ids.z == 0xFFFFFFFFu), 0");
    stage_close();
    stage_open();
    drl_destroy(stage.world, stage.camera);
    cr_assert_neq(drl_scene_load(stage.world, stage.assets, path.text, NULL).generation, 0, "%s",
                  drl_error_message());
    assert_drawn(GREEN);
    assert_shown(-2, 0, RED);
    cr_assert_eq(test_log_count(""), 0, "%s", test_log_last());
}

static drl_shader load_with_checksum(uint8_t *bytes, size_t size) {
    drl_crc_table table;
    drl_crc_table_fill(&table);
    const drl_bytes body = drl_bytes_from((drl_bytes){bytes, size}, DRL_SHADER_HEADER_SIZE);
    drl_put_little_endian(bytes + DRL_SHADER_HEADER_SIZE - 4, 4, drl_crc32(&table, body));
    return drl_shader_load_memory(stage.assets, bytes, size);
}

static void assert_refused_with(drl_blob file, size_t offset, uint8_t byte, const char *message) {
    const uint8_t original = file.data[offset];
    file.data[offset] = byte;
    cr_assert_eq(load_with_checksum(file.data, file.size).generation, 0);
    cr_assert_not_null(strstr(drl_error_message(), message), "%s", drl_error_message());
    file.data[offset] = original;
}

Test(shader_assets, a_bad_file_is_refused_with_the_cause) {
    assert_quiet_success(test_compile_shader(
        "#pragma stages compute\nlayout(local_size_x = 1) in;\n"
        "DRL_IMAGE(1, r32ui, uimage2D);\nDRL_INPUT(2, samplerCube);\nvoid main() {\n"
        "imageStore(drl_image1, ivec2(0), uvec4(textureLod(drl_input2, vec3(1.0), 0.0))); }\n",
        ""));
    const drl_program_layout *layout = &drl_shader_code(stage.assets, load())->layout;
    cr_assert(layout->storage_images[1].is_used &&
              layout->storage_images[1].format == DRL_FORMAT_R32UI);
    cr_assert(layout->inputs[2].type == DRL_IMAGE_CUBE &&
              layout->inputs[2].format == DRL_FORMAT_RGBA16F);

    const drl_blob file = read_compiled();
    file.data[file.size / 2] ^= 1;
    cr_assert_eq(drl_shader_load_memory(stage.assets, file.data, file.size).generation, 0);
    assert_failure(DRL_ERROR_FORMAT, "checksum");
    file.data[file.size / 2] ^= 1;
    for (size_t size = 1; size < file.size; size++) {
        cr_assert_eq(load_with_checksum(file.data, size).generation, 0, "cut to %zu bytes", size);
    }
    assert_refused_with(file, 8, 2, "version 2");
    assert_refused_with(file, 19, 0xFF, "ends too early");
    assert_refused_with(file, 25, 'x', "no terminator");
    assert_refused_with(file, 60, 9, "unknown kind of image");
    assert_refused_with(file, 180, 0, "is not SPIR-V");
    assert_refused_with(file, file.size - 1, 1, "too many translations");
    drl_free(file.data);
}

Test(shader_assets, running_out_of_memory_is_a_failure_that_leaks_nothing) {
    compile_effect("1, 0, 0");
    drl_shader shader = {0};
    for (long successes = 0; !shader.generation; successes++) {
        test_allocator_fail_after(successes);
        shader = drl_shader_load(stage.assets, test_scratch_path("paint.drlshader").text);
        cr_assert(shader.generation || drl_error_code() == DRL_ERROR_MEMORY, "%s",
                  drl_error_message());
    }
    test_allocator_fail_after(-1);
}
