#include "core/ecs/group.h"

#include "core/ecs/entities.h"
#include "core/ecs/pool.h"
#include "core/ecs/types.h"

bool drl_pool_set_has(const drl_pool_set *set, const drl_pool *pool) {
    for (uint32_t i = 0; i < set->count; i++) {
        if (set->items[i] == pool) {
            return true;
        }
    }
    return false;
}

bool drl_pool_set_add(drl_pool_set *set, drl_world *world, const drl_types *types) {
    for (uint32_t i = 0; i < drl_types_count(types); i++) {
        drl_pool *pool = drl_pool_for(world, types->items[i]);
        if (!pool) {
            return false;
        }
        if (!drl_pool_set_has(set, pool)) {
            set->items[set->count++] = pool;
        }
    }
    return true;
}

const drl_pool *drl_pool_sets_overlap(const drl_pool_set *first, const drl_pool_set *second) {
    for (uint32_t i = 0; i < first->count; i++) {
        if (drl_pool_set_has(second, first->items[i])) {
            return first->items[i];
        }
    }
    return NULL;
}

/* Whether a mask has all of one set and none of the other. */
static bool mask_matches(const uint32_t *mask, const drl_pool_set *required,
                         const drl_pool_set *excluded) {
    for (uint32_t i = 0; i < required->count; i++) {
        if (!(mask[required->items[i]->mask_word] & required->items[i]->mask_bit)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < excluded->count; i++) {
        if (mask[excluded->items[i]->mask_word] & excluded->items[i]->mask_bit) {
            return false;
        }
    }
    return true;
}

static void update_membership(const drl_world *world, drl_group *group, uint32_t index) {
    const bool is_member = drl_pool_row(group->owned.items[0], index) < group->size;
    const bool belongs =
        drl_is_active_at(world, index) &&
        mask_matches(drl_mask_at(&world->store, index), &group->owned, &group->excluded);
    if (is_member == belongs) {
        return;
    }
    const uint32_t edge = belongs ? group->size++ : --group->size;
    for (uint32_t i = 0; i < group->owned.count; i++) {
        drl_pool *pool = group->owned.items[i];
        drl_pool_swap(pool, pool->rows[index], edge);
    }
}

void drl_groups_update(drl_world *world, const drl_pool *pool, uint32_t index) {
    if (pool->group) {
        update_membership(world, pool->group, index);
    }
    for (uint32_t i = 0; pool->is_excluded && i < world->groups.count; i++) {
        drl_group *group = world->groups.items[i];
        if (drl_pool_set_has(&group->excluded, pool)) {
            update_membership(world, group, index);
        }
    }
}

static drl_result check_group(const drl_group *group) {
    if (group->owned.count == 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a group must own at least one type");
    }
    for (uint32_t i = 0; i < group->owned.count; i++) {
        if (group->owned.items[i]->group) {
            return drl_fail(DRL_ERROR_CONFLICT, "cannot add a group: another one already owns %s",
                            drl_type_name(group->owned.items[i]->type));
        }
    }
    const drl_pool *both = drl_pool_sets_overlap(&group->owned, &group->excluded);
    if (both) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a group cannot both own and exclude %s",
                        drl_type_name(both->type));
    }
    return DRL_OK;
}

drl_result drl_group_add(drl_world *world, const drl_group_desc *desc) {
    drl_group planned = {0};
    if (drl_require_no_deferral(world, "add a group") != DRL_OK ||
        !drl_pool_set_add(&planned.owned, world, &desc->owns) ||
        !drl_pool_set_add(&planned.excluded, world, &desc->without) ||
        check_group(&planned) != DRL_OK ||
        !DRL_ARRAY_RESERVE(&world->groups, world->groups.count + 1)) {
        return drl_error_code();
    }
    drl_group *group = drl_allocate(1, sizeof(*group));
    if (!group) {
        return DRL_ERROR_MEMORY;
    }
    *group = planned;
    world->groups.items[world->groups.count++] = group;
    for (uint32_t i = 0; i < group->owned.count; i++) {
        group->owned.items[i]->group = group;
        drl_pool_update_plainness(group->owned.items[i]);
    }
    for (uint32_t i = 0; i < group->excluded.count; i++) {
        group->excluded.items[i]->is_excluded = true;
        drl_pool_update_plainness(group->excluded.items[i]);
    }
    const drl_pool *first = group->owned.items[0];
    for (uint32_t row = 0; first && row < drl_pool_active_count(first); row++) {
        update_membership(world, group, first->indices[row]);
    }
    return DRL_OK;
}

void drl_groups_free(drl_world *world) {
    for (uint32_t i = 0; i < world->groups.count; i++) {
        drl_free(world->groups.items[i]);
    }
    DRL_ARRAY_FREE(&world->groups);
}
