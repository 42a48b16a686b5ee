/* Clocks that components show as a float. Each keeps the rounding error in a second float, so that
 * adding a frame's length millions of times does not change its speed. */
#ifndef DRL_COMPONENTS_FLOAT_CLOCK_H
#define DRL_COMPONENTS_FLOAT_CLOCK_H

static inline double drl_float_clock_get(float time, float rest) {
    const double exact = (double)time + (double)rest;
    /* A rest that is too large for the time is from before the program set that time. */
    return (float)exact == time ? exact : (double)time;
}

static inline void drl_float_clock_set(float *time, float *rest, double exact) {
    *time = (float)exact;
    *rest = (float)(exact - (double)*time);
}

#endif
