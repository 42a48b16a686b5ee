/* Looks up what the watched entities have, and reports their faults. */
#ifndef DRL_PHYSICS_RECORDS_H
#define DRL_PHYSICS_RECORDS_H

#include "components/physics/state.h"
#include "core/ecs/change_bits.h"
#include "core/ecs/pool_rows.h"

static inline const drl_pool *drl_watched_pool(const drl_physics *physics, drl_watched_type type) {
    return physics->watch.readers[type]->pool;
}

/* The index must be watched, or have been. */
static inline drl_entity_record *drl_record_at(const drl_physics *physics, uint32_t index) {
    return &physics->watch.records.items[index];
}

/* Returns the entity's value of a watched type, or NULL if it has none or is switched off. */
const void *drl_active_value(const drl_physics *physics, drl_watched_type type, uint32_t index);

/* Returns the entity itself if it has a body or a character, or else its nearest ancestor with one,
 * or else the entity itself. */
drl_entity drl_root_of(const drl_physics *physics, drl_entity entity);

/* Has the next call of drl_faults_report look at the entity. */
void drl_fault_note(drl_physics *physics, uint32_t index);

/* Logs each fault that is new. A query logs none, as the program may be half way through an edit.
 */
void drl_faults_report(drl_physics *physics);

#endif
