#include "core/ecs/listeners.h"

#include "core/ecs/channels.h"
#include "core/ecs/entities.h"
#include "core/ecs/reader.h"
#include "core/ecs/task.h"
#include "core/ecs/types.h"

/* Returns the listener, or NULL if it is gone. A listener whose owner has been destroyed is removed
 * here, so that destroying an entity need not search for listeners. */
static const drl_listener_desc *find_living(drl_world *world, drl_listener listener) {
    const drl_listener_desc *desc = DRL_SLOT_POOL_FIND(&world->events.listeners, listener);
    if (desc && !drl_entity_is_none(desc->owner) && !drl_is_alive_or_reserved(world, desc->owner)) {
        DRL_SLOT_POOL_REMOVE(&world->events.listeners, listener.index);
        return NULL;
    }
    return desc;
}

static void sweep(drl_world *world, drl_listener_list *list) {
    if (list->call_depth > 0) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->listeners.count; i++) {
        if (find_living(world, list->listeners.items[i])) {
            list->listeners.items[kept++] = list->listeners.items[i];
        }
    }
    list->listeners.count = kept;
}

void drl_listeners_call(drl_world *world, drl_channel *channel, drl_trigger trigger,
                        drl_entity entity, const void *value) {
    drl_listener_list *list = &channel->listener_lists[trigger];
    drl_event event = {.world = world, .type = channel->type, .value = value, .entity = entity};
    const uint32_t count = list->listeners.count;
    bool has_ended_listeners = false;
    list->call_depth++;
    for (uint32_t i = 0; i < count; i++) {
        event.listener = list->listeners.items[i];
        const drl_listener_desc *desc = find_living(world, event.listener);
        if (desc) {
            world->listener_depth++;
            desc->call(&event, desc->user);
            world->listener_depth--;
        } else {
            has_ended_listeners = true;
        }
    }
    list->call_depth--;
    if (has_ended_listeners) {
        sweep(world, list);
    }
}

drl_result drl_observers_connect(drl_world *world, drl_type *type) {
    drl_pool *pool = drl_pool_ensure(world, type);
    if (!pool) {
        return drl_error_code();
    }
    drl_channel *channel = world->events.by_number.items[drl_type_number(type)];
    pool->is_observed = channel->listener_lists[DRL_ON_ADDED].listeners.count > 0 ||
                        channel->listener_lists[DRL_ON_REMOVED].listeners.count > 0;
    drl_pool_update_plainness(pool);
    if (!channel->reader && channel->listener_lists[DRL_ON_CHANGED].listeners.count > 0) {
        channel->reader = drl_reader_create(world, type);
        if (!channel->reader) {
            return drl_error_code();
        }
        drl_reader_skip_changes(channel->reader);
    }
    return DRL_OK;
}

static drl_result check_desc(const drl_world *world, const drl_listener_desc *desc) {
    if (!desc || !desc->type || !desc->call) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a listener needs a type and a function to call");
    }
    if ((uint32_t)desc->on >= DRL_TRIGGER_COUNT) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a listener's trigger cannot be %d", (int)desc->on);
    }
    if (!drl_entity_is_none(desc->owner) && !drl_is_alive_or_reserved(world, desc->owner)) {
        return drl_fail_stale(desc->owner, "give a listener to an owner", NULL);
    }
    return DRL_OK;
}

static bool make_room(drl_world *world, drl_listener_list *list) {
    if (list->listeners.count == list->listeners.capacity) {
        sweep(world, list);
        /* Leave half of the array free, so that sweeps stay rare. */
        if (!DRL_ARRAY_RESERVE(&list->listeners, 2 * (size_t)list->listeners.count + 1)) {
            return false;
        }
    }
    return true;
}

static drl_result connect_when_safe(drl_world *world, drl_type *type) {
    if (!world->is_in_stage) {
        return drl_observers_connect(world, type);
    }
    const drl_command connect = {
        .kind = DRL_COMMAND_OBSERVE, .entity = DRL_SINGLETONS, .type = type};
    return drl_commands_append(drl_callers_commands(world), &connect);
}

drl_listener drl_listener_add(drl_world *world, const drl_listener_desc *desc) {
    drl_events *events = &world->events;
    drl_task_await_turn(world);
    drl_channel *channel =
        check_desc(world, desc) == DRL_OK ? drl_channel_ensure(events, desc->type) : NULL;
    if (!channel || !make_room(world, &channel->listener_lists[desc->on])) {
        return (drl_listener){0};
    }
    drl_slot_handle handle;
    drl_listener_desc *added = DRL_SLOT_POOL_ADD(&events->listeners, &handle);
    if (!added) {
        return (drl_listener){0};
    }
    *added = *desc;
    const drl_listener listener = {handle.index, handle.generation};
    drl_listener_list *list = &channel->listener_lists[desc->on];
    list->listeners.items[list->listeners.count++] = listener;
    if (desc->on != DRL_ON_EVENT && connect_when_safe(world, desc->type) != DRL_OK) {
        DRL_SLOT_POOL_REMOVE(&events->listeners, listener.index);
        return (drl_listener){0};
    }
    return listener;
}

drl_result drl_listener_remove(drl_world *world, drl_listener listener) {
    drl_task_await_turn(world);
    if (!find_living(world, listener)) {
        return drl_fail(DRL_ERROR_STALE, "cannot remove listener %u: it is gone", listener.index);
    }
    DRL_SLOT_POOL_REMOVE(&world->events.listeners, listener.index);
    return DRL_OK;
}

drl_result drl_listeners_add_all(drl_world *world, const drl_listener_desc *descs, uint32_t count) {
    drl_listener listeners[8];
    uint32_t added = 0;
    for (; added < count && added < DRL_COUNT_OF(listeners); added++) {
        listeners[added] = drl_listener_add(world, &descs[added]);
        if (!listeners[added].generation) {
            break;
        }
    }
    for (uint32_t i = 0; added < count && i < added; i++) {
        drl_listener_remove(world, listeners[i]);
    }
    return added == count ? DRL_OK : drl_error_code();
}
