/* Stores the movers in their components. Only values that differ are written, so a body at rest is
 * not marked as changed. */
#ifndef DRL_COMPONENTS_PHYSICS_WRITE_BACK_H
#define DRL_COMPONENTS_PHYSICS_WRITE_BACK_H

#include "components/physics/state.h"

/* Writes the awake movers, and then puts to sleep those that may. */
void drl_physics_write_back(drl_physics *physics, double seconds);

#endif
