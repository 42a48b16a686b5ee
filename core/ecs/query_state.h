/* The data of a query. A "record" describes one span; see drl_columns in detail/span.h. */
#ifndef DRL_ECS_QUERY_STATE_H
#define DRL_ECS_QUERY_STATE_H

#include "core/ecs/group.h"
#include "core/ecs/pool_snapshots.h"

enum {
    DRL_MAX_RECORD_WORDS = 2 * DRL_MAX_LISTED_TYPES + 2
};

typedef struct drl_filter {
    drl_reader *reader;
    drl_trigger trigger;
} drl_filter;

struct drl_query {
    drl_columns columns;
    uint32_t column_count;
    drl_pool_set required;
    drl_pool_set excluded;
    bool has_optional;

    drl_filter filters[3 * DRL_MAX_LISTED_TYPES];
    uint32_t filter_count;
    DRL_ARRAY(uint64_t) chosen_rows; /* the rows of the leading pool that the filters select */

    /* The spans, cached until the sum of the pools' versions differs from `versions`. */
    DRL_ARRAY(uint32_t) records;
    uint32_t entity_count;
    uint64_t versions;
    bool has_records;

    /* With these, a few changed rows are matched without the rest. */
    drl_pool_snapshots snapshots;
    DRL_ARRAY(uint32_t) old_records;

    uint32_t open_passes;
    bool has_logged_misuse; /* a span was asked for an undeclared type, outside any system */
};

static inline uint32_t drl_query_record_words(const drl_query *query) {
    return 1 + query->column_count;
}

#endif
