/* The spatial index of one kind. Each proxy has an entry, in a cell of 64 that a SIMD kernel culls
 * at once.
 *
 * Entries at rest are in blocks of up to 64 compact cells, so that culling can skip whole blocks
 * and cells. New and moving entries are in the moving list, whose cells are all tested, until they
 * have rested for a while. A block never grows. Instead, new blocks are built from the resting
 * entries and from small or half-empty blocks, which keeps each frame's work in proportion to the
 * changes. */
#ifndef DRL_VIEWPORT_PROXIES_INDEX_INDEX_H
#define DRL_VIEWPORT_PROXIES_INDEX_INDEX_H

#include "core/base/dirty_set.h"
#include "core/math/frustum.h"

#include <drawlane/pathway.h>
#include <drawlane/world.h>

static_assert((int)DRL_CELL_SIZE == (int)DRL_KERNEL_BATCH, "a kernel takes a cell");

/* A cell's home is the index of its block, or one of these two lists. */
#define DRL_HOME_MOVING UINT32_MAX
#define DRL_HOME_SCREEN (UINT32_MAX - 1)

/* Entries with equal keys can share a batch. A key is the look's index times 2, plus 1 if the entry
 * is mirrored. */
typedef uint32_t drl_entry_key;

static inline uint32_t drl_key_look(drl_entry_key key) {
    return key / 2;
}

static inline bool drl_key_is_mirrored(drl_entry_key key) {
    return key % 2;
}

typedef struct drl_entry {
    drl_sphere bounds;
    uint32_t slot;
    drl_entry_key key;
} drl_entry;

/* The private data that goes with each drl_cell. */
typedef struct drl_cell_info {
    uint32_t count;
    uint32_t home; /* in a free cell: the next free cell + 1, or 0 */
    uint64_t seen; /* a bit for each entry that the last drl_index_cull_list found visible */
    bool is_mixed; /* false only if all entries have the same key */
    drl_entry_key keys[DRL_CELL_SIZE];
} drl_cell_info;

typedef struct drl_block {
    drl_sphere_batch spheres; /* around each cell */
    uint32_t cells[DRL_KERNEL_BATCH];
    uint32_t cell_count;
    uint32_t entry_count;
    uint32_t built_entry_count;
    bool is_sparse; /* built from so few entries that its cells may span the world */
} drl_block;

/* Indices of cells, all of which but the last are full. */
typedef DRL_ARRAY(uint32_t) drl_cell_list;

typedef struct drl_index {
    DRL_ARRAY(drl_cell) cells;
    DRL_ARRAY(drl_cell_info) info;
    /* A cell + 1, or 0. A rebuild reserves no room for the cells that it frees and takes back, so
     * it cannot use a drl_slot_pool, which may retire a freed slot. */
    uint32_t first_free;
    DRL_ARRAY(uint32_t) places; /* by slot: the entry's cell * DRL_CELL_SIZE + its lane */
    drl_dirty_set unsent;       /* cells that have changed since the pathway last prepared */

    drl_cell_list moving;
    drl_cell_list screen;
    DRL_ARRAY(drl_block) blocks;
    DRL_ARRAY(drl_sphere) block_bounds;

    drl_dirty_set just_added;     /* slots that were added in this frame */
    drl_dirty_set recently_moved; /* slots that have moved in the current period of frames */
    uint32_t unindexed_count;     /* entries that have been added since the last rebuild */
    uint32_t frames_in_period;
    DRL_ARRAY(drl_entry) spare;
} drl_index;

void drl_index_free(drl_index *index);
bool drl_index_reserve(drl_index *index, uint32_t slot_count);

/* The new entry has no bounds, so it is never visible until it is given some. This call and the
 * next fail only when memory runs out, and then change nothing. */
bool drl_index_add(drl_index *index, uint32_t slot, drl_entry_key key, bool is_on_screen);

/* Moves an entry into the moving list or the screen list. It must not be there already. */
bool drl_index_move_to_list(drl_index *index, uint32_t slot, bool is_on_screen);
void drl_index_set_key(drl_index *index, uint32_t slot, drl_entry_key key);
void drl_index_remove(drl_index *index, uint32_t slot);

/* Starts loading the entries of those slots, so that the cache misses of removing them overlap. */
void drl_index_prefetch(const drl_index *index, const uint32_t *slots, uint32_t count);

/* Culls every entry of a list, and stores the results in its cells' `seen`. */
void drl_index_cull_list(drl_index *index, const drl_cell_list *list, const drl_frustum *frustum,
                         drl_world *world);

/* For rebuild.c. drl_index_take_cell needs a free cell, or room from drl_index_reserve_cells. */
uint32_t drl_index_take_cell(drl_index *index, uint32_t home);
void drl_index_free_cell(drl_index *index, uint32_t cell);
bool drl_index_reserve_cells(drl_index *index, uint32_t count);
void drl_index_put(drl_index *index, uint32_t place, const drl_entry *entry);

static inline drl_entry drl_index_entry(const drl_index *index, uint32_t place) {
    const drl_cell *cell = &index->cells.items[place / DRL_CELL_SIZE];
    const uint32_t lane = place % DRL_CELL_SIZE;
    return (drl_entry){drl_sphere_at(cell->spheres, lane), cell->slots[lane],
                       index->info.items[place / DRL_CELL_SIZE].keys[lane]};
}

static inline drl_entry_key drl_index_key(const drl_index *index, uint32_t slot) {
    const uint32_t place = index->places.items[slot];
    const drl_cell_info *info = &index->info.items[place / DRL_CELL_SIZE];
    /* The first key shares a cache line with the flag. */
    return info->keys[info->is_mixed ? place % DRL_CELL_SIZE : 0];
}

static inline uint32_t drl_index_home(const drl_index *index, uint32_t slot) {
    return index->info.items[index->places.items[slot] / DRL_CELL_SIZE].home;
}

#endif
