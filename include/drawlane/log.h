/* Where all the library's messages go. Only an app prints anything else: its listings, and where it
 * has saved a picture. */
#ifndef DRAWLANE_LOG_H
#define DRAWLANE_LOG_H

#include <drawlane/api.h>

DRL_BEGIN_API

typedef enum drl_log_level {
    DRL_LOG_INFO,
    DRL_LOG_WARNING,
    DRL_LOG_ERROR,
} drl_log_level;

/* May be called from any thread. `message` has no final newline, and lasts for the call. */
typedef void drl_log_hook(drl_log_level level, const char *message, void *user);

/* Sets the hook of the whole process, while no other thread is in the library. NULL restores the
 * default, which prints warnings and errors to standard error. */
void drl_log_set_hook(drl_log_hook *hook, void *user);

/* Hands a message to the hook, from any thread. */
void drl_log(drl_log_level level, const char *format, ...) DRL_PRINTF(2);

DRL_END_API

#endif
