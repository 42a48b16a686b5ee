#include "tests/core/assets/obj_fixture.h"

#include <stdio.h>
#include <sys/stat.h>

ASSET_SUITE(mtl);

static const drl_material_desc *material_of(const drl_model_data *model, uint32_t part) {
    return drl_material_get(test_store, obj_part(model, 0, part)->material);
}

static const drl_material_desc *load_material(const char *properties) {
    char text[1000];
    snprintf(text, sizeof(text), "newmtl Material #1\n%s\n", properties);
    obj_write("library.mtl", text);
    return material_of(obj_load("mtllib library.mtl\nusemtl Material #1\n" OBJ_TRIANGLE "f 1 2 3"),
                       0);
}

#define write_row(name, ...)                                                                       \
    assert_ok(drl_png_save(test_scratch_path(name).text, sizeof((uint8_t[]){__VA_ARGS__}) / 4, 1,  \
                           (uint8_t[]){__VA_ARGS__}))

static const uint8_t *pixels_of(drl_map map, drl_format format) {
    const drl_texture_data *data = drl_texture_get(test_store, map.texture);
    cr_assert(data && data->format == format);
    return data->levels[0].pixels;
}

Test(mtl, factors_become_metallic_and_roughness) {
    const drl_material_desc *desc =
        load_material("\tKd 0.1 0.2 0.3 # blue\nKe 2\nNs 360\nd 0.25\nTr 0.5\nillum 2\nNi 1.45");
    assert_floats(&desc->color, 0.1f, 0.2f, 0.3f, 0.25f);
    assert_floats(&desc->emission, 2, 2, 2);
    assert_floats(&desc->roughness, 0.4f);
    cr_assert(desc->blend == DRL_BLEND_ALPHA && desc->metallic == 0 && desc->is_double_sided);

    desc = load_material("Pr 0.3\nPm 0.7\nNs 1000\nTr 0.25\nKd spectral a.rfl");
    assert_floats(&desc->color, 1, 1, 1, 0.75f);
    cr_assert(desc->roughness == 0.3f && desc->metallic == 0.7f);

    desc = load_material("Kd 0 0 0\nKs 0.9 0.7 0.2");
    assert_floats(&desc->color, 0.9f, 0.7f, 0.2f, 1);
    cr_assert_eq(desc->metallic, 1);
    cr_assert_eq(load_material("Kd 0 0 0\nKs 0.5 0.5 0.5")->metallic, 0);

    desc = load_material("Ks 0 0 0\nNs 900\nTr 1.000000");
    cr_assert(desc->roughness == 1 && desc->blend == DRL_BLEND_OPAQUE && desc->color.a == 1);
}

Test(mtl, blender_gives_the_metallic_value_as_the_ambient_colour) {
    static const struct {
        const char *text;
        float metallic;
    } cases[] = {
        {"# Blender 4.0.2 MTL File: 'None'\n\nnewmtl a\nKa 0.75 0.75 0.75\nillum 3", 0.75f},
        {"# Blender MTL File\n# Material Count: 1\nnewmtl a\nillum 6\nKa 1 1 1", 1},
        {"# Blender MTL File\nnewmtl a\nKa 1 1 1\nillum 2", 0},
        {"# Blender MTL File\nnewmtl a\nKa 1 1 1\nillum 3\nPm 0.25", 0.25f},
        {"# Another tool\nnewmtl a\n# Blender\nKa 1 1 1\nillum 3", 0},
    };
    for (uint32_t i = 0; i < DRL_COUNT_OF(cases); i++) {
        obj_write("a.mtl", cases[i].text);
        const drl_model_data *model = obj_load("mtllib a.mtl\nusemtl a\n" OBJ_TRIANGLE "f 1 2 3");
        cr_assert_eq(material_of(model, 0)->metallic, cases[i].metallic, "%s", cases[i].text);
    }
}

Test(mtl, bad_values_are_skipped_with_one_warning) {
    write_row("a.png", 1, 2, 3, 255);
    const drl_material_desc *desc =
        load_material("Ns 360\nNs\nNs -nan(ind)\nKd 0.5, 0.5, 0.5\nKe 1 1\nbump -bm\nd 0.5\n"
                      "map_Kd -texres 512x512 a.png");
    assert_floats(&desc->roughness, 0.4f);
    assert_floats(&desc->color, 1, 1, 1, 0.5f);
    assert_array(uint8_t, pixels_of(desc->color_map, DRL_FORMAT_SRGBA8), 1, 2, 3);
    cr_assert_eq(test_log_count("library.mtl: line 3: Ns has 0 of the 1 numbers"), 1);
    cr_assert(test_log_count("(5 skipped in all)") == 1 && test_log_count("") == 1);
    cr_assert_eq(drl_error_code(), DRL_OK);
}

Test(mtl, several_libraries_are_read_and_their_names_may_have_spaces) {
    obj_write("my first.mtl", "newmtl a\nKd 1 0 0\nnewmtl a\nKd 1 1 1");
    obj_write("second.mtl", "newmtl b\nKd 0 1 0");
    obj_write("third", "newmtl c\nKd 0 0 1");
    const drl_model_data *model =
        obj_load(OBJ_TRIANGLE "usemtl a\nf 1 2 3\nmtllib My First.MTL ./second.mtl \"third\"\n"
                              "usemtl b\nf 1 2 3\nusemtl c\nf 1 2 3\nmtllib third");
    assert_floats(&material_of(model, 0)->color, 1, 0, 0);
    assert_floats(&material_of(model, 1)->color, 0, 1, 0);
    assert_floats(&material_of(model, 2)->color, 0, 0, 1);
    cr_assert_eq(test_log_count(""), 0);
}

Test(mtl, options_come_before_or_after_a_name) {
    write_row("1 - a.png", 128, 128, 255, 255);
    const drl_material_desc *desc = load_material(
        "Kd 0 0 0\nmap_Kd -blendu on -mm 0 1 -o 0.25 0.5 0 -clamp on -s 2 3 1 1 - a.png\n"
        "bump 1 - a.png -bm 0.5\nMAP_KE -s 4 \"1 - a.png\"");
    assert_floats(&desc->color, 1, 1, 1, 1);
    assert_floats(&desc->color_map.scale, 2, 3);
    /* The bottom edge, at 1, must land half way up. */
    assert_floats(&desc->color_map.offset, 0.25f, 0.5f - 3);
    cr_assert_eq(desc->color_map.sampler.wrap_v, DRL_WRAP_CLAMP);
    assert_array(uint8_t, pixels_of(desc->normal_map, DRL_FORMAT_RGBA8), 128, 128, 255, 255);
    cr_assert_eq(desc->normal_strength, 0.5f);
    assert_floats(&desc->emission_map.scale, 4, 1);
    assert_floats(&desc->emission, 1, 1, 1);
    cr_assert_eq(desc->emission_map.texture.index, desc->color_map.texture.index);
}

Test(mtl, images_are_found_by_paths_from_other_machines) {
    static const char *const statements[] = {
        "map_Kd textures\\oak BARK.PNG", "map_Kd .\\\\Textures\\\\Oak bark.png",
        "map_Kd C:\\Users\\Ann\\Textures\\Oak bark.png", "map_Kd /no/such/home/oak bark.png"};
    mkdir(test_scratch_path("Textures").text, 0777);
    write_row("Textures/Oak bark.png", 1, 2, 3, 255);
    for (uint32_t i = 0; i < DRL_COUNT_OF(statements); i++) {
        assert_array(uint8_t, pixels_of(load_material(statements[i])->color_map, DRL_FORMAT_SRGBA8),
                     1, 2, 3);
    }
    cr_assert_eq(test_log_count(""), 0);
}

Test(mtl, models_share_an_image_by_its_path) {
    write_row("atlas.png", 128, 128, 255, 255);
    const drl_material_desc first = *load_material("map_Kd atlas.png\nnorm atlas.png");
    const drl_material_desc second = *load_material("map_Kd ./atlas.png\nnorm atlas.png");
    const drl_texture atlas = drl_texture_load(test_store, test_scratch_path("atlas.png").text);
    cr_assert_eq(first.color_map.texture.index, atlas.index);
    cr_assert_eq(second.color_map.texture.index, atlas.index);
    cr_assert_eq(first.normal_map.texture.index, second.normal_map.texture.index);
    cr_assert_not_null(drl_texture_path(test_store, first.normal_map.texture));
}

Test(mtl, an_opacity_map_goes_into_the_colour_s_alpha) {
    write_row("leaf.png", 10, 20, 30, 255, 40, 50, 60, 0);
    write_row("mask.png", 255, 255, 255, 255, 100, 100, 100, 255);
    cr_assert_eq(load_material("map_Kd leaf.png")->blend, DRL_BLEND_OPAQUE);
    const drl_material_desc *desc = load_material("map_Kd leaf.png\nmap_d leaf.png");
    cr_assert_eq(desc->blend, DRL_BLEND_CUTOUT);
    assert_array(uint8_t, pixels_of(desc->color_map, DRL_FORMAT_SRGBA8), 10, 20, 30, 255, 40, 50,
                 60, 0);
    desc = load_material("map_Kd leaf.png\nmap_d mask.png");
    cr_assert_eq(desc->blend, DRL_BLEND_ALPHA);
    assert_array(uint8_t, pixels_of(desc->color_map, DRL_FORMAT_SRGBA8), 10, 20, 30, 255, 40, 50,
                 60, 100);
    assert_array(
        uint8_t,
        pixels_of(load_material("map_d -imfchan g leaf.png")->color_map, DRL_FORMAT_SRGBA8), 255,
        255, 255, 20, 255, 255, 255, 50);
}

Test(mtl, grey_images_become_surface_and_normal_maps) {
    write_row("ramp.png", 0, 0, 0, 255, 100, 100, 100, 255, 255, 255, 255, 255);
    write_row("metal.png", 7, 7, 7, 255);
    const drl_material_desc *desc =
        load_material("map_Pr ramp.png\nmap_Pm metal.png\nbump ramp.png");
    cr_assert(desc->metallic == 1 && desc->roughness == 1);
    assert_array(uint8_t, pixels_of(desc->metallic_roughness_map, DRL_FORMAT_RGBA8), 255, 0, 7, 255,
                 255, 100, 7, 255);
    /* A rise of 1/64 over 2/3 of the width leans the middle normal left, by 3/128. */
    assert_array(uint8_t, pixels_of(desc->normal_map, DRL_FORMAT_RGBA8) + 4, 125, 128, 255);
}

Test(mtl, what_is_missing_gives_a_warning_and_a_placeholder) {
    remove(test_scratch_path("model.mtl").text);
    mkfifo(test_scratch_path("pipe.png").text, 0666);
    obj_write("words.png", "no image");
    const char text[] = "mtllib gone.mtl\nusemtl a\n" OBJ_TRIANGLE "f 1 2 3";
    assert_floats(&material_of(obj_load(text), 0)->color, 0.6f, 0.6f, 0.6f, 1);
    cr_assert(test_log_count("gone.mtl: there is no such file") == 1 && test_log_count("") == 1);

    const drl_material_desc *desc =
        load_material("map_Kd gone.png\nKe 1 1 1\nmap_Ke pipe.png\nnorm words.png");
    assert_array(uint8_t, pixels_of(desc->color_map, DRL_FORMAT_SRGBA8), 255, 0, 255);
    cr_assert(desc->emission.r == 0 && !desc->normal_map.texture.generation);
    cr_assert_eq(test_log_count("library.mtl: line 2: "), 1);
    cr_assert_eq(test_log_count("pipe.png: it is not a regular file"), 1);
    cr_assert_eq(test_log_count("words.png: it is not a PNG"), 1);
    cr_assert_eq(drl_error_code(), DRL_OK);

    obj_load("mtllib library.mtl\nusemtl other\n" OBJ_TRIANGLE "f 1 2 3");
    cr_assert_eq(test_log_count("no library has the material \"other\""), 1);
    obj_write("model.mtl", "newmtl a\nKd 0 1 0");
    assert_floats(&material_of(obj_load(text), 0)->color, 0, 1, 0);
    cr_assert_eq(test_log_count("model.mtl is read in its place"), 1);
    const drl_model pathless = drl_model_load_memory(test_store, text, strlen(text), NULL);
    assert_floats(&material_of(drl_model_get(test_store, pathless), 0)->color, 0.6f, 0.6f, 0.6f);
    cr_assert_eq(test_log_count("has no path"), 1);
}

Test(mtl, running_out_of_memory_anywhere_leaves_the_store_as_it_was) {
    write_row("grey.png", 9, 9, 9, 255);
    obj_write("library.mtl", "newmtl a\nmap_Kd gone.png\nmap_d grey.png\nbump grey.png\n"
                             "map_Pr grey.png\nmap_Ke grey.png\nnewmtl b\n");
    obj_write("whole.obj", "mtllib library.mtl\nv 0 0 0 1 0 0\nv 2 1 0\nv 4 0 0\nv 2 4 0\nvt 0 0\n"
                           "vn 0 0 1\no one\ng two\nusemtl a\ns 1\nf 1/1 2//1 3 4\ng three\n"
                           "usemtl b\nf 1 2 3\nl 1 2\ncurv\n");
    long successes = 0;
    do {
        test_allocator_fail_after(successes++);
        const drl_model model = drl_model_load(test_store, test_scratch_path("whole.obj").text);
        cr_assert(model.generation || drl_error_code() == DRL_ERROR_MEMORY, "%s",
                  drl_error_message());
        assert_ok(drl_model_release(test_store, model));
        cr_assert_eq(test_store_count(), 0);
    } while (test_allocator_has_failed());
    cr_assert_gt(successes, 50);
    cr_assert_eq(test_log_count("grey.png"), 0);
}
