/* Tracks which pairs of entities touch, and emits drl_collision when a pair begins or ends
 * touching. A pair that does neither costs nothing. */
#ifndef DRL_PHYSICS_TOUCHES_H
#define DRL_PHYSICS_TOUCHES_H

#include "core/base/hash_map.h"
#include "core/base/slot_pool.h"

#include <drawlane/collision.h>

typedef struct drl_touch {
    drl_collision event;
    double time;           /* at which it began in its step, in substeps */
    uint32_t holder_count; /* of contacts */
    bool was_seen;         /* in this step, though perhaps only in passing */
    bool is_reported;      /* listeners have got a beginning and no end */
    bool is_unsettled;     /* it is in that list */
} drl_touch;

typedef struct drl_touch_change {
    drl_collision event;
    double time; /* negative for an ending */
    uint32_t touch;
} drl_touch_change;

typedef struct drl_touches {
    DRL_SLOT_POOL(drl_touch) pool;
    drl_hash_map by_pair;
    DRL_ARRAY(uint32_t) unsettled; /* those that may begin or end; has room for all */
    DRL_ARRAY(drl_touch_change) changes;
} drl_touches;

/* Makes room for more touches. Returns false if memory runs out. */
bool drl_touches_reserve(drl_touches *touches, uint32_t added);

/* Returns the pair's touch, which lasts until it is released, or 0 if memory runs out. Of a pair's
 * events in one step, the earliest counts. */
uint32_t drl_touches_hold(drl_touches *touches, const drl_collision *event, double time);
void drl_touches_release(drl_touches *touches, uint32_t index);

/* Adds a pair whose beginning was reported before a save. The room must have been reserved. */
void drl_touches_restore(drl_touches *touches, const drl_collision *event);

/* Ends a step: emits endings first, then beginnings from the earliest, each by entity index. */
drl_result drl_touches_emit(drl_touches *touches, drl_world *world);

/* Orders events by their pairs. */
int drl_collisions_compare(const drl_collision *first, const drl_collision *second);

void drl_touches_free(drl_touches *touches);

#endif
