#include "tests/support/gltf.h"

#include "core/base/text.h"
#include "tests/support/check.h"

#include <drawlane/texture.h>

#include <stdarg.h>
#include <stdio.h>

static uint8_t buffer[8192];
static size_t buffer_size;
static char accessors[4096];
static char views[4096];
static uint32_t accessor_count;

void test_gltf_accessor(const char *members, const void *bytes, size_t size) {
    const char *comma = accessor_count > 0 ? ", " : "";
    cr_assert_leq(buffer_size + size, sizeof(buffer));
    memcpy(buffer + buffer_size, bytes, size);
    drl_text_append(views, sizeof(views), "%s{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu}",
                    comma, buffer_size, size);
    drl_text_append(accessors, sizeof(accessors), "%s{'bufferView': %u, %s}", comma,
                    accessor_count++, members);
    buffer_size += (size + 3) / 4 * 4;
}

void test_gltf_float_accessor(const char *type, const float *values, size_t size) {
    const size_t side = type[0] == 'S' ? 1 : (size_t)(type[3] - '0');
    const size_t width = type[0] == 'M' ? side * side : side;
    char members[128];
    cr_assert_eq(size % (width * sizeof(float)), 0);
    snprintf(members, sizeof(members), "'componentType': 5126, 'type': '%s', 'count': %zu", type,
             size / (width * sizeof(float)));
    test_gltf_accessor(members, values, size);
}

test_path test_gltf_write(const char *name, const char *format, ...) {
    static char members[8192];
    static char text[sizeof(members) + sizeof(accessors) + sizeof(views) + 256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(members, sizeof(members), format, arguments);
    va_end(arguments);
    snprintf(text, sizeof(text),
             "{'asset': {'version': '2.0'}, 'accessors': [%s], 'bufferViews': [%s],\n"
             " 'buffers': [{'uri': 'data.bin', 'byteLength': %zu}],\n %s}\n",
             accessors, views, buffer_size, members);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    test_write_file("data.bin", buffer, buffer_size);
    return test_write_file(name, text, strlen(text));
}

test_path test_write_png(const char *name, uint32_t side, uint32_t rgb) {
    uint8_t pixels[256][4];
    cr_assert_leq(side * side, DRL_COUNT_OF(pixels));
    for (uint32_t i = 0; i < side * side; i++) {
        for (int channel = 0; channel < 3; channel++) {
            pixels[i][channel] = (uint8_t)(rgb >> (16 - 8 * channel));
        }
        pixels[i][3] = 255;
    }
    const test_path path = test_scratch_path(name);
    assert_ok(drl_png_save(path.text, side, side, pixels[0]));
    return path;
}
