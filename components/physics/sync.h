/* Brings movers and shapes up to date with the entities that have changed. */
#ifndef DRL_PHYSICS_SYNC_H
#define DRL_PHYSICS_SYNC_H

#include "components/physics/state.h"

/* A sync for a query leaves the simulation as a later sync would have. After a failure, the next
 * call starts afresh. */
drl_result drl_physics_sync(drl_physics *physics, bool is_for_query);

void drl_physics_destroy_records(drl_physics *physics);

#endif
