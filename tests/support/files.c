#include "tests/support/files.h"

#include "core/base/text.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

test_path test_build_path(const char *name) {
    const char *build = getenv("DRAWLANE_TEST_BUILD");
    test_path path;
    snprintf(path.text, sizeof(path.text), "%s/%s", build ? build : "build", name);
    return path;
}

test_path test_scratch_path(const char *name) {
    test_path path = test_build_path("scratch");
    drl_text_append(path.text, sizeof(path.text), "/%s.%s", criterion_current_test->category,
                    criterion_current_test->name);
    cr_assert(mkdir(path.text, 0777) == 0 || errno == EEXIST, "cannot make %s", path.text);
    drl_text_append(path.text, sizeof(path.text), "/%s", name);
    return path;
}

test_path test_write_file(const char *name, const void *bytes, size_t size) {
    const test_path path = test_scratch_path(name);
    FILE *file = fopen(path.text, "wb");
    cr_assert_not_null(file, "cannot write %s", path.text);
    cr_assert_eq(fwrite(bytes, 1, size, file), size);
    cr_assert_eq(fclose(file), 0);
    return path;
}
