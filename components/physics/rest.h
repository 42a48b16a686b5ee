/* Starts a step for dynamic bodies, and decides at its end which of them come to rest. */
#ifndef DRL_PHYSICS_REST_H
#define DRL_PHYSICS_REST_H

#include "components/physics/state.h"

/* Takes a dynamic mover's velocities from its component, at the start of a step. */
void drl_body_begin_step(drl_mover *mover);

/* Call it before the first step of a frame. Turns the forces of the last `frame_count` frames into
 * their mean, which acts in all of this frame's steps. */
void drl_bodies_take_forces(const drl_physics *physics, uint64_t frame_count);

/* Updates `rest_time` in the awake dynamic movers. Where all of an island have rested long enough,
 * stops them, undoes this step's motion, and sets `may_sleep`. */
drl_result drl_bodies_find_resting(drl_physics *physics, double seconds);

#endif
