#include "core/viewport/proxies/index/rebuild.h"

#include "core/viewport/proxies/index/arrange.h"

enum {
    FRAMES_IN_PERIOD = 32,
    /* With fewer entries than this, culling them all costs less than building a block. */
    FEWEST_TO_BUILD = 512,
    FEWEST_FOR_DENSE = 2 * DRL_BLOCK_SIZE,
    /* The most entries that one rebuild handles, except after a bulk load. */
    MOST_PER_REBUILD = 4 * DRL_BLOCK_SIZE,
};

static uint32_t moving_count(const drl_index *index) {
    const drl_cell_list *list = &index->moving;
    return list->count ? (list->count - 1) * DRL_CELL_SIZE +
                             index->info.items[list->items[list->count - 1]].count
                       : 0;
}

static uint32_t moving_place(const drl_index *index, uint32_t position) {
    return index->moving.items[position / DRL_CELL_SIZE] * DRL_CELL_SIZE + position % DRL_CELL_SIZE;
}

static bool rests(const drl_index *index, uint32_t place) {
    const drl_cell *cell = &index->cells.items[place / DRL_CELL_SIZE];
    return !drl_bits_has(index->recently_moved.words.items, cell->slots[place % DRL_CELL_SIZE]) &&
           isfinite(cell->spheres[3][place % DRL_CELL_SIZE]);
}

/* Searches the moving list from its end for up to `most` resting entries. Returns the position of
 * the first, and how many were found. */
static drl_range find_resting(const drl_index *index, uint32_t most) {
    drl_range found = {moving_count(index), 0};
    for (uint32_t position = found.first; found.count < most && position-- > 0;) {
        if (rests(index, moving_place(index, position))) {
            found = (drl_range){position, found.count + 1};
        }
    }
    return found;
}

/* Moves resting entries into `spare`, as far as it has room, and compacts the moving list. */
static void take_resting(drl_index *index) {
    const uint32_t count = moving_count(index);
    uint32_t kept = find_resting(index, index->spare.capacity).first;
    for (uint32_t position = kept; position < count; position++) {
        const uint32_t place = moving_place(index, position);
        const drl_entry entry = drl_index_entry(index, place);
        if (rests(index, place)) {
            index->spare.items[index->spare.count++] = entry;
        } else if (kept++ != position) {
            drl_index_put(index, moving_place(index, kept - 1), &entry);
        }
    }
    while (index->moving.count * DRL_CELL_SIZE >= kept + DRL_CELL_SIZE) {
        drl_index_free_cell(index, index->moving.items[--index->moving.count]);
    }
    if (kept > 0) {
        index->info.items[index->moving.items[index->moving.count - 1]].count =
            (kept - 1) % DRL_CELL_SIZE + 1;
    }
}

static bool is_half_empty(const drl_block *block) {
    return 2 * block->entry_count < block->built_entry_count;
}

static bool has_half_empty_block(const drl_index *index) {
    bool has_one = false;
    for (uint32_t i = 0; i < index->blocks.count; i++) {
        has_one = has_one || is_half_empty(&index->blocks.items[i]);
    }
    return has_one;
}

static void dissolve(drl_index *index, uint32_t number) {
    drl_block *block = &index->blocks.items[number];
    for (uint32_t i = 0; i < block->cell_count; i++) {
        const uint32_t cell = block->cells[i];
        for (uint32_t lane = 0; lane < index->info.items[cell].count; lane++) {
            index->spare.items[index->spare.count++] =
                drl_index_entry(index, cell * DRL_CELL_SIZE + lane);
        }
        drl_index_free_cell(index, cell);
    }
    const uint32_t last = --index->blocks.count;
    index->block_bounds.items[number] = index->block_bounds.items[last];
    if (number != last) {
        *block = index->blocks.items[last];
        for (uint32_t i = 0; i < block->cell_count; i++) {
            index->info.items[block->cells[i]].home = number;
        }
    }
}

static void dissolve_inefficient_blocks(drl_index *index) {
    for (uint32_t i = index->blocks.count; i-- > 0;) {
        const drl_block *block = &index->blocks.items[i];
        if ((block->is_sparse || is_half_empty(block)) &&
            block->entry_count <= index->spare.capacity - index->spare.count) {
            dissolve(index, i);
        }
    }
}

static void add_block(drl_index *index, const drl_entry *entries, uint32_t count, bool is_sparse) {
    const uint32_t number = index->blocks.count++;
    drl_block *block = &index->blocks.items[number];
    *block = (drl_block){.entry_count = count, .built_entry_count = count, .is_sparse = is_sparse};
    for (uint32_t first = 0; first < count; first += DRL_CELL_SIZE) {
        const uint32_t cell = drl_index_take_cell(index, number);
        const uint32_t size = count - first < DRL_CELL_SIZE ? count - first : DRL_CELL_SIZE;
        for (uint32_t lane = 0; lane < size; lane++) {
            drl_index_put(index, cell * DRL_CELL_SIZE + lane, &entries[first + lane]);
        }
        index->info.items[cell].count = size;
        const drl_cell *filled = &index->cells.items[cell];
        drl_sphere_put(block->spheres, block->cell_count,
                       drl_sphere_around_all(filled->spheres, size));
        block->cells[block->cell_count++] = cell;
    }
    const drl_block *whole = block;
    index->block_bounds.items[number] = drl_sphere_around_all(whole->spheres, block->cell_count);
}

/* Reserves enough for every moving entry to come to rest, so that later rebuilds allocate nothing.
 */
static bool reserve(drl_index *index) {
    const uint32_t moving = moving_count(index);
    const uint32_t rounds = moving / FEWEST_FOR_DENSE + 1;
    const uint32_t blocks = index->blocks.count + moving / DRL_BLOCK_SIZE + rounds + 1;
    const uint32_t spare =
        index->places.count < MOST_PER_REBUILD ? index->places.count : MOST_PER_REBUILD;
    return DRL_ARRAY_RESERVE(&index->blocks, blocks) &&
           DRL_ARRAY_RESERVE(&index->block_bounds, blocks) &&
           drl_index_reserve_cells(index, index->cells.count + rounds) &&
           DRL_ARRAY_RESERVE(&index->spare, spare);
}

static void build(drl_index *index) {
    index->spare.count = 0;
    take_resting(index);
    dissolve_inefficient_blocks(index);
    const uint32_t count = index->spare.count;
    drl_entries_arrange(index->spare.items, count);
    for (uint32_t first = 0; first < count; first += DRL_BLOCK_SIZE) {
        add_block(index, index->spare.items + first,
                  count - first < DRL_BLOCK_SIZE ? count - first : DRL_BLOCK_SIZE,
                  count < FEWEST_FOR_DENSE);
    }
}

void drl_index_note_moves(drl_index *index, const drl_dirty_set *moved) {
    drl_dirty_set_add_all(&index->recently_moved, moved);
    for (uint32_t word = index->just_added.first_word; word < index->just_added.end_word; word++) {
        index->recently_moved.words.items[word] &= ~index->just_added.words.items[word];
    }
    drl_dirty_set_clear(&index->just_added);
}

/* Indexes a bulk load in one go, and then frees the large scratch array. */
static bool build_load(drl_index *index) {
    if (!DRL_ARRAY_RESERVE(&index->spare, moving_count(index))) {
        return false;
    }
    build(index);
    DRL_ARRAY_FREE(&index->spare);
    return reserve(index);
}

static bool has_room_to_build(const drl_index *index) {
    const uint32_t blocks = index->blocks.count + moving_count(index) / DRL_BLOCK_SIZE + 1;
    return blocks <= index->blocks.capacity && blocks <= index->block_bounds.capacity &&
           (index->first_free || (index->cells.count < index->cells.capacity &&
                                  index->cells.count < index->info.capacity &&
                                  index->cells.count < 64 * index->unsent.words.count));
}

/* A sparse block is built again and again, so a large index waits for enough new entries to make a
 * dense one. */
static uint32_t count_worth_building(const drl_index *index) {
    const uint32_t share = index->blocks.count * DRL_BLOCK_SIZE / 8;
    return share < FEWEST_TO_BUILD    ? FEWEST_TO_BUILD
           : share < FEWEST_FOR_DENSE ? share
                                      : FEWEST_FOR_DENSE;
}

bool drl_index_rebuild(drl_index *index, bool has_changed) {
    const uint32_t unindexed_count = index->unindexed_count;
    const bool ends_period = ++index->frames_in_period >= FRAMES_IN_PERIOD;
    const bool has_enough = moving_count(index) >= FEWEST_TO_BUILD || index->blocks.count > 0;
    if (has_enough && has_changed && !reserve(index)) {
        return false;
    }
    if (has_enough && unindexed_count > MOST_PER_REBUILD) {
        index->unindexed_count = 0;
        return build_load(index);
    }
    if (ends_period || unindexed_count >= count_worth_building(index)) {
        index->unindexed_count = 0;
        if (has_enough && has_room_to_build(index) &&
            (has_half_empty_block(index) ||
             find_resting(index, FEWEST_TO_BUILD).count == FEWEST_TO_BUILD)) {
            build(index);
            /* If the scratch array was full, the next frame builds again. */
            index->unindexed_count = index->spare.count >= MOST_PER_REBUILD ? FEWEST_FOR_DENSE : 0;
        }
    }
    if (ends_period) {
        index->frames_in_period = 0;
        drl_dirty_set_clear(&index->recently_moved);
    }
    return true;
}
