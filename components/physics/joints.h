/* Keeps a link for each drl_physics_joint: which movers it joins, and at which frames. */
#ifndef DRL_PHYSICS_JOINTS_H
#define DRL_PHYSICS_JOINTS_H

#include "components/physics/state.h"

/* Reads the joints whose entities have changed. Call it at the start of a step, after the sync. */
drl_result drl_joints_sync(drl_physics *physics);

/* Takes a joint out of the simulation until the next drl_joints_sync, and wakes its movers. */
void drl_joint_unlink(drl_physics *physics, drl_joint_link *link);

/* Destroys the record's link, if it has one. */
void drl_joint_destroy(drl_physics *physics, drl_entity_record *record);

/* Stores the state of this step's joints in their components, and lists those that broke. */
drl_result drl_joints_write_back(drl_physics *physics);

#endif
