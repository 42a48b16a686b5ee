/* What is on the screen keeps one order for all views and frames, until some of it comes, goes or
 * changes its look or order. */
#include "core/ecs/world.h"
#include "core/viewport/batcher.h"
#include "core/viewport/state.h"

static bool list_all(const drl_viewport *viewport, drl_item_list *list) {
    list->count = 0;
    for (uint32_t i = 0; i < viewport->kinds.count; i++) {
        const drl_kind_state *kind = viewport->kinds.items[i];
        const drl_index *index = &kind->index;
        if (!DRL_ARRAY_RESERVE(list, list->count + (size_t)index->screen.count * DRL_CELL_SIZE)) {
            return false;
        }
        for (const uint32_t *cell = index->screen.items;
             cell && cell < index->screen.items + index->screen.count; cell++) {
            for (uint32_t lane = 0; lane < index->facts.items[*cell].count; lane++) {
                const uint32_t slot = index->cells.items[*cell].slots[lane];
                list->items[list->count++] =
                    drl_item_make(drl_key_of_int(drl_kind_rank(kind, slot).order), slot, i, 0);
            }
        }
    }
    return true;
}

static drl_result put_in_order(drl_viewport *viewport) {
    drl_overlay *overlay = &viewport->overlay;
    drl_item_list *list = &overlay->runs;
    if (!list_all(viewport, list) || !DRL_ARRAY_RESERVE(&overlay->slots, list->count)) {
        return DRL_ERROR_MEMORY;
    }
    DRL_TRY(drl_plan_sort(viewport, list->items, list->count));
    DRL_TRY(drl_plan_break_ties(viewport, list));
    /* The runs take the place of the items that they are made from. */
    overlay->slots.count = list->count;
    list->count = 0;
    for (uint32_t i = 0; i < overlay->slots.count; i++) {
        const drl_item item = list->items[i];
        const drl_entry_key key =
            *drl_index_key(&viewport->kinds.items[item.kind]->index, item.slot);
        drl_item *last = list->count ? &list->items[list->count - 1] : NULL;
        overlay->slots.items[i] = item.slot;
        if (last && last->key == key && last->kind == item.kind &&
            last->part + 1u < 1u << DRL_PART_BITS) {
            last->part++;
        } else {
            list->items[list->count++] = drl_item_make(key, i, item.kind, 1);
        }
    }
    overlay->is_stale = false;
    return DRL_OK;
}

drl_frustum drl_screen_frustum(const drl_lens *lens) {
    const float width = (float)lens->rect.width;
    const float height = (float)lens->rect.height;
    return (drl_frustum){{{1, 0, 0, 0}, {0, 1, 0, 0}, {-1, 0, 0, width}, {0, -1, 0, height}}};
}

/* Returns whether all of the kind that is on a screen is within this one. */
static bool cull_kind(drl_viewport *viewport, drl_kind_state *kind, const drl_frustum *frustum) {
    drl_index *index = &kind->index;
    drl_index_cull_list(index, &index->screen, frustum, viewport->world->schedule.jobs);
    bool is_all_within = true;
    for (uint32_t i = 0; i < index->screen.count; i++) {
        const drl_cell_facts *facts = &index->facts.items[index->screen.items[i]];
        is_all_within = is_all_within && facts->seen == drl_bits_head(0, facts->count);
        viewport->report.bounds_tested += facts->count;
    }
    return is_all_within;
}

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
            kind->index.facts.items[place / DRL_CELL_SIZE].seen >> place % DRL_CELL_SIZE & 1;
    }
    return seen_count;
}

/* A mesh's parts follow each other for each proxy, at their finest level of detail. */
static drl_result add_run(drl_batcher *batcher, drl_kind_state *kind, drl_entry_key key,
                          drl_range run) {
    const drl_shared_look *shared = drl_kind_look_of(kind, key);
    const uint32_t step = shared->parts.count > 1 ? 1 : run.count;
    for (uint32_t first = run.first; first < run.first + run.count; first += step) {
        for (uint32_t part = 0; part < shared->parts.count; part++) {
            if (isinf(shared->parts.items[part].max_size)) {
                DRL_TRY(drl_batcher_add(batcher, kind, key, part, (drl_range){first, step}));
            }
        }
    }
    return DRL_OK;
}

static drl_result add_runs(drl_viewport *viewport, const drl_lens *lens, bool is_over_cameras) {
    const drl_overlay *overlay = &viewport->overlay;
    drl_batcher batcher;
    DRL_TRY(drl_batcher_open(&batcher, viewport, overlay->slots.capacity));
    uint32_t written = 0;
    for (uint32_t i = 0; i < overlay->runs.count; i++) {
        const drl_item run = overlay->runs.items[i];
        drl_kind_state *kind = viewport->kinds.items[run.kind];
        const drl_shared_look *shared = drl_kind_look_of(kind, (drl_entry_key)run.key);
        if (kind->pathway && shared->look.is_over_cameras == is_over_cameras &&
            drl_look_is_seen(shared, lens->view.layers)) {
            const uint32_t count =
                copy_seen(kind, overlay->slots.items + run.slot, run.part, batcher.slots + written);
            DRL_TRY(add_run(&batcher, kind, (drl_entry_key)run.key, (drl_range){written, count}));
            written += count;
        }
    }
    viewport->report.visible += written;
    return drl_batcher_flush(&batcher);
}

drl_result drl_overlay_order(drl_viewport *viewport) {
    return viewport->overlay.is_stale ? put_in_order(viewport) : DRL_OK;
}

bool drl_overlay_has(const drl_viewport *viewport, bool is_over_cameras) {
    for (uint32_t i = 0; i < viewport->overlay.runs.count; i++) {
        const drl_item run = viewport->overlay.runs.items[i];
        const drl_kind_state *kind = viewport->kinds.items[run.kind];
        if (drl_kind_look_of(kind, (drl_entry_key)run.key)->look.is_over_cameras ==
            is_over_cameras) {
            return true;
        }
    }
    return false;
}

drl_result drl_overlay_draw(drl_viewport *viewport, const drl_lens *lens, bool is_over_cameras) {
    const drl_frustum frustum = drl_screen_frustum(lens);
    for (uint32_t i = 0; i < viewport->kinds.count; i++) {
        drl_kind_state *kind = viewport->kinds.items[i];
        kind->is_all_on_screen = cull_kind(viewport, kind, &frustum);
    }
    return add_runs(viewport, lens, is_over_cameras);
}
