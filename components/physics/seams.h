/* Keeps bodies from catching on the seams of a surface that is made of several colliders or
 * triangles. A resting body sinks slightly into its tile, and so meets the side of the next one. If
 * that next tile hardly rises above the plane that the body already rests on, its patch takes the
 * plane's normal. */
#ifndef DRL_PHYSICS_SEAMS_H
#define DRL_PHYSICS_SEAMS_H

#include "components/physics/state.h"

/* Corrects the patches of one dynamic mover. */
drl_result drl_seams_smooth(drl_physics *physics, const drl_mover *mover);

#endif
