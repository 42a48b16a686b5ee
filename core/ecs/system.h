/* Adding, ordering and removing systems. */
#ifndef DRL_ECS_SYSTEM_H
#define DRL_ECS_SYSTEM_H

#include "core/ecs/schedule.h"

/* Stops the worker threads, and frees every system. */
void drl_schedule_free(drl_schedule *schedule);

/* Records that one of the library's own systems changes no entity's transform. A system's declared
 * access cannot show that, as deferred changes need not be declared. */
void drl_system_set_moves_nothing(drl_world *world, drl_system system);

/* Whether the phase has an enabled system that may change a transform. */
bool drl_phase_may_move(const drl_world *world, drl_phase phase);

#endif
