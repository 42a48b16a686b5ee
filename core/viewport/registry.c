#include "core/viewport/registry.h"

#include "core/base/bits.h"
#include "core/base/try.h"
#include "core/scene/affine.h"

static const drl_affine at_origin = DRL_AFFINE_IDENTITY;

drl_registry drl_registry_make(drl_world *world, drl_type *type, uint32_t payload_size,
                               const drl_registrar *registrar) {
    return (drl_registry){
        .world = world,
        .type = type,
        .registrar = registrar,
        .record_size = (uint32_t)sizeof(drl_affine) + (payload_size + 15) / 16 * 16,
    };
}

bool drl_registry_reserve_records(drl_registry *registry, uint32_t count) {
    return DRL_ARRAY_RESERVE(&registry->records, (size_t)count * registry->record_size);
}

static void drop(drl_registry *registry, uint32_t slot) {
    if (registry->registrar->drop) {
        registry->registrar->drop(registry, slot);
    }
    registry->slots.items[registry->owners.items[slot].index] = 0;
    registry->owners.items[slot] = DRL_NO_ENTITY;
    registry->free_slots.items[registry->free_slots.count++] = slot;
    drl_bits_assign(registry->touched.items, slot, false);
}

static void forget_all(drl_registry *registry) {
    for (uint32_t slot = registry->owners.count; slot-- > 0;) {
        if (drl_registry_is_used(registry, slot)) {
            drop(registry, slot);
        }
    }
    drl_reader_destroy(registry->reader);
    registry->reader = NULL;
}

void drl_registry_free(drl_registry *registry) {
    forget_all(registry);
    DRL_ARRAY_FREE(&registry->records);
    DRL_ARRAY_FREE(&registry->owners);
    DRL_ARRAY_FREE(&registry->slots);
    DRL_ARRAY_FREE(&registry->free_slots);
    DRL_ARRAY_FREE(&registry->touched);
}

static bool add_free_slot(drl_registry *registry) {
    const uint32_t count = registry->owners.count + 1;
    if (!drl_registry_reserve_records(registry, count) ||
        !DRL_ARRAY_RESERVE(&registry->free_slots, count) ||
        !DRL_ARRAY_EXTEND(&registry->touched, drl_bits_words(count)) ||
        !DRL_ARRAY_EXTEND(&registry->owners, count)) {
        return false;
    }
    registry->free_slots.items[registry->free_slots.count++] = count - 1;
    return true;
}

static drl_result admit(drl_registry *registry, drl_entity entity) {
    if (!DRL_ARRAY_EXTEND(&registry->slots, (size_t)entity.index + 1) ||
        (registry->free_slots.count == 0 && !add_free_slot(registry))) {
        return DRL_ERROR_MEMORY;
    }
    const uint32_t slot = registry->free_slots.items[--registry->free_slots.count];
    registry->slots.items[entity.index] = slot + 1;
    registry->owners.items[slot] = entity;
    const drl_affine *placement = drl_world_matrix(registry->world, entity);
    memset(drl_registry_record(registry, slot), 0, registry->record_size);
    *drl_registry_record(registry, slot) = placement ? *placement : at_origin;
    return DRL_OK;
}

static drl_result take_changes(drl_registry *registry) {
    drl_changes changes = drl_reader_look(registry->reader);
    for (uint32_t i = 0; i < changes.lost_count; i++) {
        drop(registry, drl_registry_slot(registry, changes.lost[i].index));
    }
    while (drl_changes_next(&changes)) {
        const unsigned char *components = changes.values;
        for (uint32_t i = 0; i < changes.count; i++) {
            if (changes.is_new) {
                DRL_TRY(admit(registry, drl_changes_entity(&changes, i)));
            }
            const uint32_t slot = drl_registry_slot(registry, changes.indices[i]);
            drl_bits_add(registry->touched.items, slot);
            DRL_TRY(registry->registrar->describe(
                registry, slot, components + (size_t)i * registry->type->size, changes.is_new));
        }
    }
    return DRL_OK;
}

drl_result drl_registry_sync(drl_registry *registry) {
    if (!registry->reader) {
        registry->reader = drl_reader_create(registry->world, registry->type);
    }
    const drl_result result = registry->reader ? take_changes(registry) : drl_error_code();
    if (result != DRL_OK) {
        forget_all(registry);
    }
    return result;
}

static void place(drl_registry *registry, uint32_t entity_index, const drl_affine *placement) {
    const uint32_t slot = drl_registry_slot(registry, entity_index);
    if (slot != DRL_NO_SLOT) {
        *drl_registry_record(registry, slot) = *placement;
        drl_bits_add(registry->touched.items, slot);
    }
}

void drl_registry_move(drl_registry *registry, const drl_changes *matrices) {
    const drl_affine *placements = drl_changes_matrices(matrices);
    for (uint32_t i = 0; drl_registry_count(registry) > 0 && i < matrices->count; i++) {
        place(registry, matrices->indices[i], &placements[i]);
    }
}

void drl_registry_unplace(drl_registry *registry, const drl_changes *matrices) {
    for (uint32_t i = 0; i < matrices->lost_count; i++) {
        const uint32_t slot = drl_registry_slot(registry, matrices->lost[i].index);
        if (slot != DRL_NO_SLOT &&
            drl_entity_equal(registry->owners.items[slot], matrices->lost[i])) {
            place(registry, matrices->lost[i].index, &at_origin);
        }
    }
}
