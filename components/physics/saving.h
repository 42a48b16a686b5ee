/* The physics sections of a scene file: settings, touching pairs and moved kinematic bodies.
 * Nothing here is specific to Bullet, so that files still load if the engine is replaced. */
#ifndef DRL_COMPONENTS_PHYSICS_SAVING_H
#define DRL_COMPONENTS_PHYSICS_SAVING_H

#include "components/physics/state.h"

drl_result drl_physics_add_sections(drl_world *world);

#endif
