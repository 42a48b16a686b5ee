#include "core/viewport/culling/screen_culling.h"

#include "core/ecs/world.h"
#include "core/viewport/culling/margins.h"

static void cull_kind(drl_kind_state *kind, const drl_cull_query *query, drl_cull_counts *counts) {
    const drl_frustum frustum = drl_frustum_for_kind(kind, query->setup, true);
    drl_index *index = &kind->index;
    drl_index_cull_list(index, &index->screen, &frustum, kind->context->world);
    kind->is_all_on_screen = true;
    for (uint32_t i = 0; i < index->screen.count; i++) {
        const uint32_t cell = index->screen.items[i];
        drl_cell_info *info = &index->info.items[cell];
        const uint64_t all = drl_bits_head(0, info->count);
        if (query->margin > 0) {
            info->seen |=
                drl_cull_with_margin(kind, cell, all & ~info->seen, query->margin, &frustum);
        }
        kind->is_all_on_screen &= info->seen == all;
        counts->bounds_tested += info->count;
    }
}

/* Copies the slots that passed the last cull_kind, and returns their number. */
static uint32_t copy_seen(const drl_kind_state *kind, const uint32_t *slots, uint32_t count,
                          uint32_t *seen) {
    if (kind->is_all_on_screen) {
        memcpy(seen, slots, count * sizeof(*slots));
        return count;
    }
    uint32_t seen_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = kind->index.places.items[slots[i]];
        seen[seen_count] = slots[i];
        seen_count +=
            kind->index.info.items[place / DRL_CELL_SIZE].seen >> place % DRL_CELL_SIZE & 1;
    }
    return seen_count;
}

static bool is_wanted(const drl_kind_state *kind, drl_entry_key key, const drl_cull_query *query) {
    const drl_shared_look *shared = drl_kind_look_of(kind, key);
    return kind->pathway && shared->look.is_over_cameras == query->is_over_cameras &&
           drl_look_is_seen(shared, query->layers);
}

static bool has_wanted_run(const drl_render_scene *scene, const drl_screen_order *order,
                           const drl_cull_query *query) {
    for (uint32_t i = 0; i < order->used_count; i++) {
        const drl_screen_chunk *chunk = order->chunks.items[i];
        for (uint32_t run = 0; run < chunk->run_count; run++) {
            const drl_screen_entry *last = &chunk->entries[chunk->run_ends[run] - 1];
            if (is_wanted(scene->kinds.items[last->kind], last->key, query)) {
                return true;
            }
        }
    }
    return false;
}

static void add_chunk(const drl_render_scene *scene, const drl_screen_chunk *chunk,
                      drl_visible_set *set) {
    for (uint32_t run = 0, first = 0; run < chunk->run_count; first = chunk->run_ends[run++]) {
        const drl_screen_entry *entry = &chunk->entries[first];
        const drl_kind_state *kind = scene->kinds.items[entry->kind];
        if (!is_wanted(kind, entry->key, &set->query)) {
            continue;
        }
        const uint32_t count = copy_seen(kind, chunk->slots + first, chunk->run_ends[run] - first,
                                         set->slots.items + set->slots.count);
        if (count > 0) {
            set->runs.items[set->runs.count++] =
                drl_item_make(entry->key, set->slots.count, entry->kind, count);
            set->slots.count += count;
        }
    }
}

drl_result drl_cull_screen(const drl_render_scene *scene, const drl_screen_order *order,
                           drl_visible_set *set, drl_cull_counts *counts) {
    if (!has_wanted_run(scene, order, &set->query)) {
        return DRL_OK;
    }
    if (!DRL_ARRAY_RESERVE(&set->slots, (size_t)order->used_count * DRL_SCREEN_CHUNK_SIZE) ||
        !DRL_ARRAY_RESERVE(&set->runs, order->run_count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        cull_kind(scene->kinds.items[i], &set->query, counts);
    }
    for (uint32_t i = 0; i < order->used_count; i++) {
        add_chunk(scene, order->chunks.items[i], set);
    }
    counts->visible += set->query.is_counted ? set->slots.count : 0;
    return DRL_OK;
}
