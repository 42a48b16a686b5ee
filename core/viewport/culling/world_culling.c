#include "core/viewport/culling/world_culling.h"

#include "core/base/try.h"
#include "core/viewport/culling/cell_entries.h"

/* Tests each cell's entries only against the planes that cut the cell, which are seldom more than
 * one. */
static bool add_block(drl_set_filler *filler, const drl_block *block) {
    const drl_index *index = &filler->kind->index;
    const drl_kernels *kernels = drl_kernels_at(0);
    uint64_t cells = kernels->cull(block->spheres, block->cell_count, &filler->frustum);
    uint64_t cut_cells[DRL_FRUSTUM_PLANES] = {0};
    for (int side = 0; cells && side < DRL_FRUSTUM_PLANES; side++) {
        const float *plane = filler->frustum.planes[side];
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
                    kernels->cull_by_plane(entries->spheres, count, filler->frustum.planes[side]);
                is_cut = true;
            }
        }
        filler->counts->bounds_tested += is_cut ? count : 0;
        const drl_sphere bounds = drl_sphere_at(block->spheres, lane);
        filler->cell_bounds = &bounds;
        succeeded = drl_set_filler_add_cell(filler, cell, touching);
        filler->cell_bounds = NULL;
    }
    filler->counts->bounds_tested += block->cell_count;
    return succeeded;
}

static bool add_whole_cells(drl_set_filler *filler, const uint32_t *cells, uint32_t count) {
    bool succeeded = true;
    for (uint32_t i = 0; succeeded && i < count; i++) {
        succeeded = drl_set_filler_add_cell(filler, cells[i], UINT64_MAX);
    }
    return succeeded;
}

/* A margin grows with each entity's scale, so the bounds of a block or a cell rule nothing out. */
static bool add_kind_with_margin(drl_set_filler *filler) {
    const drl_index *index = &filler->kind->index;
    for (uint32_t i = 0; i < index->blocks.count; i++) {
        const drl_block *block = &index->blocks.items[i];
        if (!add_whole_cells(filler, block->cells, block->cell_count)) {
            return false;
        }
    }
    return add_whole_cells(filler, index->moving.items, index->moving.count);
}

static bool add_kind(drl_set_filler *filler) {
    if (filler->query->margin > 0) {
        return add_kind_with_margin(filler);
    }
    drl_index *index = &filler->kind->index;
    const drl_frustum *frustum = &filler->frustum;
    filler->counts->bounds_tested += index->blocks.count;
    for (uint32_t i = 0; i < index->blocks.count; i++) {
        if (drl_frustum_touches(frustum, &index->block_bounds.items[i]) &&
            !add_block(filler, &index->blocks.items[i])) {
            return false;
        }
    }
    drl_index_cull_list(index, &index->moving, frustum, filler->kind->context->world);
    for (uint32_t i = 0; i < index->moving.count; i++) {
        const drl_cell_info *info = &index->info.items[index->moving.items[i]];
        filler->counts->bounds_tested += info->count;
        if (!drl_set_filler_add_cell(filler, index->moving.items[i], info->seen)) {
            return false;
        }
    }
    return true;
}

/* Adds one proxy of each look from outside the frustum, where it changes no pixel. */
static bool add_every_look(drl_set_filler *filler) {
    drl_kind_state *kind = filler->kind;
    uint64_t *added = drl_allocate(drl_bits_words(kind->looks.summaries.count), sizeof(*added));
    bool succeeded = added != NULL;
    for (uint32_t slot = 0; succeeded && slot < kind->registry.owners.count; slot++) {
        if (!drl_registry_is_used(&kind->registry, slot) ||
            drl_index_home(&kind->index, slot) == DRL_HOME_SCREEN) {
            continue;
        }
        const uint32_t place = kind->index.places.items[slot];
        const drl_entry entry = drl_index_entry(&kind->index, place);
        if (!drl_bits_has(added, drl_key_look(entry.key)) && !isnan(entry.bounds.radius) &&
            !drl_frustum_touches(&filler->frustum, &entry.bounds)) {
            drl_bits_add(added, drl_key_look(entry.key));
            succeeded = drl_set_filler_add_cell(filler, place / DRL_CELL_SIZE,
                                                UINT64_C(1) << place % DRL_CELL_SIZE);
        }
    }
    drl_free(added);
    return succeeded;
}

static drl_result add_kinds(const drl_render_scene *scene, drl_set_filler *filler,
                            bool (*add)(drl_set_filler *filler)) {
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        drl_kind_state *kind = scene->kinds.items[i];
        if (kind->pathway && kind->registry.used_count > 0) {
            drl_set_filler_start_kind(filler, kind);
            DRL_TRY(add(filler) ? DRL_OK : DRL_ERROR_MEMORY);
        }
    }
    return DRL_OK;
}

drl_result drl_cull_world(const drl_render_scene *scene, const drl_rooms *rooms,
                          drl_visible_set *set, drl_cull_counts *counts) {
    drl_set_filler filler = drl_set_filler_make(set, rooms, counts);
    return add_kinds(scene, &filler, add_kind);
}

drl_result drl_add_every_look(const drl_render_scene *scene, drl_visible_set *set) {
    const drl_rooms no_rooms = {0};
    drl_cull_counts uncounted = {0};
    drl_set_filler filler = drl_set_filler_make(set, &no_rooms, &uncounted);
    return add_kinds(scene, &filler, add_every_look);
}
