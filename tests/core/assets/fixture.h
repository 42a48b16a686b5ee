/* A store for each test, which must leave no memory behind. */
#ifndef TESTS_CORE_ASSETS_FIXTURE_H
#define TESTS_CORE_ASSETS_FIXTURE_H

#include <drawlane/model.h>

#include "tests/support/allocator.h"
#include "tests/support/files.h"
#include "tests/support/log.h"

#include <criterion/criterion.h>
#include <string.h>

extern drl_assets *test_store;

void test_store_open(void);
void test_store_close(void);

#define ASSET_SUITE(name) TestSuite(name, .init = test_store_open, .fini = test_store_close)

/* Assets of all kinds that are alive. */
uint32_t test_store_count(void);

/* The last failure had this code, and this text in its message. */
void test_assert_error(drl_result code, const char *text);

void test_assert_floats(const float *actual, const float *expected, size_t count);

#define ASSERT_FLOATS(actual, ...)                                                                 \
    test_assert_floats((const float *)(actual), (const float[]){__VA_ARGS__},                      \
                       sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

#define ASSERT_ARRAY(type, actual, ...)                                                            \
    cr_assert_arr_eq(actual, ((const type[]){__VA_ARGS__}), sizeof((const type[]){__VA_ARGS__}))

#define ASSERT_RANGE(range, wanted_first, wanted_count)                                            \
    cr_assert((range).first == (wanted_first) && (range).count == (wanted_count), "%u from %u",    \
              (range).count, (range).first)

#endif
