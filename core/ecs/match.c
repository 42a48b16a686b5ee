/* Finding a query's spans. */
#include "core/ecs/entities.h"
#include "core/ecs/pool.h"
#include "core/ecs/query.h"
#include "core/ecs/reader.h"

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

/* Whether all of a group matches, and lies in the same rows of every column. */
static bool covers(const drl_group *group, const drl_query *query) {
    return group && !query->has_optional && is_subset(&query->required, &group->owned) &&
           is_subset(&query->excluded, &group->excluded);
}

static bool continues(const uint32_t *record, const uint32_t *next, uint32_t words) {
    for (uint32_t i = 1; i < words; i++) {
        if (next[i] != (record[i] == DRL_NO_ROW ? DRL_NO_ROW : record[i] + record[0])) {
            return false;
        }
    }
    return true;
}

/* Adds `count` entities that lie in a row from the one at `index`, joining spans where it can. */
static bool add_entities(drl_query *query, uint32_t index, uint32_t count) {
    const uint32_t words = drl_query_record_words(query);
    if (!DRL_ARRAY_RESERVE(&query->records, (size_t)query->records.count + words)) {
        return false;
    }
    uint32_t *record = query->records.items + query->records.count;
    record[0] = count;
    for (uint32_t i = 0; i < query->column_count; i++) {
        record[1 + i] = drl_pool_row(query->columns.items[i].pool, index);
    }
    if (query->records.count > 0 && continues(record - words, record, words)) {
        *(record - words) += count;
    } else {
        query->records.count += words;
    }
    query->entity_count += count;
    return true;
}

static bool add_matching_rows(drl_query *query, const drl_pool *lead, uint32_t first,
                              uint32_t end) {
    const drl_store *store = &query->columns.world->store;
    if (first < end && query->required.count == 1 && query->column_count == 1 &&
        query->excluded.count == 0) {
        return add_entities(query, lead->indices[first], end - first);
    }
    for (uint32_t row = first; row < end; row++) {
        const uint32_t index = lead->indices[row];
        if (drl_mask_matches(drl_mask_at(store, index), &query->required, &query->excluded) &&
            !add_entities(query, index, 1)) {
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
    if (group->size > 0 && !add_entities(query, lead->indices[0], group->size)) {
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
    /* Room for the most spans comes first, so that no change is taken and then lost. */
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
