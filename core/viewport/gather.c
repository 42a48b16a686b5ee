/* Culling and sorting. */
#include "core/viewport/state.h"

#include <cglm/struct.h>

typedef struct gathering {
    drl_viewport *viewport;
    drl_frustum frustum;
    drl_layers layers;
    const drl_lens *lens; /* NULL for a shadow */
} gathering;

static drl_item item_of(const drl_kind_state *kind, uint32_t slot, uint32_t part, uint64_t key) {
    return (drl_item){key, slot, (kind->handle.id - 1) & ((1u << DRL_KIND_BITS) - 1),
                      part & ((1u << DRL_PART_BITS) - 1)};
}

/* One item for each of its parts, or each of its blended ones, keyed by registration. */
static bool add_parts(drl_item_list *list, const drl_kind_state *kind, uint32_t slot,
                      bool wants_all) {
    const drl_shared_look *shared = drl_kind_look_at(kind, slot);
    if (!DRL_ARRAY_RESERVE(list, (size_t)list->count + shared->parts.count)) {
        return false;
    }
    for (uint32_t part = 0; part < shared->parts.count; part++) {
        if (wants_all || !drl_blend_is_solid(shared->parts.items[part].blend)) {
            list->items[list->count++] =
                item_of(kind, slot, part, kind->facts.items[slot].sequence);
        }
    }
    return true;
}

static bool gather_kind(const gathering *job, const drl_kind_state *kind) {
    drl_plan *plan = &job->viewport->plan;
    const bool culls = !kind->pathway->desc.culls_itself;
    const drl_sphere *bounds = kind->bounds.items;
    for (uint32_t slot = 0; slot < kind->facts.count; slot++) {
        if (culls ? !drl_frustum_touches(&job->frustum, &bounds[slot])
                  : isnan(bounds[slot].radius)) {
            continue;
        }
        const drl_shared_look *shared = drl_kind_look_at(kind, slot);
        if (!drl_look_is_seen(shared, job->layers) || shared->look.on_screen ||
            !(job->lens ? !culls || drl_rooms_show(&plan->rooms, &bounds[slot])
                        : shared->visibility.casts_shadow)) {
            continue;
        }
        job->viewport->report.visible += job->lens != NULL;
        if (shared->has_solid_parts) {
            const drl_proxy_facts *facts = &kind->facts.items[slot];
            const uint64_t key =
                (uint64_t)kind->handle.id << 40 | (uint64_t)facts->look << 1 | facts->is_mirrored;
            plan->solid.items[plan->solid.count++] = item_of(kind, slot, 0, key);
        }
        if (shared->has_blended_parts && job->lens &&
            !add_parts(&plan->blended, kind, slot, false)) {
            return false;
        }
    }
    return true;
}

static drl_result sort(drl_plan *plan, drl_item_list *list) {
    if (!DRL_ARRAY_RESERVE(&plan->spare, list->capacity)) {
        return DRL_ERROR_MEMORY;
    }
    drl_sort_items(list->items, plan->spare.items, list->count);
    return DRL_OK;
}

static drl_result gather(const gathering *job) {
    drl_viewport *viewport = job->viewport;
    drl_plan *plan = &viewport->plan;
    plan->solid.count = 0;
    plan->blended.count = 0;
    /* Room for all, so that a camera which merely turns allocates nothing. */
    if (!DRL_ARRAY_RESERVE(&plan->solid, viewport->report.proxies)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < viewport->kinds.count; i++) {
        if (viewport->kinds.items[i]->pathway && !gather_kind(job, viewport->kinds.items[i])) {
            return DRL_ERROR_MEMORY;
        }
    }
    return sort(plan, &plan->solid);
}

drl_result drl_gather_casters(drl_viewport *viewport, const drl_frustum *frustum,
                              drl_layers layers) {
    return gather(&(gathering){viewport, *frustum, layers, NULL});
}

drl_result drl_gather_visible(drl_viewport *viewport, const drl_lens *lens) {
    drl_plan *plan = &viewport->plan;
    drl_rooms_look(&plan->rooms, lens);
    DRL_TRY(gather(
        &(gathering){viewport, drl_frustum_of(lens->view_projection), lens->view.layers, lens}));
    /* First by registration, which the second sort keeps among equals. */
    DRL_TRY(sort(plan, &plan->blended));
    const vec3s backwards = drl_affine_column(&lens->eye, 2);
    for (uint32_t i = 0; i < plan->blended.count; i++) {
        drl_item *item = &plan->blended.items[i];
        const drl_kind_state *kind = viewport->kinds.items[item->kind];
        const float nearness = glms_vec3_dot(kind->bounds.items[item->slot].center, backwards);
        item->key = (uint64_t)drl_key_of_float(nearness) << 32 |
                    drl_key_of_int(kind->facts.items[item->slot].order);
    }
    return sort(plan, &plan->blended);
}

static drl_result sort_overlay(drl_viewport *viewport) {
    drl_item_list *overlay = &viewport->overlay;
    overlay->count = 0;
    for (uint32_t i = 0; i < viewport->kinds.count; i++) {
        const drl_kind_state *kind = viewport->kinds.items[i];
        for (uint32_t slot = 0; slot < kind->facts.count; slot++) {
            if (drl_registry_is_used(&kind->registry, slot) &&
                drl_kind_look_at(kind, slot)->look.on_screen) {
                drl_item *item = DRL_ARRAY_PUSH(overlay);
                if (!item) {
                    return DRL_ERROR_MEMORY;
                }
                *item = item_of(kind, slot, 0, kind->facts.items[slot].sequence);
            }
        }
    }
    DRL_TRY(sort(&viewport->plan, overlay));
    for (uint32_t i = 0; i < overlay->count; i++) {
        drl_item *item = &overlay->items[i];
        item->key =
            drl_key_of_int(viewport->kinds.items[item->kind]->facts.items[item->slot].order);
    }
    DRL_TRY(sort(&viewport->plan, overlay));
    viewport->overlay_is_stale = false;
    return DRL_OK;
}

bool drl_is_on_screen(const drl_lens *lens, const drl_sphere *bounds) {
    const vec3s center = bounds->center;
    return center.x >= -bounds->radius && center.x <= (float)lens->rect.width + bounds->radius &&
           center.y >= -bounds->radius && center.y <= (float)lens->rect.height + bounds->radius;
}

drl_result drl_gather_overlay(drl_viewport *viewport, const drl_lens *lens) {
    drl_plan *plan = &viewport->plan;
    if (viewport->overlay_is_stale) {
        DRL_TRY(sort_overlay(viewport));
    }
    plan->solid.count = 0;
    plan->blended.count = 0;
    if (!DRL_ARRAY_RESERVE(&plan->blended, viewport->overlay.count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < viewport->overlay.count; i++) {
        const drl_item item = viewport->overlay.items[i];
        const drl_kind_state *kind = viewport->kinds.items[item.kind];
        if (kind->pathway &&
            drl_look_is_seen(drl_kind_look_at(kind, item.slot), lens->view.layers) &&
            drl_is_on_screen(lens, &kind->bounds.items[item.slot])) {
            viewport->report.visible++;
            if (!add_parts(&plan->blended, kind, item.slot, true)) {
                return DRL_ERROR_MEMORY;
            }
        }
    }
    return DRL_OK;
}
