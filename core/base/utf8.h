#ifndef DRL_BASE_UTF8_H
#define DRL_BASE_UTF8_H

#include <drawlane/api.h>

enum {
    DRL_UTF8_LONGEST = 4, /* bytes of one character */
    DRL_UTF8_BAD = 0x110000,
};

static inline bool drl_is_surrogate(uint32_t codepoint) {
    return codepoint >= 0xD800 && codepoint <= 0xDFFF;
}

/* Gives the end of what it wrote. */
char *drl_utf8_write(char *to, uint32_t codepoint);

/* Passes one character, reading at most `room` bytes, and nothing past a zero. A bad sequence gives
 * DRL_UTF8_BAD, and is passed as far as it looked good. */
uint32_t drl_utf8_read(const char **text, size_t room);

/* Strictly: no surrogates, and no character spelt longer than it need be. */
bool drl_utf8_is_valid(const char *text, size_t length);

#endif
