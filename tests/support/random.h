/* Seeded numbers that are the same everywhere (SplitMix64). */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

typedef struct test_random {
    uint64_t state;
} test_random;

static inline uint32_t test_random_below(test_random *generator, uint32_t limit) {
    uint64_t mixed = generator->state += UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return (uint32_t)((mixed >> 32) * limit >> 32);
}

static inline float test_random_between(test_random *generator, float low, float high) {
    return low + (high - low) * (float)test_random_below(generator, 1 << 24) / (1 << 24);
}

#endif
