/* The allocator behind all of the library's own memory. */
#ifndef DRAWLANE_MEMORY_H
#define DRAWLANE_MEMORY_H

#include <drawlane/api.h>

DRL_BEGIN_API

/* Both functions may be called from any thread. */
typedef struct drl_allocator {
    /* Returns `size` bytes (never 0) at a multiple of `alignment` (a power of two), starting with
     * the first `kept` bytes of `block`, which it frees. `block` is NULL for a new allocation.
     * On failure it returns NULL and leaves `block` alone. */
    void *(*resize)(void *block, size_t kept, size_t size, size_t alignment, void *user);
    /* Never given NULL. */
    void (*release)(void *block, void *user);
    void *user;
} drl_allocator;

/* Sets the allocator of the whole process, while the library holds no memory that the new one
 * cannot free. NULL restores the default, which uses malloc. */
void drl_allocator_set(const drl_allocator *allocator);

/* How many times the process has allocated or grown a block through the allocator. */
uint64_t drl_allocation_count(void);

/* Zeroed room for `count` elements, aligned for any standard type. NULL when memory runs out. */
void *drl_allocate(size_t count, size_t element_size);

/* The allocator's `resize`: new bytes are not zeroed. NULL when memory runs out. */
void *drl_resize(void *block, size_t kept, size_t size, size_t alignment);

/* Takes NULL too. */
void drl_free(void *block);

DRL_END_API

#endif
