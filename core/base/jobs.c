#include "core/base/jobs.h"

#include <drawlane/error.h>
#include <drawlane/memory.h>

#include "core/platform/thread.h"

#define NO_JOB UINT32_MAX

typedef struct worker {
    drl_jobs *jobs;
    drl_thread thread;
    uint32_t held_job;
    bool is_running; /* the worker holds a job, and is not waiting within that job */
    bool runs_alone; /* its job has called drl_jobs_run_alone */
} worker;

struct drl_jobs {
    drl_mutex lock;
    drl_condition job_posted;
    drl_condition job_ended; /* also signalled when a job begins to wait */
    drl_job *job;
    void *user;
    uint32_t next;
    uint32_t count;
    uint32_t alone_count; /* how many workers have `runs_alone` set */
    bool is_closing;
    uint32_t worker_count;
    worker workers[]; /* the first is the caller of drl_jobs_run */
};

/* The static functions down to `work` are called with the lock held. */
static bool may_run(const worker *self) {
    const drl_jobs *jobs = self->jobs;
    for (uint32_t i = 0; jobs->alone_count > 0 && i < jobs->worker_count; i++) {
        const worker *other = &jobs->workers[i];
        if (other->is_running && (other->runs_alone || self->runs_alone)) {
            return false;
        }
    }
    return true;
}

static void resume_job(worker *self) {
    while (!may_run(self)) {
        drl_condition_wait(&self->jobs->job_ended, &self->jobs->lock);
    }
    self->is_running = true;
}

static void pause_job(worker *self) {
    self->is_running = false;
    drl_condition_broadcast(&self->jobs->job_ended);
}

/* Returns the worker that holds the job. Returns NULL for a lone job, which runs without
 * the pool. */
static worker *holder_of(drl_jobs *jobs, uint32_t number) {
    for (uint32_t i = 0; i < jobs->worker_count; i++) {
        if (jobs->workers[i].held_job == number) {
            return &jobs->workers[i];
        }
    }
    return NULL;
}

static void take_jobs(worker *self) {
    drl_jobs *jobs = self->jobs;
    while (jobs->next < jobs->count) {
        const uint32_t number = jobs->next++;
        self->held_job = number;
        resume_job(self);
        drl_mutex_unlock(&jobs->lock);
        jobs->job(number, jobs->user);
        drl_mutex_lock(&jobs->lock);
        self->held_job = NO_JOB;
        jobs->alone_count -= self->runs_alone;
        self->runs_alone = false;
        pause_job(self);
    }
}

static void await_jobs_before(drl_jobs *jobs, uint32_t number) {
    /* Jobs start in order, so a worker never goes back to an earlier one. */
    for (uint32_t i = 0; i < jobs->worker_count; i++) {
        while (jobs->workers[i].held_job < number) {
            drl_condition_wait(&jobs->job_ended, &jobs->lock);
        }
    }
}

static void work(void *user) {
    worker *self = user;
    drl_jobs *jobs = self->jobs;
    drl_mutex_lock(&jobs->lock);
    while (!jobs->is_closing) {
        take_jobs(self);
        drl_condition_wait(&jobs->job_posted, &jobs->lock);
    }
    drl_mutex_unlock(&jobs->lock);
}

drl_jobs *drl_jobs_create(uint32_t thread_count) {
    drl_jobs *jobs = drl_allocate(1, sizeof(drl_jobs) + thread_count * sizeof(worker));
    if (!jobs) {
        return NULL;
    }
    drl_mutex_init(&jobs->lock);
    drl_condition_init(&jobs->job_posted);
    drl_condition_init(&jobs->job_ended);
    for (uint32_t i = 0; i < thread_count; i++) {
        worker *added = &jobs->workers[i];
        *added = (worker){.jobs = jobs, .held_job = NO_JOB};
        if (i > 0 && !drl_thread_start(&added->thread, work, added)) {
            drl_jobs_destroy(jobs);
            drl_fail(DRL_ERROR_LIMIT, "the system refused thread %u of %u", i + 1, thread_count);
            return NULL;
        }
        jobs->worker_count++;
    }
    return jobs;
}

void drl_jobs_destroy(drl_jobs *jobs) {
    if (!jobs) {
        return;
    }
    drl_mutex_lock(&jobs->lock);
    jobs->is_closing = true;
    drl_condition_broadcast(&jobs->job_posted);
    drl_mutex_unlock(&jobs->lock);
    for (uint32_t i = 1; i < jobs->worker_count; i++) {
        drl_thread_join(&jobs->workers[i].thread);
    }
    drl_condition_destroy(&jobs->job_ended);
    drl_condition_destroy(&jobs->job_posted);
    drl_mutex_destroy(&jobs->lock);
    drl_free(jobs);
}

void drl_jobs_run(drl_jobs *jobs, uint32_t count, drl_job *job, void *user) {
    if (!jobs || count < 2) {
        for (uint32_t number = 0; number < count; number++) {
            job(number, user);
        }
        return;
    }
    drl_mutex_lock(&jobs->lock);
    jobs->job = job;
    jobs->user = user;
    jobs->next = 0;
    jobs->count = count;
    for (uint32_t i = 1; i < count && i < jobs->worker_count; i++) {
        drl_condition_signal(&jobs->job_posted);
    }
    take_jobs(&jobs->workers[0]);
    await_jobs_before(jobs, count);
    drl_mutex_unlock(&jobs->lock);
}

typedef struct split_range {
    uint32_t first;
    uint32_t end;
    uint32_t range_size;
    drl_range_job *job;
    void *user;
} split_range;

static void run_range(uint32_t number, void *user) {
    const split_range *all = user;
    const uint32_t start = (all->first / all->range_size + number) * all->range_size;
    all->job(number ? start : all->first,
             all->end - start > all->range_size ? start + all->range_size : all->end, all->user);
}

void drl_jobs_parallel_for(drl_jobs *jobs, uint32_t first, uint32_t end, uint32_t range_size,
                           drl_range_job *job, void *user) {
    if (!jobs || first >= end) {
        job(first, end, user);
        return;
    }
    split_range all = {first, end, range_size, job, user};
    drl_jobs_run(jobs, (end - 1) / range_size - first / range_size + 1, run_range, &all);
}

void drl_jobs_await_turn(drl_jobs *jobs, uint32_t number) {
    if (!jobs) {
        return;
    }
    drl_mutex_lock(&jobs->lock);
    worker *self = holder_of(jobs, number);
    if (self) {
        pause_job(self);
        await_jobs_before(jobs, number);
        resume_job(self);
    }
    drl_mutex_unlock(&jobs->lock);
}

void drl_jobs_run_alone(drl_jobs *jobs, uint32_t number) {
    if (!jobs) {
        return;
    }
    drl_mutex_lock(&jobs->lock);
    worker *self = holder_of(jobs, number);
    if (self && !self->runs_alone) {
        self->runs_alone = true;
        jobs->alone_count++;
        pause_job(self);
        resume_job(self);
    }
    drl_mutex_unlock(&jobs->lock);
}
