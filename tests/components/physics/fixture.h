/* A world with physics, which keeps its collisions and what it logs. */
#ifndef TESTS_COMPONENTS_PHYSICS_FIXTURE_H
#define TESTS_COMPONENTS_PHYSICS_FIXTURE_H

#include "tests/support/check.h"
#include "tests/support/log.h"

#include <drawlane/ecs.h>
#include <drawlane/physics.h>

#include <cglm/struct.h>
#include <math.h>

typedef struct test_yard {
    drl_world *world;
    drl_assets *assets;
    drl_collision events[256]; /* the first ones */
    uint32_t event_count;
} test_yard;

extern test_yard yard;

/* With Earth's gravity. The end checks that all memory was freed. */
void yard_begin(void);
void yard_end(void);

#define YARD_SUITE(name) TestSuite(name, .init = yard_begin, .fini = yard_end, .timeout = 120)

/* Of a sixtieth of a second each. */
void yard_run(uint32_t steps);

void yard_remove_gravity(void);

/* A static collider. */
drl_entity yard_place(drl_collider_shape shape, float x, float y, float z);

/* A dynamic body with that collider. */
drl_entity yard_drop(drl_collider_shape shape, float x, float y, float z);

/* A static box, 200 units across and one deep, whose top is at zero. */
drl_entity yard_floor(void);

/* How many events of that stage the pair has had, in either order. */
uint32_t yard_count(drl_collision_stage stage, drl_entity first, drl_entity second);

/* In the world. */
vec3s position_of(drl_entity entity);
vec3s velocity_of(drl_entity entity);

/* To edit. */
drl_transform *transform_of(drl_entity entity);
drl_body *body_of(drl_entity entity);
drl_collider *collider_of(drl_entity entity);

#define assert_about(actual, expected, tolerance)                                                  \
    do {                                                                                           \
        const double got = (actual);                                                               \
        const double wanted = (expected);                                                          \
        cr_assert(fabs(got - wanted) <= (tolerance), "%s is %g, not %g", #actual, got, wanted);    \
    } while (0)

#define assert_vector(actual, to_x, to_y, to_z, tolerance)                                         \
    do {                                                                                           \
        assert_about((actual).x, to_x, tolerance);                                                 \
        assert_about((actual).y, to_y, tolerance);                                                 \
        assert_about((actual).z, to_z, tolerance);                                                 \
    } while (0)

#define assert_entity(actual, expected) cr_assert(drl_entity_equal(actual, expected))

#endif
