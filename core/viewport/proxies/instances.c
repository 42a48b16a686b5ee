#include "core/viewport/proxies/instances.h"

#include <drawlane/fields.h>

static const drl_field fields[] = {
    DRL_FIELD_AS(drl_instance_data, values, DRL_AS_VECTOR),
    DRL_FIELD_ARRAY(drl_instance_data, ids, DRL_AS_UINT),
    {0},
};

DRL_COMPONENT_DEFINE(drl_instance_data, .fields = fields);

/* `data` is NULL for zeros, which cannot fail. */
static bool copy_to_proxies(const drl_registry *registry, uint32_t slot,
                            const drl_instance_data *data) {
    const drl_kind_list *kinds = ((const drl_instances *)registry)->kinds;
    for (uint32_t i = 0; i < kinds->count; i++) {
        drl_kind_state *kind = kinds->items[i];
        const uint32_t proxy = drl_registry_slot(&kind->registry, registry->owners.items[slot]);
        if (proxy == DRL_NO_SLOT) {
            continue;
        }
        if (!drl_kind_set_instance(kind, proxy, data)) {
            return false;
        }
        drl_kind_note_caster(kind, proxy);
        drl_dirty_set_add(&kind->changes[DRL_SLOT_DESCRIBED].unsent, proxy);
    }
    return true;
}

static drl_result describe(drl_registry *registry, uint32_t slot, const void *component,
                           bool is_new) {
    (void)is_new;
    memcpy(drl_registry_payload(registry, slot), component, sizeof(drl_instance_data));
    return copy_to_proxies(registry, slot, component) ? DRL_OK : DRL_ERROR_MEMORY;
}

static void drop(drl_registry *registry, uint32_t slot) {
    copy_to_proxies(registry, slot, NULL);
}

drl_instances drl_instances_make(drl_world *world, const drl_kind_list *kinds) {
    static const drl_registrar registrar = {.describe = describe, .drop = drop};
    return (drl_instances){
        drl_registry_make(world, DRL_TYPE(drl_instance_data), sizeof(drl_instance_data),
                          &registrar),
        kinds,
    };
}

drl_instance_data drl_proxy_instance(const drl_proxies *proxies, uint32_t slot) {
    const drl_kind_state *kind = proxies->kind;
    return slot < kind->instances.count ? kind->instances.items[slot] : (drl_instance_data){0};
}

static bool are_equal(drl_instance_data first, drl_instance_data second) {
    bool is_equal = true;
    for (uint32_t i = 0; i < DRL_COUNT_OF(first.ids); i++) {
        is_equal = is_equal && first.ids[i] == second.ids[i] && first.values[i] == second.values[i];
    }
    return is_equal;
}

/* The proxies of `batch`, from `first` on, that have the same instance data as that one. */
static drl_batch run_from(const drl_kind_state *kind, const drl_batch *batch, uint32_t first) {
    drl_batch run = *batch;
    run.slots += first;
    run.items += first;
    const drl_instance_data data = drl_proxy_instance(&kind->proxies, run.slots[0]);
    run.count = kind->instances.count > 0 ? 1 : batch->count - first;
    while (first + run.count < batch->count &&
           are_equal(data, drl_proxy_instance(&kind->proxies, run.slots[run.count]))) {
        run.count++;
    }
    return run;
}

drl_result drl_instances_emit(drl_kind_state *kind, const drl_batch *batch, drl_emitter *emitter) {
    const drl_pathway *pathway = kind->pathway;
    const drl_instance_data *outer = kind->context->emitted_instance;
    drl_result result = DRL_OK;
    for (uint32_t first = 0; first < batch->count && result == DRL_OK;) {
        const drl_batch run = run_from(kind, batch, first);
        const drl_instance_data data = drl_proxy_instance(&kind->proxies, run.slots[0]);
        kind->context->emitted_instance = kind->instances.count > 0 ? &data : NULL;
        result = pathway->desc.emit(&pathway->context, &run, emitter);
        kind->context->emitted_instance = outer;
        first += run.count;
    }
    return result;
}
