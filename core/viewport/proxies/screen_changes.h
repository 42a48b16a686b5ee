/* The screen-space proxies whose place in the drawing order may have changed since it was last
 * brought up to date. */
#ifndef DRL_VIEWPORT_PROXIES_SCREEN_CHANGES_H
#define DRL_VIEWPORT_PROXIES_SCREEN_CHANGES_H

#include "core/base/array.h"

/* A proxy's place in the drawing order of the screen, or of transparent items at one depth. */
typedef struct drl_rank {
    uint64_t sequence; /* counts up as proxies register, and breaks ties */
    int32_t order;
} drl_rank;

typedef struct drl_screen_change {
    drl_rank old_rank;
    uint32_t kind; /* an index into the viewport's kinds */
    uint32_t slot;
} drl_screen_change;

typedef struct drl_screen_changes {
    bool is_everything; /* there were so many changes that sorting all proxies is quicker */
    DRL_ARRAY(drl_screen_change) listed;
} drl_screen_changes;

#endif
