/* For numbers in files. printf and strtod follow the locale's decimal point, and jansson aborts
 * where that is not one byte. */
#ifndef DRL_BASE_PLAIN_LOCALE_H
#define DRL_BASE_PLAIN_LOCALE_H

#include <drawlane/error.h>

#include <locale.h>

/* Puts this thread in the "C" locale. Gives the one to go back to, or zero on failure. */
static inline locale_t drl_plain_locale_enter(void) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        drl_fail(DRL_ERROR_MEMORY, "out of memory: could not make a locale");
    }
    return plain ? uselocale(plain) : plain;
}

static inline void drl_plain_locale_leave(locale_t usual) {
    freelocale(uselocale(usual));
}

#endif
