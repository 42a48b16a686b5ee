/* Runs of sorted items become batches. */
#include "core/assets/maps.h"
#include "core/viewport/devices/checks.h"
#include "core/viewport/state.h"

static bool shows_own_target(const drl_viewport *viewport, const drl_pass *pass,
                             const drl_look *look) {
    if (pass->color == DRL_NO_TARGET) {
        return false;
    }
    const drl_texture target = viewport->plan.targets.items[pass->color].texture;
    const drl_material_desc *material = drl_material_get(viewport->assets, look->material);
    bool shows_it = drl_is_same_texture(look->texture.texture, target);
    for (drl_map_role role = 0; target.generation && material && role < DRL_MAP_COUNT; role++) {
        shows_it = shows_it || drl_is_same_texture(drl_map_of(material, role)->texture, target);
    }
    return shows_it;
}

drl_result drl_plan_add_batch(drl_kind_state *kind, const drl_batch *batch,
                              const drl_emitter *outer) {
    drl_plan *plan = &kind->viewport->plan;
    const uint32_t pass = plan->passes.count - 1;
    const bool is_unseen =
        plan->passes.items[pass].type == DRL_PASS_DEPTH && !drl_blend_is_solid(batch->look.blend);
    if (!kind->pathway || is_unseen ||
        shows_own_target(kind->viewport, &plan->passes.items[pass], &batch->look)) {
        return DRL_OK;
    }
    if (kind->pathway->desc.emit) {
        return drl_plan_lower(kind, batch, outer);
    }
    if (!DRL_ARRAY_RESERVE(&kind->batches, kind->batches.count + 1)) {
        return DRL_ERROR_MEMORY;
    }
    drl_step *step = plan->steps.count ? &plan->steps.items[plan->steps.count - 1] : NULL;
    if (!step || step->pass != pass || step->kind != kind) {
        step = DRL_ARRAY_PUSH(&plan->steps);
        if (!step) {
            return DRL_ERROR_MEMORY;
        }
        *step = (drl_step){.pass = pass, .kind = kind, .batches.first = kind->batches.count};
    }
    step->batches.count++;
    kind->batches.items[kind->batches.count++] = *batch;
    return DRL_OK;
}

static drl_result add_part(drl_kind_state *kind, uint32_t part, const uint32_t *slots,
                           uint32_t count) {
    const drl_shared_look *shared = drl_kind_look_at(kind, slots[0]);
    drl_batch batch = {
        .kind = kind->handle,
        .look = shared->look,
        .part = part,
        .mirrored = kind->facts.items[slots[0]].is_mirrored,
        .slots = slots,
        .count = count,
    };
    batch.look.material = shared->parts.items[part].material;
    batch.look.blend = shared->parts.items[part].blend;
    if (kind->desc.draws_meshes) {
        batch.geometry = &drl_mesh_get(kind->viewport->assets, shared->look.mesh)->parts[part];
    }
    return drl_plan_add_batch(kind, &batch, NULL);
}

/* By capacity, so that what the arena holds does not vary from frame to frame. */
static const uint32_t *list_slots(drl_plan *plan, const drl_item_list *items) {
    uint32_t *slots = DRL_ARENA_NEW(&plan->arena, uint32_t, items->capacity);
    for (uint32_t i = 0; slots && i < items->count; i++) {
        slots[i] = items->items[i].slot;
    }
    return slots;
}

drl_result drl_plan_draw_solid(drl_viewport *viewport) {
    const drl_item_list *list = &viewport->plan.solid;
    const uint32_t *slots = list_slots(&viewport->plan, list);
    if (!slots) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t first = 0, end = 1; first < list->count; first = end++) {
        while (end < list->count && list->items[end].key == list->items[first].key) {
            end++;
        }
        drl_kind_state *kind = viewport->kinds.items[list->items[first].kind];
        const drl_shared_look *shared = drl_kind_look_at(kind, slots[first]);
        for (uint32_t part = 0; part < shared->parts.count; part++) {
            if (drl_blend_is_solid(shared->parts.items[part].blend)) {
                DRL_TRY(add_part(kind, part, slots + first, end - first));
            }
        }
    }
    return DRL_OK;
}

static bool can_merge(const drl_kind_state *kind, drl_item first, drl_item next) {
    if (next.kind != first.kind || next.part != first.part) {
        return false;
    }
    const drl_proxy_facts *facts = kind->facts.items;
    return facts[next.slot].look == facts[first.slot].look &&
           facts[next.slot].is_mirrored == facts[first.slot].is_mirrored;
}

drl_result drl_plan_draw_blended(drl_viewport *viewport) {
    const drl_item_list *list = &viewport->plan.blended;
    const uint32_t *slots = list_slots(&viewport->plan, list);
    if (!slots) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t first = 0, end = 1; first < list->count; first = end++) {
        drl_kind_state *kind = viewport->kinds.items[list->items[first].kind];
        while (end < list->count && can_merge(kind, list->items[first], list->items[end])) {
            end++;
        }
        DRL_TRY(add_part(kind, list->items[first].part, slots + first, end - first));
    }
    return DRL_OK;
}
