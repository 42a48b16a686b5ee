#include "core/scene/json/strings.h"

#include <string.h>

static bool is_surrogate(uint32_t code) {
    return code >= 0xD800 && code <= 0xDFFF;
}

bool drl_utf8_is_valid(const char *text, size_t length) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    for (size_t i = 0; i < length;) {
        const uint8_t lead = (uint8_t)text[i++];
        if (lead < 0x80) {
            continue;
        }
        const size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
        if (lead < 0xC0 || lead > 0xF4 || more > length - i) {
            return false;
        }
        uint32_t code = lead & (0x3Fu >> more);
        for (const size_t end = i + more; i < end; i++) {
            if (((uint8_t)text[i] & 0xC0) != 0x80) {
                return false;
            }
            code = code << 6 | ((uint8_t)text[i] & 0x3Fu);
        }
        if (code < least[more] || code > 0x10FFFF || is_surrogate(code)) {
            return false;
        }
    }
    return true;
}

static char *put_utf8(uint32_t code, char *to) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(leads[more] | code >> (6 * more));
    while (more-- > 0) {
        *to++ = (char)(0x80 | (code >> (6 * more) & 0x3F));
    }
    return to;
}

/* Passes \uXXXX. */
static bool take_unit(const char **next, const char *end, uint32_t *unit) {
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    const char *text = *next;
    if (end - text < 6 || text[0] != '\\' || text[1] != 'u') {
        return false;
    }
    *unit = 0;
    for (int i = 2; i < 6; i++) {
        const char *found = memchr(digits, text[i], sizeof(digits) - 1);
        if (!found) {
            return false;
        }
        *unit = *unit << 4 | ((uint32_t)(found - digits) & 15);
    }
    *next += 6;
    return true;
}

static bool take_character(const char **next, const char *end, uint32_t *code) {
    uint32_t low = 0;
    if (!take_unit(next, end, code)) {
        return false;
    }
    if (!is_surrogate(*code)) {
        return true;
    }
    if (*code >= 0xDC00 || !take_unit(next, end, &low) || low < 0xDC00 || low > 0xDFFF) {
        return false;
    }
    *code = 0x10000 + ((*code - 0xD800) << 10) + (low - 0xDC00);
    return true;
}

const char *drl_json_unescape(const char *text, size_t *length, char *plain) {
    static const char marks[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *end = text + *length;
    char *to = plain;
    while (text < end) {
        if (*text != '\\') {
            *to++ = *text++;
            continue;
        }
        const char *mark = end - text > 1 ? memchr(marks, text[1], sizeof(marks) - 1) : NULL;
        uint32_t code = 0;
        if (mark) {
            *to++ = meanings[mark - marks];
            text += 2;
        } else if (take_character(&text, end, &code)) {
            to = put_utf8(code, to);
        } else {
            return "a string has a bad escape: a backslash is written \\\\, and paths take /";
        }
    }
    *length = (size_t)(to - plain);
    return NULL;
}

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

size_t drl_base64_encode(const char *bytes, size_t size, char *letters) {
    size_t length = 0;
    for (size_t first = 0; first < size; first += 3) {
        const size_t count = size - first < 3 ? size - first : 3;
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++) {
            group |= (uint32_t)(uint8_t)bytes[first + i] << (16 - 8 * i);
        }
        for (size_t i = 0; i < 4; i++) {
            letters[length++] = (char)(i <= count ? alphabet[group >> (18 - 6 * i) & 63] : '=');
        }
    }
    return length;
}

/* -1 if it is not in the alphabet. */
static int value_of(char letter) {
    if (letter >= 'a' && letter <= 'z') {
        return letter - 'a' + 26;
    }
    if (letter >= 'A' && letter <= 'Z') {
        return letter - 'A';
    }
    if (letter >= '0' && letter <= '9') {
        return letter - '0' + 52;
    }
    return letter == '+' ? 62 : letter == '/' ? 63 : -1;
}

bool drl_base64_decode(const char *letters, size_t length, char *bytes, size_t *size) {
    if (length % 4 != 0) {
        return false;
    }
    for (int i = 0; i < 2 && length > 0 && letters[length - 1] == '='; i++) {
        length--;
    }
    uint32_t group = 0;
    int bits = 0;
    char *to = bytes + *size;
    for (size_t i = 0; i < length; i++) {
        const int value = value_of(letters[i]);
        if (value < 0) {
            return false;
        }
        group = group << 6 | (uint32_t)value;
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            *to++ = (char)(group >> bits);
        }
    }
    *size = (size_t)(to - bytes);
    return true;
}
