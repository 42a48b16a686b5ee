/* Finds the entities whose changes matter to physics, from the store's change tracking, and queues
 * them for sync.c. */
#ifndef DRL_PHYSICS_WATCH_H
#define DRL_PHYSICS_WATCH_H

#include "components/physics/state.h"

drl_result drl_watch_init(drl_watch *watch, drl_world *world);
void drl_watch_free(drl_watch *watch);

/* Makes sure that the index and its ancestors have records, and are watched. Returns false if
 * memory runs out. Records may move. */
bool drl_watch_add(drl_watch *watch, const drl_world *world, uint32_t index);

/* These two take a watched index. The second also queues its watched descendants. */
void drl_watch_queue(drl_watch *watch, uint32_t index);
void drl_watch_queue_tree(drl_watch *watch, const drl_world *world, uint32_t root);

/* Queues the entities that have changed. For a query, they also become suspects. Returns false if
 * memory runs out. */
bool drl_watch_collect(drl_watch *watch, const drl_world *world, bool is_for_query);

/* Drops the change marks that physics has just made itself. */
void drl_watch_skip_own_writes(const drl_watch *watch);

#endif
