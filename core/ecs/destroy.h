/* Ending entities. Called while changes are deferred, as hooks and observers run. */
#ifndef DRL_ECS_DESTROY_H
#define DRL_ECS_DESTROY_H

#include <drawlane/world.h>

/* Removes every component, after telling the observers of all of them. */
void drl_strip_now(drl_world *world, drl_entity entity);

void drl_destroy_now(drl_world *world, drl_entity entity);

#endif
