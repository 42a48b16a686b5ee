#include "core/base/text.h"

#include <drawlane/memory.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

char *drl_text_copy(const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = drl_allocate(size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool drl_text_equal_any_case(const char *first, const char *second) {
    while (*first && lower_case(*first) == lower_case(*second)) {
        first++;
        second++;
    }
    return *first == *second;
}

void drl_text_append(char *buffer, size_t size, const char *format, ...) {
    const size_t length = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer + length, size - length, format, arguments);
    va_end(arguments);
}
