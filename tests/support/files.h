/* Files that tests write, all under the build folder. */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include <stddef.h>

typedef struct test_path {
    char text[512];
} test_path;

/* `name` within the build folder that these tests were built into. */
test_path test_build_path(const char *name);

/* `name` within a folder that belongs to the running test, and is kept for a look afterwards. */
test_path test_scratch_path(const char *name);

/* Writes a file into that folder. */
test_path test_write_file(const char *name, const void *bytes, size_t size);

#endif
