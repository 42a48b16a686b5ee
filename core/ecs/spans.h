/* Appending spans to a query's records. A span that continues the last one is merged with it. */
#ifndef DRL_ECS_SPANS_H
#define DRL_ECS_SPANS_H

#include "core/ecs/query_state.h"

/* Whether every active row of the query's one pool matches, so that they make a single span. */
static inline bool drl_query_has_one_type(const drl_query *query) {
    return query->required.count == 1 && query->column_count == 1 && query->excluded.count == 0;
}

/* Adds a span of `length` rows for each listed entity, which must match. */
bool drl_spans_add(drl_query *query, const uint32_t *indices, uint32_t count, uint32_t length);

/* Adds the entities that match among the rows of `lead` from `first` up to `end`. */
bool drl_spans_add_matching(drl_query *query, const drl_pool *lead, uint32_t first, uint32_t end);

#endif
