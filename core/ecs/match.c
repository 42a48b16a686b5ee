#include "core/ecs/match.h"

#include "core/base/bits.h"
#include "core/ecs/change_bits.h"
#include "core/ecs/entities.h"
#include "core/ecs/pool_rows.h"
#include "core/ecs/rematch.h"
#include "core/ecs/spans.h"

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

static bool match_all(drl_query *query, const drl_pool *lead) {
    const drl_group *group = lead->group;
    if (!covers(group, query)) {
        return drl_spans_add_matching(query, lead, 0, drl_pool_active_count(lead));
    }
    if (group->size > 0 && !drl_spans_add(query, lead->indices, 1, group->size)) {
        return false;
    }
    const bool is_exact = group->owned.count == query->required.count &&
                          group->excluded.count == query->excluded.count;
    return is_exact ||
           drl_spans_add_matching(query, lead, group->size, drl_pool_active_count(lead));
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
        drl_spans_add_matching(query, lead, first, end);
    }
    return true;
}

drl_result drl_query_match(drl_query *query) {
    const uint64_t versions = sum_of_versions(query);
    if (query->has_records && query->versions == versions && query->filter_count == 0) {
        return DRL_OK;
    }
    const drl_pool *lead = smallest_required(query);
    const bool is_patchable =
        query->filter_count == 0 && !covers(lead->group, query) && drl_can_rematch(query, lead);
    if (!is_patchable || !query->has_records || !drl_rematch(query, lead)) {
        query->records.count = 0;
        query->entity_count = 0;
        query->has_records =
            query->filter_count ? match_filtered(query, lead) : match_all(query, lead);
    }
    query->versions = versions;
    query->snapshots.lead = NULL;
    if (is_patchable && query->has_records) {
        drl_rematch_prepare(query, lead);
    }
    return query->has_records ? DRL_OK : DRL_ERROR_MEMORY;
}
