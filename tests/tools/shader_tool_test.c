#include "tests/support/shader_tool.h"

#include "tests/support/check.h"
#include "tests/support/files.h"

#include <drawlane/packet.h>

#include <stdio.h>

#define VERTEX_ONLY "#pragma stages vertex\n"
#define EMPTY_MAIN "void main() { drl_set_position(vec4(1.0)); }\n"

static void assert_refused(const char *declaration, const char *value, const char *message) {
    char source[512];
    snprintf(source, sizeof(source), VERTEX_ONLY "%s\nvoid main() { drl_set_position(%s); }\n",
             declaration, value);
    assert_one_message(test_compile_shader(source, ""), 1, "paint.glsl: vertex stage", message);
}

Test(shader_tool, it_refuses_what_is_outside_the_layout) {
    const char *sample = "textureLod(mine, vec2(0.0), 0.0)";
    assert_refused("DRL_BOUND(1, 30) sampler2D mine;", sample,
                   "binding 30 of set 1 is outside the layout");
    assert_refused("DRL_BOUND(2, 0) sampler2D mine;", sample,
                   "binding 0 of set 2 is outside the layout");
    assert_refused("DRL_BOUND(1, 0) sampler2D mine;", sample, "uniform mine is outside the layout");
    assert_refused("DRL_BOUND(1, 0) samplerCube mine;", "textureLod(mine, vec3(1.0), 0.0)",
                   "is drl_texture0, and cannot be a samplerCube");
    assert_refused("layout(location = 9) in vec4 mine;", "mine",
                   "vertex location 9 is outside the layout");
    assert_refused("layout(push_constant) uniform block { vec4 mine; };", "mine",
                   "push constants are outside the layout: use DRL_DRAW_BLOCK");
    const test_outcome *outcome = test_compile_shader(
        "#pragma stages fragment\nDRL_OUTPUT(4) vec4 mine;\nvoid main() { mine = vec4(1.0); }\n",
        "");
    assert_one_message(outcome, 1, "paint.glsl: fragment stage", "output 4 is outside the layout");
}

Test(shader_tool, an_error_names_its_file_and_line_and_leaves_the_last_output) {
    assert_quiet_success(test_compile_shader(VERTEX_ONLY EMPTY_MAIN, "&& cp paint.drlshader old"));
    const test_outcome *outcome =
        test_compile_shader(VERTEX_ONLY "\nvoid main() { typo = 1; }\n", "");
    cr_assert_eq(outcome->status, 1);
    cr_assert_not_null(strstr(outcome->errors, "paint.glsl:3: error: 'typo'"), "%s",
                       outcome->errors);
    assert_quiet_success(test_run("cmp old paint.drlshader"));
}

static void assert_advised(const char *text, const char *advice) {
    char source[512];
    snprintf(source, sizeof(source), "#pragma stages vertex fragment\n%s\n", text);
    const test_outcome *outcome = test_compile_shader(source, "");
    cr_assert_eq(outcome->status, 1);
    const char *note = strstr(outcome->errors, "paint.glsl: note: ");
    cr_assert(note && strstr(note, advice), "%s", outcome->errors);
    cr_assert_null(strstr(outcome->errors, "<stdin>"), "%s", outcome->errors);
}

Test(shader_tool, a_common_mistake_is_told_what_to_write_instead) {
    assert_advised("uniform sampler2D mine;", "`DRL_INPUT(0, sampler2D);`");
    assert_advised("uniform float mine;", "`DRL_DRAW_BLOCK {");
    assert_advised("uniform block { float mine; };", "`DRL_DRAW_BLOCK {");
    assert_advised("#include \"material.glsl\"", "`void drl_shade(inout drl_surface surface)");
    assert_advised("#define DRL_DISPLACES\n#include \"material.glsl\"", "`void drl_displace(");
    assert_advised("#define DRL_OWN_OUTPUTS\n#include \"material.glsl\"", "`void main()");
}

Test(shader_tool, it_adds_translations_to_files_and_headers) {
    const char *flags = "--translate 'copy=cat' --translate 'named=printf {stage}'";
    assert_quiet_success(test_compile_shader(VERTEX_ONLY EMPTY_MAIN, flags));
    drl_assets *assets = drl_assets_create();
    const drl_program_code *code =
        drl_shader_code(assets, drl_shader_load(assets, test_scratch_path("paint.drlshader").text));
    cr_assert_not_null(code, "%s", drl_error_message());
    const drl_translation *copy = drl_program_translation(code, "copy", DRL_STAGE_VERTEX);
    cr_assert_eq(copy->size, code->stages[DRL_STAGE_VERTEX].spirv_size);
    cr_assert_arr_eq(copy->bytes, code->stages[DRL_STAGE_VERTEX].spirv, copy->size);
    cr_assert_arr_eq(drl_program_translation(code, "named", DRL_STAGE_VERTEX)->bytes, "vertex", 6);
    cr_assert_null(drl_program_translation(code, "named", DRL_STAGE_FRAGMENT));
    drl_assets_destroy(assets);

    assert_quiet_success(
        test_run("'%s' paint.glsl -o paint.h %s && grep -q '\"named\", DRL_STAGE_VERTEX' paint.h",
                 test_shader_tool(), flags));
    assert_one_message(test_compile_shader(VERTEX_ONLY EMPTY_MAIN, "--translate mute=true"), 1,
                       "paint.glsl", "true printed nothing");
}

Test(shader_tool, it_watches_included_files_and_goes_on_after_an_error) {
    const char source[] = VERTEX_ONLY "#include \"part.glsl\"\n";
    test_write_file("paint.glsl", source, strlen(source));
    assert_quiet_success(test_run(
        "wait_for() { for i in $(seq 600); do grep -qsa \"$1\" $2 && return; sleep 0.1; done; "
        "false; }\n"
        "show() { echo \"void main() { drl_set_position(vec4($1)); }\" >part.glsl; }\n"
        "rm -f paint.drlshader log; show 1.25\n"
        "'%s' paint.glsl -o paint.drlshader --watch >log 2>&1 & watcher=$!\n"
        "wait_for '1[.]25' paint.drlshader && show typo && wait_for 'part.glsl:1: error' log &&\n"
        "    show 2.75 && wait_for '2[.]75' paint.drlshader; status=$?\n"
        "kill $watcher; exit $status",
        test_shader_tool()));
}
