/* Runs the substeps of one step. Each finds contacts, solves for velocities, stops fast bodies at
 * what they hit, and moves the bodies. */
#ifndef DRL_PHYSICS_SIMULATE_H
#define DRL_PHYSICS_SIMULATE_H

#include "components/physics/state.h"

/* Moves the awake movers, wakes those that they touch, and records which pairs touch. */
drl_result drl_physics_simulate(drl_physics *physics, double seconds);

#endif
