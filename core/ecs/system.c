#include "core/ecs/system.h"

#include "core/base/text.h"
#include "core/ecs/plan.h"
#include "core/ecs/task.h"
#include "core/ecs/world_state.h"

#include <stdio.h>

static drl_system_state *find_to_change(const drl_world *world, drl_system system) {
    if (drl_require_no_stage(world, "change the schedule") != DRL_OK) {
        return NULL;
    }
    drl_system_state *found = drl_schedule_find(&world->schedule, system);
    if (!found) {
        drl_fail(DRL_ERROR_STALE, "system %llu is removed, or is not of this world",
                 (unsigned long long)system.id);
    }
    return found;
}

static bool has_query_terms(const drl_system_desc *desc) {
    return desc->reads.items[0] || desc->writes.items[0] || desc->optional.items[0] ||
           desc->with.items[0] || desc->without.items[0] || desc->added.items[0] ||
           desc->changed.items[0] || desc->removed.items[0];
}

static drl_result check_desc(const drl_system_desc *desc) {
    if (!desc->run) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it needs a function to run");
    }
    if ((uint32_t)desc->phase >= DRL_PHASE_COUNT) {
        return drl_fail(DRL_ERROR_ARGUMENT, "there is no phase %d", (int)desc->phase);
    }
    if (desc->is_split &&
        (desc->is_exclusive || desc->also_writes.items[0] || !has_query_terms(desc))) {
        return drl_fail(
            DRL_ERROR_ARGUMENT,
            "a split system needs a query, and cannot be exclusive or have also_writes");
    }
    return DRL_OK;
}

static bool add_query(drl_world *world, drl_system_state *system) {
    drl_system_desc *desc = &system->desc;
    if (!has_query_terms(desc)) {
        desc->is_exclusive |= !desc->also_reads.items[0] && !desc->also_writes.items[0];
        return true;
    }
    const drl_query_desc terms = {
        .reads = desc->reads,
        .writes = desc->writes,
        .optional = desc->optional,
        .with = desc->with,
        .without = desc->without,
        .added = desc->added,
        .changed = desc->changed,
        .removed = desc->removed,
    };
    system->query = drl_query_create(world, &terms);
    return system->query != NULL;
}

static drl_system_state *create_system(drl_world *world, const drl_system_desc *desc,
                                       const char *name) {
    drl_schedule *schedule = &world->schedule;
    drl_system_state *system = drl_allocate(1, sizeof(*system));
    if (!system) {
        return NULL;
    }
    system->desc = *desc;
    system->name = drl_text_copy(name);
    /* Assign the id last, because the setup of the query's types may add systems. */
    if (!system->name || !add_query(world, system) ||
        !DRL_ARRAY_RESERVE(&schedule->systems, schedule->systems.count + 1)) {
        drl_system_state_free(system);
        return NULL;
    }
    system->handle.id = ++schedule->last_id;
    schedule->systems.items[schedule->systems.count++] = system;
    schedule->needs_plans = true;
    return system;
}

drl_system drl_system_add(drl_world *world, const drl_system_desc *desc) {
    if (drl_require_no_stage(world, "add a system") != DRL_OK) {
        return (drl_system){0};
    }
    const drl_system_desc empty = {0};
    desc = desc ? desc : &empty;
    char number[32];
    snprintf(number, sizeof(number), "number %llu",
             (unsigned long long)world->schedule.last_id + 1);
    const char *name = desc->name ? desc->name : number;

    drl_system_state *system = check_desc(desc) == DRL_OK ? create_system(world, desc, name) : NULL;
    if (system && (!desc->after.id || !drl_system_order(world, desc->after, system->handle)) &&
        (!desc->before.id || !drl_system_order(world, system->handle, desc->before))) {
        return system->handle;
    }
    if (system) {
        system->is_removed = true;
    }
    drl_fail(drl_error_code(), "cannot add system \"%s\": %s", name, drl_error_message());
    return (drl_system){0};
}

drl_result drl_system_remove(drl_world *world, drl_system system) {
    drl_system_state *found = find_to_change(world, system);
    if (!found) {
        return drl_error_code();
    }
    found->is_removed = true;
    world->schedule.needs_plans = true;
    return DRL_OK;
}

void drl_system_set_moves_nothing(drl_world *world, drl_system system) {
    drl_schedule_find(&world->schedule, system)->moves_nothing = true;
}

bool drl_phase_may_move(const drl_world *world, drl_phase phase) {
    for (uint32_t i = 0; i < world->schedule.systems.count; i++) {
        const drl_system_state *system = world->schedule.systems.items[i];
        if (system->desc.phase == phase && !system->moves_nothing && !system->is_disabled &&
            !system->is_removed) {
            return true;
        }
    }
    return false;
}

drl_result drl_system_set_enabled(drl_world *world, drl_system system, bool is_enabled) {
    drl_system_state *found = find_to_change(world, system);
    if (!found) {
        return drl_error_code();
    }
    found->is_disabled = !is_enabled;
    return DRL_OK;
}

drl_result drl_system_order(drl_world *world, drl_system first, drl_system second) {
    const drl_system_state *earlier = find_to_change(world, first);
    drl_system_state *later = earlier ? find_to_change(world, second) : NULL;
    if (!later) {
        return drl_error_code();
    }
    if (earlier->desc.phase != later->desc.phase) {
        return drl_fail(DRL_ERROR_ARGUMENT, "systems \"%s\" and \"%s\" are in different phases",
                        earlier->name, later->name);
    }
    if (drl_schedule_precedes(&world->schedule, later,
                              drl_schedule_find(&world->schedule, first))) {
        return drl_fail(DRL_ERROR_CONFLICT, "running \"%s\" before \"%s\" would make a cycle",
                        earlier->name, later->name);
    }
    drl_system *added = DRL_ARRAY_PUSH(&later->predecessors);
    if (!added) {
        return DRL_ERROR_MEMORY;
    }
    *added = first;
    world->schedule.needs_plans = true;
    return DRL_OK;
}

void drl_schedule_free(drl_schedule *schedule) {
    drl_jobs_destroy(schedule->jobs);
    drl_jobs_destroy(schedule->default_jobs);
    for (uint32_t i = 0; i < schedule->systems.count; i++) {
        drl_system_state_free(schedule->systems.items[i]);
    }
    for (uint32_t i = 0; i < schedule->tasks.count; i++) {
        drl_commands_free(&schedule->tasks.items[i].commands);
    }
    for (uint32_t phase = 0; phase < DRL_PHASE_COUNT; phase++) {
        DRL_ARRAY_FREE(&schedule->plans[phase]);
    }
    DRL_ARRAY_FREE(&schedule->systems);
    DRL_ARRAY_FREE(&schedule->tasks);
}
