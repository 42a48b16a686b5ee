/* Keeps shapes in the tree of boxes, and keeps a contact for each pair whose leaves overlap and
 * that may meet. Only a shape that leaves its leaf is searched for new pairs. */
#ifndef DRL_PHYSICS_BROAD_PHASE_H
#define DRL_PHYSICS_BROAD_PHASE_H

#include "components/physics/state.h"

/* Puts a shape at a pose, and adds it to the tree if it is not there. */
void drl_shape_place(drl_physics *physics, drl_shape *shape, const drl_dpose *pose);
void drl_mover_place_shapes(drl_physics *physics, const drl_mover *mover, const drl_dpose *origin);

/* Makes the shape's leaf hold a box around its bounds, such as the way that it will go. */
void drl_shape_cover(drl_physics *physics, drl_shape *shape, drl_dbox needed);

/* Has the next search visit the shape. */
void drl_shape_request_search(drl_physics *physics, drl_shape *shape);

/* Takes a shape out of the tree, ends its contacts, and wakes the bodies that it touched. */
void drl_shape_withdraw(drl_physics *physics, drl_shape *shape);

/* Renews the contacts of the shapes that need it. Wakes the neighbours of a static one. */
drl_result drl_pairs_update(drl_physics *physics);

void drl_pairs_free(drl_physics *physics);

#endif
