/* Growable arrays of any element type. A zeroed array is empty. The macros evaluate their
 * arguments more than once, and record DRL_ERROR_MEMORY when they fail. */
#ifndef DRL_BASE_ARRAY_H
#define DRL_BASE_ARRAY_H

#include <drawlane/memory.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses. */
#define DRL_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* True once there is room for `wanted` elements in all. */
#define DRL_ARRAY_RESERVE(array, wanted)                                                           \
    ((wanted) <= (array)->capacity ||                                                              \
     drl_array_grow(&(array)->items, &(array)->capacity, (wanted), sizeof(*(array)->items)))

/* Appends an element and gives its address, or NULL. The element is not initialised. */
#define DRL_ARRAY_PUSH(array)                                                                      \
    (DRL_ARRAY_RESERVE(array, (size_t)(array)->count + 1) ? &(array)->items[(array)->count++]      \
                                                          : NULL)

/* True once the array has at least `wanted` elements. New ones are zeroed. */
#define DRL_ARRAY_EXTEND(array, wanted)                                                            \
    ((wanted) <= (array)->count ||                                                                 \
     drl_array_extend(&(array)->items, &(array)->count, &(array)->capacity, (wanted),              \
                      sizeof(*(array)->items)))

#define DRL_ARRAY_FREE(array)                                                                      \
    (drl_free((array)->items), (array)->items = NULL, (array)->count = 0, (array)->capacity = 0)

/* `items_address` is the address of the array's pointer, whatever that points to. */
bool drl_array_grow(void *items_address, uint32_t *capacity, size_t wanted, size_t element_size);
bool drl_array_extend(void *items_address, uint32_t *count, uint32_t *capacity, size_t wanted,
                      size_t element_size);

#endif
