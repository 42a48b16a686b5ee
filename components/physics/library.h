/* ODE's state for the whole process. Its colliders, solver and random numbers keep some, so every
 * call of it is made under one lock. */
#ifndef DRL_PHYSICS_LIBRARY_H
#define DRL_PHYSICS_LIBRARY_H

#include <drawlane/error.h>

#include <ode/ode.h>

/* Counted: the first starts ODE, and the last ends it. Not under the lock. */
drl_result drl_ode_open(void);
void drl_ode_close(void);

void drl_ode_lock(void);
void drl_ode_unlock(void);

/* dCollide, but where rounding trips one of ODE's assertions, that is logged and nothing touches.
 */
int drl_ode_collide(dGeomID first, dGeomID second, dContactGeom *contacts, int capacity);

#endif
