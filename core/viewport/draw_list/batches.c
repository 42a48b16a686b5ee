#include "core/viewport/draw_list/batches.h"

#include "core/base/try.h"
#include "core/viewport/draw_list/batcher.h"
#include "core/viewport/draw_list/lowering.h"

#include <drawlane/drawing.h>

/* Neighbouring runs that have one key. */
typedef struct run_group {
    drl_kind_state *kind;
    drl_entry_key key;
    drl_range parts;
    bool has_all_parts; /* of which only the opaque ones are drawn */
    bool has_candidates;
    const drl_item *runs;
    uint32_t run_count;
} run_group;

static bool matches_filter(drl_draw_filter filter, const drl_look_part *part) {
    switch (filter) {
    case DRL_DRAW_OPAQUE:
        return drl_look_part_is_opaque(part);
    case DRL_DRAW_TRANSPARENT:
        return !drl_look_part_is_opaque(part);
    case DRL_DRAW_TRANSMISSIVE:
        return part->is_transmissive;
    case DRL_DRAW_BLENDED:
        return !part->is_transmissive && !drl_blend_is_opaque(part->blend);
    default:
        return true;
    }
}

static run_group group_at(const drl_render_scene *scene, const drl_item_list *list,
                          uint32_t first) {
    const drl_item *runs = &list->items[first];
    const uint32_t parts = drl_run_parts(runs->key);
    run_group group = {.kind = scene->kinds.items[drl_item_kind(runs)],
                       .key = drl_run_entry_key(runs->key),
                       .has_all_parts = parts == DRL_RUN_ALL_PARTS,
                       .has_candidates = parts == DRL_RUN_CANDIDATES,
                       .runs = runs};
    group.parts = group.has_all_parts || group.has_candidates
                      ? (drl_range){0, drl_kind_look_of(group.kind, group.key)->parts.count}
                      : (drl_range){parts - 1, 1};
    while (first + group.run_count < list->count && runs[group.run_count].key == runs->key) {
        group.run_count++;
    }
    return group;
}

static drl_result add_candidates(const drl_batch_sink *sink, const drl_visible_set *set,
                                 const run_group *group) {
    drl_range *candidates = DRL_ARENA_NEW(sink->arena, drl_range, group->run_count);
    if (!candidates) {
        return DRL_ERROR_MEMORY;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < group->run_count; i++) {
        candidates[i] = drl_run_range(&group->runs[i]);
        count += candidates[i].count;
    }
    for (uint32_t part = 0; part < group->parts.count; part++) {
        drl_batch batch = drl_batch_of(group->kind, group->key, part);
        batch.count = count;
        batch.candidates = candidates;
        batch.candidate_count = group->run_count;
        batch.is_unordered = sink->pass->depth != DRL_NO_TARGET;
        batch.planes = set->query.frustum.planes;
        batch.detail_view = &set->query.setup->detail;
        DRL_TRY(drl_add_batch(sink, group->kind, &batch));
    }
    return DRL_OK;
}

static drl_result add_opaque_parts(drl_batcher *batcher, const run_group *group, drl_range slots) {
    const drl_shared_look *shared = drl_kind_look_of(group->kind, group->key);
    const uint32_t end = group->parts.first + group->parts.count;
    for (uint32_t part = group->parts.first; part < end; part++) {
        if (!group->has_all_parts || drl_look_part_is_opaque(&shared->parts.items[part])) {
            /* Runs hold a blended part only as a shadow caster. */
            const bool is_blended = shared->parts.items[part].blend == DRL_BLEND_ALPHA;
            DRL_TRY(drl_batcher_set_split(batcher, is_blended ? DRL_SPLIT_SOLID : DRL_SPLIT_NONE));
            DRL_TRY(drl_batcher_add(batcher, group->kind, group->key, part, slots));
        }
    }
    return DRL_OK;
}

/* With thousands of looks, each batch would wait for its look, and then for the look's parts. */
static void prefetch_looks(const drl_render_scene *scene, const drl_item_list *runs,
                           uint32_t next) {
    const uint32_t distance = 16; /* in runs */
    if (next + 2 * distance >= runs->count) {
        return;
    }
    const drl_item *later = &runs->items[next + 2 * distance];
    const drl_shared_look *shared =
        drl_kind_look_of(scene->kinds.items[drl_item_kind(later)], drl_run_entry_key(later->key));
    __builtin_prefetch(&shared->look);
    __builtin_prefetch(&shared->look.variant);
    __builtin_prefetch(&shared->parts);
    const drl_item *sooner = &runs->items[next + distance];
    __builtin_prefetch(
        drl_kind_look_of(scene->kinds.items[drl_item_kind(sooner)], drl_run_entry_key(sooner->key))
            ->parts.items);
}

/* This function and the next take room by an array's capacity and not by its count, so that the
 * arena's size does not creep up as the camera turns. */
static drl_result add_runs(const drl_batch_sink *sink, const drl_visible_set *set) {
    uint32_t *slots = DRL_ARENA_NEW(sink->arena, uint32_t, set->slots.capacity);
    if (!slots) {
        return DRL_ERROR_MEMORY;
    }
    drl_batcher batcher = {.sink = sink,
                           .slots = slots,
                           .capacity = set->slots.capacity,
                           .is_unordered = sink->pass->depth != DRL_NO_TARGET};
    for (uint32_t first = 0, written = 0; first < set->runs.count;) {
        const run_group group = group_at(sink->scene, &set->runs, first);
        first += group.run_count;
        prefetch_looks(sink->scene, &set->runs, first);
        if (group.has_candidates) {
            /* The waiting batch goes first, so that all pathways draw in the same order. */
            DRL_TRY(drl_batcher_flush(&batcher));
            DRL_TRY(add_candidates(sink, set, &group));
            continue;
        }
        const uint32_t start = written;
        for (const drl_item *run = group.runs; run < group.runs + group.run_count; run++) {
            const drl_range range = drl_run_range(run);
            if (range.count == 1) {
                slots[written] = set->slots.items[range.first];
            } else {
                memcpy(slots + written, set->slots.items + range.first,
                       range.count * sizeof(*slots));
            }
            written += range.count;
        }
        DRL_TRY(add_opaque_parts(&batcher, &group, (drl_range){start, written - start}));
    }
    return drl_batcher_flush(&batcher);
}

/* Transmissive surfaces then show the background image, and hide the rest as solid ones do. */
static bool has_background(const drl_pass *pass) {
    return ((const drl_pass_uniforms *)pass->uniforms)->variant & DRL_VARIANT_BACKGROUND;
}

static bool may_split_alpha(const drl_batch_sink *sink) {
    if (sink->material.generation || sink->pass->depth == DRL_NO_TARGET) {
        return false;
    }
    for (uint32_t i = 0; i < sink->scene->kinds.count; i++) {
        const drl_kind_state *kind = sink->scene->kinds.items[i];
        const bool is_in_world = kind->index.moving.count + kind->index.blocks.count > 0;
        if (is_in_world && kind->looks.has_alpha_blending && kind->pathway &&
            kind->pathway->desc.splits_alpha) {
            return true;
        }
    }
    return false;
}

/* The first of an item's two batches, or DRL_SPLIT_NONE if the item is nowhere solid. */
static drl_alpha_split first_split_of(const drl_kind_state *kind, drl_entry_key key,
                                      drl_item item) {
    const drl_shared_look *shared = drl_kind_look_of(kind, key);
    const drl_look_part *part = &shared->parts.items[drl_item_part(&item)];
    if (!kind->pathway->desc.splits_alpha || part->blend != DRL_BLEND_ALPHA) {
        return DRL_SPLIT_NONE;
    }
    const drl_color *tint = drl_registry_payload(&kind->registry, item.slot);
    if (!(part->alpha * (kind->desc.has_tint ? tint->a : 1) >= DRL_SOLID_ALPHA)) {
        return DRL_SPLIT_NONE;
    }
    /* A mesh that is flat at rest may not be so when it is posed. */
    return shared->is_flat && !kind->desc.move_center ? DRL_SPLIT_DEPTH : DRL_SPLIT_SOLID;
}

/* One walk through the sorted items. */
typedef enum item_walk {
    WALK_WHOLE,
    WALK_SOLID, /* these two together draw what the first does */
    WALK_REST,
} item_walk;

static drl_result add_sorted_items(const drl_batch_sink *sink, const drl_visible_set *set,
                                   drl_draw_filter filter, bool is_reversed, item_walk walk) {
    const drl_item_list *list = &set->sorted_items;
    uint32_t *slots = DRL_ARENA_NEW(sink->arena, uint32_t, list->capacity);
    if (!slots) {
        return DRL_ERROR_MEMORY;
    }
    const bool splits = may_split_alpha(sink);
    drl_batcher batcher = {.sink = sink, .slots = slots, .capacity = list->capacity};
    /* Items that are all alike form one run, unless their tints decide how each is split. */
    const uint32_t run_length = set->are_items_alike && !splits ? list->count : 1;
    for (uint32_t i = 0, written = 0; i < list->count; i += run_length) {
        const drl_item item = list->items[is_reversed ? list->count - 1 - i : i];
        drl_kind_state *kind = sink->scene->kinds.items[drl_item_kind(&item)];
        const drl_entry_key key = drl_index_key(&kind->index, item.slot);
        const drl_look_part *part = &drl_kind_look_of(kind, key)->parts.items[drl_item_part(&item)];
        const bool is_solid =
            part->is_transmissive && drl_blend_is_opaque(part->blend) && has_background(sink->pass);
        if (!matches_filter(filter, part) || (is_solid && walk == WALK_REST)) {
            continue;
        }
        if (walk != WALK_WHOLE) {
            const drl_alpha_split first = splits ? first_split_of(kind, key, item) : DRL_SPLIT_NONE;
            if (walk == WALK_SOLID && first == DRL_SPLIT_NONE && !is_solid) {
                continue;
            }
            const drl_alpha_split second =
                first == DRL_SPLIT_SOLID ? DRL_SPLIT_REST : DRL_SPLIT_NONE;
            DRL_TRY(drl_batcher_set_split(&batcher, walk == WALK_SOLID ? first : second));
        }
        for (uint32_t next = i; next < i + run_length; next++) {
            slots[written++] = list->items[is_reversed ? list->count - 1 - next : next].slot;
        }
        DRL_TRY(drl_batcher_add(&batcher, kind, key, drl_item_part(&item),
                                (drl_range){written - run_length, run_length}));
    }
    return drl_batcher_flush(&batcher);
}

/* On the screen, each proxy's parts are drawn before the next proxy's, at the finest level. */
static drl_result add_screen_run(drl_batcher *batcher, drl_item run, drl_draw_filter filter) {
    drl_kind_state *kind = batcher->sink->scene->kinds.items[drl_item_kind(&run)];
    const drl_entry_key key = (drl_entry_key)run.key;
    const drl_shared_look *shared = drl_kind_look_of(kind, key);
    const drl_range range = drl_run_range(&run);
    const uint32_t step = shared->parts.count > 1 ? 1 : range.count;
    for (uint32_t first = range.first; first < range.first + range.count; first += step) {
        for (uint32_t i = 0; i < shared->parts.count; i++) {
            const drl_look_part *part = &shared->parts.items[i];
            if (isinf(part->max_size) && matches_filter(filter, part)) {
                DRL_TRY(drl_batcher_add(batcher, kind, key, i, (drl_range){first, step}));
            }
        }
    }
    return DRL_OK;
}

static drl_result add_screen(const drl_batch_sink *sink, const drl_visible_set *set,
                             drl_draw_filter filter) {
    drl_batcher batcher = {
        .sink = sink, .slots = set->slots.items, .capacity = set->slots.capacity};
    for (uint32_t i = 0; i < set->runs.count; i++) {
        DRL_TRY(add_screen_run(&batcher, set->runs.items[i], filter));
    }
    return drl_batcher_flush(&batcher);
}

static bool wants_runs(const drl_visible_set *set, drl_draw_filter filter) {
    return set->runs.count > 0 && (filter <= DRL_DRAW_OPAQUE || set->query.is_on_screen);
}

static bool wants_items(const drl_visible_set *set, drl_draw_filter filter) {
    const uint32_t count = filter == DRL_DRAW_TRANSMISSIVE ? set->transmissive_count
                           : filter == DRL_DRAW_BLENDED ? set->items.count - set->transmissive_count
                                                        : set->items.count;
    return count > 0 && (filter != DRL_DRAW_OPAQUE || set->query.sorts_all);
}

bool drl_visible_set_has_any(const drl_visible_set *set, drl_draw_filter filter) {
    return wants_runs(set, filter) || wants_items(set, filter);
}

drl_result drl_batch_visible_set(const drl_batch_sink *sink, drl_sorter *sorter,
                                 drl_visible_set *set, drl_draw_filter filter, drl_draw_sort sort) {
    if (set->query.is_on_screen) {
        return add_screen(sink, set, filter);
    }
    if (wants_runs(set, filter)) {
        DRL_TRY(add_runs(sink, set));
    }
    if (!wants_items(set, filter)) {
        return DRL_OK;
    }
    DRL_TRY(drl_sorter_sort_by_depth(sorter, set));
    const bool is_reversed = sort == DRL_SORT_FRONT_TO_BACK;
    if (!may_split_alpha(sink) && !(set->transmissive_count > 0 && has_background(sink->pass))) {
        return add_sorted_items(sink, set, filter, is_reversed, WALK_WHOLE);
    }
    /* All solid fragments go first, so that depth and not the sort decides what they hide. */
    DRL_TRY(add_sorted_items(sink, set, filter, is_reversed, WALK_SOLID));
    return add_sorted_items(sink, set, filter, is_reversed, WALK_REST);
}
