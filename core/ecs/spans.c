#include "core/ecs/spans.h"

#include "core/ecs/pool_rows.h"

/* Rows are matched a block at a time, in short loops with no branch on the data, so that their
 * cache misses overlap. */
enum {
    BLOCK_SIZE = 256
};

/* Filters `indices` in place, keeping the entities whose membership of `pool` equals `is_wanted`.
 * Returns how many remain. */
static uint32_t keep_where(const drl_store *store, const drl_pool *pool, bool is_wanted,
                           uint32_t *indices, uint32_t count) {
    const uint32_t *masks = store->masks + pool->mask_word;
    const size_t words = store->mask_words;
    const uint32_t bit = pool->mask_bit;
    const uint32_t wanted = is_wanted ? bit : 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = indices[i];
        indices[kept] = index;
        kept += (masks[index * words] & bit) == wanted;
    }
    return kept;
}

static uint32_t keep_matching(const drl_query *query, const drl_pool *lead, uint32_t *indices,
                              uint32_t count) {
    const drl_store *store = &query->columns.world->store;
    for (uint32_t i = 0; i < query->required.count; i++) {
        if (query->required.items[i] != lead) {
            count = keep_where(store, query->required.items[i], true, indices, count);
        }
    }
    for (uint32_t i = 0; i < query->excluded.count; i++) {
        count = keep_where(store, query->excluded.items[i], false, indices, count);
    }
    return count;
}

static bool continues(const uint32_t *record, const uint32_t *next, size_t words) {
    for (size_t i = words - 1; i > 0; i--) {
        if (next[i] != (record[i] == DRL_NO_ROW ? DRL_NO_ROW : record[i] + record[0])) {
            return false;
        }
    }
    return true;
}

/* Adds a span of `length` rows starting at each listed entity, and merges adjacent spans. It is
 * always inlined, so that `words` can be a constant. */
__attribute__((always_inline)) static inline bool
add_spans_of_width(drl_query *query, const uint32_t *indices, uint32_t count, uint32_t length,
                   size_t words) {
    if (count == 0) {
        return true;
    }
    if (!DRL_ARRAY_RESERVE(&query->records, query->records.count + count * words)) {
        return false;
    }
    uint32_t *const records = query->records.items;
    uint32_t *const added = records + query->records.count;
    for (size_t column = 0; column + 1 < words; column++) {
        const uint32_t *rows = query->columns.items[column].pool->rows;
        const uint32_t limit = query->columns.items[column].pool->index_limit;
        for (size_t i = 0; i < count; i++) {
            added[i * words] = length;
            added[i * words + 1 + column] = indices[i] < limit ? rows[indices[i]] : DRL_NO_ROW;
        }
    }
    uint32_t *end = added;
    for (const uint32_t *next = added; next < added + count * words; next += words) {
        if (end != records && continues(end - words, next, words)) {
            *(end - words) += length;
            continue;
        }
        for (size_t i = 0; end != next && i < words; i++) {
            end[i] = next[i];
        }
        end += words;
    }
    query->records.count = (uint32_t)(end - records);
    query->entity_count += count * length;
    return true;
}

bool drl_spans_add(drl_query *query, const uint32_t *indices, uint32_t count, uint32_t length) {
    switch (query->column_count) {
    case 2:
        return add_spans_of_width(query, indices, count, length, 3);
    case 3:
        return add_spans_of_width(query, indices, count, length, 4);
    default:
        return add_spans_of_width(query, indices, count, length, drl_query_record_words(query));
    }
}

bool drl_spans_add_matching(drl_query *query, const drl_pool *lead, uint32_t first, uint32_t end) {
    if (first < end && drl_query_has_one_type(query)) {
        return drl_spans_add(query, &lead->indices[first], 1, end - first);
    }
    for (; first < end; first += BLOCK_SIZE) {
        uint32_t indices[BLOCK_SIZE];
        const uint32_t count = end - first < BLOCK_SIZE ? end - first : BLOCK_SIZE;
        memcpy(indices, lead->indices + first, count * sizeof(*indices));
        if (!drl_spans_add(query, indices, keep_matching(query, lead, indices, count), 1)) {
            return false;
        }
    }
    return true;
}
