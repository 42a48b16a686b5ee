#include "tests/support/allocator.h"

#include <drawlane/memory.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static atomic_long live_blocks;
static atomic_long successes_left = -1;
static atomic_bool has_failed;

static void release(void *block, void *user) {
    (void)user;
    live_blocks--;
    free(block);
}

/* Always moves the block and soils new bytes, to show up code that counts on neither. */
static void *resize(void *block, size_t kept, size_t size, size_t alignment, void *user) {
    if (successes_left-- == 0) {
        has_failed = true;
        return NULL;
    }
    void *moved = NULL;
    if (posix_memalign(&moved, alignment < sizeof(void *) ? sizeof(void *) : alignment, size)) {
        return NULL;
    }
    live_blocks++;
    memset(moved, 0xA5, size);
    if (block) {
        memcpy(moved, block, kept);
        release(block, user);
    }
    return moved;
}

void test_allocator_install(void) {
    drl_allocator_set(&(drl_allocator){.resize = resize, .release = release});
}

long test_allocator_live_blocks(void) {
    return live_blocks;
}

void test_allocator_fail_after(long successes) {
    successes_left = successes;
    has_failed = false;
}

bool test_allocator_has_failed(void) {
    return has_failed;
}
