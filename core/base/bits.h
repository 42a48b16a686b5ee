/* Bit sets, stored as arrays of 64-bit words. */
#ifndef DRL_BASE_BITS_H
#define DRL_BASE_BITS_H

#include <drawlane/api.h>

static inline size_t drl_bits_words(uint32_t count) {
    return ((size_t)count + 63) / 64;
}

static inline bool drl_bits_has(const uint64_t *words, uint32_t bit) {
    return (words[bit / 64] >> (bit % 64)) & 1;
}

static inline void drl_bits_add(uint64_t *words, uint32_t bit) {
    words[bit / 64] |= UINT64_C(1) << (bit % 64);
}

static inline void drl_bits_assign(uint64_t *words, uint32_t bit, bool value) {
    const uint64_t others = words[bit / 64] & ~(UINT64_C(1) << (bit % 64));
    words[bit / 64] = others | (uint64_t)value << (bit % 64);
}

/* Returns the mask, within the word that holds bit `first`, of the bits from `first` up
 * to `end`. */
static inline uint64_t drl_bits_head(uint32_t first, uint32_t end) {
    const uint32_t length = end - first;
    return (length >= 64 ? UINT64_MAX : (UINT64_C(1) << length) - 1) << (first % 64);
}

static inline uint32_t drl_bits_next_word(uint32_t bit) {
    return (bit | 63) + 1;
}

static inline void drl_bits_add_range(uint64_t *words, uint32_t first, uint32_t end) {
    for (; first < end; first = drl_bits_next_word(first)) {
        words[first / 64] |= drl_bits_head(first, end);
    }
}

static inline void drl_bits_remove_range(uint64_t *words, uint32_t first, uint32_t end) {
    for (; first < end; first = drl_bits_next_word(first)) {
        words[first / 64] &= ~drl_bits_head(first, end);
    }
}

/* The next two work on the 64 bits from `first` on, while other threads work on other bits of the
 * same words. */
static inline uint64_t drl_bits_load_shared(const uint64_t *words, uint32_t first) {
    const uint64_t *word = words + first / 64;
    const uint64_t low = __atomic_load_n(word, __ATOMIC_RELAXED) >> first % 64;
    return first % 64 ? low | __atomic_load_n(word + 1, __ATOMIC_RELAXED) << (64 - first % 64)
                      : low;
}

static inline void drl_bits_flip_shared(uint64_t *words, uint32_t first, uint64_t bits) {
    uint64_t *word = words + first / 64;
    __atomic_fetch_xor(word, bits << first % 64, __ATOMIC_RELAXED);
    if (first % 64) {
        __atomic_fetch_xor(word + 1, bits >> (64 - first % 64), __ATOMIC_RELAXED);
    }
}

/* Returns the first non-zero word at or after `word`, or `end`. Large sets are mostly empty, so
 * this tests several words at once. */
static inline uint32_t drl_bits_find_word(const uint64_t *words, uint32_t word, uint32_t end) {
    const uint32_t stride = 16;
    for (; word + stride <= end && !words[word]; word += stride) {
        uint64_t any = 0;
        for (size_t i = 0; i < stride; i++) {
            any |= words[word + i];
        }
        if (any) {
            break;
        }
    }
    while (word < end && !words[word]) {
        word++;
    }
    return word;
}

/* Returns the first bit at or after `first` that equals `value`, or `end` if there is none. */
static inline uint32_t drl_bits_find(const uint64_t *words, uint32_t first, uint32_t end,
                                     bool value) {
    const uint64_t flip = value ? 0 : UINT64_MAX;
    while (first < end) {
        const uint64_t rest = (words[first / 64] ^ flip) >> (first % 64);
        if (rest) {
            const uint32_t found = first + (uint32_t)__builtin_ctzll(rest);
            return found < end ? found : end;
        }
        first = value
                    ? 64 * drl_bits_find_word(words, first / 64 + 1, (uint32_t)drl_bits_words(end))
                    : drl_bits_next_word(first);
    }
    return end;
}

/* Whether each number is one more than the last. The loop has no branch, so that it is vectorised.
 */
static inline bool drl_are_consecutive(const uint32_t *numbers, uint32_t count) {
    uint32_t differences = 0;
    for (uint32_t i = 0; i < count; i++) {
        differences |= numbers[i] - i - numbers[0];
    }
    return differences == 0;
}

/* Population count. The compiler's builtin becomes a library call unless the build targets a newer
 * processor. */
static inline uint32_t drl_bits_count(uint64_t word) {
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    word = (word + (word >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (uint32_t)(word * UINT64_C(0x0101010101010101) >> 56);
}

/* Clears the lowest set bit of a non-zero word, and returns its position. */
static inline uint32_t drl_bits_take(uint64_t *word) {
    const uint32_t bit = (uint32_t)__builtin_ctzll(*word);
    *word &= *word - 1;
    return bit;
}

#endif
