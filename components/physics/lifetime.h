/* Creates, finds and destroys a world's physics, which a private singleton component owns. */
#ifndef DRL_COMPONENTS_PHYSICS_LIFETIME_H
#define DRL_COMPONENTS_PHYSICS_LIFETIME_H

#include "components/physics/state.h"

/* Adds physics to a world that has none. The physics ends with the world. */
drl_result drl_physics_attach(drl_world *world, const drl_assets *assets,
                              const drl_physics_desc *desc);

/* Returns NULL if physics was not started. Any system may call it. */
drl_physics *drl_physics_find(const drl_world *world);

/* Like drl_physics_find, but also fails with "cannot <action> before drl_physics_start". */
drl_physics *drl_physics_require(const drl_world *world, const char *action);

/* Like drl_physics_require, for a query: also checks the calling system's access, and brings the
 * shapes up to date. */
drl_physics *drl_physics_for_query(const drl_world *world, const char *action);

drl_result drl_gravity_check(vec3s gravity);

/* Wakes every dynamic body, if gravity is not the same as before. */
void drl_physics_change_gravity(drl_physics *physics, vec3s gravity);

#endif
