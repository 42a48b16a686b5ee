/* A world that must leak nothing, and types for the store's tests. */
#ifndef TESTS_CORE_ECS_FIXTURE_H
#define TESTS_CORE_ECS_FIXTURE_H

#include "tests/support/allocator.h"
#include "tests/support/check.h"
#include "tests/support/log.h"

#include <drawlane/ecs.h>

typedef struct score {
    int32_t points;
} score;

typedef struct health {
    int32_t current;
    int32_t most;
} health;

/* Owns a block of memory, so that a hook that is missed or repeated shows. */
typedef struct resource {
    int32_t *block;
    int32_t id;
} resource;

#define DRL_DEFAULTS_health DRL_DEFAULTS(.current = 10, .most = 20)

DRL_COMPONENT_DECLARE(score);
DRL_COMPONENT_DECLARE(health);
DRL_COMPONENT_DECLARE(resource);
DRL_TAG_DECLARE(frozen);

typedef struct hook_counts {
    int inits;
    int copies;
    int destroys;
} hook_counts;

extern drl_world *world;
extern hook_counts resource_hooks;

void open_world(void);
void close_world(void);

#define STORE_SUITE(name) TestSuite(name, .init = open_world, .fini = close_world)

#define assert_same(first, second) cr_assert(drl_entity_equal(first, second))

drl_entity create_scored(int32_t points);

/* Runs a whole pass. */
uint32_t count_matches(drl_query *query);
uint32_t count_spans(drl_query *query);

#endif
