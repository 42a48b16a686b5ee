/* The equations of joints, as rows for the solver. Bullet's own joint classes are not used: they
 * cannot be warm-started, and there is no distance joint among them. */
#ifndef DRL_PHYSICS_JOINT_ROWS_H
#define DRL_PHYSICS_JOINT_ROWS_H

#include "components/physics/bodies.h"

/* The frame of one side, in the world. */
drl_dpose drl_joint_frame(const drl_joint_link *link, int side);

/* Sets the joint's rows for a substep. Returns a bit for each row that is in use. */
uint32_t drl_joint_prepare_rows(drl_joint_link *link, double seconds);

/* Returns how fast, in radians a second, the pull of its joints would rock a mover. For a light
 * link of a loaded chain, that is faster than a whole step can follow. */
double drl_joints_rocking_rate(const drl_mover *mover);

/* Once the rows are solved, sets `tension`, and marks the joint as broken if it bears too much. */
void drl_joint_check_load(drl_joint_link *link);

/* Updates `position`, `offset` and `turn` in the link's copy of the component. */
void drl_joint_measure(drl_joint_link *link);

#endif
