/* Editing, adding, putting and removing components, in the cases that the inline code of
 * detail/pool.h does not handle. */
#include "core/ecs/adoption.h"
#include "core/ecs/change_bits.h"
#include "core/ecs/command_search.h"
#include "core/ecs/commands.h"
#include "core/ecs/component_read.h"
#include "core/ecs/deferral.h"
#include "core/ecs/pending_copy.h"
#include "core/ecs/pending_values.h"
#include "core/ecs/task.h"
#include "core/ecs/types.h"
#include "core/ecs/values.h"

/* Returns the pending value that the caller should write instead of the pool's: the value of a put,
 * or one that a pending copy will bring. Returns NULL if there is none, and on failure. */
static void *edit_pending(drl_world *world, drl_entity entity, const drl_type *type) {
    const bool may_inherit = drl_commands_find_copy(world, entity) &&
                             !drl_has_untyped(world, entity, type) &&
                             !drl_commands_find_change(world, entity, type);
    void *inherited = NULL;
    if (may_inherit && !drl_pending_copy_value(world, entity, type, &inherited)) {
        return NULL;
    }
    return drl_pending_value_lend(world, entity, type);
}

void *drl_edit_untyped(drl_world *world, drl_entity entity, const drl_type *type) {
    drl_pool *pool = drl_pool_find(world, type);
    const uint32_t row = pool ? drl_row_of(&world->store, pool, entity) : DRL_NO_ROW;
    if (row == DRL_NO_ROW && drl_check_component_call(world, entity, type, "edit") != DRL_OK) {
        return NULL;
    }
    if (drl_is_deferring(world)) {
        if (row != DRL_NO_ROW && !world->is_in_stage) {
            drl_pool_lend(world, pool);
        }
        void *pending =
            drl_callers_commands(world)->list.count > 0 ? edit_pending(world, entity, type) : NULL;
        if (pending) {
            return pending;
        }
    }
    if (!drl_task_may_access(world, type, DRL_WRITE) || row == DRL_NO_ROW) {
        return NULL;
    }
    drl_readers_mark_row(world, pool, row);
    if (pool->adopter) {
        drl_adoption_note_row(pool, entity.index);
    }
    return drl_pool_value(pool, row);
}

static drl_result put_at_once(drl_world *world, drl_entity entity, drl_type *type,
                              const void *source) {
    drl_defer_begin(world);
    drl_pool *pool = drl_pool_ensure(world, type);
    return drl_defer_end_with(world,
                              pool ? drl_put_now(world, entity, pool, source) : drl_error_code());
}

static void *add_found(drl_world *world, drl_entity entity, const drl_pool *pool) {
    /* A tag has no data, so adding an existing tag needs no write access. */
    return pool->size ? drl_edit_untyped(world, entity, pool->type) : pool->values;
}

static void *add_deferred(drl_world *world, drl_entity entity, drl_type *type) {
    drl_pool *pool = drl_pool_find(world, type);
    const bool is_in_pool = drl_pool_value_of(world, pool, entity) != NULL;
    if (is_in_pool && !world->is_in_stage) {
        drl_pool_lend(world, pool);
    }
    drl_command *change = drl_commands_find_change(world, entity, type);
    if (change && change->kind == DRL_COMMAND_PUT) {
        return drl_command_lend(world, change);
    }
    if (!change && is_in_pool) {
        return add_found(world, entity, pool);
    }
    void *copied = NULL;
    if (!change && !drl_pending_copy_value(world, entity, type, &copied)) {
        return NULL;
    }
    if (!copied && !drl_put_deferred(world, entity, type, NULL)) {
        return NULL;
    }
    return drl_pending_value_lend(world, entity, type);
}

void *drl_add_untyped(drl_world *world, drl_entity entity, drl_type *type) {
    if (drl_check_component_call(world, entity, type, "add") != DRL_OK) {
        return NULL;
    }
    if (drl_is_deferring(world)) {
        return add_deferred(world, entity, type);
    }
    if (drl_has_untyped(world, entity, type)) {
        return add_found(world, entity, drl_pool_find(world, type));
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

static bool is_own_value(drl_world *world, drl_entity entity, const drl_type *type,
                         const void *value) {
    return value && (value == drl_pool_value_of(world, drl_pool_find(world, type), entity) ||
                     value == drl_pending_value(world, entity, type));
}

drl_result drl_put_untyped(drl_world *world, drl_entity entity, drl_type *type, const void *value) {
    const drl_result result = drl_check_component_call(world, entity, type, "put");
    if (result != DRL_OK) {
        return result;
    }
    if (!value && type->size > 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "cannot put %s: the value is NULL",
                        drl_type_name(type));
    }
    /* Replacing a value with itself would run the destroy hook on the data that the new value
     * points to. */
    if (type->destroy && !type->copy && is_own_value(world, entity, type, value)) {
        return drl_edit_untyped(world, entity, type) ? DRL_OK : drl_error_code();
    }
    if (drl_is_deferring(world)) {
        return drl_put_deferred(world, entity, type, value) ? DRL_OK : drl_error_code();
    }
    return put_at_once(world, entity, type, value);
}

drl_result drl_remove_untyped(drl_world *world, drl_entity entity, drl_type *type) {
    const drl_result result = drl_check_component_call(world, entity, type, "remove");
    if (result != DRL_OK) {
        return result;
    }
    drl_command removal = {.kind = DRL_COMMAND_REMOVE, .entity = entity, .type = type};
    if (drl_in_script_scope(world)) {
        removal.value = drl_pending_value(world, entity, type);
    }
    return drl_command_run(world, &removal);
}
