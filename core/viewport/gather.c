/* Culling: from each kind's index to the lists of one pass. */
#include "core/ecs/world.h"
#include "core/viewport/state.h"

#include <cglm/struct.h>

enum {
    /* A draw for fewer is not worth a place in a compute pass. */
    FEWEST_FOR_CANDIDATES = 256
};

typedef struct gathering {
    drl_viewport *viewport;
    const drl_lens *lens;
    bool is_shadow;
    vec3s to_light;
    float reach;
    vec3s depth_axis;
    float depth_bias;

    /* Of the kind and the cell in hand. */
    drl_kind_state *kind;
    uint32_t cell;
    const drl_sphere *cell_bounds; /* NULL for one that moves */
} gathering;

bool drl_takes_candidates(const drl_kind_state *kind, const drl_shared_look *shared) {
    const drl_viewport *viewport = kind->viewport;
    return kind->pathway->desc.culls_itself && shared->users >= FEWEST_FOR_CANDIDATES &&
           !shared->has_levels && !shared->has_blended_parts &&
           viewport->plan.rooms.rooms.count == 0 &&
           kind->registry.owners.count <= drl_kind_page_size(kind) &&
           kind->index.cells.count * sizeof(drl_cell) <= viewport->device->max_buffer_size;
}

static drl_item item_of(const gathering *job, uint64_t key, uint32_t slot, uint32_t part) {
    return drl_item_make(key, slot, job->kind->handle.id - 1, part);
}

static const drl_cell *cell_of(const gathering *job) {
    return &job->kind->index.cells.items[job->cell];
}

static bool add_run(const gathering *job, uint64_t key, uint32_t first, uint32_t count,
                    bool may_join) {
    drl_item_list *runs = &job->viewport->plan.solid;
    drl_item *last = runs->count ? &runs->items[runs->count - 1] : NULL;
    if (may_join && last && last->key == key && last->part + count < 1u << DRL_PART_BITS) {
        *last = item_of(job, key, last->slot, last->part + count);
        return true;
    }
    drl_item *added = DRL_ARRAY_PUSH(runs);
    if (added) {
        *added = item_of(job, key, first, count);
    }
    return added != NULL;
}

static bool add_solid(const gathering *job, drl_entry_key key, uint32_t part, uint64_t lanes) {
    drl_plan *plan = &job->viewport->plan;
    const uint32_t first = plan->visible.count;
    /* With room to spare, so that a camera which turns seldom allocates. */
    if (first + DRL_CELL_SIZE > plan->visible.capacity &&
        !DRL_ARRAY_RESERVE(&plan->visible, 2 * ((size_t)first + DRL_CELL_SIZE))) {
        return false;
    }
    const uint32_t *slots = cell_of(job)->slots;
    uint32_t *next = plan->visible.items + first;
    if (lanes == UINT64_MAX) {
        next = (uint32_t *)memcpy(next, slots, DRL_CELL_SIZE * sizeof(*slots)) + DRL_CELL_SIZE;
    } else {
        while (lanes) {
            *next++ = slots[drl_bits_take(&lanes)];
        }
    }
    plan->visible.count = (uint32_t)(next - plan->visible.items);
    return add_run(job, drl_solid_key(job->kind->handle.id - 1, key, part), first,
                   plan->visible.count - first, true);
}

/* Rounding must not outrank `order` among things in one plane. So an axis that a rotation has left
 * next to a world axis is put on it. Along X and Y, where flat things are turned too, a bias also
 * drops a depth's last bits: two millionths of a flat view's height, or 1/8,000 of a near plane. */
static void choose_depth_scale(gathering *job) {
    vec3s axis = drl_affine_column(&job->lens->eye, 2);
    for (int i = 0; i < 3; i++) {
        axis.raw[i] = fabsf(axis.raw[i]) < 1e-5f ? 0 : axis.raw[i];
    }
    job->depth_axis = axis;
    const drl_view *view = &job->lens->view;
    if (axis.z == 0 && (axis.x == 0 || axis.y == 0)) {
        job->depth_bias =
            view->projection == DRL_ORTHOGRAPHIC ? 16 * view->height : 1000 * view->near_plane;
    }
}

static bool add_blended(const gathering *job, uint32_t lane, uint32_t part) {
    const uint32_t slot = cell_of(job)->slots[lane];
    const float nearness =
        glms_vec3_dot(drl_sphere_at(cell_of(job)->spheres, lane).center, job->depth_axis) +
        job->depth_bias;
    drl_item *item = DRL_ARRAY_PUSH(&job->viewport->plan.blended);
    if (item) {
        *item = item_of(job,
                        (uint64_t)drl_key_of_float(nearness) << 32 |
                            drl_key_of_int(drl_kind_rank(job->kind, slot).order),
                        slot, part);
    }
    return item != NULL;
}

/* Those that go one by one: the blended ones, and all where there are levels of detail. */
static bool add_parts(const gathering *job, drl_entry_key key, uint32_t lane) {
    const drl_shared_look *shared = drl_kind_look_of(job->kind, key);
    const float size = shared->has_levels
                           ? drl_lens_size_of(job->lens, drl_sphere_at(cell_of(job)->spheres, lane))
                           : 0;
    bool is_whole = true;
    for (uint32_t i = 0; is_whole && i < shared->parts.count; i++) {
        const drl_look_part *part = &shared->parts.items[i];
        if (!drl_look_part_shows_at(part, size)) {
            continue;
        }
        if (!drl_blend_is_solid(part->blend)) {
            is_whole = job->is_shadow || add_blended(job, lane, i);
        } else if (shared->has_levels) {
            is_whole = add_solid(job, key, i + 1, UINT64_C(1) << lane);
        }
    }
    return is_whole;
}

static uint64_t seen_through_rooms(const gathering *job, uint64_t lanes) {
    const drl_rooms *rooms = &job->viewport->plan.rooms;
    for (uint64_t rest = rooms->rooms.count ? lanes : 0; rest;) {
        const uint32_t lane = drl_bits_take(&rest);
        const drl_sphere bounds = drl_sphere_at(cell_of(job)->spheres, lane);
        lanes &= ~((uint64_t)!drl_rooms_show(rooms, &bounds) << lane);
    }
    return lanes;
}

static void extend_reach(gathering *job, uint64_t lanes) {
    while (lanes) {
        const drl_sphere bounds = job->cell_bounds
                                      ? *job->cell_bounds
                                      : drl_sphere_at(cell_of(job)->spheres, drl_bits_take(&lanes));
        job->reach = fmaxf(job->reach, glms_vec3_dot(bounds.center, job->to_light) + bounds.radius);
        lanes = job->cell_bounds ? 0 : lanes;
    }
}

/* Neighbouring entries of one key, and those of the cell that touch the frustum. */
static bool add_alike(gathering *job, drl_entry_key key, drl_range entries, uint64_t touching) {
    const drl_shared_look *shared = drl_kind_look_of(job->kind, key);
    uint64_t lanes = touching & drl_bits_head(entries.first, entries.first + entries.count);
    if (!lanes || !drl_look_is_seen(shared, job->lens->view.layers) ||
        (job->is_shadow && !(shared->visibility.casts_shadow && shared->has_solid_parts))) {
        return true;
    }
    if (job->is_shadow) {
        extend_reach(job, lanes);
    } else {
        lanes = seen_through_rooms(job, lanes);
        job->viewport->report.visible += drl_bits_count(lanes);
    }
    if (drl_takes_candidates(job->kind, shared)) {
        return add_run(job, drl_solid_key(job->kind->handle.id - 1, key, 0),
                       job->cell * DRL_CELL_SIZE + entries.first, entries.count, false);
    }
    bool is_whole =
        !lanes || shared->has_levels || !shared->has_solid_parts || add_solid(job, key, 0, lanes);
    while (is_whole && lanes && (shared->has_levels || shared->has_blended_parts)) {
        is_whole = add_parts(job, key, drl_bits_take(&lanes));
    }
    return is_whole;
}

static uint32_t end_of_key(const drl_cell_facts *facts, uint32_t first) {
    /* Most cells have one key, which this finds with no branch. */
    drl_entry_key differences = 0;
    for (uint32_t i = 0; first == 0 && i < facts->count; i++) {
        differences |= facts->keys[i] ^ facts->keys[0];
    }
    uint32_t end = first == 0 && !differences ? facts->count : first + 1;
    while (end < facts->count && facts->keys[end] == facts->keys[first]) {
        end++;
    }
    return end;
}

static bool add_cell(gathering *job, uint32_t cell, uint64_t touching) {
    const drl_cell_facts *facts = &job->kind->index.facts.items[cell];
    job->cell = cell;
    for (uint32_t first = 0; touching && first < facts->count;) {
        const uint32_t end = end_of_key(facts, first);
        if (!add_alike(job, facts->keys[first], (drl_range){first, end - first}, touching)) {
            return false;
        }
        first = end;
    }
    return true;
}

static bool add_block(gathering *job, const drl_block *block) {
    const drl_index *index = &job->kind->index;
    const drl_frustum *frustum = &job->viewport->plan.frustum;
    const drl_kernels *kernels = drl_kernels_at(0);
    bool is_whole = true;
    for (uint64_t cells = kernels->cull(block->spheres, block->cell_count, frustum);
         is_whole && cells;) {
        const uint32_t lane = drl_bits_take(&cells);
        const uint32_t cell = block->cells[lane];
        const drl_cell *entries = &index->cells.items[cell];
        const uint32_t count = index->facts.items[cell].count;
        drl_sphere bounds = drl_sphere_at(block->spheres, lane);
        const drl_sphere turned_inwards = {bounds.center, -bounds.radius};
        const bool is_within = drl_frustum_touches(frustum, &turned_inwards);
        job->viewport->report.bounds_tested += is_within ? 0 : count;
        job->cell_bounds = &bounds;
        is_whole = add_cell(job, cell,
                            is_within ? drl_bits_head(0, count)
                                      : kernels->cull(entries->spheres, count, frustum));
        job->cell_bounds = NULL;
    }
    job->viewport->report.bounds_tested += block->cell_count;
    return is_whole;
}

static bool add_kind(gathering *job) {
    drl_index *index = &job->kind->index;
    const drl_frustum *frustum = &job->viewport->plan.frustum;
    job->viewport->report.bounds_tested += index->blocks.count;
    for (uint32_t i = 0; i < index->blocks.count; i++) {
        if (drl_frustum_touches(frustum, &index->block_bounds.items[i]) &&
            !add_block(job, &index->blocks.items[i])) {
            return false;
        }
    }
    drl_index_cull_list(index, &index->moving, frustum, job->viewport->world->schedule.jobs);
    for (uint32_t i = 0; i < index->moving.count; i++) {
        const drl_cell_facts *facts = &index->facts.items[index->moving.items[i]];
        job->viewport->report.bounds_tested += facts->count;
        if (!add_cell(job, index->moving.items[i], facts->seen)) {
            return false;
        }
    }
    return true;
}

static drl_result gather(gathering *job, const drl_frustum *frustum) {
    drl_viewport *viewport = job->viewport;
    drl_plan *plan = &viewport->plan;
    plan->solid.count = 0;
    plan->visible.count = 0;
    plan->blended.count = 0;
    plan->frustum = *frustum;
    for (uint32_t i = 0; i < viewport->kinds.count; i++) {
        job->kind = viewport->kinds.items[i];
        if (job->kind->pathway && job->kind->registry.used_count > 0 && !add_kind(job)) {
            return DRL_ERROR_MEMORY;
        }
    }
    return drl_plan_sort(viewport, plan->solid.items, plan->solid.count);
}

drl_result drl_gather_casters(drl_viewport *viewport, const drl_lens *lens,
                              const drl_frustum *frustum, vec3s to_light, float *reach) {
    gathering job = {viewport, lens, .is_shadow = true, .to_light = to_light, .reach = *reach};
    const drl_result result = gather(&job, frustum);
    *reach = job.reach;
    return result;
}

drl_result drl_gather_visible(drl_viewport *viewport, const drl_lens *lens) {
    const drl_frustum frustum = drl_frustum_of(lens->view_projection);
    drl_rooms_look(&viewport->plan.rooms, lens);
    gathering job = {.viewport = viewport, .lens = lens};
    choose_depth_scale(&job);
    return gather(&job, &frustum);
}
