/* Writes small glTF files. Accessors are numbered in the order in which they are added, and every
 * later file of the test has them all. */
#ifndef TESTS_SUPPORT_GLTF_H
#define TESTS_SUPPORT_GLTF_H

#include "tests/support/files.h"

#include <drawlane/api.h>

/* `members` is the accessor's JSON, but for its view. */
void test_gltf_accessor(const char *members, const void *bytes, size_t size);

void test_gltf_float_accessor(const char *type, const float *values, size_t size);

#define test_gltf_floats(type, ...)                                                                \
    test_gltf_float_accessor(type, (const float[]){__VA_ARGS__},                                   \
                             sizeof((const float[]){__VA_ARGS__}))

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses. */
#define test_gltf_values(members, type, ...)                                                       \
    test_gltf_accessor(members, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The format gives the file's other members, with ' for ". Its buffer is "data.bin". */
test_path test_gltf_write(const char *name, const char *format, ...) DRL_PRINTF(2);

/* An opaque square PNG of one colour, given as 0xRRGGBB. */
test_path test_write_png(const char *name, uint32_t side, uint32_t rgb);

#endif
