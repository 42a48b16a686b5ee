#include "core/ecs/row_history.h"

#include "core/base/bits.h"
#include "core/ecs/pool_rows.h"

enum {
    COMPARED_AT_ONCE = 256,
    /* Patching the spans for one changed row costs about as much as matching this many rows. */
    ROWS_FOR_EACH_CHANGE = 64,
};

bool drl_row_history_watch(drl_row_history *history, const drl_pool *pool) {
    for (uint32_t i = 0; i < history->snapshots.count; i++) {
        if (history->snapshots.items[i].pool == pool) {
            return true;
        }
    }
    drl_pool_snapshot *added = DRL_ARRAY_PUSH(&history->snapshots);
    if (added) {
        *added = (drl_pool_snapshot){.pool = pool, .version = UINT64_MAX};
    }
    return added != NULL;
}

void drl_row_history_record(drl_row_history *history, const drl_pool *lead) {
    history->lead = NULL;
    for (uint32_t i = 0; i < history->snapshots.count; i++) {
        drl_pool_snapshot *snapshot = &history->snapshots.items[i];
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
    history->lead = lead;
}

static void mark_row(drl_row_history *history, uint32_t row) {
    drl_bits_add_range(history->stale_rows.items, row > 0 ? row - 1 : 0, row + 2);
}

static void mark_entity(drl_row_history *history, uint32_t index) {
    const uint32_t row = drl_pool_row(history->lead, index);
    if (row < drl_pool_active_count(history->lead)) {
        mark_row(history, row);
    }
}

/* Marks the entities that have left or entered these rows of one pool. Returns how many of the rows
 * have changed. */
static uint32_t mark_changes(drl_row_history *history, const drl_pool_snapshot *before,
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
        if (before->pool == history->lead) {
            mark_row(history, row);
        }
        if (row < before->indices.count) {
            mark_entity(history, then[row]);
        }
        if (row < count) {
            mark_entity(history, now[row]);
        }
        changes++;
    }
    return changes;
}

static uint32_t rows_then_or_now(const drl_pool_snapshot *snapshot) {
    const uint32_t count = drl_pool_active_count(snapshot->pool);
    return count > snapshot->indices.count ? count : snapshot->indices.count;
}

static bool clear_stale_rows(drl_row_history *history) {
    for (uint32_t i = 0; i < history->snapshots.count; i++) {
        if (history->snapshots.items[i].pool == history->lead) {
            history->stale_limit = rows_then_or_now(&history->snapshots.items[i]) + 1;
        }
    }
    history->stale_rows.count = 0;
    return DRL_ARRAY_EXTEND(&history->stale_rows, drl_bits_words(history->stale_limit));
}

bool drl_row_history_find_stale(drl_row_history *history) {
    if (!clear_stale_rows(history)) {
        return false;
    }
    const uint32_t most_changes = history->stale_limit / ROWS_FOR_EACH_CHANGE;
    uint32_t changes = 0;
    for (uint32_t i = 0; i < history->snapshots.count; i++) {
        const drl_pool_snapshot *before = &history->snapshots.items[i];
        if (before->version == before->pool->version) {
            continue;
        }
        const uint32_t rows = rows_then_or_now(before);
        for (uint32_t first = 0; first < rows; first += COMPARED_AT_ONCE) {
            const uint32_t end = rows - first < COMPARED_AT_ONCE ? rows : first + COMPARED_AT_ONCE;
            changes += mark_changes(history, before, first, end);
            if (changes > most_changes) {
                return false;
            }
        }
    }
    return true;
}

void drl_row_history_free(drl_row_history *history) {
    for (uint32_t i = 0; i < history->snapshots.count; i++) {
        DRL_ARRAY_FREE(&history->snapshots.items[i].indices);
    }
    DRL_ARRAY_FREE(&history->snapshots);
    DRL_ARRAY_FREE(&history->stale_rows);
}
