#ifndef DRL_BASE_CLOCK_H
#define DRL_BASE_CLOCK_H

#include <time.h>

/* Seconds since some fixed moment. Never goes back. */
static inline double drl_clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
