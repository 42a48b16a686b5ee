/* Access to components, for all the cases that the inline code leaves. */
#include "core/ecs/entities.h"
#include "core/ecs/pool.h"
#include "core/ecs/reader.h"
#include "core/ecs/task.h"
#include "core/ecs/types.h"
#include "core/ecs/values.h"
#include "core/ecs/waiting_copy.h"

static drl_result check_call(const drl_world *world, drl_entity entity, const drl_type *type,
                             const char *action) {
    if (!type) {
        return drl_fail(DRL_ERROR_ARGUMENT, "cannot %s a component: the type is NULL", action);
    }
    if (!drl_takes_changes(world, entity)) {
        return drl_fail_stale(entity, action, drl_type_name(type));
    }
    return DRL_OK;
}

bool drl_has_untyped(const drl_world *world, drl_entity entity, const drl_type *type) {
    const drl_pool *pool = drl_pool_find(world, type);
    return pool && drl_row_of(&world->store, pool, entity) != DRL_NO_ROW;
}

const void *drl_get_untyped(const drl_world *world, drl_entity entity, const drl_type *type) {
    if (check_call(world, entity, type, "get") != DRL_OK || !drl_task_may(world, type, DRL_READ) ||
        !drl_has_untyped(world, entity, type)) {
        return NULL;
    }
    const drl_pool *pool = drl_pool_find(world, type);
    return drl_pool_value(pool, pool->rows[entity.index]);
}

void *drl_edit_untyped(drl_world *world, drl_entity entity, const drl_type *type) {
    const drl_pool *pool = drl_pool_find(world, type);
    const uint32_t row = pool ? drl_row_of(&world->store, pool, entity) : DRL_NO_ROW;
    if (row == DRL_NO_ROW && check_call(world, entity, type, "edit") != DRL_OK) {
        return NULL;
    }
    if (!drl_task_may(world, type, DRL_WRITE) || row == DRL_NO_ROW) {
        return NULL;
    }
    drl_readers_mark(pool, row, 1, NULL);
    return drl_pool_value(pool, row);
}

static drl_result put_at_once(drl_world *world, drl_entity entity, drl_type *type,
                              const void *source) {
    drl_defer_begin(world);
    drl_pool *pool = drl_pool_for(world, type);
    return drl_defer_end_with(world,
                              pool ? drl_put_now(world, entity, pool, source) : drl_error_code());
}

void *drl_add_untyped(drl_world *world, drl_entity entity, drl_type *type) {
    if (check_call(world, entity, type, "add") != DRL_OK) {
        return NULL;
    }
    const drl_command *pending = NULL;
    if (drl_is_deferring(world) && !drl_commands_find_change(world, entity, type, &pending)) {
        return NULL;
    }
    if (pending && pending->kind == DRL_COMMAND_PUT) {
        return pending->value;
    }
    if (!pending && drl_has_untyped(world, entity, type)) {
        /* A tag has nothing to write, so finding it takes no access. */
        return type->size ? drl_edit_untyped(world, entity, type)
                          : drl_pool_find(world, type)->values;
    }
    if (drl_is_deferring(world)) {
        void *copied = NULL;
        if (!pending && !drl_waiting_copy_value(world, entity, type, &copied)) {
            return NULL;
        }
        return copied ? copied : drl_commands_put(world, entity, type, NULL);
    }
    if (put_at_once(world, entity, type, NULL) != DRL_OK) {
        return NULL;
    }
    if (!drl_has_untyped(world, entity, type)) {
        drl_fail(DRL_ERROR_CONFLICT, "cannot add %s: a hook or an observer removed it at once",
                 drl_type_name(type));
        return NULL;
    }
    return drl_edit_untyped(world, entity, type);
}

static bool is_own_value(const drl_world *world, drl_entity entity, const drl_type *type,
                         const void *value) {
    const drl_pool *pool = drl_pool_find(world, type);
    const uint32_t row = pool ? drl_row_of(&world->store, pool, entity) : DRL_NO_ROW;
    return row != DRL_NO_ROW && value == drl_pool_value(pool, row);
}

drl_result drl_put_untyped(drl_world *world, drl_entity entity, drl_type *type, const void *value) {
    const drl_result result = check_call(world, entity, type, "put");
    if (result != DRL_OK) {
        return result;
    }
    if (!value && type->size > 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "cannot put %s: the value is NULL",
                        drl_type_name(type));
    }
    /* Replacing it with itself would destroy what it owns. */
    if (type->destroy && !type->copy && is_own_value(world, entity, type, value)) {
        return drl_edit_untyped(world, entity, type) ? DRL_OK : drl_error_code();
    }
    if (drl_is_deferring(world)) {
        return drl_commands_put(world, entity, type, value) ? DRL_OK : drl_error_code();
    }
    return put_at_once(world, entity, type, value);
}

drl_result drl_remove_untyped(drl_world *world, drl_entity entity, drl_type *type) {
    const drl_result result = check_call(world, entity, type, "remove");
    if (result != DRL_OK) {
        return result;
    }
    return drl_command_run(
        world, &(drl_command){.kind = DRL_COMMAND_REMOVE, .entity = entity, .type = type});
}

drl_type *drl_component_after(const drl_world *world, drl_entity entity, const drl_type *type) {
    const drl_pool *pool = drl_pool_find(world, type);
    if (!drl_lives(world, entity)) {
        drl_fail_stale(entity, "list components", NULL);
        return NULL;
    }
    if (type && !pool) {
        return NULL;
    }
    do {
        pool = drl_pool_after(world, entity.index, pool);
    } while (pool && pool->type->is_private);
    return pool ? pool->type : NULL;
}
