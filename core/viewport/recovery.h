/* Opening and closing a viewport's device, and replacing one that is lost. */
#ifndef DRL_VIEWPORT_RECOVERY_H
#define DRL_VIEWPORT_RECOVERY_H

#include "core/base/array.h"

#include <drawlane/viewport.h>

typedef struct drl_recovery {
    const char *wanted;         /* the name of the backend that was asked for; NULL for `auto` */
    DRL_ARRAY(uint32_t) losses; /* of late, by backend */
    uint32_t steady_frames;     /* since the last loss */
    double hardware_awaited;    /* the time until which no software device replaces a lost one */
    bool ran_out_of_memory;     /* in the last frame */
    bool has_new_device;        /* on which no frame has been drawn */
} drl_recovery;

/* By a name as in drl_viewport_desc, which then also holds for replacements. */
drl_result drl_device_open(drl_viewport *viewport, const char *name);
void drl_device_close(drl_viewport *viewport);

/* Before a frame: replaces a device that is lost or missing. */
drl_result drl_device_restore(drl_viewport *viewport);

/* After a frame or a reading that gave `result`: whether to do it again, on a new device. Each loss
 * counts against its backend, so this is true only a few times in a row. */
bool drl_device_wants_retry(drl_viewport *viewport, drl_result result);

/* After a frame that succeeded: whether it was the first on a replacement. */
bool drl_device_note_frame(drl_viewport *viewport);

#endif
