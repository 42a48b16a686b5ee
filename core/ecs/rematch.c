#include "core/ecs/rematch.h"

#include "core/base/bits.h"
#include "core/ecs/pool_rows.h"
#include "core/ecs/spans.h"

/* The spans of the last match, which are either copied or dropped, in order. */
typedef struct old_spans {
    const uint32_t *records;
    size_t words;     /* in a record, whose first is the span's length */
    size_t lead_word; /* the one with the span's first row in the leading pool */
    uint32_t next;
    uint32_t count;
} old_spans;

/* Returns `column_count` if the pool is not a column. */
static uint32_t column_of(const drl_query *query, const drl_pool *pool) {
    uint32_t column = 0;
    while (column < query->column_count && query->columns.items[column].pool != pool) {
        column++;
    }
    return column;
}

bool drl_can_rematch(const drl_query *query, const drl_pool *lead) {
    return !drl_query_has_one_type(query) && column_of(query, lead) < query->column_count;
}

void drl_rematch_prepare(drl_query *query, const drl_pool *lead) {
    bool is_watching = true;
    for (uint32_t i = 0; i < query->required.count; i++) {
        is_watching &= drl_pool_snapshots_watch(&query->snapshots, query->required.items[i]);
    }
    for (uint32_t i = 0; i < query->excluded.count; i++) {
        is_watching &= drl_pool_snapshots_watch(&query->snapshots, query->excluded.items[i]);
    }
    for (uint32_t i = 0; i < query->column_count; i++) {
        is_watching &= drl_pool_snapshots_watch(&query->snapshots, query->columns.items[i].pool);
    }
    if (is_watching) {
        drl_pool_snapshots_record(&query->snapshots, lead);
    }
}

static uint32_t first_row_of(const old_spans *old, uint32_t span) {
    return old->records[span * old->words + old->lead_word];
}

static uint32_t length_of(const old_spans *old, uint32_t span) {
    return old->records[span * old->words];
}

/* Copies the old spans that end at or before the row. */
static bool keep_spans_before(drl_query *query, old_spans *old, uint32_t row) {
    uint32_t low = old->next;
    for (uint32_t high = old->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (first_row_of(old, middle) + length_of(old, middle) <= row) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const size_t words = (low - old->next) * old->words;
    if (words == 0) {
        return true;
    }
    if (!DRL_ARRAY_RESERVE(&query->records, query->records.count + words)) {
        return false;
    }
    memcpy(query->records.items + query->records.count, old->records + old->next * old->words,
           words * sizeof(uint32_t));
    query->records.count += (uint32_t)words;
    old->next = low;
    return true;
}

/* Moves the records aside, and leaves the query with none. */
static old_spans set_spans_aside(drl_query *query, const drl_pool *lead) {
    uint32_t *const spare = query->old_records.items;
    const uint32_t spare_capacity = query->old_records.capacity;
    const uint32_t words = drl_query_record_words(query);
    const old_spans old = {.records = query->records.items,
                           .words = words,
                           .lead_word = 1 + column_of(query, lead),
                           .count = query->records.count / words};
    query->old_records.items = query->records.items;
    query->old_records.capacity = query->records.capacity;
    query->records.items = spare;
    query->records.capacity = spare_capacity;
    query->records.count = 0;
    return old;
}

bool drl_rematch(drl_query *query, const drl_pool *lead) {
    if (query->snapshots.lead != lead || !drl_pool_snapshots_find_stale(&query->snapshots)) {
        return false;
    }
    const uint64_t *stale = query->snapshots.stale_rows.items;
    const uint32_t limit = query->snapshots.stale_limit;
    const uint32_t active = drl_pool_active_count(lead);
    uint32_t first = drl_bits_find(stale, 0, limit, true);
    if (first == limit) {
        return true;
    }
    old_spans old = set_spans_aside(query, lead);
    while (first < limit) {
        uint32_t end = first + 1;
        if (!keep_spans_before(query, &old, first)) {
            return false;
        }
        /* A span that holds a stale row is matched again as a whole. */
        if (old.next < old.count && first_row_of(&old, old.next) <= first) {
            first = first_row_of(&old, old.next);
            end = first + length_of(&old, old.next);
            query->entity_count -= length_of(&old, old.next);
            old.next++;
        }
        if (!drl_spans_add_matching(query, lead, first, end < active ? end : active)) {
            return false;
        }
        first = drl_bits_find(stale, end, limit, true);
    }
    return keep_spans_before(query, &old, UINT32_MAX);
}
