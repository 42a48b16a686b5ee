/* An allocator that counts live blocks and can be made to fail. */
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <stdbool.h>

/* Call before the library allocates anything. */
void test_allocator_install(void);

long test_allocator_live_blocks(void);

/* Lets `successes` allocations through, then fails one. A negative number fails none. */
void test_allocator_fail_after(long successes);

/* Whether the failure that was last asked for has happened. */
bool test_allocator_has_failed(void);

#endif
