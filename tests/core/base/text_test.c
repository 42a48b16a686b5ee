#include "core/base/text.h"

#include <drawlane/error.h>

#include <criterion/criterion.h>

Test(text, letter_case_is_ignored_and_length_is_not) {
    cr_assert(drl_text_equal_any_case("OpenGL", "opengl"));
    cr_assert_not(drl_text_equal_any_case("open", "opengl"));
    cr_assert_not(drl_text_equal_any_case("opengl", "open"));
}

Test(text, appending_cuts_what_does_not_fit) {
    char buffer[6] = "ab";
    drl_text_append(buffer, sizeof(buffer), "%d", 12345);
    cr_assert_str_eq(buffer, "ab123");
}

Test(text, a_failure_can_wrap_the_last_one) {
    drl_fail(DRL_ERROR_IO, "no such file");
    cr_assert_eq(drl_fail(DRL_ERROR_FORMAT, "a.gltf: %s", drl_error_message()), DRL_ERROR_FORMAT);
    cr_assert_str_eq(drl_error_message(), "a.gltf: no such file");
}
