#include "core/base/arena.h"
#include "core/base/array.h"
#include "tests/support/allocator.h"

#include <drawlane/error.h>

#include <criterion/criterion.h>
#include <string.h>

TestSuite(memory, .init = test_allocator_install);

Test(memory, a_size_that_overflows_is_out_of_memory) {
    cr_assert_null(drl_allocate(SIZE_MAX / 2 + 2, 2));
    cr_assert_eq(drl_error_code(), DRL_ERROR_MEMORY);
}

Test(memory, the_default_allocator_keeps_contents_and_large_alignments) {
    drl_allocator_set(NULL);
    char *block = drl_resize(NULL, 0, 4, 256);
    memcpy(block, "abc", 4);
    block = drl_resize(block, 4, 100000, 256);
    cr_assert_eq((uintptr_t)block % 256, 0);
    cr_assert_str_eq(block, "abc");
    drl_free(block);
}

Test(memory, an_array_that_cannot_grow_keeps_its_elements) {
    DRL_ARRAY(int) numbers = {0};
    cr_assert(DRL_ARRAY_EXTEND(&numbers, 3));
    numbers.items[2] = 7;

    test_allocator_fail_after(0);
    cr_assert_not(DRL_ARRAY_EXTEND(&numbers, 1000));
    cr_assert_eq(numbers.count, 3);

    cr_assert(DRL_ARRAY_EXTEND(&numbers, 1000));
    cr_assert_eq(numbers.items[2], 7);
    cr_assert_eq(numbers.items[999], 0);
    DRL_ARRAY_FREE(&numbers);
    cr_assert_eq(test_allocator_live_blocks(), 0);
}

static void fill(drl_arena *arena) {
    for (size_t size = 1; size < 100000; size *= 3) {
        void *block = drl_arena_allocate(arena, size, 64);
        cr_assert_eq((uintptr_t)block % 64, 0);
        memset(block, 1, size);
    }
}

Test(memory, an_arena_stops_allocating_at_its_peak) {
    drl_arena arena = {0};
    fill(&arena);
    drl_arena_reset(&arena);

    const uint64_t before = drl_allocation_count();
    fill(&arena);
    drl_arena_reset(&arena);
    cr_assert_eq(drl_allocation_count(), before);

    drl_arena_free(&arena);
    cr_assert_eq(test_allocator_live_blocks(), 0);
}
