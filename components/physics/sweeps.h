/* Continuous collision. After the solve, a shape that would move further than half its thickness is
 * cast along its way. It stops just inside the first solid, which the next substep then resolves,
 * and it trips the triggers that it passes. */
#ifndef DRL_PHYSICS_SWEEPS_H
#define DRL_PHYSICS_SWEEPS_H

#include "components/physics/state.h"

/* Shortens the `shift` of movers. `time` is the substep's number in its step. */
drl_result drl_sweep_fast_movers(drl_physics *physics, double time, double seconds);

/* Trips the triggers on the way of a shape whose awake mover has a `shift`. */
drl_result drl_sweep_triggers(drl_physics *physics, const drl_shape *shape, double time);

#endif
