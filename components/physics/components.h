/* Defines the components of physics.h. */
#ifndef DRL_COMPONENTS_PHYSICS_COMPONENTS_H
#define DRL_COMPONENTS_PHYSICS_COMPONENTS_H

#include <drawlane/physics.h>

/* On the singleton entity of a world whose physics has been started. */
DRL_TAG_DECLARE(drl_physics_started);

#endif
