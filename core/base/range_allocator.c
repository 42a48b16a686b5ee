#include "core/base/range_allocator.h"

#include <string.h>

static uint64_t end_of(drl_block_range range) {
    return range.offset + range.size;
}

static void insert_gap(drl_range_allocator *ranges, uint32_t index, drl_block_range gap) {
    if (gap.size > 0) {
        drl_block_range *place = &ranges->gaps.items[index];
        memmove(place + 1, place, (ranges->gaps.count - index) * sizeof(*place));
        *place = gap;
        ranges->gaps.count++;
    }
}

static drl_block_range remove_gap(drl_range_allocator *ranges, uint32_t index) {
    drl_block_range *place = &ranges->gaps.items[index];
    drl_block_range gap = *place;
    ranges->gaps.count--;
    memmove(place, place + 1, (ranges->gaps.count - index) * sizeof(*place));
    return gap;
}

drl_result drl_ranges_init(drl_range_allocator *ranges, uint64_t size) {
    *ranges = (drl_range_allocator){0};
    if (!DRL_ARRAY_EXTEND(&ranges->gaps, 1)) {
        return DRL_ERROR_MEMORY;
    }
    ranges->gaps.items[0].size = size;
    return DRL_OK;
}

void drl_ranges_free(drl_range_allocator *ranges) {
    DRL_ARRAY_FREE(&ranges->gaps);
}

drl_result drl_ranges_take(drl_range_allocator *ranges, uint64_t size, uint64_t alignment,
                           drl_block_range *taken) {
    *taken = (drl_block_range){0};
    for (uint32_t i = 0; i < ranges->gaps.count; i++) {
        drl_block_range gap = ranges->gaps.items[i];
        drl_block_range wanted = {drl_align_up(gap.offset, alignment), size};
        if (end_of(wanted) > end_of(gap)) {
            continue;
        }
        /* n ranges in use leave at most n + 1 gaps. Reserve those now, so that freeing cannot
         * fail. */
        if (!DRL_ARRAY_RESERVE(&ranges->gaps, (size_t)ranges->taken_count + 2)) {
            return DRL_ERROR_MEMORY;
        }
        remove_gap(ranges, i);
        insert_gap(ranges, i, (drl_block_range){end_of(wanted), end_of(gap) - end_of(wanted)});
        insert_gap(ranges, i, (drl_block_range){gap.offset, wanted.offset - gap.offset});
        ranges->taken_count++;
        *taken = wanted;
        break;
    }
    return DRL_OK;
}

void drl_ranges_give(drl_range_allocator *ranges, drl_block_range range) {
    uint32_t index = 0;
    while (index < ranges->gaps.count && ranges->gaps.items[index].offset < range.offset) {
        index++;
    }
    if (index < ranges->gaps.count && ranges->gaps.items[index].offset == end_of(range)) {
        range.size += remove_gap(ranges, index).size;
    }
    if (index > 0 && end_of(ranges->gaps.items[index - 1]) == range.offset) {
        ranges->gaps.items[index - 1].size += range.size;
    } else {
        insert_gap(ranges, index, range);
    }
    ranges->taken_count--;
}
