#include "core/ecs/task.h"

#include "core/ecs/query.h"
#include "core/ecs/types.h"

static _Thread_local drl_task *running_task;

drl_task *drl_task_of(const drl_world *world) {
    return world->is_staging && running_task && running_task->tick.world == world ? running_task
                                                                                  : NULL;
}

static void run_spans(const drl_task *task) {
    drl_query *query = task->system->query;
    const uint32_t words = drl_query_record_words(query);
    const uint32_t *record = task->record;
    uint32_t offset = task->offset;
    for (uint32_t left = task->entity_count; left > 0; record += words) {
        const uint32_t count = record[0] - offset < left ? record[0] - offset : left;
        drl_span span = {.count = count, .record = record, .columns = &query->columns};
        uint32_t cut[DRL_MAX_RECORD_WORDS];
        if (offset > 0) {
            for (uint32_t i = 1; i < words; i++) {
                cut[i] = record[i] == DRL_NO_ROW ? DRL_NO_ROW : record[i] + offset;
            }
            span.record = cut;
        }
        task->system->desc.run(&span, &task->tick);
        left -= count;
        offset = 0;
    }
}

void drl_task_run(drl_task *task) {
    /* A system may advance another world. */
    drl_task *outer = running_task;
    running_task = task;
    if (task->system->query) {
        run_spans(task);
    } else {
        drl_query none = {.columns.world = task->tick.world, .system_name = task->system->name};
        task->system->desc.run(&(drl_span){.columns = &none.columns}, &task->tick);
    }
    running_task = outer;
}

void drl_task_await_turn(const drl_world *world) {
    drl_task *task = drl_task_of(world);
    if (task && !task->has_turn) {
        drl_jobs_await_turn(world->schedule.jobs, task->number);
        task->has_turn = true;
    }
}

static bool is_declared(const drl_system_desc *desc, const drl_type *type, drl_access access) {
    if (drl_types_contain(&desc->writes, type)) {
        return !desc->is_split;
    }
    if (drl_types_contain(&desc->also_writes, type)) {
        return true;
    }
    return access == DRL_READ &&
           (drl_types_contain(&desc->reads, type) || drl_types_contain(&desc->also_reads, type));
}

static drl_result fail_access(const drl_system_state *system, const drl_type *type,
                              drl_access access) {
    const char *verb = access == DRL_WRITE ? "write" : "read";
    if (system->desc.is_split && drl_types_contain(&system->desc.writes, type)) {
        return drl_fail(DRL_ERROR_CONFLICT,
                        "system \"%s\" is split, so it can %s %s only through its span",
                        system->name, verb, drl_type_name(type));
    }
    return drl_fail(DRL_ERROR_CONFLICT, "system \"%s\" tried to %s %s without declaring it",
                    system->name, verb, drl_type_name(type));
}

bool drl_task_check_access(const drl_world *world, const drl_type *type, drl_access access) {
    drl_task *task = drl_task_of(world);
    if (!task) {
        drl_fail(DRL_ERROR_CONFLICT, "cannot reach %s: the world is running its systems",
                 drl_type_name(type));
        return false;
    }
    if (is_declared(&task->system->desc, type, access)) {
        return true;
    }
    drl_task_note_refusal(world, type, access);
    fail_access(task->system, type, access);
    if (!atomic_exchange(&task->system->has_logged_refusal, true)) {
        drl_log_failure();
    }
    return false;
}

void drl_task_note_refusal(const drl_world *world, const drl_type *type, drl_access access) {
    drl_task *task = drl_task_of(world);
    if (task && !task->refused_type) {
        task->refused_type = type;
        task->refused_access = access;
    }
}

drl_result drl_task_result(const drl_task *task) {
    return task->refused_type ? fail_access(task->system, task->refused_type, task->refused_access)
                              : DRL_OK;
}
