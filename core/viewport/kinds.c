#include "core/base/bits.h"
#include "core/scene/affine.h"
#include "core/viewport/state.h"
#include "core/viewport/table.h"

#include <drawlane/log.h>

enum {
    /* Sending a few unchanged records costs less than one more copy. */
    LONGEST_BRIDGED_GAP = 32,
    MOST_PARAMETER_BYTES = 4096,
};

void *drl_proxy_reserve(drl_proxy *proxy, size_t size) {
    drl_proxy_store *store = proxy->store;
    if (!DRL_ARRAY_RESERVE(&store->bytes, size ? size : 1)) {
        store->has_failed = true;
        return NULL;
    }
    store->bytes.count = size ? (uint32_t)size : 1;
    return store->bytes.items;
}

const void *drl_proxy_data(const drl_proxies *proxies, uint32_t slot) {
    const bool has_data = slot < proxies->store_count && proxies->stores[slot].bytes.count > 0;
    return has_data ? proxies->stores[slot].bytes.items : NULL;
}

drl_result drl_kind_describe(drl_kind_state *kind, uint32_t slot, const void *component,
                             drl_proxy *proxy) {
    drl_proxy_store store =
        slot < kind->stores.count ? kind->stores.items[slot] : (drl_proxy_store){0};
    store.bytes.count = 0;
    store.has_failed = false;
    *proxy = (drl_proxy){
        .visibility.layers = DRL_LAYER(0),
        .parameters = drl_registry_payload(&kind->registry, slot),
        .assets = kind->viewport->assets,
        .store = &store,
    };
    memset(proxy->parameters, 0, kind->registry.record_size - sizeof(drl_affine));
    kind->desc.describe(component, proxy, kind->desc.user);
    proxy->store = NULL;
    if (store.bytes.items && !DRL_ARRAY_EXTEND(&kind->stores, slot + 1)) {
        DRL_ARRAY_FREE(&store.bytes);
        return DRL_ERROR_MEMORY;
    }
    if (store.bytes.items) {
        kind->stores.items[slot] = store;
    }
    return store.has_failed ? DRL_ERROR_MEMORY : DRL_OK;
}

static void report_fault(drl_kind_state *kind, uint32_t slot) {
    drl_shared_look *shared = &kind->looks.entries.items[kind->facts.items[slot].look];
    if (shared->fault && !shared->fault_reported) {
        const drl_entity entity = kind->registry.owners.items[slot];
        const char *name = drl_name(kind->registry.world, entity);
        shared->fault_reported = true;
        drl_log(DRL_LOG_WARNING, "the %s component of entity %u%s%s%s is not drawn, as %s",
                kind->desc.name, entity.index, name ? " (" : "", name ? name : "", name ? ")" : "",
                shared->fault);
    }
}

static void release_look(drl_kind_state *kind, uint32_t slot) {
    drl_proxy_facts *facts = &kind->facts.items[slot];
    if (facts->look != DRL_NO_LOOK) {
        kind->viewport->overlay_is_stale |= drl_kind_look_at(kind, slot)->look.on_screen;
        drl_looks_release(&kind->looks, facts->look);
        facts->look = DRL_NO_LOOK;
    }
}

static drl_result describe(drl_registry *registry, uint32_t slot, const void *component,
                           bool is_new) {
    drl_kind_state *kind = (drl_kind_state *)registry;
    if (is_new) {
        if (!DRL_ARRAY_EXTEND(&kind->unsent, drl_bits_words(slot + 1)) ||
            !DRL_ARRAY_EXTEND(&kind->bounds, slot + 1) ||
            !DRL_ARRAY_EXTEND(&kind->facts, slot + 1)) {
            return DRL_ERROR_MEMORY;
        }
        kind->facts.items[slot] = (drl_proxy_facts){
            .look = DRL_NO_LOOK, .sequence = kind->viewport->next_sequence++ & (UINT64_MAX >> 2)};
    }
    drl_proxy proxy;
    DRL_TRY(drl_kind_describe(kind, slot, component, &proxy));
    drl_proxy_facts *facts = &kind->facts.items[slot];
    const uint32_t look =
        drl_looks_acquire(&kind->looks, &proxy, is_new ? kind->last_look : facts->look);
    if (look == DRL_NO_LOOK) {
        return DRL_ERROR_MEMORY;
    }
    if (look == facts->look && proxy.order == facts->order) {
        drl_looks_release(&kind->looks, look);
    } else {
        release_look(kind, slot);
        kind->viewport->overlay_is_stale |= proxy.look.on_screen;
    }
    facts->look = look;
    facts->order = proxy.order;
    facts->own_bounds = proxy.bounds;
    facts->has_world_bounds = proxy.bounds_are_in_world;
    kind->last_look = look;
    report_fault(kind, slot);
    return DRL_OK;
}

static void drop(drl_registry *registry, uint32_t slot) {
    drl_kind_state *kind = (drl_kind_state *)registry;
    if (slot < kind->facts.count) {
        release_look(kind, slot);
        kind->bounds.items[slot] = DRL_NOWHERE;
    }
    if (slot < kind->stores.count) {
        DRL_ARRAY_FREE(&kind->stores.items[slot].bytes);
    }
}

static drl_result follow_assets(drl_kind_state *kind) {
    drl_registry *registry = &kind->registry;
    bool are_proxies_affected = false;
    DRL_TRY(drl_looks_refresh(&kind->looks, &are_proxies_affected));
    for (uint32_t slot = 0; are_proxies_affected && slot < registry->owners.count; slot++) {
        if (!drl_registry_is_used(registry, slot)) {
            continue;
        }
        report_fault(kind, slot);
        if (drl_kind_look_at(kind, slot)->bounds_changed) {
            const drl_entity owner = registry->owners.items[slot];
            drl_bits_add(registry->touched.items, slot);
            DRL_TRY(describe(registry, slot,
                             drl_get_untyped(registry->world, owner, registry->type), false));
        }
    }
    return DRL_OK;
}

static void update_bounds(drl_kind_state *kind, uint32_t slot) {
    drl_proxy_facts *facts = &kind->facts.items[slot];
    const drl_affine *placement = drl_registry_record(&kind->registry, slot);
    const bool uses_mesh = kind->desc.draws_meshes && facts->own_bounds.radius == 0;
    kind->bounds.items[slot] =
        drl_sphere_place(uses_mesh ? drl_kind_look_at(kind, slot)->mesh_bounds : facts->own_bounds,
                         facts->has_world_bounds ? &(drl_affine)DRL_AFFINE_IDENTITY : placement);
    facts->is_mirrored = drl_affine_determinant(placement) < 0;
}

drl_result drl_kind_settle(drl_kind_state *kind, uint32_t *updated_count) {
    DRL_TRY(follow_assets(kind));
    uint64_t *touched = kind->registry.touched.items;
    for (uint32_t word = 0; word < kind->unsent.count; word++) {
        kind->unsent.items[word] |= touched[word];
        for (; touched[word]; touched[word] &= touched[word] - 1) {
            update_bounds(kind, word * 64 + (uint32_t)__builtin_ctzll(touched[word]));
            ++*updated_count;
        }
    }
    return DRL_OK;
}

void drl_kind_publish(drl_kind_state *kind) {
    kind->proxies = (drl_proxies){
        .records = kind->registry.records.items,
        .record_size = kind->registry.record_size,
        .slot_count = kind->registry.owners.count + kind->emitted_count,
        .changes = kind->changes.items,
        .change_count = kind->changes.count,
        .stores = kind->stores.items,
        .store_count = kind->stores.count,
    };
}

static void add_change(drl_kind_state *kind, uint32_t first, uint32_t end) {
    drl_range *last = kind->changes.count ? &kind->changes.items[kind->changes.count - 1] : NULL;
    if (last && first - (last->first + last->count) <= LONGEST_BRIDGED_GAP) {
        last->count = end - last->first;
    } else if (first < end) {
        kind->changes.items[kind->changes.count++] = (drl_range){first, end - first};
    }
}

drl_result drl_kind_list_changes(drl_kind_state *kind) {
    const uint32_t limit = kind->facts.count;
    if (!DRL_ARRAY_RESERVE(&kind->changes, limit / LONGEST_BRIDGED_GAP + 2)) {
        return DRL_ERROR_MEMORY;
    }
    kind->changes.count = 0;
    for (uint32_t first = drl_bits_find(kind->unsent.items, 0, limit, true); first < limit;) {
        const uint32_t end = drl_bits_find(kind->unsent.items, first, limit, false);
        add_change(kind, first, end);
        first = drl_bits_find(kind->unsent.items, end, limit, true);
    }
    if (kind->emitted_count > 0) {
        const uint32_t first = kind->registry.owners.count;
        add_change(kind, first, first + kind->emitted_count);
    }
    drl_kind_publish(kind);
    return DRL_OK;
}

void drl_kind_set_unsent(drl_kind_state *kind, bool is_unsent) {
    (is_unsent ? drl_bits_add_range : drl_bits_remove_range)(kind->unsent.items, 0,
                                                             kind->facts.count);
}

static drl_result check_desc(const drl_viewport *viewport, const drl_kind_desc *desc) {
    if (!desc->component || !desc->describe) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a kind needs a component and a describe function");
    }
    if (desc->parameter_size > MOST_PARAMETER_BYTES) {
        return drl_fail(DRL_ERROR_LIMIT, "kind %s: parameters hold at most %d bytes", desc->name,
                        MOST_PARAMETER_BYTES);
    }
    if (viewport->kinds.count == 1u << DRL_KIND_BITS) {
        return drl_fail(DRL_ERROR_LIMIT, "a viewport has at most %u kinds", viewport->kinds.count);
    }
    for (uint32_t i = 0; i < viewport->kinds.count; i++) {
        const drl_kind_desc *other = &viewport->kinds.items[i]->desc;
        if (other->component == desc->component || strcmp(other->name, desc->name) == 0) {
            return drl_fail(DRL_ERROR_CONFLICT, "kind %s has the name or the component of kind %s",
                            desc->name, other->name);
        }
    }
    return drl_type_register(viewport->world, desc->component);
}

drl_kind drl_kind_add(drl_viewport *viewport, const drl_kind_desc *desc) {
    static const drl_registrar registrar = {describe, drop};
    drl_kind_desc own;
    DRL_TABLE_COPY(&own, desc);
    own.name = own.name ? own.name : drl_type_name(own.component);
    if (drl_require_no_frame(viewport, "add a kind") != DRL_OK ||
        check_desc(viewport, &own) != DRL_OK ||
        !DRL_ARRAY_RESERVE(&viewport->kinds, viewport->kinds.count + 1)) {
        return (drl_kind){0};
    }
    drl_kind_state *kind = drl_allocate(1, sizeof(*kind));
    if (!kind) {
        return (drl_kind){0};
    }
    *kind = (drl_kind_state){
        .registry =
            drl_registry_make(viewport->world, own.component, own.parameter_size, &registrar),
        .viewport = viewport,
        .handle = {viewport->kinds.count + 1},
        .desc = own,
        .looks = drl_looks_empty(viewport->assets, own.draws_meshes),
        .last_look = DRL_NO_LOOK,
    };
    viewport->kinds.items[viewport->kinds.count++] = kind;
    return kind->handle;
}

drl_kind drl_kind_find(const drl_viewport *viewport, const char *name) {
    for (uint32_t i = 0; name && i < viewport->kinds.count; i++) {
        if (strcmp(viewport->kinds.items[i]->desc.name, name) == 0) {
            return viewport->kinds.items[i]->handle;
        }
    }
    drl_fail(DRL_ERROR_NOT_FOUND, "the viewport has no kind named %s", name ? name : "NULL");
    return (drl_kind){0};
}

void drl_kind_free(drl_kind_state *kind) {
    drl_registry_free(&kind->registry);
    drl_looks_free(&kind->looks);
    for (uint32_t i = 0; i < kind->stores.count; i++) {
        DRL_ARRAY_FREE(&kind->stores.items[i].bytes);
    }
    DRL_ARRAY_FREE(&kind->bounds);
    DRL_ARRAY_FREE(&kind->facts);
    DRL_ARRAY_FREE(&kind->stores);
    DRL_ARRAY_FREE(&kind->unsent);
    DRL_ARRAY_FREE(&kind->changes);
    DRL_ARRAY_FREE(&kind->batches);
    drl_free(kind);
}
