#include "tests/support/stage.h"

#include "tests/support/gltf.h"
#include "tests/support/programs.h"

NULL_STAGE_SUITE(demo_model);

#define VIEW "drawlane-demo --size 200x200 --eye 0,0,10 --target 0,0,0 --near 1 --far 20 "
#define STILL VIEW "--headless --frames 1 --backend opengl --screenshot x.png --model model.gltf "

enum {
    BACKGROUND = 0x404040
};

/* A square that rests at x = -3, and that the clip takes from there to x = 3 in two seconds. The
 * file's red light and its camera face it. */
static void write_model(const char *name, const char *color) {
    test_gltf_floats("VEC3", -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0);
    test_gltf_floats("SCALAR", 0, 2);
    test_gltf_floats("VEC3", -3, 0, 0, 3, 0, 0);
    test_gltf_write(
        name,
        "'nodes': [{'mesh': 0, 'translation': [-3, 0, 0]}, {'camera': 0, 'translation': [0, 0, 2],"
        " 'extensions': {'KHR_lights_punctual': {'light': 0}}}],"
        "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}}],"
        "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'directional',"
        " 'color': [1, 0, 0], 'intensity': 700}]}},"
        "'meshes': [{'primitives': [{'mode': 5, 'material': 0, 'attributes': {'POSITION': 0}}]}],"
        "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [%s, 1], 'metallicFactor': "
        "0}}],"
        "'animations': [{'samplers': [{'input': 1, 'output': 2}],"
        " 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]",
        color);
}

static uint32_t shown_at(int x) {
    return pixel_of(test_load_picture(stage.assets, "x.png"), x, 100);
}

Test(demo_model, a_variant_is_picked_by_name) {
    test_gltf_floats("VEC3", -1, -1, 0, 1, -1, 0, 0, 1, 0);
    test_gltf_write(
        "model.gltf",
        "'nodes': [{'mesh': 0}],"
        "'extensions': {'KHR_materials_variants': {'variants': [{'name': 'lime'}]}},"
        "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [0, 1, 0, 1]}}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'extensions':"
        " {'KHR_materials_variants': {'mappings': [{'material': 0, 'variants': [0]}]}}}]}]");
    assert_quiet_success(test_run(STILL "--reference unlit --variant lime"));
    cr_assert_eq(shown_at(100), GREEN);
    assert_one_message(test_run(STILL "--variant plum"), 1, "model.gltf", "it has \"lime\"");
}

Test(demo_model, a_reference_sky_is_the_only_light_and_is_not_seen) {
    write_model("model.gltf", "1, 1, 1");
    test_write_png("sky.png", 2, 0x3080C0);
    assert_quiet_success(test_run(STILL "--reference sky --sky sky.png"));
    const drl_picture picture = test_load_picture(stage.assets, "x.png");
    assert_pixel_of(picture, 28, 100, 0x3080C0);
    assert_pixel_of(picture, 100, 100, BACKGROUND);
    assert_one_message(test_run(STILL "--reference sky"), 2, "--reference sky", "needs --sky");
    assert_one_message(test_run(STILL "--reference sky --sky gone.hdr"), 1, "gone.hdr", "");
}

Test(demo_model, a_clip_is_held_at_its_time_from_the_first_frame) {
    write_model("model.gltf", "0, 1, 0");
    assert_quiet_success(test_run(STILL "--reference unlit --animation 0 --time 1"));
    cr_assert(shown_at(100) == GREEN && shown_at(28) == BACKGROUND);
    assert_quiet_success(test_run(STILL "--reference unlit --animation 0 --time 2"));
    cr_assert(shown_at(172) == GREEN && shown_at(100) == BACKGROUND);
    assert_quiet_success(test_run(STILL "--reference unlit --animation -1 --time 1"));
    cr_assert(shown_at(28) == GREEN && shown_at(100) == BACKGROUND);
    assert_one_message(test_run(STILL "--animation 1"), 1, "model.gltf", "no clip 1");
}

Test(demo_model, the_files_light_shines_but_not_for_reference) {
    write_model("model.gltf", "0.2, 0.2, 0.2");
    assert_quiet_success(test_run(STILL "--reference lit"));
    cr_assert(shown_at(28) != BACKGROUND && shown_at(28) >> 16 == (shown_at(28) & 0xFF));
    assert_quiet_success(test_run(STILL));
    cr_assert(shown_at(28) >> 16 > (shown_at(28) & 0xFF) + 30 && shown_at(28) >> 16 < 250);
}

Test(demo_model, a_window_loads_in_the_background_and_reloads_on_r) {
    write_model("model.gltf", "0, 1, 0");
    write_model("blue.gltf", "0, 0, 1");
    /* The warning about a bad file shows that the first load is over. */
    const test_outcome *outcome = test_run_on_display(
        VIEW "--backend opengl --model model.gltf --reference unlit --animation 0 --time 1 "
             "--screenshot x.png 2>warnings.txt &\n"
             "window=$(xdotool search --sync --onlyvisible --name '^Drawlane$')\n"
             "xdotool windowfocus --sync $window sleep 1\n"
             "echo '{' >model.gltf\n"
             "until grep -q 'warning.*model.gltf' warnings.txt; do xdotool key r sleep 0.2; done\n"
             "cp blue.gltf model.gltf\n"
             "xdotool key r key Escape\n"
             "wait $!\n");
    assert_quiet_success(outcome);
    cr_assert_eq(shown_at(100), BLUE);
    assert_one_message(test_run_on_display(VIEW "--backend opengl --model absent.glb"), 1,
                       "absent.glb", "no such file");
}
