#include "core/platform/system.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

const char *drl_environment_get(const char *name) {
    return getenv(name);
}

void drl_system_error_text(int number, char *buffer, size_t size) {
    buffer[0] = '\0';
    strerror_r(number, buffer, size);
}

void *drl_system_allocate_aligned(size_t size, size_t alignment) {
    void *block = NULL;
    return posix_memalign(&block, alignment, size) == 0 ? block : NULL;
}

/* The advice covers whole pages, and all of a block that has its own mapping. If it split that
 * mapping, realloc could no longer move it without a copy. */
void drl_system_prefer_huge_pages(void *block) {
    const size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - lead, lead + malloc_usable_size(block), MADV_HUGEPAGE);
}
