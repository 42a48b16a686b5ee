/* An island is a group of dynamic bodies that contacts and joints connect. Each is solved apart
 * from the others, and falls asleep as a whole. */
#ifndef DRL_PHYSICS_ISLANDS_H
#define DRL_PHYSICS_ISLANDS_H

#include "components/physics/state.h"

/* Solves the island of an awake dynamic mover: sets the `motion`, `shift`, `turn` and `island` of
 * all its movers. */
drl_result drl_island_solve(drl_physics *physics, drl_mover *seed, double seconds);

void drl_island_free(drl_island *island);

#endif
