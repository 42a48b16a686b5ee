#include "core/viewport/proxies/changes.h"

#include "core/ecs/reader.h"

enum {
    /* In bytes. Uploading a small unchanged gap costs less than starting another copy. */
    LONGEST_BRIDGED_GAP = 2048
};

uint32_t drl_kind_page_size(const drl_kind_state *kind) {
    const size_t most = (size_t)1 << DRL_ITEM_TEXTURE_SHIFT;
    const size_t parameter_size = kind->registry.payload_size;
    const drl_device *device = kind->pathway->context.device;
    const size_t count =
        device->max_buffer_size /
        (parameter_size > sizeof(drl_affine) ? parameter_size : sizeof(drl_affine));
    return (uint32_t)(device->packets && count < most ? count : most);
}

const drl_affine *drl_kind_placement(const drl_kind_state *kind, uint32_t slot) {
    const uint32_t first_emitted = kind->registry.owners.count;
    return slot < first_emitted
               ? drl_registry_matrix(&kind->registry, kind->context->matrices->pool, slot)
               : &kind->emitted.items[slot - first_emitted];
}

const drl_affine *drl_proxy_placement(const drl_proxies *proxies, uint32_t slot) {
    return drl_kind_placement(proxies->kind, slot);
}

const void *drl_proxy_data(const drl_proxies *proxies, uint32_t slot) {
    return drl_kind_data(proxies->kind, slot);
}

const void *drl_kind_data(const drl_kind_state *kind, uint32_t slot) {
    const bool has_data = slot < kind->stores.count && kind->stores.items[slot].bytes.count > 0;
    return has_data ? kind->stores.items[slot].bytes.items : NULL;
}

const drl_affine *drl_kind_placements(const drl_kind_state *kind, uint32_t slot, uint32_t *count,
                                      drl_affine chunk[DRL_PLACEMENT_CHUNK]) {
    const drl_pool *matrices = kind->context->matrices->pool;
    const uint32_t first_emitted = kind->registry.owners.count;
    if (slot >= first_emitted) {
        return drl_kind_placement(kind, slot);
    }
    const uint32_t most = *count < first_emitted - slot ? *count : first_emitted - slot;
    uint32_t first_row = 0;
    uint32_t row = 0;
    for (*count = 0; *count < most;) {
        const uint32_t step =
            most - *count < DRL_PLACEMENT_CHUNK ? most - *count : DRL_PLACEMENT_CHUNK;
        if (!drl_registry_has_rows(&kind->registry, matrices, slot + *count, step, &row) ||
            (*count && row != first_row + *count)) {
            break;
        }
        first_row = *count ? first_row : row;
        *count += step;
    }
    if (*count > 0) {
        return drl_pool_value(matrices, first_row);
    }
    for (; *count < most && *count < DRL_PLACEMENT_CHUNK; ++*count) {
        chunk[*count] = *drl_kind_placement(kind, slot + *count);
    }
    return chunk;
}

static drl_change_list list_of(const drl_change_tracker *tracker) {
    return (drl_change_list){tracker->ranges.items, tracker->ranges.count};
}

void drl_kind_publish(drl_kind_state *kind) {
    kind->proxies = (drl_proxies){
        .parameters = kind->registry.payloads.items,
        .parameter_size = kind->registry.payload_size,
        .slot_count = kind->registry.owners.count + kind->emitted.count,
        .page_size = drl_kind_page_size(kind),
        .moved = list_of(&kind->changes[DRL_SLOT_MOVED]),
        .described = list_of(&kind->changes[DRL_SLOT_DESCRIBED]),
        .cells = kind->index.cells.items,
        .cell_count = kind->index.cells.count,
        .changed_cells = list_of(&kind->cell_changes),
        .removed = list_of(&kind->changes[DRL_SLOT_REMOVED]),
        .added = list_of(&kind->changes[DRL_SLOT_ADDED]),
        .kind = kind,
        .instances = kind->instances.items,
        .look_count = kind->looks.entries.slots.live_count,
    };
}

/* Joins the range to the last one if no more than `longest_gap` elements lie between them. */
static bool add_range(drl_change_tracker *tracker, uint32_t first, uint32_t end,
                      uint32_t longest_gap) {
    const uint32_t count = tracker->ranges.count;
    drl_range *last = count ? &tracker->ranges.items[count - 1] : NULL;
    if (first == end) {
        return true;
    }
    if (last && first - (last->first + last->count) <= longest_gap) {
        last->count = end - last->first;
        return true;
    }
    drl_range *added = DRL_ARRAY_PUSH(&tracker->ranges);
    if (added) {
        *added = (drl_range){first, end - first};
    }
    return added != NULL;
}

static bool list_ranges(drl_change_tracker *tracker, const drl_dirty_set *unsent,
                        uint32_t longest_gap) {
    tracker->ranges.count = 0;
    for (uint32_t first = drl_dirty_set_find(unsent, 0, true); first < drl_dirty_set_end(unsent);) {
        const uint32_t end = drl_dirty_set_find(unsent, first, false);
        if (!add_range(tracker, first, end, longest_gap)) {
            return false;
        }
        first = drl_dirty_set_find(unsent, end, true);
    }
    return true;
}

static uint32_t longest_gap_for(size_t element_size) {
    return element_size ? (uint32_t)(LONGEST_BRIDGED_GAP / element_size) : UINT32_MAX;
}

/* For an array that is uploaded, and in which the emitted slots change in every frame. */
static bool list_uploads(drl_kind_state *kind, drl_slot_change change, size_t element_size) {
    drl_change_tracker *tracker = &kind->changes[change];
    const uint32_t first_emitted = kind->registry.owners.count;
    const uint32_t longest_gap = longest_gap_for(element_size);
    return list_ranges(tracker, &tracker->unsent, longest_gap) &&
           add_range(tracker, first_emitted, first_emitted + kind->emitted.count, longest_gap);
}

static bool list_exactly(drl_change_tracker *tracker) {
    return list_ranges(tracker, &tracker->unsent, 0);
}

drl_result drl_kind_list_changes(drl_kind_state *kind) {
    const bool needs_cells = kind->pathway->desc.culls_itself;
    const uint32_t slot_count = kind->registry.owners.count + kind->emitted.count;
    if (kind->instances.count > 0 && !DRL_ARRAY_EXTEND(&kind->instances, slot_count)) {
        return DRL_ERROR_MEMORY;
    }
    if (!list_uploads(kind, DRL_SLOT_MOVED, sizeof(drl_affine)) ||
        !list_uploads(kind, DRL_SLOT_DESCRIBED, kind->registry.payload_size) ||
        !list_exactly(&kind->changes[DRL_SLOT_ADDED]) ||
        !list_exactly(&kind->changes[DRL_SLOT_REMOVED]) ||
        (needs_cells && !list_ranges(&kind->cell_changes, &kind->index.unsent,
                                     longest_gap_for(sizeof(drl_cell))))) {
        return DRL_ERROR_MEMORY;
    }
    drl_kind_publish(kind);
    return DRL_OK;
}

void drl_kind_clear_changes(drl_kind_state *kind) {
    for (drl_slot_change change = 0; change < DRL_SLOT_CHANGE_COUNT; change++) {
        drl_dirty_set_clear(&kind->changes[change].unsent);
    }
    drl_dirty_set_clear(&kind->index.unsent);
}

void drl_kind_resend_all(drl_kind_state *kind) {
    const uint32_t slot_count = kind->registry.owners.count;
    drl_dirty_set_add_range(&kind->changes[DRL_SLOT_MOVED].unsent, 0, slot_count);
    drl_dirty_set_add_range(&kind->changes[DRL_SLOT_DESCRIBED].unsent, 0, slot_count);
    drl_dirty_set_add_range(&kind->index.unsent, 0, kind->index.cells.count);
    drl_dirty_set_add_range(&kind->looks.unloaded, 0, kind->looks.summaries.count);
    drl_dirty_set_clear(&kind->changes[DRL_SLOT_REMOVED].unsent);
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        if (drl_registry_is_used(&kind->registry, slot)) {
            drl_dirty_set_add(&kind->changes[DRL_SLOT_ADDED].unsent, slot);
        }
    }
}
