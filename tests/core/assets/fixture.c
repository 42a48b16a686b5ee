#include "tests/core/assets/fixture.h"

#include "core/assets/store.h"

#include <math.h>

drl_assets *test_store;

void test_store_open(void) {
    test_allocator_install();
    test_log_capture();
    test_store = drl_assets_create();
}

void test_store_close(void) {
    drl_assets_destroy(test_store);
    cr_assert_eq(test_allocator_live_blocks(), 0, "%ld blocks leaked",
                 test_allocator_live_blocks());
}

uint32_t test_store_count(void) {
    uint32_t count = 0;
    for (int kind = 0; kind < DRL_ASSET_KIND_COUNT; kind++) {
        count += test_store->tables[kind].live_count;
    }
    return count;
}

void test_assert_error(drl_result code, const char *text) {
    cr_assert(drl_error_code() == code && strstr(drl_error_message(), text),
              "wanted code %d and \"%s\", but got %d: %s", code, text, drl_error_code(),
              drl_error_message());
}

void test_assert_floats(const float *actual, const float *expected, size_t count) {
    cr_assert_not_null(actual);
    for (size_t i = 0; i < count; i++) {
        cr_assert(fabsf(actual[i] - expected[i]) <= 1e-5f, "value %zu is %g, not %g", i, actual[i],
                  expected[i]);
    }
}
