/* Calling the listeners of events and the observers of components. */
#ifndef DRL_ECS_LISTENERS_H
#define DRL_ECS_LISTENERS_H

#include "core/ecs/pool_rows.h"

void drl_listeners_call(drl_world *world, drl_channel *channel, drl_trigger trigger,
                        drl_entity entity, const void *value);

/* Adds all of up to eight listeners, or none. */
drl_result drl_listeners_add_all(drl_world *world, const drl_listener_desc *descs, uint32_t count);

/* Makes the type's pool report to the observers in its channel. */
drl_result drl_observers_connect(drl_world *world, drl_type *type);

/* Calls the observers of a component that the entity has. */
static inline void drl_observers_call(drl_world *world, const drl_pool *pool, drl_entity entity,
                                      drl_trigger trigger) {
    if (pool->is_observed && !world->mutes_observers) {
        drl_listeners_call(world, world->events.by_number.items[drl_type_number(pool->type)],
                           trigger, entity, drl_pool_value(pool, pool->rows[entity.index]));
    }
}

#endif
