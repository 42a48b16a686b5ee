/* For a call that may get past failures on its way: they must not outlive its success. */
#ifndef DRL_BASE_KEPT_ERROR_H
#define DRL_BASE_KEPT_ERROR_H

#include "core/base/message.h"

#include <drawlane/error.h>

#include <stdio.h>

typedef struct drl_kept_error {
    drl_result code;
    char message[DRL_MESSAGE_SIZE];
} drl_kept_error;

static inline void drl_error_keep(drl_kept_error *kept) {
    kept->code = drl_error_code();
    snprintf(kept->message, sizeof(kept->message), "%s", drl_error_message());
}

/* Makes it this thread's last failure again, and returns its code. */
static inline drl_result drl_error_restore(const drl_kept_error *kept) {
    return drl_fail(kept->code, "%s", kept->message);
}

/* Returns `result`, and restores the failure from before if that is a success. */
static inline drl_result drl_error_settle(const drl_kept_error *kept, drl_result result) {
    if (result == DRL_OK) {
        drl_error_restore(kept);
    }
    return result;
}

#endif
