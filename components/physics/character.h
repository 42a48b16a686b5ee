/* The character controller. */
#ifndef DRL_PHYSICS_CHARACTER_H
#define DRL_PHYSICS_CHARACTER_H

#include "components/physics/state.h"

/* Moves each character, by entity index, and writes its drl_character. Call it after the bodies
 * have moved, and before the write-back. */
drl_result drl_characters_move(drl_physics *physics, double seconds);

#endif
