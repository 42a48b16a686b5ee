/* Moves a character's capsule through the world: casts, slides, steps and the search for ground.
 * character.c decides where it goes. */
#ifndef DRL_PHYSICS_WALKER_H
#define DRL_PHYSICS_WALKER_H

#include "components/physics/state.h"

/* A surface that the capsule has met. */
typedef struct drl_obstacle {
    drl_shape *shape; /* NULL for none */
    drl_dvec point;
    drl_dvec normal;         /* of the contact, which on an edge is that of the capsule */
    drl_dvec surface_normal; /* of the face that it would stand on */
    bool is_walkable;
} drl_obstacle;

typedef struct drl_walker {
    const drl_physics *physics;
    const drl_shape *own;
    const drl_mover *carrier; /* passed through while it moves the walker; may be NULL */
    drl_convex capsule;
    double step_height;
    double slope_cosine; /* of the steepest slope that is walkable */
    double light_mass;   /* a dynamic body of up to this mass is knocked aside, and ends no jump */
    drl_obstacle ground;
    drl_obstacle pushed; /* the first dynamic body that has blocked a move */
} drl_walker;

/* Moves along with a body, which may be NULL, and passes through that body alone. */
void drl_walker_carry(drl_walker *walker, const drl_mover *carrier, drl_dvec motion);

/* Moves the capsule out of whatever has moved into it. */
void drl_walker_depenetrate(drl_walker *walker);

/* Sets `ground` to the walkable surface within `reach` below, and moves down onto it; or clears
 * `ground`. Returns whether there was one. */
bool drl_walker_find_ground(drl_walker *walker, double reach);

/* Moves by a level vector: up slopes and steps, and along walls. */
void drl_walker_walk(drl_walker *walker, drl_dvec motion);

/* Moves freely, and slides along what it meets, which also takes away from `velocity`. If it is
 * falling, it stops on walkable ground, and sets `ground`. */
void drl_walker_fly(drl_walker *walker, drl_dvec motion, drl_dvec *velocity);

#endif
