#include "core/viewport/draw_list/steps.h"

#include "core/assets/material/maps.h"
#include "core/assets/material/usage.h"
#include "core/base/try.h"
#include "core/viewport/proxies/changes.h"

static bool is_same_texture(drl_texture first, drl_texture second) {
    return first.index == second.index && first.generation == second.generation;
}

bool drl_shows_own_target(const drl_batch_sink *sink, const drl_look *look) {
    const drl_texture target = sink->own_target;
    if (!target.generation) {
        return false;
    }
    const drl_stored_material *material =
        drl_material_find(sink->scene->context.assets, look->material);
    bool shows_it = is_same_texture(look->texture.texture, target);
    for (uint32_t maps = material ? material->usage.maps : 0; maps; maps &= maps - 1) {
        const drl_map *map = drl_map_of(&material->desc, (drl_map_role)__builtin_ctz(maps));
        shows_it = shows_it || is_same_texture(map->texture, target);
    }
    return shows_it;
}

static drl_result add_step(const drl_batch_sink *sink, drl_kind_state *kind,
                           const drl_batch *batch) {
    drl_step_list *steps = sink->steps;
    if (!DRL_ARRAY_RESERVE(&kind->batches, kind->batches.count + 1)) {
        return DRL_ERROR_MEMORY;
    }
    drl_step *step = steps->count > sink->first_step ? &steps->items[steps->count - 1] : NULL;
    if (!step || step->kind != kind) {
        step = DRL_ARRAY_PUSH(steps);
        if (!step) {
            return DRL_ERROR_MEMORY;
        }
        *step = (drl_step){.kind = kind, .batches.first = kind->batches.count};
    }
    step->batches.count++;
    drl_batch *added = &kind->batches.items[kind->batches.count++];
    *added = *batch;
    added->pass = sink->pass;
    added->is_mirrored = batch->is_mirrored != sink->is_mirrored;
    return DRL_OK;
}

/* Makes each item count from the start of its page. Where the order does not matter, it also brings
 * each page's proxies together. */
static void copy_by_page(const drl_batch *batch, uint32_t page_size, uint32_t *slots,
                         uint32_t *items) {
    const bool keeps_order = !drl_blend_is_opaque(batch->look.blend) || batch->look.is_on_screen;
    for (uint32_t page = 0, written = 0; written < batch->count; page++) {
        for (uint32_t i = 0; i < batch->count; i++) {
            const uint32_t own_page = batch->slots[i] / page_size;
            if (keeps_order || own_page == page) {
                slots[written] = batch->slots[i];
                items[written++] = batch->items[i] - own_page * page_size;
            }
        }
    }
}

static drl_result add_by_page(const drl_batch_sink *sink, drl_kind_state *kind,
                              const drl_batch *batch, uint32_t page_size) {
    uint32_t *slots = DRL_ARENA_NEW(sink->arena, uint32_t, batch->count);
    uint32_t *items = DRL_ARENA_NEW(sink->arena, uint32_t, batch->count);
    if (!slots || !items) {
        return DRL_ERROR_MEMORY;
    }
    copy_by_page(batch, page_size, slots, items);
    drl_batch piece = *batch;
    for (uint32_t first = 0; first < batch->count; first += piece.count) {
        piece.page = slots[first] / page_size;
        piece.slots = slots + first;
        piece.items = items + first;
        piece.count = 1;
        while (first + piece.count < batch->count &&
               piece.slots[piece.count] / page_size == piece.page) {
            piece.count++;
        }
        DRL_TRY(add_step(sink, kind, &piece));
    }
    return DRL_OK;
}

drl_result drl_steps_add(const drl_batch_sink *sink, drl_kind_state *kind, const drl_batch *batch) {
    const uint32_t page_size = drl_kind_page_size(kind);
    const bool fits =
        !batch->slots || kind->registry.owners.count + kind->emitted.count <= page_size;
    return fits ? add_step(sink, kind, batch) : add_by_page(sink, kind, batch, page_size);
}
