/* Small services of the operating system: the environment, error texts and aligned memory. */
#ifndef DRL_PLATFORM_SYSTEM_H
#define DRL_PLATFORM_SYSTEM_H

#include <stddef.h>

/* Returns the value of an environment variable, or NULL if it is not set. */
const char *drl_environment_get(const char *name);

/* Writes the description of an errno value into `buffer`. Safe on any thread. */
void drl_system_error_text(int number, char *buffer, size_t size);

/* Allocates a block that `free` releases, or returns NULL. `alignment` is a power of two, and at
 * least the size of a pointer. */
void *drl_system_allocate_aligned(size_t size, size_t alignment);

/* Asks for huge pages for a block from malloc. It is a hint, which may do nothing. */
void drl_system_prefer_huge_pages(void *block);

#endif
