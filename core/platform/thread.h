/* Threads, mutexes, condition variables and one-time initialisation. */
#ifndef DRL_PLATFORM_THREAD_H
#define DRL_PLATFORM_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef void drl_thread_function(void *user);

typedef struct drl_thread {
    pthread_t native;
    drl_thread_function *run;
    void *user;
} drl_thread;

/* Calls `run` on a new thread. `thread` must stay at its address until it is joined. Returns false
 * if the system refuses. */
bool drl_thread_start(drl_thread *thread, drl_thread_function *run, void *user);

/* Waits until the thread's function has returned. */
void drl_thread_join(drl_thread *thread);

/* The number of processors on which this process may run; at least 1. */
uint32_t drl_processor_count(void);

/* Not recursive. A static mutex starts as DRL_MUTEX_INITIALIZER, and is never destroyed. */
typedef struct drl_mutex {
    pthread_mutex_t native;
} drl_mutex;

#define DRL_MUTEX_INITIALIZER                                                                      \
    { PTHREAD_MUTEX_INITIALIZER }

void drl_mutex_init(drl_mutex *mutex);
void drl_mutex_destroy(drl_mutex *mutex);
void drl_mutex_lock(drl_mutex *mutex);
void drl_mutex_unlock(drl_mutex *mutex);

typedef struct drl_condition {
    pthread_cond_t native;
} drl_condition;

void drl_condition_init(drl_condition *condition);
void drl_condition_destroy(drl_condition *condition);

/* Unlocks `mutex` while it waits. Wake-ups may be spurious, so call this in a loop. */
void drl_condition_wait(drl_condition *condition, drl_mutex *mutex);
void drl_condition_signal(drl_condition *condition); /* wakes one waiting thread */
void drl_condition_broadcast(drl_condition *condition);

typedef struct drl_once {
    pthread_once_t native;
} drl_once;

#define DRL_ONCE_INITIALIZER                                                                       \
    { PTHREAD_ONCE_INIT }

/* The first caller runs `initialise`. Other threads wait until it has returned. */
void drl_once_run(drl_once *once, void (*initialise)(void));

#endif
