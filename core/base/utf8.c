#include "core/base/utf8.h"

char *drl_utf8_write(char *to, uint32_t codepoint) {
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (codepoint >= 0x80) + (codepoint >= 0x800) + (codepoint >= 0x10000);
    *to++ = (char)(leads[more] | codepoint >> 6 * more);
    while (more-- > 0) {
        *to++ = (char)(0x80 | (codepoint >> 6 * more & 0x3F));
    }
    return to;
}

uint32_t drl_utf8_read(const char **text, size_t room) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t lead = (uint8_t)(*text)[0];
    ++*text;
    if (lead < 0x80) {
        return lead;
    }
    if (lead < 0xC0 || lead >= 0xF8) {
        return DRL_UTF8_BAD;
    }
    const size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    uint32_t codepoint = lead & (0x3Fu >> more);
    for (size_t i = 1; i <= more; i++) {
        if (i >= room || ((uint8_t)(*text)[0] & 0xC0) != 0x80) {
            return DRL_UTF8_BAD;
        }
        codepoint = codepoint << 6 | ((uint8_t)(*text)[0] & 0x3Fu);
        ++*text;
    }
    const bool is_character =
        codepoint >= least[more] && codepoint < DRL_UTF8_BAD && !drl_is_surrogate(codepoint);
    return is_character ? codepoint : DRL_UTF8_BAD;
}

bool drl_utf8_is_valid(const char *text, size_t length) {
    for (size_t done = 0; done < length;) {
        /* Nearly all of a scene file is ASCII, which needs no call. */
        if ((uint8_t)text[done] < 0x80) {
            done++;
            continue;
        }
        const char *next = text + done;
        if (drl_utf8_read(&next, length - done) == DRL_UTF8_BAD) {
            return false;
        }
        done = (size_t)(next - text);
    }
    return true;
}
