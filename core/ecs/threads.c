#include "core/ecs/threads.h"

#include "core/base/saved_error.h"
#include "core/ecs/task.h"
#include "core/ecs/world_state.h"
#include "core/platform/thread.h"

enum {
    MAX_THREADS = 256
};

static uint32_t default_count(void) {
    const uint32_t processors = drl_processor_count();
    return processors < MAX_THREADS ? processors : MAX_THREADS;
}

drl_result drl_world_set_threads(drl_world *world, uint32_t count) {
    if (drl_require_no_stage(world, "set the number of threads") != DRL_OK) {
        return DRL_ERROR_CONFLICT;
    }
    if (count > MAX_THREADS) {
        return drl_fail(DRL_ERROR_LIMIT, "cannot use %u threads: the most is %d", count,
                        MAX_THREADS);
    }
    count = count ? count : default_count();
    drl_jobs *jobs = count > 1 ? drl_jobs_create(count) : NULL;
    if (count > 1 && !jobs) {
        return drl_error_code();
    }
    drl_schedule *schedule = &world->schedule;
    drl_jobs_destroy(schedule->jobs);
    drl_jobs_destroy(schedule->default_jobs);
    schedule->jobs = jobs;
    schedule->default_jobs = NULL;
    schedule->has_thread_count = true;
    return DRL_OK;
}

drl_jobs *drl_world_jobs_for(drl_world *world, uint32_t count, uint32_t job_size) {
    drl_schedule *schedule = &world->schedule;
    if (count / 2 < job_size) {
        return NULL;
    }
    if (!schedule->has_thread_count) {
        /* If the system refuses the threads, the results are the same without them. */
        drl_saved_error earlier;
        drl_error_save(&earlier);
        schedule->default_jobs = default_count() > 1 ? drl_jobs_create(default_count()) : NULL;
        schedule->has_thread_count = true;
        drl_error_restore(&earlier);
    }
    return schedule->jobs ? schedule->jobs : schedule->default_jobs;
}
