#ifndef DRL_ECS_GROUP_H
#define DRL_ECS_GROUP_H

#include "core/ecs/world.h"

typedef struct drl_pool_set {
    drl_pool *items[5 * DRL_MAX_LISTED_TYPES];
    uint32_t count;
} drl_pool_set;

/* Adds the pools of those types that it does not hold yet. */
bool drl_pool_set_add(drl_pool_set *set, drl_world *world, const drl_types *types);
bool drl_pool_set_has(const drl_pool_set *set, const drl_pool *pool);

/* The first pool that is in both, or NULL. */
const drl_pool *drl_pool_sets_overlap(const drl_pool_set *first, const drl_pool_set *second);

typedef struct drl_group {
    drl_pool_set owned;
    drl_pool_set excluded;
    uint32_t size; /* its entities have the first rows of each owned pool */
} drl_group;

/* Moves an entity into or out of the groups that `pool` bears on, as its mask now says. Rows that
 * the mask no longer shows must still be there. */
void drl_groups_update(drl_world *world, const drl_pool *pool, uint32_t index);

void drl_groups_free(drl_world *world);

#endif
