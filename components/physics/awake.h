/* The list of awake movers, which are the only ones that a step visits. */
#ifndef DRL_PHYSICS_AWAKE_H
#define DRL_PHYSICS_AWAKE_H

#include "components/physics/state.h"

/* Does nothing for NULL, or for a mover that is awake. */
void drl_mover_wake(drl_physics *physics, drl_mover *mover);
void drl_mover_put_to_sleep(drl_physics *physics, drl_mover *mover);

/* `compare` gets the addresses of two pointers to movers, as from qsort. */
void drl_awake_sort(drl_physics *physics, int (*compare)(const void *, const void *));

#endif
