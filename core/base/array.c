#include "core/base/array.h"

#include <drawlane/error.h>

#include <stdalign.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 8
};

static unsigned char *items_at(const void *items_address) {
    unsigned char *items = NULL;
    memcpy(&items, items_address, sizeof(items));
    return items;
}

bool drl_array_grow(void *items_address, uint32_t *capacity, size_t wanted, size_t element_size) {
    size_t grown = *capacity ? (size_t)*capacity + *capacity / 2 : FIRST_CAPACITY;
    if (grown < wanted || grown > UINT32_MAX) {
        grown = wanted;
    }
    size_t size = 0;
    if (grown > UINT32_MAX || __builtin_mul_overflow(grown, element_size, &size)) {
        drl_fail(DRL_ERROR_MEMORY, "out of memory: an array cannot hold %zu elements", wanted);
        return false;
    }
    void *items =
        drl_resize(items_at(items_address), *capacity * element_size, size, alignof(max_align_t));
    if (!items) {
        return false;
    }
    memcpy(items_address, &items, sizeof(items));
    *capacity = (uint32_t)grown;
    return true;
}

bool drl_array_extend(void *items_address, uint32_t *count, uint32_t *capacity, size_t wanted,
                      size_t element_size) {
    if (wanted > *capacity && !drl_array_grow(items_address, capacity, wanted, element_size)) {
        return false;
    }
    memset(items_at(items_address) + *count * element_size, 0, (wanted - *count) * element_size);
    *count = (uint32_t)wanted;
    return true;
}
