#include "core/ecs/destroy.h"

#include "core/ecs/entities.h"
#include "core/ecs/listeners.h"
#include "core/ecs/pool.h"
#include "core/ecs/tree.h"
#include "core/ecs/types.h"
#include "core/ecs/values.h"

/* Hooks may still ask for the entity's name and parent, so those go last. */
static bool goes_last(const drl_pool *pool) {
    return pool->type == DRL_TYPE(drl_node) || pool->type == DRL_TYPE(drl_label);
}

void drl_strip_now(drl_world *world, drl_entity entity) {
    for (drl_pool *pool = drl_pool_before(world, entity.index, NULL); pool;
         pool = drl_pool_before(world, entity.index, pool)) {
        drl_observers_call(world, pool, entity, DRL_ON_REMOVED);
    }
    for (drl_pool *pool = drl_pool_before(world, entity.index, NULL); pool;
         pool = drl_pool_before(world, entity.index, pool)) {
        if (!goes_last(pool)) {
            drl_discard_now(world, entity, pool);
        }
    }
    drl_tree_unlink(world, entity.index);
    for (drl_pool *pool = drl_pool_before(world, entity.index, NULL); pool;
         pool = drl_pool_before(world, entity.index, NULL)) {
        drl_discard_now(world, entity, pool);
    }
}

void drl_destroy_now(drl_world *world, drl_entity entity) {
    uint32_t index = entity.index;
    for (;;) {
        const drl_node node = drl_node_at(world, index);
        if (node.first_child) {
            index = node.first_child;
            continue;
        }
        drl_strip_now(world, drl_handle_at(world, index));
        drl_slot_release(world, index);
        if (index == entity.index) {
            return;
        }
        index = node.parent;
    }
}

static bool has_only_plain_pools(const drl_world *world, const uint32_t *mask) {
    for (uint32_t word = 0; word < world->store.mask_words; word++) {
        for (uint32_t bits = drl_pool_bits(mask, word); bits; bits &= bits - 1) {
            if (!drl_pool_of_bit(world, word, (uint32_t)__builtin_ctz(bits))->is_plain) {
                return false;
            }
        }
    }
    return true;
}

static void erase_plain_row(drl_pool *pool, uint32_t index) {
    const uint32_t row = pool->rows[index];
    const uint32_t last = --pool->count;
    const uint32_t moved = pool->indices[last];
    pool->version++;
    pool->indices[row] = moved;
    pool->rows[moved] = row;
    pool->rows[index] = DRL_NO_ROW;
    if (row != last) {
        drl_copy_bytes(drl_pool_value(pool, row), drl_pool_value(pool, last), pool->size);
    }
}

drl_result drl_destroy(drl_world *world, drl_entity entity) {
    if (DRL_LIKELY(!drl_is_deferring(world) && entity.index != 0 && drl_lives(world, entity))) {
        uint32_t *mask = drl_mask_at(&world->store, entity.index);
        if (has_only_plain_pools(world, mask)) {
            for (uint32_t word = 0; word < world->store.mask_words; word++) {
                for (uint32_t bits = drl_pool_bits(mask, word); bits; bits &= bits - 1) {
                    erase_plain_row(drl_pool_of_bit(world, word, (uint32_t)__builtin_ctz(bits)),
                                    entity.index);
                }
                mask[word] = 0;
            }
            drl_slot_release(world, entity.index);
            return DRL_OK;
        }
    }
    if (drl_require_ordinary(world, entity, "destroy an entity") != DRL_OK) {
        return drl_error_code();
    }
    return drl_command_run(world, &(drl_command){.kind = DRL_COMMAND_DESTROY, .entity = entity});
}
