/* The viewport's records of one component type, each in a slot that it keeps for life. */
#ifndef DRL_VIEWPORT_REGISTRY_H
#define DRL_VIEWPORT_REGISTRY_H

#include "core/base/array.h"

#include <drawlane/transform.h>

#define DRL_NO_SLOT UINT32_MAX

typedef struct drl_registry drl_registry;

/* What a registry's owner does for each slot. */
typedef struct drl_registrar {
    /* The record has its placement, and the bytes after it are zero if `is_new`. */
    drl_result (*describe)(drl_registry *registry, uint32_t slot, const void *component,
                           bool is_new);
    void (*drop)(drl_registry *registry, uint32_t slot); /* optional */
} drl_registrar;

struct drl_registry {
    drl_world *world;
    drl_type *type;
    const drl_registrar *registrar;
    drl_reader *reader; /* NULL until the first sync, and after a failed one */

    uint32_t record_size;             /* a drl_affine, then the owner's bytes */
    DRL_ARRAY(unsigned char) records; /* only the capacity is kept up */
    DRL_ARRAY(drl_entity) owners;     /* by slot; none where it is free */
    DRL_ARRAY(uint32_t) slots;        /* by entity index: the slot + 1, or 0 */
    DRL_ARRAY(uint32_t) free_slots;
    DRL_ARRAY(uint64_t) touched; /* described or moved; the owner clears these */
};

drl_registry drl_registry_make(drl_world *world, drl_type *type, uint32_t payload_size,
                               const drl_registrar *registrar);
void drl_registry_free(drl_registry *registry);

/* Takes in the components that changed. After a failure it is empty, and the next sync starts over.
 */
drl_result drl_registry_sync(drl_registry *registry);

/* Takes in a run, or the losses, of a reader of world matrices. */
void drl_registry_move(drl_registry *registry, const drl_changes *matrices);
void drl_registry_unplace(drl_registry *registry, const drl_changes *matrices);

bool drl_registry_reserve_records(drl_registry *registry, uint32_t count);

static inline drl_affine *drl_registry_record(const drl_registry *registry, uint32_t slot) {
    return (drl_affine *)(registry->records.items + (size_t)slot * registry->record_size);
}

static inline void *drl_registry_payload(const drl_registry *registry, uint32_t slot) {
    return drl_registry_record(registry, slot) + 1;
}

static inline uint32_t drl_registry_slot(const drl_registry *registry, uint32_t entity_index) {
    return entity_index < registry->slots.count ? registry->slots.items[entity_index] - 1
                                                : DRL_NO_SLOT;
}

static inline bool drl_registry_is_used(const drl_registry *registry, uint32_t slot) {
    return !drl_entity_is_none(registry->owners.items[slot]);
}

static inline uint32_t drl_registry_count(const drl_registry *registry) {
    return registry->owners.count - registry->free_slots.count;
}

#endif
