/* Changes of structure as data, so that they can wait for a sync point. */
#ifndef DRL_ECS_COMMANDS_H
#define DRL_ECS_COMMANDS_H

#include "core/base/arena.h"
#include "core/base/array.h"

#include <drawlane/type.h>

typedef enum drl_command_kind {
    DRL_COMMAND_PUT,    /* type, value */
    DRL_COMMAND_REMOVE, /* type */
    DRL_COMMAND_DESTROY,
    DRL_COMMAND_SET_PARENT,  /* other, which may be none */
    DRL_COMMAND_MOVE_BEFORE, /* other */
    DRL_COMMAND_SWITCH_ON,
    DRL_COMMAND_SWITCH_OFF,
    DRL_COMMAND_SET_NAME,    /* name */
    DRL_COMMAND_ATTACH,      /* to other, under name */
    DRL_COMMAND_CLONE,       /* copy; other is the original */
    DRL_COMMAND_MAKE_PREFAB, /* copy; other is the base, or none */
    DRL_COMMAND_INSTANTIATE, /* copy; other is the original */
    DRL_COMMAND_TWIN,        /* notes that copy will make the entity from other */
    DRL_COMMAND_EMIT,        /* type, value */
    DRL_COMMAND_SEND,        /* type, value */
    DRL_COMMAND_OBSERVE,     /* type */
    DRL_COMMAND_CALL,        /* call, other */
} drl_command_kind;

typedef struct drl_command {
    drl_command_kind kind;
    uint32_t drop_depth; /* of a put: how many dropped puts have led to it, each by its hook */
    drl_entity entity;
    drl_entity other;
    drl_type *type;
    union {
        void *value;
        const char *name;
        struct drl_waiting_copy *copy; /* NULL unless a tree waits to be copied */
        /* For the layers above the store. */
        drl_result (*call)(drl_world *world, drl_entity entity, drl_entity other);
    };
} drl_command;

typedef struct drl_commands {
    DRL_ARRAY(drl_command) list;
    uint32_t applied_count;
    drl_arena values;

    /* A hash table of the latest command about each component, attachment or copy, filled in when
     * asked. It holds serial numbers, so that raising `base_serial` empties it. */
    uint64_t *table;
    uint32_t table_size;
    uint32_t indexed_count;
    uint64_t base_serial; /* command i has the serial base_serial + i + 1 */
} drl_commands;

/* The running task's list, or else the world's. */
drl_commands *drl_callers_commands(drl_world *world);

/* How many of the caller's commands come before one of them. */
uint32_t drl_commands_position(drl_world *world, const drl_command *command);

/* Carries the command out, or records it if changes are deferred. A name is copied. */
drl_result drl_command_run(drl_world *world, const drl_command *command);

/* Runs the command on a new entity, and returns that; or none, and leaves nothing behind. */
drl_entity drl_create_by(drl_world *world, drl_command command);

/* Records a put, and returns the value, made from `source` or the defaults. NULL on failure. */
void *drl_commands_put(drl_world *world, drl_entity entity, drl_type *type, const void *source);

/* Records an emit or a send, with a copy of the event. */
drl_result drl_commands_event(drl_world *world, drl_command_kind kind, drl_type *type,
                              const void *event);

/* These find the caller's latest waiting command, or NULL. False when memory runs out. */
bool drl_commands_find_change(drl_world *world, drl_entity entity, drl_type *type,
                              const drl_command **found);
bool drl_commands_find_attachment(drl_world *world, drl_entity owner, const char *name,
                                  const drl_command **found);
bool drl_commands_find_copy(drl_world *world, drl_entity entity, const drl_command **found);

/* Carries out one command, or all of a list. Called while changes are deferred. */
drl_result drl_command_apply(drl_world *world, const drl_command *command);
drl_result drl_commands_apply(drl_world *world, drl_commands *commands);

/* In place of applying it: destroys any value that it holds. */
void drl_command_drop(drl_world *world, const drl_command *command);

/* Empties a list without carrying it out. */
void drl_commands_drop(drl_world *world, drl_commands *commands);

void drl_commands_free(drl_commands *commands);

#endif
