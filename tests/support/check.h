/* Assertions that all suites share. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <criterion/criterion.h>
#include <drawlane/error.h>

#include <string.h>

#define assert_ok(call) cr_assert_eq((call), DRL_OK, "%s", drl_error_message())

/* The last failure has that code, and its message contains `text`. */
void assert_failure(drl_result code, const char *text);

/* To within 0.00001. */
void assert_near(const float *actual, const float *expected, size_t count);

#define assert_floats(actual, ...)                                                                 \
    assert_near((const float *)(actual), (const float[]){__VA_ARGS__},                             \
                sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

#define assert_array(type, actual, ...)                                                            \
    cr_assert_arr_eq(actual, ((const type[]){__VA_ARGS__}), sizeof((const type[]){__VA_ARGS__}))

/* For teardowns, where Criterion counts a crash but not a failed assertion. */
void test_require(bool condition, const char *expectation);

#endif
