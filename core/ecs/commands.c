#include "core/ecs/commands.h"

#include "core/ecs/entities.h"
#include "core/ecs/task.h"
#include "core/ecs/types.h"
#include "core/ecs/values.h"

drl_commands *drl_callers_commands(drl_world *world) {
    drl_task *task = drl_task_of(world);
    return task ? &task->commands : &world->commands;
}

uint32_t drl_commands_position(drl_world *world, const drl_command *command) {
    return (uint32_t)(command - drl_callers_commands(world)->list.items);
}

static drl_result append(drl_commands *commands, const drl_command *command) {
    drl_command *added = DRL_ARRAY_PUSH(&commands->list);
    if (!added) {
        return DRL_ERROR_MEMORY;
    }
    *added = *command;
    return DRL_OK;
}

static drl_result record(drl_world *world, drl_command command) {
    drl_commands *commands = drl_callers_commands(world);
    if (command.kind == DRL_COMMAND_SET_NAME || command.kind == DRL_COMMAND_ATTACH) {
        const size_t size = strlen(command.name) + 1;
        char *name = DRL_ARENA_NEW(&commands->values, char, size);
        if (!name) {
            return DRL_ERROR_MEMORY;
        }
        command.name = memcpy(name, command.name, size);
    }
    return append(commands, &command);
}

drl_result drl_command_run(drl_world *world, const drl_command *command) {
    if (drl_is_deferring(world)) {
        return record(world, *command);
    }
    drl_defer_begin(world);
    return drl_defer_end_with(world, drl_command_apply(world, command));
}

drl_entity drl_create_by(drl_world *world, drl_command command) {
    command.entity = drl_create(world);
    if (drl_entity_is_none(command.entity) || drl_command_run(world, &command) == DRL_OK) {
        return command.entity;
    }
    if (drl_takes_changes(world, command.entity)) {
        drl_destroy(world, command.entity);
    }
    return DRL_NO_ENTITY;
}

static void *keep_bytes(drl_commands *commands, drl_type *type, const void *source) {
    if (drl_type_prepare(type) != DRL_OK ||
        !DRL_ARRAY_RESERVE(&commands->list, commands->list.count + 1)) {
        return NULL;
    }
    void *value = drl_arena_allocate(&commands->values, type->size, type->alignment);
    if (value) {
        drl_value_fill(type, value, source);
    }
    return value;
}

void *drl_commands_put(drl_world *world, drl_entity entity, drl_type *type, const void *source) {
    const uint32_t deepest_drop = 8;
    if (world->drop_depth >= deepest_drop) {
        drl_fail(DRL_ERROR_LIMIT, "cannot add %s: destroy hooks keep adding what cannot be kept",
                 drl_type_name(type));
        return NULL;
    }
    drl_commands *commands = drl_callers_commands(world);
    void *value = keep_bytes(commands, type, source);
    if (!value || drl_value_make(world, entity, type, value, source != NULL) != DRL_OK) {
        return NULL;
    }
    const drl_command put = {.kind = DRL_COMMAND_PUT,
                             .drop_depth = world->drop_depth,
                             .entity = entity,
                             .type = type,
                             .value = value};
    if (append(commands, &put) != DRL_OK) {
        drl_value_destroy(world, entity, type, value);
        return NULL;
    }
    return value;
}

drl_result drl_commands_event(drl_world *world, drl_command_kind kind, drl_type *type,
                              const void *event) {
    drl_commands *commands = drl_callers_commands(world);
    void *value = keep_bytes(commands, type, event);
    if (!value) {
        return drl_error_code();
    }
    return append(
        commands,
        &(drl_command){.kind = kind, .entity = DRL_SINGLETONS, .type = type, .value = value});
}

static bool is_change(const drl_command *command) {
    return command->kind == DRL_COMMAND_PUT || command->kind == DRL_COMMAND_REMOVE;
}

static bool is_copy(const drl_command *command) {
    return command->kind == DRL_COMMAND_CLONE || command->kind == DRL_COMMAND_MAKE_PREFAB ||
           command->kind == DRL_COMMAND_INSTANTIATE || command->kind == DRL_COMMAND_TWIN;
}

static bool is_attachment(const drl_command *command) {
    return command->kind == DRL_COMMAND_ATTACH;
}

/* The subject of a copy is its entity, with no type. */
static bool have_one_subject(const drl_command *first, const drl_command *second) {
    if (is_attachment(first) != is_attachment(second)) {
        return false;
    }
    if (!is_attachment(first)) {
        return first->type == second->type && drl_entity_equal(first->entity, second->entity);
    }
    return drl_entity_equal(first->other, second->other) && strcmp(first->name, second->name) == 0;
}

/* The entry that holds a command about the same subject, or else an empty one. */
static uint64_t *find_entry(const drl_commands *commands, const drl_command *command) {
    const uint64_t key = !is_attachment(command)
                             ? command->entity.index ^ (uint64_t)(uintptr_t)command->type << 24
                             : command->other.index ^ (uint64_t)drl_name_hash(command->name) << 24;
    for (uint64_t at = key * UINT64_C(0x9E3779B97F4A7C15) >> 32;; at++) {
        uint64_t *entry = &commands->table[at & (commands->table_size - 1)];
        if (*entry <= commands->base_serial ||
            have_one_subject(&commands->list.items[*entry - commands->base_serial - 1], command)) {
            return entry;
        }
    }
}

static bool update_table(drl_commands *commands) {
    if (commands->list.count >= commands->table_size / 2) {
        uint64_t size = 64;
        while (size < 4 * (uint64_t)commands->list.count) {
            size *= 2;
        }
        uint64_t *table = drl_allocate(size, sizeof(*table));
        if (!table) {
            return false;
        }
        drl_free(commands->table);
        commands->table = table;
        commands->table_size = (uint32_t)size;
        commands->indexed_count = 0;
    }
    while (commands->indexed_count < commands->list.count) {
        const drl_command *command = &commands->list.items[commands->indexed_count++];
        if (is_change(command) || is_attachment(command) || (is_copy(command) && command->copy)) {
            *find_entry(commands, command) = commands->base_serial + commands->indexed_count;
        }
    }
    return true;
}

static bool find_waiting(drl_world *world, const drl_command *like, const drl_command **found) {
    drl_commands *commands = drl_callers_commands(world);
    *found = NULL;
    if (commands->list.count == 0) {
        return true;
    }
    if (!update_table(commands)) {
        return false;
    }
    const uint64_t serial = *find_entry(commands, like);
    if (serial > commands->base_serial + commands->applied_count) {
        *found = &commands->list.items[serial - commands->base_serial - 1];
    }
    return true;
}

bool drl_commands_find_change(drl_world *world, drl_entity entity, drl_type *type,
                              const drl_command **found) {
    return find_waiting(
        world, &(drl_command){.kind = DRL_COMMAND_PUT, .entity = entity, .type = type}, found);
}

bool drl_commands_find_attachment(drl_world *world, drl_entity owner, const char *name,
                                  const drl_command **found) {
    return find_waiting(
        world, &(drl_command){.kind = DRL_COMMAND_ATTACH, .other = owner, .name = name}, found);
}

bool drl_commands_find_copy(drl_world *world, drl_entity entity, const drl_command **found) {
    return find_waiting(world, &(drl_command){.kind = DRL_COMMAND_TWIN, .entity = entity}, found);
}

drl_result drl_commands_apply(drl_world *world, drl_commands *commands) {
    drl_result result = DRL_OK;
    while (commands->applied_count < commands->list.count) {
        /* A copy, as hooks may add to the list. */
        const drl_command command = commands->list.items[commands->applied_count++];
        const drl_result applied = drl_command_apply(world, &command);
        if (applied != DRL_OK) {
            result = drl_fail(applied, "in a deferred change: %s", drl_error_message());
            drl_log_failure();
        }
    }
    commands->base_serial += commands->list.count;
    commands->list.count = 0;
    commands->applied_count = 0;
    commands->indexed_count = 0;
    drl_arena_reset(&commands->values);
    return result;
}

void drl_commands_drop(drl_world *world, drl_commands *commands) {
    while (commands->applied_count < commands->list.count) {
        const drl_command command = commands->list.items[commands->applied_count++];
        drl_command_drop(world, &command);
    }
    drl_commands_apply(world, commands);
}

void drl_commands_free(drl_commands *commands) {
    DRL_ARRAY_FREE(&commands->list);
    drl_arena_free(&commands->values);
    drl_free(commands->table);
}
