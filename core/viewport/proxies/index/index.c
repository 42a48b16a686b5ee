#include "core/viewport/proxies/index/index.h"

#include "core/ecs/threads.h"

void drl_index_free(drl_index *index) {
    DRL_ARRAY_FREE(&index->cells);
    DRL_ARRAY_FREE(&index->info);
    DRL_ARRAY_FREE(&index->places);
    DRL_ARRAY_FREE(&index->unsent.words);
    DRL_ARRAY_FREE(&index->moving);
    DRL_ARRAY_FREE(&index->screen);
    DRL_ARRAY_FREE(&index->blocks);
    DRL_ARRAY_FREE(&index->block_bounds);
    DRL_ARRAY_FREE(&index->just_added.words);
    DRL_ARRAY_FREE(&index->recently_moved.words);
    DRL_ARRAY_FREE(&index->spare);
}

bool drl_index_reserve_cells(drl_index *index, uint32_t count) {
    return DRL_ARRAY_RESERVE(&index->cells, count) && DRL_ARRAY_RESERVE(&index->info, count) &&
           drl_dirty_set_reserve(&index->unsent, count);
}

bool drl_index_reserve(drl_index *index, uint32_t slot_count) {
    /* The extra cells allow for those that a rebuild leaves partly full. */
    const uint32_t cell_count = slot_count / DRL_CELL_SIZE;
    return DRL_ARRAY_EXTEND(&index->places, slot_count) &&
           drl_dirty_set_reserve(&index->just_added, slot_count) &&
           drl_dirty_set_reserve(&index->recently_moved, slot_count) &&
           drl_index_reserve_cells(index, cell_count + cell_count / 64 + 4);
}

uint32_t drl_index_take_cell(drl_index *index, uint32_t home) {
    uint32_t cell = index->first_free - 1;
    if (index->first_free) {
        index->first_free = index->info.items[cell].home;
    } else {
        cell = index->cells.count++;
        index->info.count++;
        /* Kernels read whole vectors, also past the last entry. */
        index->cells.items[cell] = (drl_cell){0};
    }
    index->info.items[cell].count = 0;
    index->info.items[cell].is_mixed = false;
    index->info.items[cell].home = home;
    return cell;
}

void drl_index_free_cell(drl_index *index, uint32_t cell) {
    index->info.items[cell].home = index->first_free;
    index->first_free = cell + 1;
}

/* A new cell is filled from its first lane, while its count is at most 1. */
static void put_key(drl_cell_info *info, uint32_t lane, drl_entry_key key) {
    if (lane == 0 && info->count <= 1) {
        info->is_mixed = false;
    } else {
        info->is_mixed |= key != info->keys[0];
    }
    info->keys[lane] = key;
}

void drl_index_set_key(drl_index *index, uint32_t slot, drl_entry_key key) {
    const uint32_t place = index->places.items[slot];
    put_key(&index->info.items[place / DRL_CELL_SIZE], place % DRL_CELL_SIZE, key);
}

void drl_index_put(drl_index *index, uint32_t place, const drl_entry *entry) {
    const uint32_t cell = place / DRL_CELL_SIZE;
    const uint32_t lane = place % DRL_CELL_SIZE;
    drl_sphere_put(index->cells.items[cell].spheres, lane, entry->bounds);
    index->cells.items[cell].slots[lane] = entry->slot;
    put_key(&index->info.items[cell], lane, entry->key);
    index->places.items[entry->slot] = place;
    drl_dirty_set_add(&index->unsent, cell);
}

static drl_cell_list *list_of(drl_index *index, uint32_t home) {
    return home == DRL_HOME_SCREEN ? &index->screen : &index->moving;
}

static bool append(drl_index *index, uint32_t home, const drl_entry *entry) {
    drl_cell_list *list = list_of(index, home);
    if (list->count == 0 ||
        index->info.items[list->items[list->count - 1]].count == DRL_CELL_SIZE) {
        if (!DRL_ARRAY_RESERVE(list, list->count + 1) ||
            !(index->first_free || drl_index_reserve_cells(index, index->cells.count + 1))) {
            return false;
        }
        list->items[list->count++] = drl_index_take_cell(index, home);
    }
    const uint32_t cell = list->items[list->count - 1];
    drl_index_put(index, cell * DRL_CELL_SIZE + index->info.items[cell].count++, entry);
    return true;
}

/* Removes an entry by moving the last entry of its list, or of its cell in a block, into its place.
 */
static void vacate(drl_index *index, uint32_t place) {
    uint32_t last_cell = place / DRL_CELL_SIZE;
    const uint32_t home = index->info.items[last_cell].home;
    drl_cell_list *list = home >= DRL_HOME_SCREEN ? list_of(index, home) : NULL;
    if (list) {
        last_cell = list->items[list->count - 1];
    } else {
        index->blocks.items[home].entry_count--;
    }
    const uint32_t last = last_cell * DRL_CELL_SIZE + --index->info.items[last_cell].count;
    if (last != place) {
        const drl_entry entry = drl_index_entry(index, last);
        drl_index_put(index, place, &entry);
    }
    if (list && index->info.items[last_cell].count == 0) {
        drl_index_free_cell(index, list->items[--list->count]);
    }
}

bool drl_index_add(drl_index *index, uint32_t slot, drl_entry_key key, bool is_on_screen) {
    if (!append(index, is_on_screen ? DRL_HOME_SCREEN : DRL_HOME_MOVING,
                &(drl_entry){DRL_NOWHERE, slot, key})) {
        return false;
    }
    drl_dirty_set_add(&index->just_added, slot);
    index->unindexed_count += !is_on_screen;
    return true;
}

bool drl_index_move_to_list(drl_index *index, uint32_t slot, bool is_on_screen) {
    const uint32_t place = index->places.items[slot];
    const drl_entry entry = drl_index_entry(index, place);
    if (!append(index, is_on_screen ? DRL_HOME_SCREEN : DRL_HOME_MOVING, &entry)) {
        return false;
    }
    vacate(index, place);
    return true;
}

void drl_index_remove(drl_index *index, uint32_t slot) {
    vacate(index, index->places.items[slot]);
}

void drl_index_prefetch(const drl_index *index, const uint32_t *slots, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = index->places.items[slots[i]];
        const drl_cell *cell = &index->cells.items[place / DRL_CELL_SIZE];
        const drl_cell_info *info = &index->info.items[place / DRL_CELL_SIZE];
        const uint32_t lanes[] = {place % DRL_CELL_SIZE, info->count - 1};
        for (uint32_t which = 0; which < DRL_COUNT_OF(lanes); which++) {
            for (uint32_t part = 0; part < DRL_COUNT_OF(cell->spheres); part++) {
                __builtin_prefetch(&cell->spheres[part][lanes[which]]);
            }
            __builtin_prefetch(&cell->slots[lanes[which]]);
            __builtin_prefetch(&info->keys[lanes[which]]);
        }
    }
}

typedef struct list_test {
    drl_index *index;
    const drl_cell_list *list;
    const drl_frustum *frustum;
} list_test;

static void test_cells(uint32_t first, uint32_t end, void *user) {
    const list_test *test = user;
    const drl_kernels *kernels = drl_kernels_at(0);
    for (uint32_t i = first; i < end; i++) {
        const drl_cell *cell = &test->index->cells.items[test->list->items[i]];
        drl_cell_info *info = &test->index->info.items[test->list->items[i]];
        info->seen = kernels->cull(cell->spheres, info->count, test->frustum);
    }
}

void drl_index_cull_list(drl_index *index, const drl_cell_list *list, const drl_frustum *frustum,
                         drl_world *world) {
    const uint32_t cells_in_job = 1024;
    drl_jobs_parallel_for(drl_world_jobs_for(world, list->count, cells_in_job), 0, list->count,
                          cells_in_job, test_cells, &(list_test){index, list, frustum});
}
