/* Draws colliders, contacts and joints as debug lines. */
#ifndef DRL_PHYSICS_DEBUG_LINES_H
#define DRL_PHYSICS_DEBUG_LINES_H

#include "components/physics/state.h"

/* Needs `physics->debug`. */
void drl_physics_draw_lines(const drl_physics *physics);

#endif
