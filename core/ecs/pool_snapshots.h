/* What a query's pools held when it was last matched. Comparing that with what they hold now finds
 * the few entities to match again, at no cost to the code that adds and removes components. */
#ifndef DRL_ECS_POOL_SNAPSHOTS_H
#define DRL_ECS_POOL_SNAPSHOTS_H

#include "core/ecs/group.h"

typedef struct drl_pool_snapshot {
    const drl_pool *pool;
    uint64_t version;
    DRL_ARRAY(uint32_t) indices; /* of the entities in its active rows */
} drl_pool_snapshot;

typedef struct drl_pool_snapshots {
    const drl_pool *lead; /* the pool whose rows order the spans, or NULL if none are taken */
    DRL_ARRAY(drl_pool_snapshot) pools;
    DRL_ARRAY(uint64_t) stale_rows; /* a bit for each row of `lead` to match again */
    uint32_t stale_limit;           /* no stale row is at or after this */
} drl_pool_snapshots;

/* Adds a pool to those that are compared, unless it is among them. */
bool drl_pool_snapshots_watch(drl_pool_snapshots *snapshots, const drl_pool *pool);

/* Brings the snapshots of the changed pools up to date. If memory runs out, `lead` is left NULL. */
void drl_pool_snapshots_record(drl_pool_snapshots *snapshots, const drl_pool *lead);

/* Fills `stale_rows` with each row whose entity has changed in any pool, and with its two
 * neighbours, whose spans may now join it. Returns false if matching everything is cheaper. */
bool drl_pool_snapshots_find_stale(drl_pool_snapshots *snapshots);

void drl_pool_snapshots_free(drl_pool_snapshots *snapshots);

#endif
