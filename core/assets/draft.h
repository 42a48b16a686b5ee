/* A file that takes the place of another only once it is whole and on the disk. A failure gives the
 * cause alone. */
#ifndef DRL_ASSETS_DRAFT_H
#define DRL_ASSETS_DRAFT_H

#include "core/assets/file.h"

#include <limits.h>

typedef struct drl_draft {
    int file;
    /* Both are absolute and past any links, or empty where the file is written in place. */
    char target[PATH_MAX];
    char path[PATH_MAX];
} drl_draft;

/* A device or a pipe is written through. */
drl_result drl_draft_open(drl_draft *draft, const char *path);

/* Empties the file at once, for where no draft can stand beside it. */
drl_result drl_draft_open_in_place(drl_draft *draft, const char *path);

drl_result drl_draft_write(const drl_draft *draft, drl_bytes bytes);

/* Replaces the target if `result` is DRL_OK, and otherwise removes the draft and passes it on. */
drl_result drl_draft_close(const drl_draft *draft, drl_result result);

#endif
