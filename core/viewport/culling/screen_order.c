#include "core/viewport/culling/screen_order.h"

#include "core/base/try.h"

typedef struct position {
    uint32_t chunk;
    uint32_t entry;
} position;

static int compare(const drl_screen_entry *first, const drl_screen_entry *second) {
    if (first->order != second->order) {
        return first->order < second->order ? -1 : 1;
    }
    if (first->sequence != second->sequence) {
        return first->sequence < second->sequence ? -1 : 1;
    }
    return (first->kind > second->kind) - (first->kind < second->kind);
}

/* Returns the entry's position, or the position at which to insert it. There must be a chunk. */
static position find(const drl_screen_order *order, const drl_screen_entry *entry) {
    position found = {0};
    for (uint32_t end = order->used_count; found.chunk + 1 < end;) {
        const uint32_t middle = found.chunk + (end - found.chunk) / 2;
        if (compare(&order->chunks.items[middle]->entries[0], entry) <= 0) {
            found.chunk = middle;
        } else {
            end = middle;
        }
    }
    const drl_screen_chunk *chunk = order->chunks.items[found.chunk];
    for (uint32_t end = chunk->count; found.entry < end;) {
        const uint32_t middle = found.entry + (end - found.entry) / 2;
        if (compare(&chunk->entries[middle], entry) < 0) {
            found.entry = middle + 1;
        } else {
            end = middle;
        }
    }
    return found;
}

/* Puts an empty chunk at that index. Returns NULL when memory runs out. */
static drl_screen_chunk *insert_chunk(drl_screen_order *order, uint32_t index) {
    if (!DRL_ARRAY_EXTEND(&order->chunks, order->used_count + 1)) {
        return NULL;
    }
    drl_screen_chunk **chunks = order->chunks.items;
    drl_screen_chunk *spare = chunks[order->used_count];
    drl_screen_chunk *chunk = spare ? spare : drl_allocate(1, sizeof(*chunk));
    if (!chunk) {
        return NULL;
    }
    for (uint32_t i = order->used_count++; i > index; i--) {
        chunks[i] = chunks[i - 1];
    }
    chunks[index] = chunk;
    chunk->count = 0;
    chunk->run_count = 0;
    return chunk;
}

static void remove_chunk(drl_screen_order *order, uint32_t index) {
    drl_screen_chunk **chunks = order->chunks.items;
    drl_screen_chunk *removed = chunks[index];
    order->used_count--;
    for (uint32_t i = index; i < order->used_count; i++) {
        chunks[i] = chunks[i + 1];
    }
    chunks[order->used_count] = removed;
}

/* Moves the entries from `first` on, so that they start at entry `place` of `to`, and end it. */
static void move_tail(drl_screen_chunk *from, uint32_t first, drl_screen_chunk *to,
                      uint32_t place) {
    const uint32_t count = from->count - first;
    memmove(&to->entries[place], &from->entries[first], count * sizeof(*to->entries));
    memmove(&to->slots[place], &from->slots[first], count * sizeof(*to->slots));
    from->count = first;
    from->run_count = 0;
    to->count = place + count;
}

static void remove_entry(drl_screen_order *order, const drl_screen_entry *entry) {
    if (order->used_count == 0) {
        return;
    }
    const position at = find(order, entry);
    drl_screen_chunk *chunk = order->chunks.items[at.chunk];
    if (at.entry < chunk->count && compare(&chunk->entries[at.entry], entry) == 0) {
        move_tail(chunk, at.entry + 1, chunk, at.entry);
    }
    if (chunk->count == 0) {
        remove_chunk(order, at.chunk);
    }
}

static bool insert_entry(drl_screen_order *order, const drl_screen_entry *entry, uint32_t slot) {
    if (order->used_count == 0 && !insert_chunk(order, 0)) {
        return false;
    }
    position at = find(order, entry);
    drl_screen_chunk *chunk = order->chunks.items[at.chunk];
    if (chunk->count == DRL_SCREEN_CHUNK_SIZE) {
        drl_screen_chunk *upper = insert_chunk(order, at.chunk + 1);
        if (!upper) {
            return false;
        }
        move_tail(chunk, DRL_SCREEN_CHUNK_SIZE / 2, upper, 0);
        at = find(order, entry);
        chunk = order->chunks.items[at.chunk];
    }
    move_tail(chunk, at.entry, chunk, at.entry + 1);
    chunk->entries[at.entry] = *entry;
    chunk->slots[at.entry] = slot;
    return true;
}

static drl_screen_entry entry_of(const drl_kind_state *kind, uint32_t slot) {
    const drl_rank rank = drl_kind_rank(kind, slot);
    return (drl_screen_entry){rank.sequence, rank.order, kind->handle.id - 1,
                              drl_index_key(&kind->index, slot)};
}

/* A slot may be listed several times, so its current entry may be in the order already. */
static bool apply(drl_screen_order *order, const drl_kind_state *kind,
                  const drl_screen_change *change) {
    remove_entry(order, &(drl_screen_entry){.sequence = change->old_rank.sequence,
                                            .order = change->old_rank.order,
                                            .kind = change->kind});
    if (!drl_registry_is_used(&kind->registry, change->slot) ||
        drl_index_home(&kind->index, change->slot) != DRL_HOME_SCREEN) {
        return true;
    }
    const drl_screen_entry entry = entry_of(kind, change->slot);
    remove_entry(order, &entry);
    return insert_entry(order, &entry, change->slot);
}

static bool list_all(const drl_render_scene *scene, drl_item_list *list) {
    list->count = 0;
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        const drl_kind_state *kind = scene->kinds.items[i];
        const drl_index *index = &kind->index;
        if (!DRL_ARRAY_RESERVE(list, list->count + (size_t)index->screen.count * DRL_CELL_SIZE)) {
            return false;
        }
        for (const uint32_t *cell = index->screen.items;
             cell && cell < index->screen.items + index->screen.count; cell++) {
            for (uint32_t lane = 0; lane < index->info.items[*cell].count; lane++) {
                const uint32_t slot = index->cells.items[*cell].slots[lane];
                list->items[list->count++] =
                    drl_item_make(drl_key_of_int(drl_kind_rank(kind, slot).order), slot, i, 0);
            }
        }
    }
    return true;
}

/* Leaves room in each chunk, so that the next additions split none. */
static drl_result sort_all(drl_screen_order *order, const drl_render_scene *scene,
                           drl_sorter *sorter) {
    const uint32_t filled_count = DRL_SCREEN_CHUNK_SIZE * 3 / 4;
    if (!list_all(scene, &order->items)) {
        return DRL_ERROR_MEMORY;
    }
    DRL_TRY(drl_sorter_sort_with_ties(sorter, &order->items));
    order->used_count = 0;
    for (uint32_t i = 0; i < order->items.count;) {
        drl_screen_chunk *chunk = insert_chunk(order, order->used_count);
        if (!chunk) {
            return DRL_ERROR_MEMORY;
        }
        for (; i < order->items.count && chunk->count < filled_count; i++) {
            const drl_item item = order->items.items[i];
            chunk->entries[chunk->count] =
                entry_of(scene->kinds.items[drl_item_kind(&item)], item.slot);
            chunk->slots[chunk->count++] = item.slot;
        }
    }
    return DRL_OK;
}

static void find_runs(drl_screen_chunk *chunk) {
    const drl_screen_entry *entries = chunk->entries;
    for (uint32_t end = 1; end <= chunk->count; end++) {
        if (end == chunk->count || entries[end].key != entries[end - 1].key ||
            entries[end].kind != entries[end - 1].kind) {
            chunk->run_ends[chunk->run_count++] = (uint16_t)end;
        }
    }
}

drl_result drl_screen_order_update(drl_screen_order *order, drl_render_scene *scene,
                                   drl_sorter *sorter) {
    drl_screen_changes *changes = &scene->context.screen_changes;
    if (changes->is_everything) {
        DRL_TRY(sort_all(order, scene, sorter));
    } else if (changes->listed.count == 0) {
        return DRL_OK;
    }
    for (uint32_t i = 0; !changes->is_everything && i < changes->listed.count; i++) {
        const drl_screen_change *change = &changes->listed.items[i];
        if (!apply(order, scene->kinds.items[change->kind], change)) {
            changes->is_everything = true;
            return DRL_ERROR_MEMORY;
        }
        sorter->sorted_count++;
    }
    changes->is_everything = false;
    changes->listed.count = 0;
    order->run_count = 0;
    for (uint32_t i = 0; i < order->used_count; i++) {
        if (order->chunks.items[i]->run_count == 0) {
            find_runs(order->chunks.items[i]);
        }
        order->run_count += order->chunks.items[i]->run_count;
    }
    return DRL_OK;
}

void drl_screen_order_free(drl_screen_order *order) {
    for (uint32_t i = 0; i < order->chunks.count; i++) {
        drl_free(order->chunks.items[i]);
    }
    DRL_ARRAY_FREE(&order->chunks);
    DRL_ARRAY_FREE(&order->items);
}
