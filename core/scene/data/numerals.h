/* Numbers and their decimal spelling, exactly, and the same in every locale. */
#ifndef DRL_SCENE_NUMERALS_H
#define DRL_SCENE_NUMERALS_H

#include "core/scene/data/datum.h"

enum {
    DRL_NUMERAL_SIZE = 40,        /* holds any that is written */
    DRL_NUMERAL_MAX_LENGTH = 400, /* of one that is read */
};

/* Spells an INT, UINT, FLOAT or DOUBLE briefly, and so that it reads back bit for bit. Returns
 * false for what is not finite, which is spelt as a word such as NaN. */
bool drl_numeral_spell(const drl_datum *number, char text[DRL_NUMERAL_SIZE]);

typedef struct drl_whole {
    uint64_t magnitude;
    bool is_negative;
} drl_whole;

/* False unless it is a whole number that 64 bits and a sign can hold. */
bool drl_datum_to_whole(const drl_datum *datum, drl_whole *whole);

/* The bits of the nearest float (`size` 4) or double (8). False if it is no number and no word for
 * one, or is too large. */
bool drl_datum_to_real(const drl_datum *datum, uint32_t size, uint64_t *bits);

#endif
