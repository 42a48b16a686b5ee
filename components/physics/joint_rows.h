/* The equations of joints, as rows for the solver. Bullet's own joint classes are not used: they
 * cannot be warm-started, and there is no distance joint among them. */
#ifndef DRL_PHYSICS_JOINT_ROWS_H
#define DRL_PHYSICS_JOINT_ROWS_H

#include "components/physics/bodies.h"

/* The frame of one side, in the world. */
drl_dpose drl_joint_frame(const drl_joint_link *link, int side);

/* Sets the joint's rows for a substep. Returns a bit for each row that is in use. */
uint32_t drl_joint_prepare_rows(drl_joint_link *link, double seconds);

/* Marks the joint as broken if its rows, once solved, bear more than it can. */
void drl_joint_check_load(drl_joint_link *link, double seconds);

/* Updates `position`, `offset` and `turn` in the link's copy of the component. */
void drl_joint_measure(drl_joint_link *link);

#endif
