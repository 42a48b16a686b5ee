/* Sorting by compact keys. */
#ifndef DRL_VIEWPORT_PROXIES_SORT_H
#define DRL_VIEWPORT_PROXIES_SORT_H

#include "core/base/array.h"

#include <string.h>

enum {
    DRL_KIND_BITS = 10,
    DRL_PART_BITS = 22,
};

/* One proxy, or one part of it, on its way into a batch. */
typedef struct drl_item {
    uint64_t key;
    uint32_t slot;
    /* Not bit-fields, which a compiler writes one at a time, and the processor then stalls on. */
    uint32_t kind_and_part;
} drl_item;

/* `kind` is an index into the viewport's kinds. */
static inline drl_item drl_item_make(uint64_t key, uint32_t slot, uint32_t kind, uint32_t part) {
    return (drl_item){key, slot, kind | part << DRL_KIND_BITS};
}

static inline uint32_t drl_item_kind(const drl_item *item) {
    return item->kind_and_part & ((1u << DRL_KIND_BITS) - 1);
}

static inline uint32_t drl_item_part(const drl_item *item) {
    return item->kind_and_part >> DRL_KIND_BITS;
}

typedef DRL_ARRAY(drl_item) drl_item_list;

/* Stable, by rising key. `sorted` may be `items`. `spare` has room for as many. */
void drl_sort_items(const drl_item *items, drl_item *sorted, drl_item *spare, uint32_t count);

/* Keys that order as the numbers do. */
static inline uint32_t drl_key_of_float(float value) {
    const uint32_t sign = UINT32_C(0x80000000);
    const float unsigned_zero = value + 0.0f; /* -0 and +0 must tie */
    uint32_t bits = 0;
    memcpy(&bits, &unsigned_zero, sizeof(bits));
    return bits ^ (bits & sign ? UINT32_MAX : sign);
}

static inline uint32_t drl_key_of_int(int32_t value) {
    return (uint32_t)value ^ UINT32_C(0x80000000);
}

#endif
