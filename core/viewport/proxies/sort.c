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
void drl_sort_items(drl_item *items, drl_item *spare, uint32_t count) {
    if (count < FEWEST_FOR_DIGITS) {
        sort_by_insertion(items, count);
        return;
    }
    uint64_t varying = 0;
    for (uint32_t i = 1; i < count; i++) {
        varying |= items[i].key ^ items[0].key;
    }
    drl_item *from = items;
    drl_item *to = spare;
    const unsigned bits = count < FEWEST_FOR_WIDE_DIGITS ? NARROW_DIGIT_BITS : WIDE_DIGIT_BITS;
    while (varying) {
        const unsigned shift = (unsigned)__builtin_ctzll(varying);
        sort_by_digit(from, to, count, shift, bits);
        varying &= ~(((UINT64_C(1) << bits) - 1) << shift);
        drl_item *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items) {
        memcpy(items, from, count * sizeof(*items));
    }
}
