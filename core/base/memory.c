/* The allocator hook, and its default on top of libc. */
#include <drawlane/error.h>
#include <drawlane/memory.h>

#include "core/platform/system.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Random access to arrays this large misses the processor's page tables as often as its caches.
     */
    HUGE_PAGES_FROM = 4 << 20
};

static void *resize_aligned(void *block, size_t kept, size_t size, size_t alignment) {
    if (alignment <= alignof(max_align_t)) {
        return realloc(block, size);
    }
    void *moved = drl_system_allocate_aligned(size, alignment);
    if (!moved) {
        return NULL;
    }
    if (block) {
        memcpy(moved, block, kept);
        free(block);
    }
    return moved;
}

static void *resize_with_libc(void *block, size_t kept, size_t size, size_t alignment, void *user) {
    (void)user;
    void *resized = resize_aligned(block, kept, size, alignment);
    if (resized && size >= HUGE_PAGES_FROM) {
        drl_system_prefer_huge_pages(resized);
    }
    return resized;
}

static void release_with_libc(void *block, void *user) {
    (void)user;
    free(block);
}

static drl_allocator current = {.resize = resize_with_libc, .release = release_with_libc};
static atomic_uint_least64_t allocation_count;

void drl_allocator_set(const drl_allocator *allocator) {
    const drl_allocator libc = {.resize = resize_with_libc, .release = release_with_libc};
    current = allocator ? *allocator : libc;
}

uint64_t drl_allocation_count(void) {
    return atomic_load_explicit(&allocation_count, memory_order_relaxed);
}

void *drl_resize(void *block, size_t kept, size_t size, size_t alignment) {
    atomic_fetch_add_explicit(&allocation_count, 1, memory_order_relaxed);
    void *resized = NULL;
    if (size <= PTRDIFF_MAX) {
        resized = current.resize(block, kept < size ? kept : size, size ? size : 1, alignment,
                                 current.user);
    }
    if (!resized) {
        drl_fail(DRL_ERROR_MEMORY, "out of memory: could not allocate %zu bytes", size);
    }
    return resized;
}

void *drl_allocate(size_t count, size_t element_size) {
    size_t size = 0;
    if (__builtin_mul_overflow(count, element_size, &size)) {
        size = SIZE_MAX;
    }
    void *block = drl_resize(NULL, 0, size, alignof(max_align_t));
    return block ? memset(block, 0, size) : NULL;
}

void drl_free(void *block) {
    if (block) {
        current.release(block, current.user);
    }
}
