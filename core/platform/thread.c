#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "core/platform/thread.h"

#include <sched.h>

static void *enter_thread(void *argument) {
    const drl_thread *thread = argument;
    thread->run(thread->user);
    return NULL;
}

bool drl_thread_start(drl_thread *thread, drl_thread_function *run, void *user) {
    thread->run = run;
    thread->user = user;
    return pthread_create(&thread->native, NULL, enter_thread, thread) == 0;
}

void drl_thread_join(drl_thread *thread) {
    pthread_join(thread->native, NULL);
}

uint32_t drl_processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;
}

void drl_mutex_init(drl_mutex *mutex) {
    pthread_mutex_init(&mutex->native, NULL);
}

void drl_mutex_destroy(drl_mutex *mutex) {
    pthread_mutex_destroy(&mutex->native);
}

void drl_mutex_lock(drl_mutex *mutex) {
    pthread_mutex_lock(&mutex->native);
}

void drl_mutex_unlock(drl_mutex *mutex) {
    pthread_mutex_unlock(&mutex->native);
}

void drl_condition_init(drl_condition *condition) {
    pthread_cond_init(&condition->native, NULL);
}

void drl_condition_destroy(drl_condition *condition) {
    pthread_cond_destroy(&condition->native);
}

void drl_condition_wait(drl_condition *condition, drl_mutex *mutex) {
    pthread_cond_wait(&condition->native, &mutex->native);
}

void drl_condition_signal(drl_condition *condition) {
    pthread_cond_signal(&condition->native);
}

void drl_condition_broadcast(drl_condition *condition) {
    pthread_cond_broadcast(&condition->native);
}

void drl_once_run(drl_once *once, void (*initialise)(void)) {
    pthread_once(&once->native, initialise);
}
