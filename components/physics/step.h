/* One fixed step of physics, from reading the components to emitting collision events. */
#ifndef DRL_COMPONENTS_PHYSICS_STEP_H
#define DRL_COMPONENTS_PHYSICS_STEP_H

#include "components/physics/state.h"

/* Call it before the step's systems, to tell their moves from those made in the frame. */
void drl_physics_prepare_step(drl_physics *physics);

drl_result drl_physics_step(drl_physics *physics, double seconds);

#endif
