#include "core/viewport/culling/cell_entries.h"

#include "core/viewport/culling/margins.h"
#include "core/viewport/proxies/changes.h"

#include <cglm/struct.h>

/* Whether to pass this look's index entries to the pathway, which then culls them on the device. */
static bool takes_candidates(const drl_set_filler *filler, const drl_shared_look *shared) {
    return filler->takes_candidates && shared->users >= DRL_POPULAR_USERS &&
           !shared->has_transparent_parts &&
           (!shared->has_levels || filler->kind->pathway->desc.chooses_levels);
}

static drl_item item_of(const drl_set_filler *filler, uint64_t key, uint32_t slot, uint32_t part) {
    return drl_item_make(key, slot, filler->kind->handle.id - 1, part);
}

static const drl_cell *cell_of(const drl_set_filler *filler) {
    return &filler->kind->index.cells.items[filler->cell];
}

static bool add_run(const drl_set_filler *filler, uint64_t key, uint32_t first, uint32_t count,
                    bool may_join) {
    drl_item_list *runs = &filler->set->runs;
    drl_item *last = runs->count ? &runs->items[runs->count - 1] : NULL;
    if (may_join && last && last->key == key && drl_item_part(last) + count < 1u << DRL_PART_BITS) {
        *last = item_of(filler, key, last->slot, drl_item_part(last) + count);
        return true;
    }
    drl_item *added = DRL_ARRAY_PUSH(runs);
    if (added) {
        *added = item_of(filler, key, first, count);
    }
    return added != NULL;
}

/* Reserves twice the need, so that a turning camera seldom allocates. */
static bool make_room_for_cell(drl_visible_set *set) {
    const size_t slots = (size_t)set->slots.count + DRL_CELL_SIZE;
    return slots <= set->slots.capacity || DRL_ARRAY_RESERVE(&set->slots, 2 * slots);
}

static bool add_opaque(const drl_set_filler *filler, drl_entry_key key, uint32_t part,
                       uint64_t lanes) {
    drl_visible_set *set = filler->set;
    const uint32_t first = set->slots.count;
    if (!make_room_for_cell(set)) {
        return false;
    }
    const uint32_t *slots = cell_of(filler)->slots;
    uint32_t *next = set->slots.items + first;
    if (lanes == UINT64_MAX) {
        next = (uint32_t *)memcpy(next, slots, DRL_CELL_SIZE * sizeof(*slots)) + DRL_CELL_SIZE;
    } else {
        while (lanes) {
            *next++ = slots[drl_bits_take(&lanes)];
        }
    }
    set->slots.count = (uint32_t)(next - set->slots.items);
    return add_run(filler, drl_run_key(filler->kind->handle.id - 1, key, part), first,
                   set->slots.count - first, true);
}

/* Items that lie in one plane must get equal depths, so that their `order` decides and rounding
 * does not. A view axis that is almost a world axis is therefore snapped to it. For views along X
 * and Y, flat items are rotated too, so a bias is added that pushes the last bits out of each
 * depth: two millionths of an orthographic view's height, or 1/8,000 of the near plane's distance.
 */
static void choose_depth_scale(drl_set_filler *filler) {
    vec3s axis = drl_affine_column(&filler->query->setup->eye, 2);
    for (int i = 0; i < 3; i++) {
        axis.raw[i] = fabsf(axis.raw[i]) < 1e-5f ? 0 : axis.raw[i];
    }
    filler->depth_axis = axis;
    filler->depth_origin = drl_nearby_origin(drl_affine_position(&filler->query->setup->eye));
    const drl_view *view = &filler->query->setup->view;
    if (axis.z == 0 && (axis.x == 0 || axis.y == 0)) {
        filler->depth_bias =
            view->projection == DRL_ORTHOGRAPHIC ? 16 * view->height : 1000 * view->near_plane;
    }
}

/* The point in the world by which a part is sorted, if its look has measured its parts. */
static vec3s sorting_center(const drl_set_filler *filler, const drl_shared_look *shared,
                            uint32_t lane, uint32_t part) {
    const drl_kind_state *kind = filler->kind;
    const uint32_t slot = cell_of(filler)->slots[lane];
    if (!kind->desc.move_center && slot < kind->own_bounds.count &&
        kind->own_bounds.items[slot].sphere.radius != 0) {
        return drl_sphere_at(cell_of(filler)->spheres, lane).center;
    }
    vec3s center = shared->parts.items[part].center;
    if (kind->desc.move_center) {
        const drl_mesh_data *mesh = drl_mesh_get(kind->context->assets, shared->look.mesh);
        center = kind->desc.move_center(drl_kind_data(kind, slot), &mesh->parts[part], center,
                                        kind->desc.user);
    }
    return drl_affine_point(drl_kind_placement(kind, slot), center);
}

/* Adds one part of each of the entries in `lanes`. */
static bool add_sorted_items(const drl_set_filler *filler, drl_entry_key key, uint64_t lanes,
                             uint32_t part) {
    drl_visible_set *set = filler->set;
    const drl_shared_look *shared = drl_kind_look_of(filler->kind, key);
    const drl_cell *cell = cell_of(filler);
    const uint32_t count = drl_bits_count(lanes);
    if (!DRL_ARRAY_RESERVE(&set->items, (size_t)set->items.count + count)) {
        return false;
    }
    const uint64_t run_key = drl_run_key(filler->kind->handle.id - 1, key, part);
    set->are_items_alike =
        set->items.count == 0 || (set->are_items_alike && set->item_key == run_key);
    set->item_key = run_key;
    set->transmissive_count += shared->parts.items[part].is_transmissive ? count : 0;
    drl_item *next = set->items.items + set->items.count;
    set->items.count += count;
    drl_sphere_batch measured;
    const float(*centers)[DRL_KERNEL_BATCH] = cell->spheres;
    for (uint64_t rest = shared->measured_revision ? lanes : 0; rest;) {
        const uint32_t lane = drl_bits_take(&rest);
        drl_sphere_put(measured, lane, (drl_sphere){sorting_center(filler, shared, lane, part), 0});
        centers = (const float(*)[DRL_KERNEL_BATCH])measured;
    }
    /* Locals, as the compiler must assume that storing an item changes the filler. */
    const vec3s origin = filler->depth_origin;
    const vec3s axis = filler->depth_axis;
    const float bias = filler->depth_bias;
    const uint32_t kind = filler->kind->handle.id - 1;
    const drl_rank *ranks = filler->kind->ranks.items;
    const uint32_t rank_count = filler->kind->ranks.count;
    while (lanes) {
        const uint32_t lane = drl_bits_take(&lanes);
        const uint32_t slot = cell->slots[lane];
        const float nearness = (centers[0][lane] - origin.x) * axis.x +
                               (centers[1][lane] - origin.y) * axis.y +
                               (centers[2][lane] - origin.z) * axis.z + bias;
        const int32_t order = slot < rank_count ? ranks[slot].order : 0;
        *next++ = drl_item_make((uint64_t)drl_key_of_float(nearness) << 32 | drl_key_of_int(order),
                                slot, kind, part);
    }
    return true;
}

/* For a proxy that is handled individually: it has parts to sort, or levels of detail. */
static bool add_parts(const drl_set_filler *filler, drl_entry_key key, uint32_t lane) {
    const drl_shared_look *shared = drl_kind_look_of(filler->kind, key);
    const float size = shared->has_levels
                           ? drl_detail_size(&filler->query->setup->detail,
                                             drl_sphere_at(cell_of(filler)->spheres, lane))
                           : 0;
    bool succeeded = true;
    for (uint32_t i = 0; succeeded && i < shared->parts.count; i++) {
        const drl_look_part *part = &shared->parts.items[i];
        if (!drl_look_part_shows_at(part, size)) {
            continue;
        }
        if (filler->query->only_casters && !part->casts_shadow) {
            continue;
        }
        /* Runs hold only opaque parts, so a caster's transparent parts are added here, unsorted. */
        const bool is_opaque = drl_look_part_is_opaque(part);
        if (filler->query->sorts_all || (!is_opaque && !filler->query->only_casters)) {
            succeeded = add_sorted_items(filler, key, UINT64_C(1) << lane, i);
        } else if (shared->has_levels || !is_opaque) {
            succeeded = add_opaque(filler, key, i + 1, UINT64_C(1) << lane);
        }
    }
    return succeeded;
}

static drl_sphere bounds_of(const drl_set_filler *filler, uint32_t lane) {
    return drl_bounds_with_margin(filler->kind, filler->cell, lane, filler->query->margin);
}

static uint64_t seen_through_rooms(const drl_set_filler *filler, uint64_t lanes) {
    const drl_rooms *rooms = filler->rooms;
    for (uint64_t rest = rooms->rooms.count ? lanes : 0; rest;) {
        const uint32_t lane = drl_bits_take(&rest);
        const drl_sphere bounds = bounds_of(filler, lane);
        lanes &= ~((uint64_t)!drl_rooms_show(rooms, &bounds) << lane);
    }
    return lanes;
}

static void extend_reach(drl_set_filler *filler, uint64_t lanes) {
    while (lanes) {
        const drl_sphere bounds =
            filler->cell_bounds ? *filler->cell_bounds : bounds_of(filler, drl_bits_take(&lanes));
        /* A shadow map cannot reach without limit, so an unbounded caster counts as a point. */
        const float radius = isinf(bounds.radius) ? 0 : bounds.radius;
        filler->set->reach = fmaxf(filler->set->reach,
                                   glms_vec3_dot(bounds.center, filler->query->to_light) + radius);
        lanes = filler->cell_bounds ? 0 : lanes;
    }
}

/* Adds a range of the current cell's entries that all have the same key. */
static bool add_entries(drl_set_filler *filler, drl_entry_key key, drl_range entries,
                        uint64_t touching) {
    const drl_shared_look *shared = drl_kind_look_of(filler->kind, key);
    uint64_t lanes = touching & drl_bits_head(entries.first, entries.first + entries.count);
    if (!lanes || !drl_look_is_seen(shared, filler->query->layers) ||
        (filler->query->only_casters &&
         !(shared->visibility.casts_shadow && shared->has_casting_parts))) {
        return true;
    }
    if (filler->query->margin > 0) {
        filler->counts->bounds_tested += drl_bits_count(lanes);
        lanes = drl_cull_with_margin(filler->kind, filler->cell, lanes, filler->query->margin,
                                     &filler->frustum);
    }
    if (filler->query->only_casters) {
        extend_reach(filler, lanes);
        filler->set->is_animated |=
            shared->shape.is_animated || !filler->kind->pathway->desc.takes_materials;
    } else if (filler->query->uses_rooms) {
        lanes = seen_through_rooms(filler, lanes);
    }
    filler->counts->visible += filler->query->is_counted ? drl_bits_count(lanes) : 0;
    if (takes_candidates(filler, shared)) {
        return add_run(filler, drl_run_key(filler->kind->handle.id - 1, key, DRL_RUN_CANDIDATES),
                       filler->cell * DRL_CELL_SIZE + entries.first, entries.count, false);
    }
    if (shared->parts.count == 1 && shared->has_transparent_parts && !shared->has_levels &&
        !filler->query->only_casters) {
        return !lanes || add_sorted_items(filler, key, lanes, 0);
    }
    const bool has_plain_run =
        lanes && shared->has_opaque_parts && !shared->has_levels && !filler->query->sorts_all;
    const bool has_single_parts =
        shared->has_levels || shared->has_transparent_parts || filler->query->sorts_all;
    bool succeeded = !has_plain_run || add_opaque(filler, key, DRL_RUN_ALL_PARTS, lanes);
    while (succeeded && lanes && has_single_parts) {
        succeeded = add_parts(filler, key, drl_bits_take(&lanes));
    }
    return succeeded;
}

static uint32_t end_of_key(const drl_cell_info *info, uint32_t first) {
    uint32_t end = first + 1;
    while (end < info->count && info->keys[end] == info->keys[first]) {
        end++;
    }
    return end;
}

/* The fast way through a cell of many looks: adds the entries whose looks need only a run. Returns
 * the lanes that are left. The set has room for a cell's slots and runs. */
static uint64_t add_simple_entries(drl_set_filler *filler, const drl_cell_info *info,
                                   uint64_t touching) {
    drl_visible_set *set = filler->set;
    const drl_look_summary *summaries = filler->kind->looks.summaries.items;
    const uint32_t *cell_slots = cell_of(filler)->slots;
    const uint32_t kind = filler->kind->handle.id - 1;
    const drl_layers layers = filler->query->layers;
    const bool only_casters = filler->query->only_casters;
    const bool takes_popular = filler->takes_candidates;
    uint32_t *slots = set->slots.items;
    uint32_t slot_count = set->slots.count;
    drl_item *run = set->runs.items + set->runs.count;
    drl_entry_key last_key = UINT32_MAX;
    uint64_t added = 0;
    uint64_t left = 0;
    bool is_animated = false;
    while (touching) {
        const uint32_t lane = drl_bits_take(&touching);
        const drl_entry_key key = info->keys[lane];
        const drl_look_summary summary = summaries[drl_key_look(key)];
        if (!(summary.layers & layers) || (only_casters && !summary.casts_shadow)) {
            continue;
        }
        if (!summary.is_simple || (summary.is_popular && takes_popular)) {
            left |= UINT64_C(1) << lane;
            continue;
        }
        if (key == last_key) {
            run[-1] = drl_item_make(run[-1].key, run[-1].slot, kind, drl_item_part(&run[-1]) + 1);
        } else {
            *run++ = drl_item_make(drl_run_key(kind, key, DRL_RUN_ALL_PARTS), slot_count, kind, 1);
        }
        last_key = key;
        slots[slot_count++] = cell_slots[lane];
        added |= UINT64_C(1) << lane;
        is_animated |= summary.has_animated_shadow;
    }
    filler->counts->visible += filler->query->is_counted ? slot_count - set->slots.count : 0;
    set->slots.count = slot_count;
    set->runs.count = (uint32_t)(run - set->runs.items);
    if (only_casters && added) {
        extend_reach(filler, added);
        set->is_animated |= is_animated || !filler->kind->pathway->desc.takes_materials;
    }
    return left;
}

bool drl_set_filler_add_cell(drl_set_filler *filler, uint32_t cell, uint64_t touching) {
    const drl_cell_info *info = &filler->kind->index.info.items[cell];
    filler->cell = cell;
    touching &= drl_bits_head(0, info->count);
    for (uint32_t i = 0; i < filler->excluded_count; i++) {
        const uint32_t place = filler->excluded_places[i];
        touching &= ~((uint64_t)(place / DRL_CELL_SIZE == cell) << place % DRL_CELL_SIZE);
    }
    if (!info->is_mixed) {
        return add_entries(filler, info->keys[0], (drl_range){0, info->count}, touching);
    }
    if (filler->is_simple && touching) {
        drl_item_list *runs = &filler->set->runs;
        if (!make_room_for_cell(filler->set) ||
            !DRL_ARRAY_RESERVE(runs, (size_t)runs->count + DRL_CELL_SIZE)) {
            return false;
        }
        touching = add_simple_entries(filler, info, touching);
    }
    while (touching) {
        const uint32_t first = drl_bits_take(&(uint64_t){touching});
        const uint32_t end = end_of_key(info, first);
        if (!add_entries(filler, info->keys[first], (drl_range){first, end - first}, touching)) {
            return false;
        }
        touching &= ~drl_bits_head(first, end);
    }
    return true;
}

static void find_excluded(drl_set_filler *filler) {
    const drl_kind_state *kind = filler->kind;
    filler->excluded_count = 0;
    for (uint32_t i = 0; i < DRL_COUNT_OF(filler->query->excluded); i++) {
        const drl_entity entity = filler->query->excluded[i];
        if (entity.generation && drl_registry_knows(&kind->registry, entity)) {
            filler->excluded_places[filler->excluded_count++] =
                kind->index.places.items[drl_registry_slot(&kind->registry, entity.index)];
        }
    }
}

drl_set_filler drl_set_filler_make(drl_visible_set *set, const drl_rooms *rooms,
                                   drl_cull_counts *counts) {
    const drl_cull_query *query = &set->query;
    drl_set_filler filler = {.query = query, .rooms = rooms, .set = set, .counts = counts};
    filler.is_simple =
        query->margin == 0 && !query->sorts_all && !(query->uses_rooms && rooms->rooms.count > 0);
    choose_depth_scale(&filler);
    return filler;
}

void drl_set_filler_start_kind(drl_set_filler *filler, drl_kind_state *kind) {
    const drl_cull_query *query = filler->query;
    filler->kind = kind;
    find_excluded(filler);
    filler->frustum = kind->pixel_margin > 0 && !query->has_volume
                          ? drl_frustum_for_kind(kind, query->setup, false)
                          : query->frustum;
    filler->takes_candidates = kind->pathway->desc.culls_itself && filler->is_simple &&
                               filler->excluded_count == 0 &&
                               kind->registry.owners.count <= drl_kind_page_size(kind) &&
                               kind->index.cells.count * sizeof(drl_cell) <=
                                   kind->pathway->context.device->max_buffer_size;
}
