/* A bit set that is filled and emptied in each frame. It tracks the range of words in use, so that
 * a few nearby members need no scan of the whole set. A zeroed set is empty. */
#ifndef DRL_BASE_DIRTY_SET_H
#define DRL_BASE_DIRTY_SET_H

#include "core/base/array.h"
#include "core/base/bits.h"

#include <string.h>

typedef struct drl_dirty_set {
    DRL_ARRAY(uint64_t) words;
    uint32_t first_word; /* words outside [first_word, end_word) are zero */
    uint32_t end_word;
} drl_dirty_set;

/* Makes room for numbers below `count`. */
static inline bool drl_dirty_set_reserve(drl_dirty_set *set, uint32_t count) {
    return DRL_ARRAY_EXTEND(&set->words, drl_bits_words(count));
}

static inline bool drl_dirty_set_is_empty(const drl_dirty_set *set) {
    return set->first_word == set->end_word;
}

/* Extends the range of words in use. Call it after setting bits in `words` directly. */
static inline void drl_dirty_set_widen(drl_dirty_set *set, uint32_t first_word, uint32_t end_word) {
    const bool keeps_first = !drl_dirty_set_is_empty(set) && set->first_word < first_word;
    set->first_word = keeps_first ? set->first_word : first_word;
    set->end_word = set->end_word > end_word ? set->end_word : end_word;
}

static inline void drl_dirty_set_add(drl_dirty_set *set, uint32_t number) {
    drl_bits_add(set->words.items, number);
    drl_dirty_set_widen(set, number / 64, number / 64 + 1);
}

static inline void drl_dirty_set_add_range(drl_dirty_set *set, uint32_t first, uint32_t end) {
    if (first < end) {
        drl_bits_add_range(set->words.items, first, end);
        drl_dirty_set_widen(set, first / 64, (uint32_t)drl_bits_words(end));
    }
}

/* Adds each of `numbers`, skipping UINT32_MAX. Consecutive entries usually share a word, which is
 * then written once. */
static inline void drl_dirty_set_add_listed(drl_dirty_set *set, const uint32_t *numbers,
                                            uint32_t count) {
    for (uint32_t i = 0; i < count;) {
        const uint32_t word = numbers[i] / 64;
        uint64_t bits = 0;
        for (; i < count && numbers[i] / 64 == word; i++) {
            bits |= UINT64_C(1) << numbers[i] % 64;
        }
        if (word != UINT32_MAX / 64) {
            set->words.items[word] |= bits;
            drl_dirty_set_widen(set, word, word + 1);
        }
    }
}

/* Adds every member of `others`. `set` must have room for them. */
static inline void drl_dirty_set_add_all(drl_dirty_set *set, const drl_dirty_set *others) {
    for (uint32_t word = others->first_word; word < others->end_word; word++) {
        set->words.items[word] |= others->words.items[word];
    }
    if (!drl_dirty_set_is_empty(others)) {
        drl_dirty_set_widen(set, others->first_word, others->end_word);
    }
}

/* Removes every member of `others`. `set` must have room for them. */
static inline void drl_dirty_set_remove_all(drl_dirty_set *set, const drl_dirty_set *others) {
    for (uint32_t word = others->first_word; word < others->end_word; word++) {
        set->words.items[word] &= ~others->words.items[word];
    }
}

static inline uint32_t drl_dirty_set_start(const drl_dirty_set *set) {
    return set->first_word * 64;
}

/* Every member is below this number. */
static inline uint32_t drl_dirty_set_end(const drl_dirty_set *set) {
    return set->end_word * 64;
}

/* Returns the first number at or after `first` whose membership equals `is_marked`, or
 * drl_dirty_set_end if there is none. */
static inline uint32_t drl_dirty_set_find(const drl_dirty_set *set, uint32_t first,
                                          bool is_marked) {
    const uint32_t start = is_marked && first < set->first_word * 64 ? set->first_word * 64 : first;
    return drl_bits_find(set->words.items, start, drl_dirty_set_end(set), is_marked);
}

static inline uint32_t drl_dirty_set_count(const drl_dirty_set *set) {
    uint32_t count = 0;
    for (uint32_t word = set->first_word; word < set->end_word; word++) {
        count += drl_bits_count(set->words.items[word]);
    }
    return count;
}

/* Counts the union of two sets that have room for the same numbers. */
static inline uint32_t drl_dirty_set_count_either(const drl_dirty_set *first,
                                                  const drl_dirty_set *second) {
    uint32_t count = drl_dirty_set_count(second);
    for (uint32_t word = first->first_word; word < first->end_word; word++) {
        count += drl_bits_count(first->words.items[word] & ~second->words.items[word]);
    }
    return count;
}

/* Writes up to `room` members from the range [`*next`, `end`) to `numbers`, and advances `*next`
 * past them. Returns how many it wrote. */
static inline uint32_t drl_dirty_set_list(const drl_dirty_set *set, uint32_t *next, uint32_t end,
                                          uint32_t *numbers, uint32_t room) {
    const uint64_t *words = set->words.items;
    uint32_t count = 0;
    uint32_t first = *next;
    while (first < end && count < room) {
        const uint32_t base = first / 64 * 64;
        uint64_t bits = words[first / 64] & drl_bits_head(first, end);
        if (bits == UINT64_MAX && room - count >= 64) {
            for (uint32_t i = 0; i < 64; i++) {
                numbers[count + i] = base + i;
            }
            count += 64;
            bits = 0;
        }
        while (bits && count < room) {
            numbers[count++] = base + drl_bits_take(&bits);
        }
        first = bits ? base + drl_bits_take(&bits) : base + 64;
    }
    *next = first;
    return count;
}

static inline void drl_dirty_set_clear(drl_dirty_set *set) {
    if (!drl_dirty_set_is_empty(set)) {
        memset(set->words.items + set->first_word, 0,
               (set->end_word - set->first_word) * sizeof(uint64_t));
    }
    set->first_word = 0;
    set->end_word = 0;
}

#endif
