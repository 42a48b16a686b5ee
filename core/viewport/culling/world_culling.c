#include "core/viewport/culling/world_culling.h"

#include "core/ecs/world.h"
#include "core/viewport/culling/margins.h"
#include "core/viewport/proxies/changes.h"

#include <cglm/struct.h>

enum {
    /* Culling fewer proxies than this on the device costs more than it saves. */
    MIN_CANDIDATE_COUNT = 256
};

typedef struct cull_job {
    const drl_cull_query *query;
    const drl_rooms *rooms;
    drl_visible_set *set;
    drl_cull_counts *counts;
    vec3s depth_origin;
    vec3s depth_axis;
    float depth_bias;

    /* The kind and the cell that are being culled. */
    drl_kind_state *kind;
    const drl_frustum *frustum;
    uint32_t excluded_places[2]; /* in the kind's index */
    uint32_t excluded_count;
    uint32_t cell;
    const drl_sphere *cell_bounds; /* NULL for a cell of moving entries */
} cull_job;

/* Whether to pass this look's index entries to the pathway, which then culls them on the device. */
static bool takes_candidates(const cull_job *job, const drl_shared_look *shared) {
    const drl_kind_state *kind = job->kind;
    return kind->pathway->desc.culls_itself && job->excluded_count == 0 &&
           shared->users >= MIN_CANDIDATE_COUNT && !shared->has_levels &&
           !shared->has_transparent_parts && !job->query->sorts_all && job->query->margin == 0 &&
           job->rooms->rooms.count == 0 &&
           kind->registry.owners.count <= drl_kind_page_size(kind) &&
           kind->index.cells.count * sizeof(drl_cell) <=
               kind->pathway->context.device->max_buffer_size;
}

static drl_item item_of(const cull_job *job, uint64_t key, uint32_t slot, uint32_t part) {
    return drl_item_make(key, slot, job->kind->handle.id - 1, part);
}

static const drl_cell *cell_of(const cull_job *job) {
    return &job->kind->index.cells.items[job->cell];
}

static bool add_run(const cull_job *job, uint64_t key, uint32_t first, uint32_t count,
                    bool may_join) {
    drl_item_list *runs = &job->set->runs;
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

static bool add_opaque(const cull_job *job, drl_entry_key key, uint32_t part, uint64_t lanes) {
    drl_visible_set *set = job->set;
    const uint32_t first = set->slots.count;
    /* Reserve twice the need, so that a turning camera seldom allocates. */
    if (first + DRL_CELL_SIZE > set->slots.capacity &&
        !DRL_ARRAY_RESERVE(&set->slots, 2 * ((size_t)first + DRL_CELL_SIZE))) {
        return false;
    }
    const uint32_t *slots = cell_of(job)->slots;
    uint32_t *next = set->slots.items + first;
    if (lanes == UINT64_MAX) {
        next = (uint32_t *)memcpy(next, slots, DRL_CELL_SIZE * sizeof(*slots)) + DRL_CELL_SIZE;
    } else {
        while (lanes) {
            *next++ = slots[drl_bits_take(&lanes)];
        }
    }
    set->slots.count = (uint32_t)(next - set->slots.items);
    return add_run(job, drl_run_key(job->kind->handle.id - 1, key, part), first,
                   set->slots.count - first, true);
}

/* Items that lie in one plane must get equal depths, so that their `order` decides and rounding
 * does not. A view axis that is almost a world axis is therefore snapped to it. For views along X
 * and Y, flat items are rotated too, so a bias is added that pushes the last bits out of each
 * depth: two millionths of an orthographic view's height, or 1/8,000 of the near plane's distance.
 */
static void choose_depth_scale(cull_job *job) {
    vec3s axis = drl_affine_column(&job->query->setup->eye, 2);
    for (int i = 0; i < 3; i++) {
        axis.raw[i] = fabsf(axis.raw[i]) < 1e-5f ? 0 : axis.raw[i];
    }
    job->depth_axis = axis;
    job->depth_origin = drl_nearby_origin(drl_affine_position(&job->query->setup->eye));
    const drl_view *view = &job->query->setup->view;
    if (axis.z == 0 && (axis.x == 0 || axis.y == 0)) {
        job->depth_bias =
            view->projection == DRL_ORTHOGRAPHIC ? 16 * view->height : 1000 * view->near_plane;
    }
}

/* The point in the world by which a part is sorted. */
static vec3s sorting_center(const cull_job *job, const drl_shared_look *shared, uint32_t lane,
                            uint32_t part) {
    const drl_kind_state *kind = job->kind;
    const uint32_t slot = cell_of(job)->slots[lane];
    if (!shared->measured_revision || (!kind->desc.move_center && slot < kind->own_bounds.count &&
                                       kind->own_bounds.items[slot].sphere.radius != 0)) {
        return drl_sphere_at(cell_of(job)->spheres, lane).center;
    }
    vec3s center = shared->parts.items[part].center;
    if (kind->desc.move_center) {
        const drl_mesh_data *mesh = drl_mesh_get(kind->context->assets, shared->look.mesh);
        center = kind->desc.move_center(drl_kind_data(kind, slot), &mesh->parts[part], center,
                                        kind->desc.user);
    }
    return drl_affine_point(drl_kind_placement(kind, slot), center);
}

static bool add_sorted_item(const cull_job *job, const drl_shared_look *shared, uint32_t lane,
                            uint32_t part) {
    const uint32_t slot = cell_of(job)->slots[lane];
    const vec3s center = sorting_center(job, shared, lane, part);
    const float nearness =
        glms_vec3_dot(glms_vec3_sub(center, job->depth_origin), job->depth_axis) + job->depth_bias;
    job->set->transmissive_count += shared->parts.items[part].is_transmissive;
    drl_item *item = DRL_ARRAY_PUSH(&job->set->items);
    if (item) {
        *item = item_of(job,
                        (uint64_t)drl_key_of_float(nearness) << 32 |
                            drl_key_of_int(drl_kind_rank(job->kind, slot).order),
                        slot, part);
    }
    return item != NULL;
}

/* For a proxy that is handled individually: it has parts to sort, or levels of detail. */
static bool add_parts(const cull_job *job, drl_entry_key key, uint32_t lane) {
    const drl_shared_look *shared = drl_kind_look_of(job->kind, key);
    const float size =
        shared->has_levels
            ? drl_view_setup_size_of(job->query->setup, drl_sphere_at(cell_of(job)->spheres, lane))
            : 0;
    bool succeeded = true;
    for (uint32_t i = 0; succeeded && i < shared->parts.count; i++) {
        const drl_look_part *part = &shared->parts.items[i];
        if (!drl_look_part_shows_at(part, size)) {
            continue;
        }
        if (job->query->only_casters && !part->casts_shadow) {
            continue;
        }
        /* The transparent parts of a caster are in no run of all parts, and need no sorting. */
        const bool is_opaque = drl_look_part_is_opaque(part);
        if (job->query->sorts_all || (!is_opaque && !job->query->only_casters)) {
            succeeded = add_sorted_item(job, shared, lane, i);
        } else if (shared->has_levels || !is_opaque) {
            succeeded = add_opaque(job, key, i + 1, UINT64_C(1) << lane);
        }
    }
    return succeeded;
}

static drl_sphere bounds_of(const cull_job *job, uint32_t lane) {
    return drl_bounds_with_margin(job->kind, job->cell, lane, job->query->margin);
}

static uint64_t seen_through_rooms(const cull_job *job, uint64_t lanes) {
    const drl_rooms *rooms = job->rooms;
    for (uint64_t rest = rooms->rooms.count ? lanes : 0; rest;) {
        const uint32_t lane = drl_bits_take(&rest);
        const drl_sphere bounds = bounds_of(job, lane);
        lanes &= ~((uint64_t)!drl_rooms_show(rooms, &bounds) << lane);
    }
    return lanes;
}

static void extend_reach(cull_job *job, uint64_t lanes) {
    while (lanes) {
        const drl_sphere bounds =
            job->cell_bounds ? *job->cell_bounds : bounds_of(job, drl_bits_take(&lanes));
        /* A shadow map cannot reach without limit, so an unbounded caster counts as a point. */
        const float radius = isinf(bounds.radius) ? 0 : bounds.radius;
        job->set->reach =
            fmaxf(job->set->reach, glms_vec3_dot(bounds.center, job->query->to_light) + radius);
        lanes = job->cell_bounds ? 0 : lanes;
    }
}

/* Adds a range of the current cell's entries that all have the same key. `touching` has a bit for
 * each entry of the cell that touches the frustum or, with a margin, is yet to be tested. */
static bool add_entries(cull_job *job, drl_entry_key key, drl_range entries, uint64_t touching) {
    const drl_shared_look *shared = drl_kind_look_of(job->kind, key);
    uint64_t lanes = touching & drl_bits_head(entries.first, entries.first + entries.count);
    if (!lanes || !drl_look_is_seen(shared, job->query->layers) ||
        (job->query->only_casters &&
         !(shared->visibility.casts_shadow && shared->has_casting_parts))) {
        return true;
    }
    if (job->query->margin > 0) {
        job->counts->bounds_tested += drl_bits_count(lanes);
        lanes = drl_cull_with_margin(job->kind, job->cell, lanes, job->query->margin, job->frustum);
    }
    if (job->query->only_casters) {
        extend_reach(job, lanes);
        job->set->is_animated |=
            shared->shape.is_animated || !job->kind->pathway->desc.takes_materials;
    } else if (job->query->uses_rooms) {
        lanes = seen_through_rooms(job, lanes);
    }
    job->counts->visible += job->query->is_counted ? drl_bits_count(lanes) : 0;
    if (takes_candidates(job, shared)) {
        return add_run(job, drl_run_key(job->kind->handle.id - 1, key, DRL_RUN_CANDIDATES),
                       job->cell * DRL_CELL_SIZE + entries.first, entries.count, false);
    }
    const bool has_plain_run =
        lanes && shared->has_opaque_parts && !shared->has_levels && !job->query->sorts_all;
    const bool has_single_parts =
        shared->has_levels || shared->has_transparent_parts || job->query->sorts_all;
    bool succeeded = !has_plain_run || add_opaque(job, key, DRL_RUN_ALL_PARTS, lanes);
    while (succeeded && lanes && has_single_parts) {
        succeeded = add_parts(job, key, drl_bits_take(&lanes));
    }
    return succeeded;
}

static uint32_t end_of_key(const drl_cell_info *info, uint32_t first) {
    /* Most cells have a single key, and then their keys equal themselves moved by one. */
    if (first == 0 &&
        memcmp(info->keys, info->keys + 1, (info->count - 1) * sizeof(*info->keys)) == 0) {
        return info->count;
    }
    uint32_t end = first + 1;
    while (end < info->count && info->keys[end] == info->keys[first]) {
        end++;
    }
    return end;
}

static bool add_cell(cull_job *job, uint32_t cell, uint64_t touching) {
    const drl_cell_info *info = &job->kind->index.info.items[cell];
    job->cell = cell;
    for (uint32_t i = 0; i < job->excluded_count; i++) {
        const uint32_t place = job->excluded_places[i];
        touching &= ~((uint64_t)(place / DRL_CELL_SIZE == cell) << place % DRL_CELL_SIZE);
    }
    for (uint32_t first = 0; touching && first < info->count;) {
        const uint32_t end = end_of_key(info, first);
        if (!add_entries(job, info->keys[first], (drl_range){first, end - first}, touching)) {
            return false;
        }
        first = end;
    }
    return true;
}

/* Tests each cell's entries only against the planes that cut the cell, which are seldom more than
 * one. */
static bool add_block(cull_job *job, const drl_block *block) {
    const drl_index *index = &job->kind->index;
    const drl_kernels *kernels = drl_kernels_at(0);
    uint64_t cells = kernels->cull(block->spheres, block->cell_count, job->frustum);
    uint64_t cut_cells[DRL_FRUSTUM_PLANES] = {0};
    for (int side = 0; cells && side < DRL_FRUSTUM_PLANES; side++) {
        const float *plane = job->frustum->planes[side];
        const float flipped[4] = {-plane[0], -plane[1], -plane[2], -plane[3]};
        cut_cells[side] = kernels->cull_by_plane(block->spheres, block->cell_count, flipped);
    }
    bool succeeded = true;
    while (succeeded && cells) {
        const uint32_t lane = drl_bits_take(&cells);
        const uint32_t cell = block->cells[lane];
        const drl_cell *entries = &index->cells.items[cell];
        const uint32_t count = index->info.items[cell].count;
        uint64_t touching = drl_bits_head(0, count);
        bool is_cut = false;
        for (int side = 0; side < DRL_FRUSTUM_PLANES; side++) {
            if (cut_cells[side] >> lane & 1) {
                touching &=
                    kernels->cull_by_plane(entries->spheres, count, job->frustum->planes[side]);
                is_cut = true;
            }
        }
        job->counts->bounds_tested += is_cut ? count : 0;
        const drl_sphere bounds = drl_sphere_at(block->spheres, lane);
        job->cell_bounds = &bounds;
        succeeded = add_cell(job, cell, touching);
        job->cell_bounds = NULL;
    }
    job->counts->bounds_tested += block->cell_count;
    return succeeded;
}

static bool add_whole_cells(cull_job *job, const uint32_t *cells, uint32_t count) {
    bool succeeded = true;
    for (uint32_t i = 0; succeeded && i < count; i++) {
        succeeded = add_cell(job, cells[i], UINT64_MAX);
    }
    return succeeded;
}

/* A margin grows with each entity's scale, so the bounds of a block or a cell rule nothing out. */
static bool add_kind_with_margin(cull_job *job) {
    const drl_index *index = &job->kind->index;
    for (uint32_t i = 0; i < index->blocks.count; i++) {
        const drl_block *block = &index->blocks.items[i];
        if (!add_whole_cells(job, block->cells, block->cell_count)) {
            return false;
        }
    }
    return add_whole_cells(job, index->moving.items, index->moving.count);
}

static bool add_kind(cull_job *job) {
    if (job->query->margin > 0) {
        return add_kind_with_margin(job);
    }
    drl_index *index = &job->kind->index;
    const drl_frustum *frustum = job->frustum;
    job->counts->bounds_tested += index->blocks.count;
    for (uint32_t i = 0; i < index->blocks.count; i++) {
        if (drl_frustum_touches(frustum, &index->block_bounds.items[i]) &&
            !add_block(job, &index->blocks.items[i])) {
            return false;
        }
    }
    drl_index_cull_list(index, &index->moving, frustum, job->kind->context->world);
    for (uint32_t i = 0; i < index->moving.count; i++) {
        const drl_cell_info *info = &index->info.items[index->moving.items[i]];
        job->counts->bounds_tested += info->count;
        if (!add_cell(job, index->moving.items[i], info->seen)) {
            return false;
        }
    }
    return true;
}

static void find_excluded(cull_job *job) {
    const drl_kind_state *kind = job->kind;
    job->excluded_count = 0;
    for (uint32_t i = 0; i < DRL_COUNT_OF(job->query->excluded); i++) {
        const drl_entity entity = job->query->excluded[i];
        if (entity.generation && drl_registry_knows(&kind->registry, entity)) {
            job->excluded_places[job->excluded_count++] =
                kind->index.places.items[drl_registry_slot(&kind->registry, entity.index)];
        }
    }
}

drl_result drl_cull_world(const drl_render_scene *scene, const drl_rooms *rooms,
                          drl_visible_set *set, drl_cull_counts *counts) {
    cull_job job = {.query = &set->query, .rooms = rooms, .set = set, .counts = counts};
    choose_depth_scale(&job);
    drl_frustum widened;
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        job.kind = scene->kinds.items[i];
        find_excluded(&job);
        job.frustum = &set->query.frustum;
        if (job.kind->pixel_margin > 0 && !set->query.has_volume) {
            widened = drl_frustum_for_kind(job.kind, set->query.setup, false);
            job.frustum = &widened;
        }
        if (job.kind->pathway && job.kind->registry.used_count > 0 && !add_kind(&job)) {
            return DRL_ERROR_MEMORY;
        }
    }
    return DRL_OK;
}
