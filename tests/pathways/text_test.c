#include "tests/support/files.h"
#include "tests/support/stage.h"

STAGE_SUITE(lettering);

static vec2s measure(drl_text text) {
    vec2s size;
    assert_ok(drl_text_measure(stage.assets, &text, &size));
    return size;
}

static float width_of(const char *words) {
    return measure(DRL_MAKE(drl_text, .text = words, .size = 2048)).x;
}

/* DejaVu Sans has 2,048 units to the em, and a line of 1,901 + 483. */
Test(lettering, it_is_measured_with_kerning) {
    cr_assert_float_eq(width_of("H"), 1540, 0.01);
    cr_assert_lt(width_of("AV"), width_of("A") + width_of("V") - 50);
    cr_assert_float_eq(measure(DRL_MAKE(drl_text, .text = "a\nb", .size = 2048)).y, 2 * 2384, 0.01);
    cr_assert_eq(width_of(""), 0);
}

Test(lettering, it_reads_the_same_however_it_was_saved) {
    cr_assert_eq(width_of("\xEF\xBB\xBFone\r\ntwo"), width_of("one\ntwo"));
    cr_assert_eq(width_of("caf\xC3\xA9"), width_of("cafe"));
    cr_assert_eq(width_of("a\xFFz"), width_of("a\xEF\xBF\xBDz"));
    cr_assert_eq(width_of("a\xE2\x82"), width_of("a\xEF\xBF\xBD"));
    cr_assert_eq(width_of("\xC0\xAF"), width_of("\xEF\xBF\xBD"));
}

Test(lettering, it_wraps_at_spaces_or_within_a_long_word) {
    const vec2s wrapped = measure(DRL_MAKE(drl_text, .text = "one two  three", .size = 2048,
                                           .wrap_width = width_of("one two")));
    cr_assert_float_eq(wrapped.x, width_of("one two"), 0.01);
    cr_assert_float_eq(wrapped.y, 2 * 2384, 0.01);
    const vec2s broken =
        measure(DRL_MAKE(drl_text, .text = "HHHHH", .size = 2048, .wrap_width = 3100));
    cr_assert_float_eq(broken.y, 3 * 2384, 0.01);
    cr_assert_float_eq(measure(DRL_MAKE(drl_text, .text = "HH", .size = 2048, .wrap_width = 1)).y,
                       2 * 2384, 0.01);
}

/* The stem of an I runs from 201 to 403 units, which at this size are 30 to 60 pixels. */
static void check_large_stem(void) {
    assert_pixel(28, 64, BLACK);
    assert_pixel(32, 64, GREEN);
    assert_pixel(58, 64, GREEN);
    assert_pixel(62, 64, BLACK);
}

Test(lettering, it_stays_sharp_when_large) {
    char letter[] = "I";
    drl_set(stage.world, stage_add(0, -120, 0), drl_text, .text = letter, .size = 306,
            .color = drl_srgb(GREEN), .facing = DRL_FACING_SCREEN);
    letter[0] = ' ';
    stage_each_way("text", check_large_stem);
}

static void check_alignment(void) {
    assert_shown(-0.7f, 1, WHITE);
    assert_shown(0.7f, -1, WHITE);
    assert_shown(-0.7f, -1, BLACK);
}

Test(lettering, lines_align_about_the_pivot_in_the_world) {
    drl_set(stage.world, stage_add(0, 0, 0), drl_text, .text = "\u2588\u2588\n\u2588", .size = 2,
            .align = DRL_ALIGN_RIGHT, .pivot = {{0.5f, 0.5f}});
    stage_each_way("text", check_alignment);
}

Test(lettering, many_glyphs_spill_into_another_atlas) {
    char words[3 * 1024 + 4] = "";
    char *next = words;
    for (unsigned codepoint = 0x100; codepoint < 0x400; codepoint++) {
        *next++ = (char)(0xC0 | codepoint >> 6);
        *next++ = (char)(0x80 | (codepoint & 63));
    }
    memcpy(next, "\n\u2588", 5);
    drl_set(stage.world, stage_add(0, 0, 0), drl_text, .text = words, .size = 40,
            .facing = DRL_FACING_SCREEN);
    cr_assert_geq(stage_draw().draw_calls, 2);
    assert_pixel(15, 70, WHITE);
}

Test(lettering, a_font_file_is_loaded_checked_and_released) {
    const drl_font font = drl_font_load(stage.assets, DRL_DEFAULT_FONT_PATH);
    const drl_entity label = stage_add(0, 0, 0);
    drl_set(stage.world, label, drl_text, .text = "A", .font = font);
    stage_draw();
    cr_assert_gt(stage_covered(), 0);
    assert_ok(drl_font_release(stage.assets, font));
    stage_draw();
    cr_assert_eq(stage_covered(), 0);
    cr_assert_eq(test_log_count("has been released"), 1);

    const char cut[] = "\0\1\0\0\0\1\0\0\0\0\0\0glyf\0\0\0\0\0\0\0\x1C\0\1\0\0";
    cr_assert_eq(
        drl_font_load(stage.assets, test_write_file("cut.ttf", cut, sizeof(cut)).text).generation,
        0);
    assert_failure(DRL_ERROR_FORMAT, "cut.ttf: the font is cut short");
    cr_assert_eq(
        drl_font_load(stage.assets, test_write_file("notes.ttf", "some words, not a font", 22).text)
            .generation,
        0);
    assert_failure(DRL_ERROR_FORMAT, "not a TrueType font");
}
