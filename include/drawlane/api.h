/* The version, and what every other header needs to declare itself. */
#ifndef DRAWLANE_API_H
#define DRAWLANE_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DRL_VERSION "0.1.0"

/* clang-format off */
#ifdef __cplusplus
#define DRL_BEGIN_API extern "C" {
#define DRL_END_API }
#else
#define DRL_BEGIN_API
#define DRL_END_API
#endif
/* clang-format on */

#define DRL_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* The number of elements in an array (not a pointer). */
#define DRL_COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

#endif
