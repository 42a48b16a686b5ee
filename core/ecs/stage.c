#include "core/ecs/stage.h"

#include "core/base/jobs.h"
#include "core/ecs/adoption.h"
#include "core/ecs/apply.h"
#include "core/ecs/entities.h"
#include "core/ecs/match.h"
#include "core/ecs/pending_values.h"
#include "core/ecs/plan.h"
#include "core/ecs/pool_rows.h"
#include "core/ecs/query_state.h"
#include "core/ecs/task.h"
#include "core/ecs/task_run.h"
#include "core/ecs/type_info.h"

/* A split system is divided into at most MAX_PARTS tasks, whose sizes are multiples of PART_STEP.
 * The division depends only on the number of entities, never on the number of threads. */
enum {
    MAX_PARTS = 64,
    PART_STEP = 16
};

static bool claim_run(drl_system_state *system) {
    if (system->is_removed || system->is_disabled || system->has_started) {
        return false;
    }
    system->has_started = system->desc.phase == DRL_PHASE_STARTUP;
    return true;
}

static drl_task whole_task(drl_system_state *system, const drl_tick *tick) {
    drl_task task = {.system = system, .tick = *tick};
    task.tick.user = system->desc.user;
    if (system->query) {
        task.record = system->query->records.items;
        task.entity_count = system->query->entity_count;
    }
    return task;
}

static void lend_types(drl_world *world, const drl_types *types) {
    for (uint32_t i = 0; i < drl_types_count(types); i++) {
        drl_pool *pool = drl_pool_find(world, types->items[i]);
        if (pool) {
            drl_pool_lend_all(world, pool);
        }
    }
}

static drl_result run_exclusive(drl_world *world, drl_system_state *system, const drl_tick *tick) {
    if (system->query && drl_query_match(system->query) != DRL_OK) {
        return DRL_ERROR_MEMORY;
    }
    drl_task task = whole_task(system, tick);
    if (system->query) {
        drl_defer_begin(world);
        lend_types(world, &system->desc.writes);
    }
    drl_task_run(&task);
    drl_adopt(world);
    const drl_result applied = system->query ? drl_defer_end(world) : DRL_OK;
    return drl_first_failure(drl_task_result(&task), applied);
}

static void add_task(drl_schedule *schedule, drl_task task, uint32_t *count) {
    drl_task *added = &schedule->tasks.items[*count];
    task.number = (*count)++;
    task.commands = added->commands;
    *added = task;
}

static void add_parts(drl_schedule *schedule, drl_task part, uint32_t *count) {
    const uint32_t words = drl_query_record_words(part.system->query);
    const uint32_t size = (part.entity_count / (MAX_PARTS * PART_STEP) + 1) * PART_STEP;
    for (uint32_t left = part.entity_count; left > 0; left -= part.entity_count) {
        while (part.offset >= part.record[0]) {
            part.offset -= part.record[0];
            part.record += words;
        }
        part.entity_count = left < size ? left : size;
        add_task(schedule, part, count);
        part.offset += part.entity_count;
    }
}

static drl_result add_tasks(drl_schedule *schedule, drl_system_state *system, const drl_tick *tick,
                            uint32_t *count) {
    if (!DRL_ARRAY_EXTEND(&schedule->tasks, *count + (system->desc.is_split ? MAX_PARTS : 1)) ||
        (system->query && drl_query_match(system->query) != DRL_OK)) {
        return DRL_ERROR_MEMORY;
    }
    if (system->query && system->desc.is_split) {
        add_parts(schedule, whole_task(system, tick), count);
    } else {
        add_task(schedule, whole_task(system, tick), count);
    }
    return DRL_OK;
}

static void run_task(uint32_t number, void *user) {
    drl_schedule *schedule = user;
    drl_task_run(&schedule->tasks.items[number]);
}

static drl_result run_tasks(drl_world *world, uint32_t count) {
    drl_schedule *schedule = &world->schedule;
    world->is_in_stage = true;
    drl_world_update_fast_paths(world);
    drl_jobs_run(schedule->jobs, count, run_task, schedule);
    world->is_in_stage = false;
    drl_defer_begin(world);
    drl_world_update_fast_paths(world);

    drl_result result = drl_slots_create_reserved(world);
    for (uint32_t i = 0; i < count; i++) {
        drl_adopt_pending(world, &schedule->tasks.items[i].commands);
    }
    drl_adopt(world);
    for (uint32_t i = 0; i < count; i++) {
        drl_task *task = &schedule->tasks.items[i];
        result = drl_first_failure(result, drl_task_result(task));
        result = drl_first_failure(result, drl_commands_apply(world, &task->commands));
    }
    return drl_first_failure(result, drl_defer_end(world));
}

static drl_result run_stage(drl_world *world, drl_system_state *const *systems, uint32_t count,
                            const drl_tick *tick) {
    if (systems[0]->desc.is_exclusive) {
        return claim_run(systems[0]) ? run_exclusive(world, systems[0], tick) : DRL_OK;
    }
    drl_result result = DRL_OK;
    uint32_t task_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (claim_run(systems[i])) {
            if (world->schedule.prepare_system) {
                world->schedule.prepare_system(world, &systems[i]->desc);
            }
            lend_types(world, &systems[i]->desc.writes);
            lend_types(world, &systems[i]->desc.also_writes);
            result = drl_first_failure(result,
                                       add_tasks(&world->schedule, systems[i], tick, &task_count));
        }
    }
    return drl_first_failure(result, run_tasks(world, task_count));
}

drl_result drl_schedule_run(drl_world *world, drl_phase phase, const drl_tick *tick) {
    drl_adopt(world);
    drl_result result = drl_schedule_plan(&world->schedule);
    const drl_system_list *plan = &world->schedule.plans[phase];
    for (uint32_t first = 0, end = 1; first < plan->count; first = end++) {
        while (end < plan->count && !plan->items[end]->begins_stage) {
            end++;
        }
        result =
            drl_first_failure(result, run_stage(world, plan->items + first, end - first, tick));
    }
    return result;
}
