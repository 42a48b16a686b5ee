#ifndef TESTS_INSTALL_REQUIRE_H
#define TESTS_INSTALL_REQUIRE_H

#include <drawlane/error.h>

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: not %s (%s)\n", __FILE__, __LINE__, #condition,                \
                    drl_error_message());                                                          \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

#endif
