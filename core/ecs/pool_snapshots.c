#include "core/ecs/pool_snapshots.h"

#include "core/base/bits.h"
#include "core/ecs/pool_rows.h"

enum {
    COMPARED_AT_ONCE = 256,
    /* Patching the spans for one changed row costs about as much as matching this many rows. */
    ROWS_FOR_EACH_CHANGE = 64,
};

bool drl_pool_snapshots_watch(drl_pool_snapshots *snapshots, const drl_pool *pool) {
    for (uint32_t i = 0; i < snapshots->pools.count; i++) {
        if (snapshots->pools.items[i].pool == pool) {
            return true;
        }
    }
    drl_pool_snapshot *added = DRL_ARRAY_PUSH(&snapshots->pools);
    if (added) {
        *added = (drl_pool_snapshot){.pool = pool, .version = UINT64_MAX};
    }
    return added != NULL;
}

void drl_pool_snapshots_record(drl_pool_snapshots *snapshots, const drl_pool *lead) {
    snapshots->lead = NULL;
    for (uint32_t i = 0; i < snapshots->pools.count; i++) {
        drl_pool_snapshot *snapshot = &snapshots->pools.items[i];
        const uint32_t count = drl_pool_active_count(snapshot->pool);
        if (snapshot->version == snapshot->pool->version) {
            continue;
        }
        if (!DRL_ARRAY_RESERVE(&snapshot->indices, count)) {
            return;
        }
        if (count > 0) {
            memcpy(snapshot->indices.items, snapshot->pool->indices, count * sizeof(uint32_t));
        }
        snapshot->indices.count = count;
        snapshot->version = snapshot->pool->version;
    }
    snapshots->lead = lead;
}

static void mark_row(drl_pool_snapshots *snapshots, uint32_t row) {
    drl_bits_add_range(snapshots->stale_rows.items, row > 0 ? row - 1 : 0, row + 2);
}

static void mark_entity(drl_pool_snapshots *snapshots, uint32_t index) {
    const uint32_t row = drl_pool_row(snapshots->lead, index);
    if (row < drl_pool_active_count(snapshots->lead)) {
        mark_row(snapshots, row);
    }
}

/* Marks the entities that have left or entered these rows of one pool. Returns how many of the rows
 * have changed. */
static uint32_t mark_changes(drl_pool_snapshots *snapshots, const drl_pool_snapshot *before,
                             uint32_t first, uint32_t end) {
    const uint32_t *now = before->pool->indices;
    const uint32_t count = drl_pool_active_count(before->pool);
    const uint32_t *then = before->indices.items;
    const uint32_t shared = count < before->indices.count ? count : before->indices.count;
    if (end <= shared && memcmp(then + first, now + first, (end - first) * sizeof(*now)) == 0) {
        return 0;
    }
    uint32_t changes = 0;
    for (uint32_t row = first; row < end; row++) {
        if (row < shared && then[row] == now[row]) {
            continue;
        }
        if (before->pool == snapshots->lead) {
            mark_row(snapshots, row);
        }
        if (row < before->indices.count) {
            mark_entity(snapshots, then[row]);
        }
        if (row < count) {
            mark_entity(snapshots, now[row]);
        }
        changes++;
    }
    return changes;
}

static uint32_t rows_then_or_now(const drl_pool_snapshot *snapshot) {
    const uint32_t count = drl_pool_active_count(snapshot->pool);
    return count > snapshot->indices.count ? count : snapshot->indices.count;
}

static bool clear_stale_rows(drl_pool_snapshots *snapshots) {
    for (uint32_t i = 0; i < snapshots->pools.count; i++) {
        if (snapshots->pools.items[i].pool == snapshots->lead) {
            snapshots->stale_limit = rows_then_or_now(&snapshots->pools.items[i]) + 1;
        }
    }
    snapshots->stale_rows.count = 0;
    return DRL_ARRAY_EXTEND(&snapshots->stale_rows, drl_bits_words(snapshots->stale_limit));
}

bool drl_pool_snapshots_find_stale(drl_pool_snapshots *snapshots) {
    if (!clear_stale_rows(snapshots)) {
        return false;
    }
    const uint32_t most_changes = snapshots->stale_limit / ROWS_FOR_EACH_CHANGE;
    uint32_t changes = 0;
    for (uint32_t i = 0; i < snapshots->pools.count; i++) {
        const drl_pool_snapshot *before = &snapshots->pools.items[i];
        if (before->version == before->pool->version) {
            continue;
        }
        const uint32_t rows = rows_then_or_now(before);
        for (uint32_t first = 0; first < rows; first += COMPARED_AT_ONCE) {
            const uint32_t end = rows - first < COMPARED_AT_ONCE ? rows : first + COMPARED_AT_ONCE;
            changes += mark_changes(snapshots, before, first, end);
            if (changes > most_changes) {
                return false;
            }
        }
    }
    return true;
}

void drl_pool_snapshots_free(drl_pool_snapshots *snapshots) {
    for (uint32_t i = 0; i < snapshots->pools.count; i++) {
        DRL_ARRAY_FREE(&snapshots->pools.items[i].indices);
    }
    DRL_ARRAY_FREE(&snapshots->pools);
    DRL_ARRAY_FREE(&snapshots->stale_rows);
}
