/* A mover's centre of mass and inertia, from its shapes. */
#ifndef DRL_PHYSICS_MASS_H
#define DRL_PHYSICS_MASS_H

#include "components/physics/bodies.h"

/* Also finds the mover's reach and thickness. Only a dynamic one has mass. */
void drl_mover_assemble(drl_mover *mover);

/* Returns the change of spin that an angular impulse gives. */
drl_dvec drl_mover_spin_from(const drl_mover *mover, drl_dvec angular_impulse);

#endif
