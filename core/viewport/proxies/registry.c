#include "core/viewport/proxies/registry.h"

#include "core/base/try.h"
#include "core/ecs/entities.h"
#include "core/ecs/reader.h"
#include "core/math/affine.h"

const drl_affine drl_at_origin = DRL_AFFINE_IDENTITY;

drl_registry drl_registry_make(drl_world *world, drl_type *type, uint32_t payload_size,
                               const drl_registrar *registrar) {
    return (drl_registry){
        .world = world,
        .type = type,
        .registrar = registrar,
        .payload_size = (payload_size + 15) / 16 * 16,
    };
}

bool drl_registry_reserve_payloads(drl_registry *registry, uint32_t count) {
    /* One more, so that payloads of no size still have an address. */
    return DRL_ARRAY_RESERVE(&registry->payloads, (size_t)count * registry->payload_size + 1);
}

static uint32_t *entry_of(const drl_registry *registry, uint32_t entity_index) {
    return &registry->slot_pages
                .items[entity_index / DRL_SLOTS_IN_PAGE][entity_index % DRL_SLOTS_IN_PAGE];
}

static void drop(drl_registry *registry, uint32_t slot) {
    if (registry->registrar->drop) {
        registry->registrar->drop(registry, slot);
    }
    *entry_of(registry, registry->owners.items[slot]) = 0;
    registry->owners.items[slot] = DRL_FREE_SLOT | registry->first_free;
    registry->first_free = slot + 1;
    registry->used_count--;
    drl_bits_assign(registry->described.words.items, slot, false);
    drl_bits_assign(registry->moved.words.items, slot, false);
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
    for (uint32_t i = 0; i < registry->slot_pages.count; i++) {
        drl_free(registry->slot_pages.items[i]);
    }
    DRL_ARRAY_FREE(&registry->payloads);
    DRL_ARRAY_FREE(&registry->owners);
    DRL_ARRAY_FREE(&registry->slot_pages);
    DRL_ARRAY_FREE(&registry->described.words);
    DRL_ARRAY_FREE(&registry->moved.words);
}

/* Reserves every array for the whole count, so that a world which is loaded in one go wastes no
 * memory on doubling. */
static bool reserve(drl_registry *registry, uint32_t count) {
    return drl_registry_reserve_payloads(registry, count) &&
           DRL_ARRAY_RESERVE(&registry->owners, count) &&
           drl_dirty_set_reserve(&registry->described, count) &&
           drl_dirty_set_reserve(&registry->moved, count) &&
           (!registry->registrar->reserve || registry->registrar->reserve(registry, count));
}

static drl_result admit(drl_registry *registry, uint32_t entity_index) {
    const uint32_t page = entity_index / DRL_SLOTS_IN_PAGE;
    if (!DRL_ARRAY_EXTEND(&registry->slot_pages, page + 1)) {
        return DRL_ERROR_MEMORY;
    }
    uint32_t **slots = &registry->slot_pages.items[page];
    *slots = *slots ? *slots : drl_allocate(DRL_SLOTS_IN_PAGE, sizeof(**slots));
    if (!*slots) {
        return DRL_ERROR_MEMORY;
    }
    const uint32_t slot =
        registry->first_free ? registry->first_free - 1 : registry->owners.count++;
    registry->first_free = registry->first_free ? registry->owners.items[slot] & ~DRL_FREE_SLOT : 0;
    registry->owners.items[slot] = entity_index;
    registry->used_count++;
    *entry_of(registry, entity_index) = slot + 1;
    memset(drl_registry_payload(registry, slot), 0, registry->payload_size);
    return DRL_OK;
}

static drl_result describe(drl_registry *registry, uint32_t slot, const void *component,
                           bool is_new) {
    drl_dirty_set_add(&registry->described, slot);
    return registry->registrar->describe(registry, slot, component, is_new);
}

static drl_result take_run(drl_registry *registry, const drl_changes *changes) {
    const unsigned char *components = changes->values;
    const size_t size = registry->type->size;
    for (uint32_t i = 0; i < changes->count; i++) {
        if (changes->is_new) {
            DRL_TRY(admit(registry, changes->indices[i]));
        } else if (registry->registrar->update) {
            i += registry->registrar->update(registry, changes->indices + i, components + i * size,
                                             changes->count - i);
        }
        if (i < changes->count) {
            DRL_TRY(describe(registry, drl_registry_slot(registry, changes->indices[i]),
                             components + i * size, changes->is_new));
        }
    }
    return DRL_OK;
}

/* Each lookup has a loop of its own, so that its cache misses overlap. */
static void drop_lost(drl_registry *registry, const drl_entity *lost, uint32_t count) {
    uint32_t slots[64];
    for (uint32_t done = 0; done < count; done += DRL_COUNT_OF(slots)) {
        const uint32_t size =
            count - done < DRL_COUNT_OF(slots) ? count - done : DRL_COUNT_OF(slots);
        for (uint32_t i = 0; i < size; i++) {
            slots[i] = drl_registry_slot(registry, lost[done + i].index);
            __builtin_prefetch(&registry->owners.items[slots[i]]);
            __builtin_prefetch(drl_registry_payload(registry, slots[i]));
        }
        if (registry->registrar->prefetch) {
            registry->registrar->prefetch(registry, slots, size);
        }
        for (uint32_t i = 0; i < size; i++) {
            drop(registry, slots[i]);
        }
    }
}

static drl_result take_changes(drl_registry *registry) {
    drl_changes changes = drl_reader_look(registry->reader);
    drop_lost(registry, changes.lost, changes.lost_count);
    const uint32_t active_count = drl_pool_active_count(registry->reader->pool);
    if (active_count > registry->used_count && !reserve(registry, active_count)) {
        return DRL_ERROR_MEMORY;
    }
    while (drl_changes_next(&changes)) {
        DRL_TRY(take_run(registry, &changes));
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

drl_entity drl_registry_entity(const drl_registry *registry, uint32_t slot) {
    return drl_handle_at(registry->world, registry->owners.items[slot]);
}

drl_result drl_registry_refresh(drl_registry *registry, uint32_t slot) {
    return describe(
        registry, slot,
        drl_get_untyped(registry->world, drl_registry_entity(registry, slot), registry->type),
        false);
}

bool drl_registry_knows(const drl_registry *registry, drl_entity entity) {
    const uint32_t row =
        registry->reader ? drl_pool_row(registry->reader->pool, entity.index) : DRL_NO_ROW;
    return row != DRL_NO_ROW && drl_bits_has(registry->reader->reported, row);
}

void drl_registry_matrices(const drl_registry *registry, const drl_pool *matrices,
                           const uint32_t *slots, uint32_t count, const drl_affine **found) {
    uint32_t row = 0;
    if (drl_are_consecutive(slots, count) &&
        drl_registry_has_rows(registry, matrices, slots[0], count, &row)) {
        for (uint32_t i = 0; i < count; i++) {
            found[i] = (const drl_affine *)matrices->values + row + i;
        }
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        found[i] = drl_registry_matrix(registry, matrices, slots[i]);
    }
}

/* Returns a bit for each of `count` slots, at most 64, whose matrix is in one of `rows`. */
static uint64_t find_moved(const drl_registry *registry, uint32_t slot, uint32_t count,
                           const drl_pool *matrices, const drl_dirty_set *rows) {
    uint32_t first = 0;
    if (count == 64 && drl_registry_has_rows(registry, matrices, slot, count, &first)) {
        const uint64_t *words = rows->words.items + first / 64;
        return first % 64 ? words[0] >> first % 64 | words[1] << (64 - first % 64) : words[0];
    }
    uint64_t moved = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = drl_pool_row(matrices, registry->owners.items[slot + i]);
        moved |= (uint64_t)(row != DRL_NO_ROW && drl_bits_has(rows->words.items, row)) << i;
    }
    return moved;
}

static void follow_by_slot(drl_registry *registry, const drl_pool *matrices,
                           const drl_dirty_set *rows) {
    for (uint32_t first = 0; first < registry->owners.count; first += 64) {
        const uint32_t rest = registry->owners.count - first;
        const uint64_t moved = find_moved(registry, first, rest < 64 ? rest : 64, matrices, rows);
        if (moved) {
            registry->moved.words.items[first / 64] |= moved;
            drl_dirty_set_widen(&registry->moved, first / 64, first / 64 + 1);
        }
    }
}

static void follow_entity(drl_registry *registry, uint32_t entity_index) {
    const uint32_t slot = drl_registry_slot(registry, entity_index);
    if (slot != DRL_NO_SLOT) {
        drl_dirty_set_add(&registry->moved, slot);
    }
}

static void follow_by_row(drl_registry *registry, const drl_pool *matrices,
                          const drl_dirty_set *rows) {
    uint32_t listed[256];
    uint32_t next = drl_dirty_set_start(rows);
    for (uint32_t count = 0; (count = drl_dirty_set_list(rows, &next, drl_dirty_set_end(rows),
                                                         listed, DRL_COUNT_OF(listed)));) {
        /* Each lookup has a loop of its own, so that its cache misses overlap. */
        for (uint32_t i = 0; i < count; i++) {
            listed[i] = matrices->indices[listed[i]];
        }
        for (uint32_t i = 0; i < count; i++) {
            listed[i] = drl_registry_slot(registry, listed[i]);
        }
        drl_dirty_set_add_listed(&registry->moved, listed, count);
    }
}

void drl_registry_follow(drl_registry *registry, const drl_pool *matrices,
                         const drl_dirty_set *rows, uint32_t count, const drl_changes *losses) {
    if (registry->used_count == 0) {
        return;
    }
    for (uint32_t slot = 0; losses->reader->has_overflowed && slot < registry->owners.count;
         slot++) {
        if (drl_registry_is_used(registry, slot) &&
            !drl_pool_has(matrices, registry->owners.items[slot])) {
            drl_dirty_set_add(&registry->moved, slot);
        }
    }
    for (uint32_t i = 0; i < losses->lost_count; i++) {
        follow_entity(registry, losses->lost[i].index);
    }
    if (registry->owners.count / 2 < count) {
        follow_by_slot(registry, matrices, rows);
    } else {
        follow_by_row(registry, matrices, rows);
    }
}
