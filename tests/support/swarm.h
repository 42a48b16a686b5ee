/* Many entities that come, go, move, rest and change at random, from a seed. It needs no Criterion,
 * so that it can run under ThreadSanitizer too. */
#ifndef TESTS_SUPPORT_SWARM_H
#define TESTS_SUPPORT_SWARM_H

#include "tests/support/random.h"

#include <drawlane/drawlane.h>

typedef struct test_swarm {
    drl_world *world;
    drl_entity camera;
    test_random lots;
    drl_entity *members; /* some of them dead, or none */
    uint32_t count;
    float reach; /* of their field, from the origin */
    /* Gives a member what draws it, or changes that. */
    void (*dress)(struct test_swarm *swarm, uint32_t number);
} test_swarm;

/* Makes all the members. */
void test_swarm_fill(test_swarm *swarm);

/* One frame's changes, and a new camera. Every 40 frames it changes between stirring a few, many,
 * and none. */
void test_swarm_stir(test_swarm *swarm, uint32_t frame);

#endif
