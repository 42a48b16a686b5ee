/* Change tracking. Each reader of a pool has two bits for each row, which move with the row, and a
 * list of the entities that have lost the component. A "look" is one call of drl_reader_look. */
#ifndef DRL_ECS_CHANGE_BITS_H
#define DRL_ECS_CHANGE_BITS_H

#include "core/base/dirty_set.h"
#include "core/ecs/world_state.h"

struct drl_reader {
    drl_world *world;
    drl_pool *pool;
    drl_reader *next;
    const drl_columns *ignored_writer; /* the query that owns the reader, or NULL */
    uint64_t *changed;  /* rows that were added or written since they were last reported */
    uint64_t *reported; /* rows that the reader has reported at least once */
    /* Entities whose reported row was removed or deactivated. There is room for every row, so that
     * removing a component cannot fail. The caller may change the world while it reads this list,
     * so new losses are appended, and a list that is outgrown stays valid until the next look. */
    drl_entity *lost;
    uint32_t lost_count;
    uint32_t taken_count; /* how many entries of `lost` the last look reported */
    drl_entity *old_lost; /* the outgrown list, or NULL */
    uint32_t capacity;    /* in rows */
    /* A brief reader saves memory with a short `lost` list. When the list overflows,
     * `has_overflowed` is set, and the reader's owner must rebuild its state from the pool. */
    bool is_brief;
    bool has_overflowed;
    uint32_t lost_capacity;
    uint64_t version_at_look; /* the pool's version at the last look */
};

/* Makes room for `capacity` rows, in one reader or in all the readers of a pool. */
bool drl_reader_reserve(drl_reader *reader, uint32_t capacity);
bool drl_readers_reserve(drl_pool *pool, uint32_t capacity);

/* Marks rows as changed in every reader, except the readers of the query `writer`. Safe within a
 * stage. */
void drl_readers_mark(const drl_pool *pool, uint32_t row, uint32_t count,
                      const drl_columns *writer);

/* The same for one row and no writer, inline. */
static inline void drl_readers_mark_row(const drl_world *world, const drl_pool *pool,
                                        uint32_t row) {
    if (world->is_in_stage) {
        drl_readers_mark(pool, row, 1, NULL);
        return;
    }
    for (drl_reader *reader = pool->readers; reader; reader = reader->next) {
        drl_bits_add(reader->changed, row);
    }
}

/* Marks a set of rows as changed in every reader. Do not call it within a stage. */
void drl_readers_mark_all(const drl_pool *pool, const drl_dirty_set *rows);

static inline void drl_readers_gain(const drl_pool *pool, uint32_t row) {
    for (drl_reader *reader = pool->readers; reader; reader = reader->next) {
        drl_bits_add(reader->changed, row);
        drl_bits_assign(reader->reported, row, false);
    }
}

/* Removes from `lost` the entries that the last look reported. */
void drl_reader_forget_taken(drl_reader *reader);

static inline void drl_readers_lose(const drl_pool *pool, uint32_t row, drl_entity entity) {
    for (drl_reader *reader = pool->readers; reader; reader = reader->next) {
        if (drl_bits_has(reader->reported, row)) {
            drl_bits_assign(reader->reported, row, false);
            if (reader->lost_count == reader->lost_capacity) {
                drl_reader_forget_taken(reader);
            }
            if (reader->lost_count < reader->lost_capacity) {
                reader->lost[reader->lost_count++] = entity;
            } else {
                reader->has_overflowed = true;
            }
        }
    }
}

static inline void drl_readers_move(const drl_pool *pool, uint32_t from, uint32_t to) {
    for (drl_reader *reader = pool->readers; reader; reader = reader->next) {
        drl_bits_assign(reader->changed, to, drl_bits_has(reader->changed, from));
        drl_bits_assign(reader->reported, to, drl_bits_has(reader->reported, from));
    }
}

void drl_readers_swap(const drl_pool *pool, uint32_t first, uint32_t second);

/* Frees a reader that has been unlinked from its pool. */
void drl_reader_free(drl_reader *reader);

#endif
