#include "core/assets/json.h"

#include <drawlane/memory.h>

#include <iconv.h>
#include <locale.h>
#include <string.h>

/* jansson aborts in a locale whose decimal point is not one byte. Gives the one to go back to. */
static locale_t enter_plain_locale(void) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        drl_fail(DRL_ERROR_MEMORY, "out of memory: could not make a locale");
    }
    return plain ? uselocale(plain) : plain;
}

static void leave_plain_locale(locale_t usual) {
    freelocale(uselocale(usual));
}

static bool is_utf16(drl_bytes text) {
    return drl_bytes_start_with(text, "\xFF\xFE") || drl_bytes_start_with(text, "\xFE\xFF");
}

bool drl_json_starts_object(drl_bytes text) {
    const char skipped[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF"; /* with its zero, for UTF-16 */
    size_t start = 0;
    while (start < text.size && memchr(skipped, text.data[start], sizeof(skipped))) {
        start++;
    }
    return start < text.size && text.data[start] == '{';
}

static drl_result parse_utf8(drl_bytes text, json_t **root) {
    if (drl_bytes_start_with(text, "\xEF\xBB\xBF")) {
        text = (drl_bytes){text.data + 3, text.size - 3};
    }
    /* Some exporters pad with zeros, and some old editors end with a Ctrl-Z. */
    while (text.size > 0 && (text.data[text.size - 1] == 0 || text.data[text.size - 1] == 0x1A)) {
        text.size--;
    }
    const locale_t usual = enter_plain_locale();
    if (!usual) {
        return DRL_ERROR_MEMORY;
    }
    json_error_t error;
    *root = json_loadb((const char *)text.data, text.size, JSON_DECODE_INT_AS_REAL, &error);
    leave_plain_locale(usual);
    if (*root) {
        return DRL_OK;
    }
    const enum json_error_code code = json_error_code(&error);
    return drl_fail(DRL_ERROR_FORMAT, "line %d, column %d: %s%s", error.line, error.column,
                    code == json_error_premature_end_of_input || (size_t)error.position >= text.size
                        ? "the file is cut short: "
                    : code == json_error_invalid_utf8 ? "it is not UTF-8: "
                                                      : "",
                    error.text);
}

static drl_result parse_utf16(drl_bytes text, json_t **root) {
    char *bytes = drl_allocate(3, text.size);
    if (!bytes) {
        return DRL_ERROR_MEMORY;
    }
    char *from = memcpy(bytes, text.data, text.size);
    char *const converted = bytes + text.size;
    char *to = converted;
    size_t left = text.size;
    size_t room = 2 * text.size;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter != -1) {
        iconv(converter, &from, &left, &to, &room);
        iconv_close(converter);
    }
    const drl_result result =
        left == 0
            ? parse_utf8((drl_bytes){(const uint8_t *)converted, (size_t)(to - converted)}, root)
            : drl_fail(DRL_ERROR_FORMAT,
                       "its UTF-16 cannot be read from byte %zu: save it as UTF-8",
                       text.size - left);
    drl_free(bytes);
    return result;
}

drl_result drl_json_parse(drl_bytes text, json_t **root) {
    return is_utf16(text) ? parse_utf16(text, root) : parse_utf8(text, root);
}

drl_result drl_json_save(const json_t *root, const char *path) {
    const size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION(6);
    const locale_t usual = enter_plain_locale();
    if (!usual) {
        return DRL_ERROR_MEMORY;
    }
    const size_t size = json_dumpb(root, NULL, 0, flags);
    char *text = drl_allocate(size + 1, 1);
    const bool is_written = text && size > 0 && json_dumpb(root, text, size, flags) == size;
    leave_plain_locale(usual);
    drl_result result = DRL_ERROR_MEMORY;
    if (is_written) {
        text[size] = '\n';
        result = drl_file_write(path, (drl_bytes){(const uint8_t *)text, size + 1});
    } else {
        drl_fail(result, "out of memory: could not write JSON");
    }
    drl_free(text);
    return result;
}
