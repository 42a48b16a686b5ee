#include "core/viewport/proxies/kind.h"

#include "core/base/try.h"

#include <drawlane/log.h>

void *drl_proxy_reserve(drl_proxy *proxy, size_t size) {
    drl_proxy_store *store = proxy->store;
    if (!DRL_ARRAY_RESERVE(&store->bytes, size ? size : 1)) {
        store->has_failed = true;
        return NULL;
    }
    store->bytes.count = size ? (uint32_t)size : 1;
    return store->bytes.items;
}

/* `may_change_shadow` is false where only the colours of the proxy's materials have changed. */
static bool note_change(const drl_kind_state *kind, uint32_t slot, bool may_change_shadow) {
    drl_caster_changes *changes = &kind->context->casters;
    const uint32_t place = kind->index.places.items[slot];
    if (!drl_caster_changes_are_listed(changes) || place == DRL_NO_SLOT) {
        return false;
    }
    const drl_shared_look *shared = drl_kind_look_at(kind, slot);
    const bool changes_shadows =
        may_change_shadow && (shared->shape.casts || shared->shape_changed);
    const bool is_mesh = kind->desc.draws_meshes && !shared->look.ignores_materials;
    if (!(changes_shadows || (is_mesh && changes->is_recording_meshes)) ||
        shared->visibility.is_hidden || shared->look.is_on_screen) {
        return false;
    }
    const drl_sphere bounds = drl_index_entry(&kind->index, place).bounds;
    drl_caster_changes_add(changes, (drl_changed_place){bounds, changes_shadows});
    return true;
}

bool drl_kind_note_caster(const drl_kind_state *kind, uint32_t slot) {
    return note_change(kind, slot, true);
}

bool drl_kind_set_instance(drl_kind_state *kind, uint32_t slot, const drl_instance_data *data) {
    if (data && !DRL_ARRAY_EXTEND(&kind->instances, slot + 1)) {
        return false;
    }
    if (slot < kind->instances.count) {
        kind->instances.items[slot] = data ? *data : (drl_instance_data){0};
    }
    return true;
}

/* The instance data of the slot's entity, or NULL. */
static const drl_instance_data *find_instance(const drl_kind_state *kind, uint32_t slot) {
    const drl_registry *instances = kind->context->instances;
    const uint32_t found = drl_registry_slot(instances, kind->registry.owners.items[slot]);
    return found == DRL_NO_SLOT ? NULL : drl_registry_payload(instances, found);
}

drl_result drl_kind_describe(drl_kind_state *kind, uint32_t slot, const void *component,
                             drl_proxy *proxy) {
    const bool is_emitted = slot >= kind->registry.owners.count;
    if (is_emitted && !drl_kind_set_instance(kind, slot, kind->context->emitted_instance)) {
        return DRL_ERROR_MEMORY;
    }
    drl_proxy_store store =
        slot < kind->stores.count ? kind->stores.items[slot] : (drl_proxy_store){0};
    store.bytes.count = 0;
    store.has_failed = false;
    *proxy = (drl_proxy){
        .visibility.layers = DRL_LAYER(0),
        .parameters = drl_registry_payload(&kind->registry, slot),
        .assets = kind->context->assets,
        .store = &store,
    };
    memset(proxy->parameters, 0, kind->registry.payload_size);
    kind->desc.describe(component, proxy, kind->desc.user);
    proxy->store = NULL;
    if (!proxy->fault && proxy->bounds.radius < 0) {
        proxy->fault = "the radius of its bounds is negative";
    }
    if (proxy->fault) {
        proxy->fault = drl_keep_reason(&kind->context->texts, proxy->fault,
                                       "its kind's describe function found a fault");
    }
    if (store.bytes.items && !DRL_ARRAY_EXTEND(&kind->stores, slot + 1)) {
        DRL_ARRAY_FREE(&store.bytes);
        return DRL_ERROR_MEMORY;
    }
    if (store.bytes.items) {
        kind->stores.items[slot] = store;
    }
    return store.has_failed ? DRL_ERROR_MEMORY : DRL_OK;
}

void drl_kind_report(const drl_kind_state *kind, uint32_t slot, const char *reason) {
    const drl_entity entity = drl_registry_entity(&kind->registry, slot);
    const char *name = drl_name(kind->registry.world, entity);
    drl_log(DRL_LOG_WARNING, "the %s component of entity %u%s%s%s is not drawn, as %s",
            kind->desc.name, entity.index, name ? " (" : "", name ? name : "", name ? ")" : "",
            reason);
}

static void report_fault(drl_kind_state *kind, uint32_t slot) {
    drl_shared_look *shared = &kind->looks.entries.items[*drl_index_key(&kind->index, slot) / 2];
    if (shared->fault && !shared->fault_reported) {
        shared->fault_reported = true;
        drl_kind_report(kind, slot, shared->fault);
    }
}

static bool reserve(drl_registry *registry, uint32_t count) {
    drl_kind_state *kind = (drl_kind_state *)registry;
    for (drl_slot_change change = 0; change < DRL_SLOT_CHANGE_COUNT; change++) {
        if (!drl_dirty_set_reserve(&kind->changes[change].unsent, count)) {
            return false;
        }
    }
    return drl_index_reserve(&kind->index, count);
}

static bool keep_bounds(drl_kind_state *kind, uint32_t slot, const drl_proxy *proxy) {
    const bool is_needed =
        !kind->desc.draws_meshes || proxy->bounds.radius != 0 || proxy->bounds_are_in_world;
    if (is_needed && !DRL_ARRAY_EXTEND(&kind->own_bounds, slot + 1)) {
        return false;
    }
    if (proxy->pixel_margin > kind->pixel_margin) {
        kind->pixel_margin = proxy->pixel_margin;
    }
    kind->has_bounds_in_world |= proxy->bounds_are_in_world;
    kind->has_unbounded |= proxy->bounds.radius == INFINITY;
    if (slot < kind->own_bounds.count) {
        kind->own_bounds.items[slot] = (drl_own_bounds){proxy->bounds, proxy->bounds_are_in_world};
    }
    return true;
}

static bool keep_rank(drl_kind_state *kind, uint32_t slot, const drl_proxy *proxy, uint32_t look,
                      bool is_new) {
    const bool is_needed = !kind->desc.draws_meshes || proxy->order != 0 ||
                           proxy->look.is_on_screen ||
                           kind->looks.entries.items[look].has_transparent_parts;
    if (is_needed && !DRL_ARRAY_EXTEND(&kind->ranks, slot + 1)) {
        return false;
    }
    if (slot < kind->ranks.count) {
        drl_rank *rank = &kind->ranks.items[slot];
        kind->context->is_screen_order_stale |=
            proxy->look.is_on_screen && rank->order != proxy->order;
        rank->order = proxy->order;
        rank->sequence = is_new ? ++kind->context->last_sequence : rank->sequence;
    }
    return true;
}

static void release_look(drl_kind_state *kind, uint32_t slot) {
    drl_kind_note_caster(kind, slot);
    kind->context->is_screen_order_stale |= drl_kind_look_at(kind, slot)->look.is_on_screen;
    drl_looks_release(&kind->looks, *drl_index_key(&kind->index, slot) / 2);
}

/* Puts the slot in the index under `look`. On success, the slot owns the caller's reference to it.
 */
static bool enter(drl_kind_state *kind, uint32_t slot, uint32_t look, bool is_new) {
    drl_index *index = &kind->index;
    const bool is_on_screen = kind->looks.entries.items[look].look.is_on_screen;
    if (!is_new && *drl_index_key(index, slot) / 2 == look) {
        drl_looks_release(&kind->looks, look);
        return true;
    }
    kind->context->is_screen_order_stale |= is_on_screen;
    if (is_new) {
        return drl_index_add(index, slot, 2 * look, is_on_screen);
    }
    if (is_on_screen != (drl_index_home(index, slot) == DRL_HOME_SCREEN) &&
        !drl_index_move_to_list(index, slot, is_on_screen)) {
        return false;
    }
    release_look(kind, slot);
    *drl_index_key(index, slot) = 2 * look + *drl_index_key(index, slot) % 2;
    return true;
}

static drl_result describe(drl_registry *registry, uint32_t slot, const void *component,
                           bool is_new) {
    drl_kind_state *kind = (drl_kind_state *)registry;
    if (is_new) {
        kind->index.places.items[slot] = DRL_NO_SLOT;
        drl_dirty_set_add(&kind->changes[DRL_SLOT_ADDED].unsent, slot);
        if (!drl_kind_set_instance(kind, slot, find_instance(kind, slot))) {
            return DRL_ERROR_MEMORY;
        }
    }
    drl_proxy proxy;
    DRL_TRY(drl_kind_describe(kind, slot, component, &proxy));
    drl_model_materials *materials = &kind->context->model_materials;
    const drl_inherited inherited =
        drl_inherited_at(&kind->context->inheritance, registry->owners.items[slot]);
    proxy.visibility.is_hidden |= inherited.is_hidden;
    DRL_TRY(drl_model_materials_of(materials, inherited, &proxy.look));
    const uint32_t look =
        drl_looks_acquire(&kind->looks, &proxy, &materials->replaced,
                          is_new ? kind->last_look : *drl_index_key(&kind->index, slot) / 2);
    if (look == DRL_NO_LOOK) {
        return DRL_ERROR_MEMORY;
    }
    if (!keep_bounds(kind, slot, &proxy) || !keep_rank(kind, slot, &proxy, look, is_new) ||
        !enter(kind, slot, look, is_new)) {
        drl_looks_release(&kind->looks, look);
        return DRL_ERROR_MEMORY;
    }
    kind->last_look = look;
    report_fault(kind, slot);
    return DRL_OK;
}

static void drop(drl_registry *registry, uint32_t slot) {
    drl_kind_state *kind = (drl_kind_state *)registry;
    /* A proxy that goes before the pathway has heard of it is neither added nor removed. */
    uint64_t *added = kind->changes[DRL_SLOT_ADDED].unsent.words.items;
    if (drl_bits_has(added, slot)) {
        drl_bits_assign(added, slot, false);
    } else {
        drl_dirty_set_add(&kind->changes[DRL_SLOT_REMOVED].unsent, slot);
    }
    if (kind->index.places.items[slot] != DRL_NO_SLOT) {
        release_look(kind, slot);
        drl_index_remove(&kind->index, slot);
    }
    if (slot < kind->stores.count) {
        DRL_ARRAY_FREE(&kind->stores.items[slot].bytes);
    }
}

static void note_changed_looks(const drl_kind_state *kind) {
    const drl_caster_changes *casters = &kind->context->casters;
    for (uint32_t slot = 0;
         drl_caster_changes_are_listed(casters) && slot < kind->registry.owners.count; slot++) {
        const drl_shared_look *shared =
            drl_registry_is_used(&kind->registry, slot) ? drl_kind_look_at(kind, slot) : NULL;
        if (shared && (shared->shape_changed || shared->material_changed)) {
            note_change(kind, slot, shared->shape_changed);
        }
    }
}

drl_result drl_kind_follow_assets(drl_kind_state *kind) {
    drl_registry *registry = &kind->registry;
    bool are_proxies_affected = false;
    DRL_TRY(drl_looks_refresh(&kind->looks, &are_proxies_affected));
    if (kind->looks.has_changed_shapes ||
        (kind->looks.has_changed_materials && kind->context->casters.is_recording_meshes)) {
        note_changed_looks(kind);
    }
    for (uint32_t slot = 0; are_proxies_affected && slot < registry->owners.count; slot++) {
        if (!drl_registry_is_used(registry, slot)) {
            continue;
        }
        report_fault(kind, slot);
        if (drl_kind_look_at(kind, slot)->bounds_changed) {
            DRL_TRY(drl_registry_refresh(registry, slot));
        }
    }
    drl_looks_accept(&kind->looks);
    return DRL_OK;
}

drl_kind_state *drl_kind_create(drl_kind_context *context, const drl_kind_desc *desc,
                                drl_kind handle) {
    static const drl_registrar registrar = {describe, reserve, drop};
    drl_kind_state *kind = drl_allocate(1, sizeof(*kind));
    if (!kind) {
        return NULL;
    }
    *kind = (drl_kind_state){
        .registry =
            drl_registry_make(context->world, desc->component, desc->parameter_size, &registrar),
        .context = context,
        .handle = handle,
        .desc = *desc,
        .looks = {.assets = context->assets, .need_meshes = desc->draws_meshes},
        .last_look = DRL_NO_LOOK,
    };
    return kind;
}

void drl_kind_free(drl_kind_state *kind) {
    drl_registry_free(&kind->registry);
    drl_looks_free(&kind->looks);
    for (uint32_t i = 0; i < kind->stores.count; i++) {
        DRL_ARRAY_FREE(&kind->stores.items[i].bytes);
    }
    drl_index_free(&kind->index);
    DRL_ARRAY_FREE(&kind->emitted);
    DRL_ARRAY_FREE(&kind->own_bounds);
    DRL_ARRAY_FREE(&kind->ranks);
    DRL_ARRAY_FREE(&kind->stores);
    DRL_ARRAY_FREE(&kind->instances);
    for (drl_slot_change change = 0; change < DRL_SLOT_CHANGE_COUNT; change++) {
        DRL_ARRAY_FREE(&kind->changes[change].unsent.words);
        DRL_ARRAY_FREE(&kind->changes[change].ranges);
    }
    DRL_ARRAY_FREE(&kind->cell_changes.ranges);
    DRL_ARRAY_FREE(&kind->batches);
    drl_free(kind);
}
