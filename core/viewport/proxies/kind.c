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
    if (place == DRL_NO_SLOT) {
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
    return drl_caster_changes_are_listed(&kind->context->casters) && note_change(kind, slot, true);
}

void drl_kind_note_screen_change(const drl_kind_state *kind, uint32_t slot) {
    /* Moving one proxy in the order costs about as much as sorting this many. */
    const uint32_t relative_cost = 16;
    drl_screen_changes *changes = &kind->context->screen_changes;
    const uint32_t most = (kind->index.screen.count + 1) * (DRL_CELL_SIZE / relative_cost);
    drl_screen_change *added = !changes->is_everything && changes->listed.count < most
                                   ? DRL_ARRAY_PUSH(&changes->listed)
                                   : NULL;
    if (added) {
        *added = (drl_screen_change){drl_kind_rank(kind, slot), kind->handle.id - 1, slot};
    } else {
        changes->is_everything = true;
    }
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
    *proxy = kind->blank_proxy;
    unsigned char *parameters = drl_registry_payload(&kind->registry, slot);
    proxy->parameters = parameters;
    proxy->store = &store;
    /* Meshes have only a tint. With the size as a constant, clearing it takes no call. */
    if (kind->registry.payload_size == sizeof(drl_color)) {
        memset(parameters, 0, sizeof(drl_color));
    } else {
        memset(parameters, 0, kind->registry.payload_size);
    }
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
    drl_shared_look *shared = &kind->looks.entries.items[drl_index_key(&kind->index, slot) / 2];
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
    return drl_dirty_set_reserve(&kind->affected, count) &&
           drl_dirty_set_reserve(&kind->placed, count) && drl_index_reserve(&kind->index, count);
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
        if (!is_new && rank->order != proxy->order &&
            drl_index_home(&kind->index, slot) == DRL_HOME_SCREEN) {
            drl_kind_note_screen_change(kind, slot);
        }
        rank->order = proxy->order;
        rank->sequence = is_new ? ++kind->context->last_sequence : rank->sequence;
    }
    return true;
}

static void release_look(drl_kind_state *kind, uint32_t slot) {
    drl_kind_note_caster(kind, slot);
    const uint32_t look = drl_key_look(drl_index_key(&kind->index, slot));
    drl_shared_look *shared = &kind->looks.entries.items[look];
    if (shared->look.is_on_screen) {
        drl_kind_note_screen_change(kind, slot);
    }
    drl_look_remove_slot(shared, slot);
    drl_looks_release(&kind->looks, look);
}

/* Puts the slot in the index under `look`. On success, the slot owns the caller's reference to it.
 */
static bool enter(drl_kind_state *kind, uint32_t slot, uint32_t look, bool is_new) {
    drl_index *index = &kind->index;
    drl_shared_look *shared = &kind->looks.entries.items[look];
    const bool is_on_screen = shared->look.is_on_screen;
    if (!is_new && drl_index_key(index, slot) / 2 == look) {
        drl_looks_release(&kind->looks, look);
        return true;
    }
    if (is_on_screen) {
        drl_kind_note_screen_change(kind, slot);
    }
    if (!drl_look_add_slot(shared, slot)) {
        return false;
    }
    const bool is_indexed =
        is_new ? drl_index_add(index, slot, 2 * look, is_on_screen)
               : is_on_screen == (drl_index_home(index, slot) == DRL_HOME_SCREEN) ||
                     drl_index_move_to_list(index, slot, is_on_screen);
    if (!is_indexed) {
        drl_look_remove_slot(shared, slot);
    } else if (!is_new) {
        release_look(kind, slot);
        drl_index_set_key(index, slot, 2 * look + drl_index_key(index, slot) % 2);
    }
    return is_indexed;
}

static bool has_same_bounds(const drl_kind_state *kind, uint32_t slot, const drl_proxy *proxy) {
    const drl_own_bounds own =
        slot < kind->own_bounds.count ? kind->own_bounds.items[slot] : (drl_own_bounds){0};
    return drl_spheres_are_equal(own.sphere, proxy->bounds) &&
           own.is_in_world == proxy->bounds_are_in_world &&
           proxy->pixel_margin <= kind->pixel_margin;
}

/* Whether the slot's place in the index still holds, as it does when only a tint has changed. */
static bool has_only_new_parameters(const drl_kind_state *kind, uint32_t slot,
                                    const drl_proxy *proxy) {
    const drl_shared_look *shared = drl_kind_look_at(kind, slot);
    const int32_t order = slot < kind->ranks.count ? kind->ranks.items[slot].order : 0;
    return drl_look_matches(shared, proxy) && order == proxy->order &&
           has_same_bounds(kind, slot, proxy);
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
    if (!is_new && !inherited.variant_root && !inherited.pose_root &&
        has_only_new_parameters(kind, slot, &proxy)) {
        drl_kind_note_caster(kind, slot);
        return DRL_OK;
    }
    drl_kind_outdate_bounds(kind, slot);
    DRL_TRY(drl_model_materials_of(materials, inherited, &proxy.look));
    const uint32_t look =
        drl_looks_acquire(&kind->looks, &proxy, &materials->replaced,
                          is_new ? kind->last_look : drl_index_key(&kind->index, slot) / 2);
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

static uint32_t update_parameters(drl_registry *registry, const uint32_t *indices,
                                  const unsigned char *components, uint32_t count) {
    const drl_kind_state *kind = (drl_kind_state *)registry;
    const size_t size = registry->type->size;
    uint32_t done = 0;
    for (; kind->desc.update_parameters && done < count; done++) {
        const uint32_t slot = drl_registry_slot(registry, indices[done]);
        const drl_shared_look *shared = drl_kind_look_at(kind, slot);
        if (!kind->desc.update_parameters(components + done * size, &shared->look,
                                          shared->visibility, drl_registry_payload(registry, slot),
                                          kind->desc.user)) {
            break;
        }
        drl_dirty_set_add(&registry->described, slot);
        drl_kind_note_caster(kind, slot);
    }
    return done;
}

static void prefetch(const drl_registry *registry, const uint32_t *slots, uint32_t count) {
    drl_index_prefetch(&((const drl_kind_state *)registry)->index, slots, count);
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

/* Whether a change to the look's assets concerns each of its proxies. */
static bool affects_proxies(const drl_kind_state *kind, const drl_shared_look *shared) {
    const drl_caster_changes *casters = &kind->context->casters;
    const bool changes_kept_maps =
        shared->shape_changed || (shared->material_changed && casters->is_recording_meshes);
    return shared->bounds_changed || (shared->fault && !shared->fault_reported) ||
           (changes_kept_maps && drl_caster_changes_are_listed(casters));
}

static void search_groups(drl_kind_state *kind, const drl_shared_look *shared) {
    const drl_dirty_set *groups = &shared->groups;
    for (uint32_t group = drl_dirty_set_find(groups, 0, true); group < drl_dirty_set_end(groups);
         group = drl_dirty_set_find(groups, group + 1, true)) {
        for (uint32_t slot = group * DRL_SLOTS_IN_GROUP;
             slot < (group + 1) * DRL_SLOTS_IN_GROUP && slot < kind->registry.owners.count;
             slot++) {
            if (drl_registry_is_used(&kind->registry, slot) &&
                drl_kind_look_at(kind, slot) == shared) {
                drl_dirty_set_add(&kind->affected, slot);
            }
        }
    }
}

/* Adds the proxies that changes to assets concern to `affected`. */
static void find_affected(drl_kind_state *kind) {
    for (uint32_t i = 0; i < kind->looks.changed.count; i++) {
        const drl_shared_look *shared = &kind->looks.entries.items[kind->looks.changed.items[i]];
        if (affects_proxies(kind, shared)) {
            drl_dirty_set_add_listed(&kind->affected, shared->slots.items, shared->slots.count);
            search_groups(kind, shared);
        }
    }
}

drl_result drl_kind_follow_assets(drl_kind_state *kind) {
    drl_dirty_set *affected = &kind->affected;
    DRL_TRY(drl_looks_refresh(&kind->looks));
    drl_dirty_set_clear(affected);
    find_affected(kind);
    for (uint32_t slot = drl_dirty_set_find(affected, 0, true); slot < drl_dirty_set_end(affected);
         slot = drl_dirty_set_find(affected, slot + 1, true)) {
        const drl_shared_look *shared = drl_kind_look_at(kind, slot);
        if ((shared->shape_changed || shared->material_changed) &&
            drl_caster_changes_are_listed(&kind->context->casters)) {
            note_change(kind, slot, shared->shape_changed);
        }
        report_fault(kind, slot);
        if (shared->bounds_changed) {
            drl_kind_outdate_bounds(kind, slot);
            DRL_TRY(drl_registry_refresh(&kind->registry, slot));
        }
    }
    drl_looks_accept(&kind->looks);
    return DRL_OK;
}

drl_kind_state *drl_kind_create(drl_kind_context *context, const drl_kind_desc *desc,
                                drl_kind handle) {
    static const drl_registrar registrar = {describe, reserve, drop, update_parameters, prefetch};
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
        .blank_proxy = {.visibility.layers = DRL_LAYER(0), .assets = context->assets},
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
    DRL_ARRAY_FREE(&kind->affected.words);
    DRL_ARRAY_FREE(&kind->placed.words);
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
