/* The viewport's records of one component type, each in a slot that it keeps for life. */
#ifndef DRL_VIEWPORT_PROXIES_REGISTRY_H
#define DRL_VIEWPORT_PROXIES_REGISTRY_H

#include "core/base/dirty_set.h"
#include "core/ecs/pool.h"

#include <drawlane/transform.h>

#define DRL_NO_SLOT UINT32_MAX
#define DRL_FREE_SLOT UINT32_C(0x80000000)

enum {
    DRL_SLOTS_IN_PAGE = 1024
};

typedef struct drl_registry drl_registry;

/* The callbacks of a registry's owner. */
typedef struct drl_registrar {
    /* The payload is zero if `is_new`. */
    drl_result (*describe)(drl_registry *registry, uint32_t slot, const void *component,
                           bool is_new);
    /* The rest are optional. This one makes room for that many slots in all. */
    bool (*reserve)(drl_registry *registry, uint32_t count);
    void (*drop)(drl_registry *registry, uint32_t slot);
    /* Tried before `describe` for a run of changed components. Returns how many of the first it has
     * dealt with. */
    uint32_t (*update)(drl_registry *registry, const uint32_t *indices,
                       const unsigned char *components, uint32_t count);
    /* Starts loading what `drop` will read for those slots. */
    void (*prefetch)(const drl_registry *registry, const uint32_t *slots, uint32_t count);
} drl_registrar;

struct drl_registry {
    drl_world *world;
    drl_type *type;
    const drl_registrar *registrar;
    drl_reader *reader; /* NULL until the first sync, and after a failed one */

    uint32_t payload_size;
    DRL_ARRAY(unsigned char) payloads; /* its `count` is not used */
    /* By slot: the entity's index, or else DRL_FREE_SLOT with the next free slot + 1, or with 0.
     * The free list costs no memory here. A drl_slot_pool would add 8 bytes to each proxy, and take
     * a static mesh from 250 bytes to 258, past the 256 that the `scene-memory` benchmark allows.
     */
    DRL_ARRAY(uint32_t) owners;
    uint32_t first_free; /* a slot + 1, or 0 */
    uint32_t used_count;
    /* Maps entity index to slot + 1, or 0. Paged, so that a rare component needs no full-size
     * table. */
    DRL_ARRAY(uint32_t *) slot_pages;

    /* Sets of slots, which the owner clears. The registrar's `describe` adds a slot to `moved` if
     * it must be placed again. */
    drl_dirty_set described;
    drl_dirty_set moved;
};

drl_registry drl_registry_make(drl_world *world, drl_type *type, uint32_t payload_size,
                               const drl_registrar *registrar);
void drl_registry_free(drl_registry *registry);

/* Takes in the components that changed. After a failure it is empty, and the next sync starts over.
 */
drl_result drl_registry_sync(drl_registry *registry);

/* Describes a slot anew, though its component has not changed. */
drl_result drl_registry_refresh(drl_registry *registry, uint32_t slot);

/* Marks the slots whose world matrices are in those `count` rows, or have been lost. */
void drl_registry_follow(drl_registry *registry, const drl_pool *matrices,
                         const drl_dirty_set *rows, uint32_t count, const drl_changes *losses);

/* Whether this very entity's component was there at the last sync. */
bool drl_registry_knows(const drl_registry *registry, drl_entity entity);

drl_entity drl_registry_entity(const drl_registry *registry, uint32_t slot);

bool drl_registry_reserve_payloads(drl_registry *registry, uint32_t count);

extern const drl_affine drl_at_origin;

static inline const drl_affine *drl_registry_matrix(const drl_registry *registry,
                                                    const drl_pool *matrices, uint32_t slot) {
    const uint32_t row = drl_pool_row(matrices, registry->owners.items[slot]);
    return row == DRL_NO_ROW ? &drl_at_origin : (const drl_affine *)matrices->values + row;
}

/* Whether `count` slots in a row have consecutive rows of `matrices`, starting at `*row`. Entities
 * that were created together usually do. A free slot has no row. */
static inline bool drl_registry_has_rows(const drl_registry *registry, const drl_pool *matrices,
                                         uint32_t slot, uint32_t count, uint32_t *row) {
    const uint32_t *owners = registry->owners.items + slot;
    *row = drl_pool_row(matrices, owners[0]);
    return *row != DRL_NO_ROW && *row + count <= matrices->count &&
           (count == 1 || memcmp(owners, matrices->indices + *row, count * sizeof(*owners)) == 0);
}

/* Calls drl_registry_matrix for each of `slots`. */
void drl_registry_matrices(const drl_registry *registry, const drl_pool *matrices,
                           const uint32_t *slots, uint32_t count, const drl_affine **found);

static inline void *drl_registry_payload(const drl_registry *registry, uint32_t slot) {
    return registry->payloads.items + (size_t)slot * registry->payload_size;
}

static inline uint32_t drl_registry_slot(const drl_registry *registry, uint32_t entity_index) {
    const uint32_t page = entity_index / DRL_SLOTS_IN_PAGE;
    const uint32_t *slots =
        page < registry->slot_pages.count ? registry->slot_pages.items[page] : NULL;
    return slots ? slots[entity_index % DRL_SLOTS_IN_PAGE] - 1 : DRL_NO_SLOT;
}

static inline bool drl_registry_is_used(const drl_registry *registry, uint32_t slot) {
    return !(registry->owners.items[slot] & DRL_FREE_SLOT);
}

#endif
