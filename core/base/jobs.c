#include "core/base/jobs.h"

#include <drawlane/error.h>
#include <drawlane/memory.h>

#include <pthread.h>

#define NO_JOB UINT32_MAX

typedef struct worker {
    drl_jobs *jobs;
    pthread_t thread;
    uint32_t held_job;
} worker;

struct drl_jobs {
    pthread_mutex_t lock;
    pthread_cond_t job_posted;
    pthread_cond_t job_ended;
    drl_job *job;
    void *user;
    uint32_t next;
    uint32_t count;
    bool is_closing;
    uint32_t worker_count;
    worker workers[]; /* the first is the caller of drl_jobs_run */
};

/* Called with the lock held, as is the next. */
static void take_jobs(worker *self) {
    drl_jobs *jobs = self->jobs;
    while (jobs->next < jobs->count) {
        const uint32_t number = jobs->next++;
        self->held_job = number;
        pthread_mutex_unlock(&jobs->lock);
        jobs->job(number, jobs->user);
        pthread_mutex_lock(&jobs->lock);
        self->held_job = NO_JOB;
        pthread_cond_broadcast(&jobs->job_ended);
    }
}

static void await_jobs_before(drl_jobs *jobs, uint32_t number) {
    /* Jobs start in order, so a worker never goes back to an earlier one. */
    for (uint32_t i = 0; i < jobs->worker_count; i++) {
        while (jobs->workers[i].held_job < number) {
            pthread_cond_wait(&jobs->job_ended, &jobs->lock);
        }
    }
}

static void *work(void *user) {
    worker *self = user;
    drl_jobs *jobs = self->jobs;
    pthread_mutex_lock(&jobs->lock);
    while (!jobs->is_closing) {
        take_jobs(self);
        pthread_cond_wait(&jobs->job_posted, &jobs->lock);
    }
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

drl_jobs *drl_jobs_create(uint32_t thread_count) {
    drl_jobs *jobs = drl_allocate(1, sizeof(drl_jobs) + thread_count * sizeof(worker));
    if (!jobs) {
        return NULL;
    }
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->job_posted, NULL);
    pthread_cond_init(&jobs->job_ended, NULL);
    for (uint32_t i = 0; i < thread_count; i++) {
        worker *added = &jobs->workers[i];
        *added = (worker){.jobs = jobs, .held_job = NO_JOB};
        if (i > 0 && pthread_create(&added->thread, NULL, work, added) != 0) {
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
    pthread_mutex_lock(&jobs->lock);
    jobs->is_closing = true;
    pthread_cond_broadcast(&jobs->job_posted);
    pthread_mutex_unlock(&jobs->lock);
    for (uint32_t i = 1; i < jobs->worker_count; i++) {
        pthread_join(jobs->workers[i].thread, NULL);
    }
    pthread_cond_destroy(&jobs->job_ended);
    pthread_cond_destroy(&jobs->job_posted);
    pthread_mutex_destroy(&jobs->lock);
    drl_free(jobs);
}

void drl_jobs_run(drl_jobs *jobs, uint32_t count, drl_job *job, void *user) {
    if (!jobs || count < 2) {
        for (uint32_t number = 0; number < count; number++) {
            job(number, user);
        }
        return;
    }
    pthread_mutex_lock(&jobs->lock);
    jobs->job = job;
    jobs->user = user;
    jobs->next = 0;
    jobs->count = count;
    pthread_cond_broadcast(&jobs->job_posted);
    take_jobs(&jobs->workers[0]);
    await_jobs_before(jobs, count);
    pthread_mutex_unlock(&jobs->lock);
}

typedef struct spreading {
    uint32_t first;
    uint32_t end;
    uint32_t stretch;
    drl_stretch_job *job;
    void *user;
} spreading;

static void run_stretch(uint32_t number, void *user) {
    const spreading *all = user;
    const uint32_t start = (all->first / all->stretch + number) * all->stretch;
    all->job(number ? start : all->first,
             all->end - start > all->stretch ? start + all->stretch : all->end, all->user);
}

void drl_jobs_spread(drl_jobs *jobs, uint32_t first, uint32_t end, uint32_t stretch,
                     drl_stretch_job *job, void *user) {
    if (!jobs || first >= end) {
        job(first, end, user);
        return;
    }
    spreading all = {first, end, stretch, job, user};
    drl_jobs_run(jobs, (end - 1) / stretch - first / stretch + 1, run_stretch, &all);
}

void drl_jobs_await_turn(drl_jobs *jobs, uint32_t number) {
    if (jobs) {
        pthread_mutex_lock(&jobs->lock);
        await_jobs_before(jobs, number);
        pthread_mutex_unlock(&jobs->lock);
    }
}
