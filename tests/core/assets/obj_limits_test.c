#include "tests/support/peak.h"

#include <drawlane/model.h>

#include <stdio.h>

PEAK_SUITE(obj_limits);

static drl_model load_text(void) {
    const test_path path = test_text_write("model.obj");
    const drl_model model = drl_model_load(peak_store, path.text);
    cr_assert_eq(remove(path.text), 0);
    return model;
}

Test(obj_limits, a_huge_index_costs_nothing) {
    test_text_add("v 0 0 0\nf 1 2000000000 -1\n", 1);
    cr_assert_eq(load_text().generation, 0);
    assert_failure(DRL_ERROR_FORMAT, "2000000000");
    assert_peak_below(256 * TEST_KIB);
}

Test(obj_limits, too_many_parts_are_refused_before_any_mesh_is_made) {
    test_text_add("v 0 0 0\n", 1);
    test_text_add("g %u\nl 1 1\np 1\n", (1 << 19) + 1);
    cr_assert_eq(load_text().generation, 0);
    assert_failure(DRL_ERROR_LIMIT, "its parts pass the limit of 1048576");
    assert_peak_below(200 * TEST_MIB);
}

Test(obj_limits, too_many_materials_are_refused_before_any_is_made) {
    test_text_add("usemtl %u\n", (1 << 20) + 1);
    cr_assert_eq(load_text().generation, 0);
    assert_failure(DRL_ERROR_LIMIT, "line 1048577: its materials pass the limit of 1048576");
    assert_peak_below(600 * TEST_MIB);
}

Test(obj_limits, an_objects_name_is_not_read_again_for_each_group, .timeout = 60) {
    test_text_add("v 0 0 0\no ", 1);
    test_text_add("name", 1 << 18);
    test_text_add("\ng a\np 1\ng b\np 1", 200000);
    const drl_model_data *model = drl_model_get(peak_store, load_text());
    cr_assert(model && model->node_count == 3);
    cr_assert(model->nodes[1].parent == 0 && model->nodes[2].parent == 0);
}

Test(obj_limits, a_file_is_read_once_however_it_is_spelt) {
    test_text_add("newmtl a\nKd 1 1\nmap_Kd bad.png\nmap_Ke ././bad.png\n", 1);
    test_text_write("paints.mtl");
    test_write_file("bad.png", "no image", 8);
    test_text_add("mtllib paints.mtl ./paints.mtl .//paints.mtl\nusemtl a\nv 0 0 0\np 1\n", 1);
    cr_assert(load_text().generation, "%s", drl_error_message());
    cr_assert_eq(test_log_count("needs 1 or 3 numbers"), 1);
    cr_assert_eq(test_log_count("bad.png"), 1);
}

Test(obj_limits, one_image_cannot_be_made_into_textures_without_end) {
    test_text_add("P5 1024 1024 255\n", 1);
    test_text_add("grey", 1024 * 1024 / 4);
    test_text_write("a.pgm");
    const char channels[] = "rgbmlz";
    char lines[128];
    for (uint32_t i = 0; i < 36; i++) {
        snprintf(lines, sizeof(lines),
                 "newmtl %u\nmap_Pr -imfchan %c a.pgm\nmap_Pm -imfchan %c a.pgm\n", i,
                 channels[i / 6], channels[i % 6]);
        test_text_add(lines, 1);
    }
    test_text_write("pairs.mtl");
    test_text_add("mtllib pairs.mtl\nv 0 0 0\n", 1);
    test_text_add("usemtl %u\np 1\n", 36);
    cr_assert_eq(load_text().generation, 0);
    assert_failure(DRL_ERROR_LIMIT, "its maps combine into more than 25165824 pixels");
    assert_peak_below(150 * TEST_MIB);
}
