#include "tests/support/files.h"
#include "tests/support/programs.h"
#include "tests/support/stage.h"

NULL_STAGE_SUITE(examples);

static const char *const backends[] = {"vulkan", "opengl"};

/* 32 pixels to a unit, with the origin at (128, 64). */
static drl_picture draw(const char *command, const char *backend) {
    assert_quiet_success(test_run(
        "%s --headless --frames 1 --size 256x128 --validate --backend %s --screenshot %s.png",
        command, backend, backend));
    return test_load_picture(stage.assets, backend[0] == 'v' ? "vulkan.png" : "opengl.png");
}

static void assert_rings(drl_picture picture) {
    for (int i = 0; i < 3; i++) {
        assert_pixel_of(picture, 64 + 64 * i, 64, BLACK);
        assert_pixel_of(picture, 64 + 64 * i, 64 - 22, (uint32_t)RED >> (8 * i));
        assert_pixel_of(picture, 64 + 64 * i, 64 - 30, BLACK);
    }
}

Test(examples, rings_are_the_same_by_the_portable_pathway_and_the_native_ones) {
    for (size_t i = 0; i < DRL_COUNT_OF(backends); i++) {
        const drl_picture portable = draw("ring", backends[i]);
        assert_rings(portable);
        cr_assert_leq(
            drl_picture_difference(portable, draw("ring_native --stats stats.json", backends[i])),
            0.005f);
        assert_quiet_success(test_run(
            "grep '\"ring\": \"ring.%s\"' stats.json && grep '\"draw_calls\": 1,' stats.json",
            backends[i]));
    }
}

Test(examples, a_shader_cuts_stripes_on_both_backends) {
    for (size_t i = 0; i < DRL_COUNT_OF(backends); i++) {
        const drl_picture picture = draw("ring_shader", backends[i]);
        assert_pixel_of(picture, 128 + 22, 64 - 4, GREEN);
        assert_pixel_of(picture, 128 + 22, 64 + 4, BLACK);
    }
}

Test(examples, the_star_is_drawn_by_opengl_and_reported_by_vulkan) {
    const drl_picture picture = draw("geometry_only", "opengl");
    assert_pixel_of(picture, 128, 64 - 24, 0xFFFF00);
    assert_pixel_of(picture, 128, 64 + 24, BLUE);
    assert_one_message(test_run("geometry_only --headless --frames 3 --size 256x128 --backend "
                                "vulkan --screenshot x.png"),
                       0, "no star is drawn", "vulkan");
    assert_pixel_of(test_load_picture(stage.assets, "x.png"), 128, 64, BLUE);
}

/* Of the mean of each block of 20 by 20 pixels, which flat polygons leave about the same. */
static int count_unlike_blocks(drl_picture first, drl_picture second) {
    int count = 0;
    for (size_t block = 0; block < (size_t)32 * 18; block++) {
        int differences[3] = {0};
        for (uint32_t i = 0; i < 3 * 400; i++) {
            const size_t pixel =
                (block / 32 * 20 + i / 3 / 20) * 640 + block % 32 * 20 + i / 3 % 20;
            differences[i % 3] +=
                first.pixels[4 * pixel + i % 3] - second.pixels[4 * pixel + i % 3];
        }
        count += abs(differences[0]) + abs(differences[1]) + abs(differences[2]) > 400 * 48;
    }
    return count;
}

Test(examples, the_svg_looks_like_the_showcase_and_keeps_its_text) {
    const test_outcome *written = test_run("svg_backend --frames 3 --size 640x360 --output x.svg");
    cr_assert(written->status == 0 && strstr(written->errors, "no highlights"), "%s",
              written->errors);
    assert_quiet_success(
        test_run("grep '>Drawlane</text>' x.svg && rsvg-convert x.svg -o svg.png"));
    const test_outcome *drawn = test_run(
        "svg_backend --headless --frames 3 --size 640x360 --backend opengl --screenshot opengl.png "
        "--pathway static_mesh.portable --pathway dynamic_mesh.portable --pathway sky.portable "
        "--pathway skeletal_mesh.portable");
    cr_assert_eq(drawn->status, 0, "%s", drawn->errors);
    cr_assert_lt(count_unlike_blocks(test_load_picture(stage.assets, "svg.png"),
                                     test_load_picture(stage.assets, "opengl.png")),
                 32 * 18 / 50);
}

Test(examples, a_window_of_the_programs_own_shows_the_picture) {
    assert_quiet_success(
        test_run_on_display("own_window vulkan vulkan.png; own_window opengl opengl.png"));
    for (int i = 0; i < 2; i++) {
        const drl_picture picture =
            test_load_picture(stage.assets, i ? "opengl.png" : "vulkan.png");
        assert_pixel_of(picture, 320, 200, 0xFF8800);
        assert_pixel_of(picture, 0, 0, 0x203040);
    }
}

Test(examples, the_shader_tool_reports_errors_by_file_and_line) {
    const char source[] =
        "#pragma stages vertex fragment\r\n#include \"pass.glsl\"\r\nvoid main() { oops; }\r\n";
    char tool[4096];
    test_write_file("broken.glsl", source, sizeof(source) - 1);
    cr_assert_not_null(realpath("tools/drawlane-shader", tool));
    const test_outcome *outcome = test_run("'%s' broken.glsl -o broken.h", tool);
    cr_assert_eq(outcome->status, 1);
    cr_assert_not_null(strstr(outcome->errors, "broken.glsl:3: error"), "%s", outcome->errors);
}

Test(examples, lights_out_is_won_in_two_clicks_and_dealt_again) {
    const char clicks[] = "drawlane-recording 1\nsize 120 120\nframes 2\n"
                          "mouse 40 80\npress mouse_left\nrelease mouse_left\nframes 2\n"
                          "mouse 80 60\npress mouse_left\nrelease mouse_left\nframes 2\n"
                          "press enter\nframes 3\nend\n";
    test_write_file("win.replay", clicks, sizeof(clicks) - 1);
    assert_quiet_success(test_run("for frames in 4 9; do lights_out --headless --validate --replay "
                                  "win.replay --frames $frames --screenshot $frames.png; done"));
    const drl_picture half_way = test_load_picture(stage.assets, "4.png");
    assert_pixel_of(half_way, 40, 80, 0x303848);
    assert_pixel_of(half_way, 80, 60, 0xFFC840);
    const drl_picture again = test_load_picture(stage.assets, "9.png");
    assert_pixel_of(again, 40, 80, 0xFFC840);
    assert_pixel_of(again, 80, 60, 0xFFC840);
    assert_pixel_of(again, 100, 100, 0x303848);
}
