#include "core/viewport/proxies/sort.h"

#include <string.h>

enum {
    /* Wider digits take fewer passes, but their counters take time to clear and to sum. */
    NARROW_DIGIT_BITS = 8,
    WIDE_DIGIT_BITS = 11,
    FEWEST_FOR_DIGITS = 48,
    FEWEST_FOR_WIDE_DIGITS = 8192,
};

static void sort_by_digit(const drl_item *from, drl_item *to, uint32_t count, unsigned shift,
                          unsigned bits) {
    const uint32_t mask = (1u << bits) - 1;
    uint32_t starts[1 << WIDE_DIGIT_BITS];
    memset(starts, 0, (mask + 1) * sizeof(*starts));
    for (uint32_t i = 0; i < count; i++) {
        starts[from[i].key >> shift & mask]++;
    }
    uint32_t total = 0;
    for (uint32_t digit = 0; digit <= mask; digit++) {
        const uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }
    for (uint32_t i = 0; i < count; i++) {
        to[starts[from[i].key >> shift & mask]++] = from[i];
    }
}

static void sort_by_insertion(drl_item *items, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const drl_item item = items[i];
        uint32_t place = i;
        for (; place > 0 && items[place - 1].key > item.key; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

/* A radix sort that skips the bits in which all keys agree, which is most of them. */
void drl_sort_items(const drl_item *items, drl_item *sorted, drl_item *spare, uint32_t count) {
    uint64_t varying = 0;
    for (uint32_t i = 1; count >= FEWEST_FOR_DIGITS && i < count; i++) {
        varying |= items[i].key ^ items[0].key;
    }
    const unsigned bits = count < FEWEST_FOR_WIDE_DIGITS ? NARROW_DIGIT_BITS : WIDE_DIGIT_BITS;
    unsigned shifts[64 / NARROW_DIGIT_BITS];
    unsigned pass_count = 0;
    for (; varying; pass_count++) {
        shifts[pass_count] = (unsigned)__builtin_ctzll(varying);
        varying &= ~(((UINT64_C(1) << bits) - 1) << shifts[pass_count]);
    }
    /* The passes alternate between two arrays. If they can, they start so as to end in `sorted`. */
    const drl_item *from = items;
    drl_item *to = pass_count % 2 && items != sorted ? sorted : spare;
    for (unsigned pass = 0; pass < pass_count; pass++) {
        sort_by_digit(from, to, count, shifts[pass], bits);
        from = to;
        to = to == spare ? sorted : spare;
    }
    if (from != sorted) {
        memcpy(sorted, from, count * sizeof(*sorted));
    }
    if (count < FEWEST_FOR_DIGITS) {
        sort_by_insertion(sorted, count);
    }
}
