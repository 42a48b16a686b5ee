#include "core/viewport/proxies/sources.h"

#include "core/base/try.h"
#include "core/ecs/pool.h"
#include "core/ecs/tree.h"
#include "core/ecs/types.h"
#include "core/math/affine.h"

#include <drawlane/log.h>

static drl_source_record *record_at(const drl_registry *registry, uint32_t slot) {
    return drl_registry_payload(registry, slot);
}

static drl_light light_of(const drl_source *source, const void *component) {
    drl_light light = {.local.range = INFINITY};
    source->describe.light(component, &light, source->user);
    return light;
}

static drl_result describe(drl_registry *registry, uint32_t slot, const void *component,
                           bool is_new) {
    (void)is_new;
    const drl_source *source = (const drl_source *)registry;
    drl_source_record *record = record_at(registry, slot);
    record->entity = drl_registry_entity(registry, slot);
    record->revision++;
    drl_dirty_set_add(&registry->moved, slot);
    switch (source->type) {
    case DRL_SOURCE_VIEW:
        record->view = (drl_view){0};
        source->describe.view(component, &record->view, source->user);
        break;
    case DRL_SOURCE_LIGHT:
        record->light = light_of(source, component);
        break;
    case DRL_SOURCE_ZONE:
        record->zone = (drl_zone){0};
        source->describe.zone(component, &record->zone, source->user);
        break;
    }
    return DRL_OK;
}

drl_result drl_sources_add(drl_source_list *sources, drl_world *world, drl_type *component,
                           drl_source wanted) {
    static const drl_registrar registrar = {.describe = describe};
    if (!component || !wanted.describe.view) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a source needs a component and a describe function");
    }
    DRL_TRY(drl_type_register(world, component));
    drl_source *source =
        DRL_ARRAY_RESERVE(sources, sources->count + 1) ? drl_allocate(1, sizeof(*source)) : NULL;
    if (!source) {
        return DRL_ERROR_MEMORY;
    }
    *source = wanted;
    source->registry = drl_registry_make(world, component, sizeof(drl_source_record), &registrar);
    sources->items[sources->count++] = source;
    return DRL_OK;
}

void drl_sources_free(drl_source_list *sources) {
    for (uint32_t i = 0; i < sources->count; i++) {
        drl_registry_free(&sources->items[i]->registry);
        drl_free(sources->items[i]);
    }
    DRL_ARRAY_FREE(sources);
}

bool drl_source_update_placements(drl_source *source, const drl_pool *matrices,
                                  const drl_inheritance *inheritance) {
    drl_registry *registry = &source->registry;
    const drl_dirty_set *moved = &registry->moved;
    bool has_moved = false;
    for (uint32_t slot = drl_dirty_set_find(moved, 0, true); slot < drl_dirty_set_end(moved);
         slot = drl_dirty_set_find(moved, slot + 1, true)) {
        const drl_affine *placement = drl_registry_matrix(registry, matrices, slot);
        drl_source_record *record = record_at(registry, slot);
        if (!drl_affine_equal(&record->placement, placement)) {
            has_moved = true;
            record->revision++;
        }
        record->placement = *placement;
        record->is_hidden = source->type == DRL_SOURCE_LIGHT &&
                            drl_inherited_at(inheritance, record->entity.index).is_hidden;
    }
    drl_dirty_set_clear(&registry->moved);
    drl_dirty_set_clear(&registry->described);
    return has_moved;
}

drl_source_record *drl_sources_next(drl_source_walk *walk) {
    for (; walk->source < walk->sources->count; walk->source++) {
        const drl_source *source = walk->sources->items[walk->source];
        while (source->type == walk->type && walk->slot < source->registry.owners.count) {
            const uint32_t slot = walk->slot++;
            if (drl_registry_is_used(&source->registry, slot) &&
                !record_at(&source->registry, slot)->is_hidden) {
                return record_at(&source->registry, slot);
            }
        }
        walk->slot = 0;
    }
    return NULL;
}

bool drl_source_has_switched_off_light(const drl_source *source) {
    const drl_world *world = source->registry.world;
    const drl_pool *pool = drl_pool_find(world, source->registry.type);
    if (source->type != DRL_SOURCE_LIGHT || !pool) {
        return false;
    }
    for (uint32_t slot = 0; slot < source->registry.owners.count; slot++) {
        const drl_source_record *record = record_at(&source->registry, slot);
        if (drl_registry_is_used(&source->registry, slot) && record->is_hidden &&
            drl_light_shines(&record->light)) {
            return true;
        }
    }
    for (uint32_t row = drl_pool_active_count(pool); row < pool->count; row++) {
        const drl_light light = light_of(source, drl_pool_value(pool, row));
        if (!drl_tree_is_in_prefab(world, pool->indices[row]) && drl_light_shines(&light)) {
            return true;
        }
    }
    return false;
}

void drl_source_report(drl_source_record *record, const char *what, const char *fault) {
    if (!record->has_reported_fault) {
        record->has_reported_fault = true;
        drl_log(DRL_LOG_WARNING, "the %s of entity %u is left out, as %s", what,
                record->entity.index, fault);
    }
}
