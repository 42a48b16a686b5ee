#include "core/ecs/match.h"

#include "core/base/bits.h"
#include "core/ecs/change_bits.h"
#include "core/ecs/entities.h"
#include "core/ecs/pool_rows.h"

/* Versions only rise, so their sum changes whenever one of them does. */
static uint64_t sum_of_versions(const drl_query *query) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < query->required.count; i++) {
        sum += query->required.items[i]->version;
    }
    for (uint32_t i = 0; i < query->excluded.count; i++) {
        sum += query->excluded.items[i]->version;
    }
    for (uint32_t i = 0; query->has_optional && i < query->column_count; i++) {
        sum += query->columns.items[i].pool->version;
    }
    return sum;
}

static const drl_pool *smallest_required(const drl_query *query) {
    const drl_pool *smallest = query->required.items[0];
    for (uint32_t i = 1; i < query->required.count; i++) {
        if (drl_pool_active_count(query->required.items[i]) < drl_pool_active_count(smallest)) {
            smallest = query->required.items[i];
        }
    }
    return smallest;
}

static bool is_subset(const drl_pool_set *part, const drl_pool_set *whole) {
    for (uint32_t i = 0; i < part->count; i++) {
        if (!drl_pool_set_has(whole, part->items[i])) {
            return false;
        }
    }
    return true;
}

/* Whether every member of the group matches the query, with the same row in every column. */
static bool covers(const drl_group *group, const drl_query *query) {
    return group && !query->has_optional && is_subset(&query->required, &group->owned) &&
           is_subset(&query->excluded, &group->excluded);
}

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

static bool add_spans(drl_query *query, const uint32_t *indices, uint32_t count, uint32_t length) {
    switch (query->column_count) {
    case 2:
        return add_spans_of_width(query, indices, count, length, 3);
    case 3:
        return add_spans_of_width(query, indices, count, length, 4);
    default:
        return add_spans_of_width(query, indices, count, length, drl_query_record_words(query));
    }
}

static bool add_matching_rows(drl_query *query, const drl_pool *lead, uint32_t first,
                              uint32_t end) {
    if (first < end && query->required.count == 1 && query->column_count == 1 &&
        query->excluded.count == 0) {
        return add_spans(query, &lead->indices[first], 1, end - first);
    }
    for (; first < end; first += BLOCK_SIZE) {
        uint32_t indices[BLOCK_SIZE];
        const uint32_t count = end - first < BLOCK_SIZE ? end - first : BLOCK_SIZE;
        memcpy(indices, lead->indices + first, count * sizeof(*indices));
        if (!add_spans(query, indices, keep_matching(query, lead, indices, count), 1)) {
            return false;
        }
    }
    return true;
}

static bool match_all(drl_query *query, const drl_pool *lead) {
    const drl_group *group = lead->group;
    if (!covers(group, query)) {
        return add_matching_rows(query, lead, 0, drl_pool_active_count(lead));
    }
    if (group->size > 0 && !add_spans(query, lead->indices, 1, group->size)) {
        return false;
    }
    const bool is_exact = group->owned.count == query->required.count &&
                          group->excluded.count == query->excluded.count;
    return is_exact || add_matching_rows(query, lead, group->size, drl_pool_active_count(lead));
}

static void choose(drl_query *query, const drl_pool *lead, uint32_t index) {
    const uint32_t row = drl_pool_row(lead, index);
    if (row < drl_pool_active_count(lead)) {
        drl_bits_add(query->chosen_rows.items, row);
    }
}

static void choose_by_filter(drl_query *query, const drl_pool *lead, const drl_filter *filter) {
    drl_changes changes = drl_reader_look(filter->reader);
    for (uint32_t i = 0; filter->trigger == DRL_ON_REMOVED && i < changes.lost_count; i++) {
        const drl_entity entity = changes.lost[i];
        if (drl_lives(changes.world, entity) && !drl_pool_has(filter->reader->pool, entity.index)) {
            choose(query, lead, entity.index);
        }
    }
    while (drl_changes_next(&changes)) {
        const bool counts = filter->trigger == DRL_ON_CHANGED ||
                            (filter->trigger == DRL_ON_ADDED && changes.is_new);
        for (uint32_t i = 0; counts && i < changes.count; i++) {
            choose(query, lead, changes.indices[i]);
        }
    }
}

static bool match_filtered(drl_query *query, const drl_pool *lead) {
    const uint32_t limit = drl_pool_active_count(lead);
    /* Reserve for the worst case first, so that a failed allocation cannot lose
     * consumed changes. */
    if (!DRL_ARRAY_EXTEND(&query->chosen_rows, drl_bits_words(limit)) ||
        !DRL_ARRAY_RESERVE(&query->records, (size_t)limit * drl_query_record_words(query))) {
        return false;
    }
    for (uint32_t i = 0; i < query->filter_count; i++) {
        choose_by_filter(query, lead, &query->filters[i]);
    }
    uint64_t *chosen = query->chosen_rows.items;
    for (uint32_t end = 0; end < limit;) {
        const uint32_t first = drl_bits_find(chosen, end, limit, true);
        end = drl_bits_find(chosen, first, limit, false);
        drl_bits_remove_range(chosen, first, end);
        add_matching_rows(query, lead, first, end);
    }
    return true;
}

drl_result drl_query_match(drl_query *query) {
    const uint64_t versions = sum_of_versions(query);
    if (query->has_records && query->versions == versions && query->filter_count == 0) {
        return DRL_OK;
    }
    const drl_pool *lead = smallest_required(query);
    query->records.count = 0;
    query->entity_count = 0;
    query->versions = versions;
    query->has_records = query->filter_count ? match_filtered(query, lead) : match_all(query, lead);
    return query->has_records ? DRL_OK : DRL_ERROR_MEMORY;
}
