/* A first-fit allocator of ranges within one block, such as a GPU buffer. It merges neighbouring
 * free ranges. */
#ifndef DRL_BASE_RANGE_ALLOCATOR_H
#define DRL_BASE_RANGE_ALLOCATOR_H

#include "core/base/array.h"

#include <drawlane/error.h>

typedef struct drl_block_range {
    uint64_t offset;
    uint64_t size;
} drl_block_range;

typedef struct drl_range_allocator {
    DRL_ARRAY(drl_block_range) gaps; /* the free ranges, by offset; no two are adjacent */
    uint32_t taken_count;
} drl_range_allocator;

static inline uint64_t drl_align_up(uint64_t offset, uint64_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

drl_result drl_ranges_init(drl_range_allocator *ranges, uint64_t size);
void drl_ranges_free(drl_range_allocator *ranges);

/* Takes `size` units (not 0) from the first gap that is large enough. If there is no such gap,
 * `taken` gets a size of 0. */
drl_result drl_ranges_take(drl_range_allocator *ranges, uint64_t size, uint64_t alignment,
                           drl_block_range *taken);

/* Frees a range. It never allocates memory, so it cannot fail. */
void drl_ranges_give(drl_range_allocator *ranges, drl_block_range range);

#endif
