#include "core/viewport/culling/min_y.h"

static float bottom_of(const drl_kind_state *kind, uint32_t place) {
    const drl_sphere bounds = drl_index_entry(&kind->index, place).bounds;
    return bounds.center.y - bounds.radius;
}

static float lowest_of_run(const drl_visible_set *set, const drl_kind_state *kind,
                           const drl_item *run) {
    const bool has_entries = drl_run_parts(run->key) == DRL_RUN_CANDIDATES;
    const drl_range range = drl_run_range(run);
    float lowest = INFINITY;
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const uint32_t place = has_entries ? i : kind->index.places.items[set->slots.items[i]];
        lowest = fminf(lowest, bottom_of(kind, place));
    }
    return lowest;
}

float drl_visible_set_min_y(const drl_visible_set *set, const drl_render_scene *scene,
                            const drl_pathway_context *skipped) {
    float lowest = INFINITY;
    if (set->query.is_on_screen) {
        return lowest;
    }
    for (uint32_t i = 0; i < set->runs.count; i++) {
        const drl_item *run = &set->runs.items[i];
        const drl_kind_state *kind = scene->kinds.items[drl_item_kind(run)];
        if (&kind->pathway->context != skipped) {
            lowest = fminf(lowest, lowest_of_run(set, kind, run));
        }
    }
    for (uint32_t i = 0; i < set->items.count; i++) {
        const drl_item item = set->items.items[i];
        const drl_kind_state *kind = scene->kinds.items[drl_item_kind(&item)];
        lowest = fminf(lowest, bottom_of(kind, kind->index.places.items[item.slot]));
    }
    return lowest;
}
