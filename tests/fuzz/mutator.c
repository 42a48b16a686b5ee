/* Changes to text that keep its syntax. Nearly all of libFuzzer's own end at a parser's first
 * check, and few of them make a count or an index that is just too large. */
#include "tests/support/random.h"

#include <drawlane/api.h>

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

typedef struct text {
    uint8_t *bytes;
    size_t size;
    size_t room;
} text;

typedef struct range {
    size_t start;
    size_t end;
} range;

static bool is_one_of(uint8_t byte, const char *set) {
    return byte != 0 && strchr(set, byte) != NULL;
}

/* `added` may lie before `old` in the text. */
static bool replace(text *all, range old, const void *added, size_t added_size) {
    const size_t size = all->size - (old.end - old.start) + added_size;
    if (size > all->room) {
        return false;
    }
    memmove(all->bytes + old.start + added_size, all->bytes + old.end, all->size - old.end);
    memmove(all->bytes + old.start, added, added_size);
    all->size = size;
    return true;
}

/* The first from `start` on that stands alone, and is no part of a word or of base64. */
static range next_number(const text *all, size_t start) {
    while (start < all->size && !(start > 0 && is_one_of(all->bytes[start - 1], " [,:/") &&
                                  is_one_of(all->bytes[start], "-0123456789"))) {
        start++;
    }
    size_t end = start;
    while (end < all->size && is_one_of(all->bytes[end], "-+.e0123456789")) {
        end++;
    }
    return (range){start, end};
}

static bool change_number(text *all, test_random *random) {
    static const char *const edges[] = {
        "-1",    "-0",    "0.5",     "1e-40",      "1e30",       "3.4e38",
        "-3e38", "1e300", "16",      "255",        "256",        "4097",
        "16384", "65536", "1000000", "2147483647", "2147483648", "4294967294",
        "null",  "5121",  "5122",    "5126",       "4294967295", "18446744073709551615",
    };
    const range old = next_number(all, test_random_below(random, (uint32_t)all->size));
    if (old.start == old.end) {
        return false;
    }
    /* Most indices that lead anywhere have one digit. */
    const char digit[] = {(char)('0' + test_random_below(random, 10)), '\0'};
    const char *number = test_random_below(random, 2)
                             ? digit
                             : edges[test_random_below(random, DRL_COUNT_OF(edges))];
    return replace(all, old, number, strlen(number));
}

/* From the next separator up to the one after it at the same depth: a member or an element of JSON,
 * or a line of the other formats. */
static range next_item(const text *all, size_t start) {
    const uint8_t separator = all->bytes[0] == '{' ? ',' : '\n';
    while (start < all->size && all->bytes[start] != separator) {
        start++;
    }
    size_t end = start + (start < all->size);
    for (int depth = 0; end < all->size; end++) {
        depth += is_one_of(all->bytes[end], "[{") - is_one_of(all->bytes[end], "]}");
        if (depth < 0 || (depth == 0 && all->bytes[end] == separator)) {
            break;
        }
    }
    return (range){start, end};
}

static bool drop_or_repeat_item(text *all, test_random *random) {
    const range item = next_item(all, test_random_below(random, (uint32_t)all->size));
    if (item.start == item.end) {
        return false;
    }
    if (test_random_below(random, 2)) {
        return replace(all, item, "", 0);
    }
    return replace(all, (range){item.end, item.end}, all->bytes + item.start,
                   item.end - item.start);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned int seed) {
    text all = {data, size, room};
    test_random random = {seed};
    const uint32_t choice = test_random_below(&random, 6);
    bool is_changed = false;
    if (size > 0 && choice < 3) {
        is_changed = change_number(&all, &random);
    } else if (size > 0 && choice == 3) {
        is_changed = drop_or_repeat_item(&all, &random);
    }
    return is_changed ? all.size : LLVMFuzzerMutate(data, size, room);
}
