/* Placements with no scale, as cameras and lights have. */
#ifndef DRL_TRANSFORM_RIGID_H
#define DRL_TRANSFORM_RIGID_H

#include <drawlane/math.h>

/* Keeps a placement's position and rotation. */
drl_affine drl_affine_without_scale(const drl_affine *placement);

#endif
