/* Within these limits, no sum overflows and no shape collapses. */
#ifndef DRL_COMPONENTS_PHYSICS_LIMITS_H
#define DRL_COMPONENTS_PHYSICS_LIMITS_H

#define DRL_MAX_COORDINATE 1e6
#define DRL_MAX_SPEED 1e4
#define DRL_MAX_FORCE 1e20
#define DRL_MAX_GRAVITY 1e6
#define DRL_MIN_HALF_SIZE 1e-4
#define DRL_MAX_HALF_SIZE 1e5

/* A shape that is in another by more than this share of its thickness has sunk. */
#define DRL_ALLOWED_DEPTH 0.25

/* The most substeps that a step is cut into. */
#define DRL_MAX_SUBSTEPS 16

#endif
