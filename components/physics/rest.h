/* Decides when dynamic bodies come to rest. */
#ifndef DRL_PHYSICS_REST_H
#define DRL_PHYSICS_REST_H

#include "components/physics/state.h"

/* Takes a dynamic mover's velocities from its component, at the start of a step. */
void drl_body_begin_step(drl_mover *mover);

/* Updates `rest_time` in the awake dynamic movers. Where all of an island have rested long enough,
 * stops them, undoes this step's motion, and sets `may_sleep`. */
drl_result drl_bodies_find_resting(drl_physics *physics, double seconds);

#endif
