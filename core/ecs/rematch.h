/* Patching a query's spans after a few changes. The result is what matching every row gives. */
#ifndef DRL_ECS_REMATCH_H
#define DRL_ECS_REMATCH_H

#include "core/ecs/query_state.h"

/* Whether patching can help: the spans must hold the rows of `lead`, by which they are ordered, and
 * a query of one type has a single span anyway. */
bool drl_can_rematch(const drl_query *query, const drl_pool *lead);

/* Remembers the query's pools as they are, just after a match. */
void drl_rematch_prepare(drl_query *query, const drl_pool *lead);

/* Returns false if the caller must match every row instead. */
bool drl_rematch(drl_query *query, const drl_pool *lead);

#endif
