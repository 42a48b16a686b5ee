#include "tests/support/check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void assert_failure(drl_result code, const char *text) {
    cr_assert(drl_error_code() == code && strstr(drl_error_message(), text),
              "wanted code %d and \"%s\", but got %d: %s", code, text, drl_error_code(),
              drl_error_message());
}

void assert_near(const float *actual, const float *expected, size_t count) {
    cr_assert_not_null(actual);
    for (size_t i = 0; i < count; i++) {
        cr_assert(fabsf(actual[i] - expected[i]) <= 1e-5f, "value %zu is %g, not %g", i, actual[i],
                  expected[i]);
    }
}

void test_require(bool condition, const char *expectation) {
    if (!condition) {
        fprintf(stderr, "expected, outside the test's body: %s\n", expectation);
        abort();
    }
}
