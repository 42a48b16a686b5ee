#include "components/physics/records.h"

#include "core/ecs/entities.h"
#include "core/ecs/tree.h"

#include <drawlane/log.h>

const void *drl_active_value(const drl_physics *physics, drl_watched_type type, uint32_t index) {
    const drl_pool *pool = drl_watched_pool(physics, type);
    const uint32_t row = drl_pool_row(pool, index);
    return row < drl_pool_active_count(pool) ? drl_pool_value(pool, row) : NULL;
}

drl_entity drl_root_of(const drl_physics *physics, drl_entity entity) {
    for (uint32_t index = entity.index; index != 0;
         index = drl_node_at(physics->world, index).parent) {
        if (drl_pool_has(drl_watched_pool(physics, DRL_WATCH_BODY), index) ||
            drl_pool_has(drl_watched_pool(physics, DRL_WATCH_CHARACTER), index)) {
            return drl_handle_at(physics->world, index);
        }
    }
    return entity;
}

void drl_fault_note(drl_physics *physics, uint32_t index) {
    if (!drl_record_at(physics, index)->may_have_fault) {
        drl_record_at(physics, index)->may_have_fault = true;
        physics->watch.faulty.items[physics->watch.faulty.count++] = index;
    }
}

void drl_faults_report(drl_physics *physics) {
    for (uint32_t i = 0; i < physics->watch.faulty.count; i++) {
        const uint32_t index = physics->watch.faulty.items[i];
        drl_entity_record *record = drl_record_at(physics, index);
        const char *fault = record->fault ? record->fault : record->joint_fault;
        if (fault && !record->has_reported_fault) {
            const char *name = drl_name(physics->world, drl_entity_make(index, record->generation));
            drl_log(DRL_LOG_WARNING, "physics leaves out %sentity %u (%s): %s",
                    record->fault ? "" : "the joint of ", index, name ? name : "unnamed", fault);
        }
        record->has_reported_fault = fault != NULL;
        record->may_have_fault = false;
    }
    physics->watch.faulty.count = 0;
}
