#include <drawlane/script.h>

#include "core/base/try.h"
#include "core/ecs/commands.h"
#include "core/ecs/script_scope.h"
#include "core/ecs/tree.h"
#include "core/ecs/types.h"
#include "core/ecs/values.h"
#include "core/ecs/world.h"
#include "core/transform/interpolation.h"

#include <drawlane/log.h>
#include <drawlane/timer.h>

typedef struct named_script {
    char name[DRL_SCRIPT_NAME_SIZE];
    drl_script_desc desc;
} named_script;

/* On the singleton entity: the world's registered scripts. */
typedef struct drl_script_library {
    DRL_ARRAY(named_script) scripts;
    DRL_ARRAY(drl_entity) entities_to_call; /* in the phase that is running */
} drl_script_library;

/* The script that an entity is running. It differs from drl_script.name just after the program has
 * changed that name. */
typedef struct drl_script_binding {
    uint32_t number; /* index in the library plus 1; 0 for none */
    bool has_reported;
} drl_script_binding;

static void free_library(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    drl_script_library *library = value;
    DRL_ARRAY_FREE(&library->scripts);
    DRL_ARRAY_FREE(&library->entities_to_call);
}

DRL_COMPONENT_DEFINE(drl_script_library, .destroy = free_library, .is_private = true);
DRL_COMPONENT_DEFINE(drl_script_binding, .is_private = true);

/* Returns NULL until a script has been registered or a script phase has run. */
static drl_script_library *library_of(drl_world *world) {
    return drl_edit(world, DRL_SINGLETONS, drl_script_library);
}

/* Call it only while changes are not deferred. The type's `setup` cannot add the library, because a
 * scene load that fails would remove it again. */
static drl_script_library *require_library(drl_world *world) {
    return drl_add(world, DRL_SINGLETONS, drl_script_library);
}

static bool has_name(const named_script *script, const char *name) {
    return strncmp(script->name, name, DRL_SCRIPT_NAME_SIZE) == 0;
}

/* Returns NULL if no script has that name. */
static named_script *find(drl_world *world, const char *name) {
    const drl_script_library *library = library_of(world);
    for (uint32_t i = 0; library && i < library->scripts.count; i++) {
        if (has_name(&library->scripts.items[i], name)) {
            return &library->scripts.items[i];
        }
    }
    return NULL;
}

/* A deferred command. It checks for the state component only when it runs, since a clone or a later
 * command may have added the state by then. */
static drl_result add_missing_state(drl_world *world, drl_entity entity, drl_entity unused) {
    (void)unused;
    const drl_script *script = drl_get(world, entity, drl_script);
    const named_script *named = script ? find(world, script->name) : NULL;
    drl_type *state = named ? named->desc.state : NULL;
    return state && !drl_has_untyped(world, entity, state)
               ? drl_put_now(world, entity, drl_pool_ensure(world, state), NULL)
               : DRL_OK;
}

/* When one script attaches another to an entity, adds the new script's state at once, so that the
 * caller can write to that state. */
static drl_result add_state_eagerly(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)user;
    const drl_script *script = value;
    const named_script *named = drl_in_script_scope(world) ? find(world, script->name) : NULL;
    drl_type *state = named ? named->desc.state : NULL;
    if (state && !drl_has_untyped(world, entity, state) && !drl_add_untyped(world, entity, state)) {
        return drl_error_code();
    }
    return DRL_OK;
}

static void request_state(drl_world *world, drl_entity entity) {
    const drl_command command = {
        .kind = DRL_COMMAND_CALL, .entity = entity, .call = add_missing_state};
    if (drl_command_run(world, &command) != DRL_OK) {
        drl_log_failure();
    }
}

static void call_function(drl_script_function *function, drl_script_call call) {
    if (function) {
        drl_script_scope_begin(call.world);
        function(&call);
        drl_script_scope_end(call.world);
    }
}

static uint32_t number_of(drl_world *world, const named_script *named) {
    return (uint32_t)(named - library_of(world)->scripts.items) + 1;
}

/* A cloned or loaded script has already started, and may get a collision or `destroy` call before
 * its first update. Binds such a script without calling `start`. */
static void bind_if_started(drl_world *world, drl_entity entity) {
    if (!drl_has(world, entity, drl_script) || !drl_has(world, entity, drl_script_binding) ||
        drl_get(world, entity, drl_script_binding)->number) {
        return;
    }
    const drl_script *script = drl_get(world, entity, drl_script);
    const named_script *named = script->has_started ? find(world, script->name) : NULL;
    if (named && !drl_tree_is_in_prefab(world, entity.index) &&
        (!named->desc.state || drl_has_untyped(world, entity, named->desc.state))) {
        drl_edit(world, entity, drl_script_binding)->number = number_of(world, named);
    }
}

static void stop(drl_world *world, drl_entity entity) {
    drl_script_binding *binding = drl_edit(world, entity, drl_script_binding);
    const drl_script_library *library = library_of(world);
    if (binding && binding->number && library) {
        const drl_script_desc *desc = &library->scripts.items[binding->number - 1].desc;
        binding->number = 0;
        call_function(desc->destroy, (drl_script_call){world, entity, 0, desc->user});
    }
}

/* Returns the script that the entity is bound to, or NULL if there is none or if drl_script now
 * names another. */
static const drl_script_desc *running_script(drl_world *world, drl_entity entity) {
    if (!drl_is_alive(world, entity)) {
        return NULL;
    }
    const drl_script *script = drl_get(world, entity, drl_script);
    const drl_script_binding *binding = drl_get(world, entity, drl_script_binding);
    if (!script || !script->has_started || !binding || !binding->number) {
        return NULL;
    }
    const named_script *named = &library_of(world)->scripts.items[binding->number - 1];
    return has_name(named, script->name) ? &named->desc : NULL;
}

static bool wants_script(const drl_world *world, drl_entity entity) {
    return drl_is_active(world, entity) && drl_has(world, entity, drl_script) &&
           drl_has(world, entity, drl_script_binding);
}

static void start(drl_world *world, drl_entity entity) {
    const drl_script script = *drl_get(world, entity, drl_script);
    const named_script *named = find(world, script.name);
    drl_script_binding *binding = drl_edit(world, entity, drl_script_binding);
    if (!named) {
        if (script.name[0] && !binding->has_reported) {
            binding->has_reported = true;
            drl_log(DRL_LOG_WARNING, "entity %u waits for script \"%.*s\", which is not registered",
                    entity.index, DRL_SCRIPT_NAME_SIZE, script.name);
        }
        return;
    }
    const drl_script_desc desc = named->desc;
    const uint32_t number = number_of(world, named);
    request_state(world, entity);
    /* While changes are deferred, the state is not there yet. The script starts in a later call. */
    if (!wants_script(world, entity) ||
        (desc.state && !drl_has_untyped(world, entity, desc.state))) {
        return;
    }
    drl_edit(world, entity, drl_script_binding)->number = number;
    drl_edit(world, entity, drl_script)->has_started = true;
    if (!script.has_started && desc.start) {
        call_function(desc.start, (drl_script_call){world, entity, 0, desc.user});
        drl_interpolation_restart(world, entity);
    }
}

/* Starts the entity's script if it has not started, and stops any script that it replaces. Returns
 * NULL if there is no script to call. */
static const drl_script_desc *ensure_started(drl_world *world, drl_entity entity) {
    if (!wants_script(world, entity)) {
        return NULL;
    }
    const drl_script_desc *running = running_script(world, entity);
    if (running) {
        return running;
    }
    if (drl_get(world, entity, drl_script_binding)->number) {
        drl_edit(world, entity, drl_script)->has_started = false;
        stop(world, entity);
    }
    if (wants_script(world, entity)) {
        start(world, entity);
    }
    return wants_script(world, entity) ? running_script(world, entity) : NULL;
}

/* Copies the list of entities before any script runs, since a script may change the world. */
static drl_result list_entities_to_call(drl_script_library *library, drl_query *query) {
    library->entities_to_call.count = 0;
    for (drl_span span = drl_query_begin(query); drl_span_next(&span);) {
        if (!DRL_ARRAY_RESERVE(&library->entities_to_call,
                               (size_t)library->entities_to_call.count + span.count)) {
            drl_span_end(&span);
            return DRL_ERROR_MEMORY;
        }
        for (uint32_t i = 0; i < span.count; i++) {
            library->entities_to_call.items[library->entities_to_call.count++] =
                drl_span_entity(&span, i);
        }
    }
    return DRL_OK;
}

static void run_phase(const drl_tick *tick, drl_phase phase) {
    drl_world *world = tick->world;
    drl_script_library *library = require_library(world);
    if (!library || list_entities_to_call(library, tick->user) != DRL_OK) {
        drl_log_failure();
    }
    for (uint32_t i = 0; library && i < library_of(world)->entities_to_call.count; i++) {
        const drl_entity entity = library_of(world)->entities_to_call.items[i];
        const drl_script_desc *desc = ensure_started(world, entity);
        if (desc) {
            call_function(phase == DRL_PHASE_UPDATE ? desc->update : desc->fixed_update,
                          (drl_script_call){world, entity, tick->dt, desc->user});
        }
    }
}

static void run_updates(drl_span *span, const drl_tick *tick) {
    (void)span;
    if (!drl_world_loop(tick->world)->is_paused) {
        run_phase(tick, DRL_PHASE_UPDATE);
    }
}

static void run_fixed_updates(drl_span *span, const drl_tick *tick) {
    (void)span;
    run_phase(tick, DRL_PHASE_FIXED_UPDATE);
}

/* Returns the script to call for `collision->entity`, or NULL. */
static const drl_script_desc *find_collision_handler(drl_world *world,
                                                     const drl_collision *collision) {
    bind_if_started(world, collision->entity);
    /* An inactive entity still gets the end of a collision, or a script that counts contacts would
     * count the next beginning twice. */
    const bool is_notified =
        collision->stage == DRL_COLLISION_ENDED || wants_script(world, collision->entity);
    const drl_script_desc *desc = is_notified ? running_script(world, collision->entity) : NULL;
    return desc && desc->collision ? desc : NULL;
}

static void call_collision_handler(drl_world *world, const drl_script_desc *desc,
                                   const drl_collision *collision) {
    if (desc) {
        desc->collision(&(drl_script_call){world, collision->entity, 0, desc->user}, collision);
    }
}

static void on_collision(const drl_event *event, void *user) {
    (void)user;
    const drl_collision *collision = drl_event_read(event, drl_collision);
    drl_collision mirrored = *collision;
    mirrored.entity = collision->other;
    mirrored.other = collision->entity;
    mirrored.normal = drl_vec3(-collision->normal.x, -collision->normal.y, -collision->normal.z);
    ensure_started(event->world, collision->entity);
    ensure_started(event->world, collision->other);
    /* Find both scripts first, and call them under one sync point. The second is then called
     * whatever the first does, and each finds the other entity still alive. */
    const drl_script_desc *first = find_collision_handler(event->world, collision);
    const drl_script_desc *second = find_collision_handler(event->world, &mirrored);
    drl_script_scope_begin(event->world);
    call_collision_handler(event->world, first, collision);
    call_collision_handler(event->world, second, &mirrored);
    drl_script_scope_end(event->world);
}

static void on_timer(const drl_event *event, void *user) {
    (void)user;
    const drl_entity entity = drl_event_read(event, drl_timer_rang)->entity;
    const drl_script_desc *desc = ensure_started(event->world, entity);
    if (desc) {
        call_function(desc->timer, (drl_script_call){event->world, entity, 0, desc->user});
    }
}

static void on_script_removed(const drl_event *event, void *user) {
    (void)user;
    bind_if_started(event->world, event->entity);
    stop(event->world, event->entity);
}

static void on_script_added(const drl_event *event, void *user) {
    (void)user;
    request_state(event->world, event->entity);
}

static drl_result set_up(drl_world *world, void *user) {
    (void)user;
    const drl_listener_desc wanted[] = {
        {.type = DRL_TYPE(drl_collision), .call = on_collision},
        {.type = DRL_TYPE(drl_timer_rang), .call = on_timer},
        {.type = DRL_TYPE(drl_script), .on = DRL_ON_ADDED, .call = on_script_added},
        {.type = DRL_TYPE(drl_script), .on = DRL_ON_REMOVED, .call = on_script_removed},
    };
    drl_query *query = drl_query_create(world, &(drl_query_desc){.with = DRL_TYPES(drl_script)});
    const drl_system systems[] = {
        drl_system_add(world,
                       &(drl_system_desc){.name = "scripts", .run = run_updates, .user = query}),
        drl_system_add(world, &(drl_system_desc){.name = "fixed scripts",
                                                 .phase = DRL_PHASE_FIXED_UPDATE,
                                                 .run = run_fixed_updates,
                                                 .user = query}),
    };
    bool is_ready = query && systems[0].id && systems[1].id;
    drl_listener listeners[DRL_COUNT_OF(wanted)] = {{0}};
    for (uint32_t i = 0; is_ready && i < DRL_COUNT_OF(wanted); i++) {
        listeners[i] = drl_listener_add(world, &wanted[i]);
        is_ready = listeners[i].generation != 0;
    }
    if (is_ready) {
        return DRL_OK;
    }
    for (uint32_t i = 0; i < DRL_COUNT_OF(listeners) && listeners[i].generation; i++) {
        drl_listener_remove(world, listeners[i]);
    }
    for (uint32_t i = 0; i < DRL_COUNT_OF(systems); i++) {
        if (systems[i].id) {
            drl_system_remove(world, systems[i]);
        }
    }
    drl_query_destroy(query);
    return drl_error_code();
}

static drl_result check_name(const char *name) {
    if (!name || !*name || strlen(name) >= DRL_SCRIPT_NAME_SIZE) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a script needs a name of 1 to %d bytes",
                        DRL_SCRIPT_NAME_SIZE - 1);
    }
    return DRL_OK;
}

drl_result drl_set_script(drl_world *world, drl_entity entity, const char *name) {
    DRL_TRY(check_name(name));
    drl_script script = {0};
    memcpy(script.name, name, strlen(name) + 1);
    return drl_put(world, entity, drl_script, &script);
}

drl_result drl_script_register(drl_world *world, const drl_script_desc *desc) {
    if (!desc) {
        return check_name(NULL);
    }
    DRL_TRY(check_name(desc->name));
    DRL_TRY(drl_require_no_deferral(world, "register a script"));
    /* Copy the name first: it may lie in a pool that a type's `setup` reallocates. */
    named_script script = {.desc = *desc};
    script.desc.name = NULL;
    memcpy(script.name, desc->name, strlen(desc->name) + 1);
    DRL_TRY(drl_type_register(world, DRL_TYPE(drl_script)));
    DRL_TRY(script.desc.state ? drl_type_register(world, script.desc.state) : DRL_OK);
    drl_script_library *library = require_library(world);
    if (!library) {
        return drl_error_code();
    }
    named_script *named = find(world, script.name);
    named = named ? named : DRL_ARRAY_PUSH(&library->scripts);
    if (!named) {
        return DRL_ERROR_MEMORY;
    }
    *named = script;
    return DRL_OK;
}

DRL_COMPONENT_DEFINE(drl_script, .required = DRL_TYPES(drl_script_binding), .setup = set_up,
                     .init = add_state_eagerly,
                     .fields = DRL_FIELDS(DRL_FIELD(drl_script, name),
                                          DRL_FIELD(drl_script, has_started)));
