/* What the physics scenes ask of an engine. Each adapter defines these functions, and is linked
 * with scenes.c into a program of its own: the peer's single-precision Bullet has the same symbols
 * as the double-precision one under Drawlane. A program has one world, which lasts until it exits.
 */
#ifndef TESTS_BENCH_PHYSICS_ENGINE_H
#define TESTS_BENCH_PHYSICS_ENGINE_H

#include <drawlane/api.h>

DRL_BEGIN_API

#define ENGINE_STEP_SECONDS (1.0f / 60)

/* Drawlane's defaults, which the peers are given. The friction is that of a pair of boxes. */
#define ENGINE_GRAVITY 9.81f
#define ENGINE_FRICTION 0.5f

/* False, with a message, if the engine cannot start. */
bool engine_start(void);

/* Adds a box one metre high, centred on the point. A dynamic box weighs one kilogram. */
void engine_add_box(float x, float y, float z, float width, bool is_dynamic);

void engine_step(void);

/* The height of the centre of the box that was added last. */
float engine_last_box_height(void);

/* Looks for the nearest hit of a ray that goes straight down from the point. */
bool engine_cast_down(float x, float y, float z, float distance);

DRL_END_API

#endif
