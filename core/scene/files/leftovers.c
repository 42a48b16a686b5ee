#include "core/scene/files/leftovers.h"

#include "core/base/try.h"

#include <stdio.h>

drl_result drl_leftovers_report(const drl_datum *tree, const drl_trail *trail, drl_notes *notes) {
    if (!tree->is_read) {
        snprintf(notes->place, sizeof(notes->place), "line %u", tree->line);
        return drl_notes_add(notes, trail, "is not known, and is kept as it is");
    }
    for (uint32_t i = 0; drl_datum_has_members(tree) && i < tree->count; i++) {
        const drl_datum *member = &tree->members[i];
        DRL_TRY(
            drl_leftovers_report(member, &(drl_trail){trail, member->key, DRL_ANY_INDEX}, notes));
    }
    return DRL_OK;
}

/* A list in the skeleton has its full length in `bits`. */
bool drl_leftovers_prune(drl_datum *tree) {
    if (!tree->is_read || !drl_datum_has_members(tree)) {
        return !tree->is_read;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < tree->count; i++) {
        if (drl_leftovers_prune(&tree->members[i])) {
            tree->members[count++] = tree->members[i];
        }
    }
    tree->bits = tree->bits ? tree->bits : tree->count;
    tree->count = count;
    return count > 0;
}

/* Each goes where it was in the file, as far as that can be. */
static drl_result insert(const drl_datum *added, uint32_t count, drl_datum *record,
                         drl_arena *arena) {
    const drl_datum old = *record;
    if (!drl_datum_grow(arena, record, count)) {
        return DRL_ERROR_MEMORY;
    }
    uint32_t taken = 0;
    for (uint32_t i = 0; i < record->count; i++) {
        const bool is_due = taken < count && (added[taken].position <= i || i - taken == old.count);
        record->members[i] = is_due ? added[taken] : old.members[i - taken];
        taken += is_due;
    }
    return DRL_OK;
}

/* Uses `leftovers` up. */
static drl_result merge(drl_datum *leftovers, drl_datum *fresh, const drl_trail *trail,
                        drl_arena *arena, drl_notes *notes) {
    const bool is_list = leftovers->kind == DRL_DATUM_LIST;
    if (fresh->kind != leftovers->kind || (is_list && fresh->count != leftovers->bits)) {
        return drl_notes_add(notes, trail,
                             "has changed its length, so the unknown fields in it are dropped");
    }
    uint32_t new_count = 0;
    for (uint32_t i = 0; i < leftovers->count; i++) {
        drl_datum *member = &leftovers->members[i];
        drl_datum *match =
            is_list ? &fresh->members[member->position] : drl_datum_find(fresh, member->key);
        const drl_trail inner = {trail, member->key, DRL_ANY_INDEX};
        if (member->is_read) {
            DRL_TRY(match && match->kind != DRL_DATUM_NULL
                        ? merge(member, match, &inner, arena, notes)
                        : DRL_OK);
        } else if (!match) {
            leftovers->members[new_count++] = *member;
        } else if (!drl_datum_equal(member, match)) {
            DRL_TRY(drl_notes_add(notes, &inner, "was kept from a file, and gives way to another"));
        }
    }
    return new_count > 0 ? insert(leftovers->members, new_count, fresh, arena) : DRL_OK;
}

drl_result drl_leftovers_restore(const drl_datum *leftovers, drl_datum *record,
                                 const drl_trail *trail, drl_arena *arena, drl_notes *notes) {
    if (!leftovers) {
        return DRL_OK;
    }
    drl_datum *copy = drl_datum_copy(leftovers, arena);
    return copy ? merge(copy, record, trail, arena, notes) : DRL_ERROR_MEMORY;
}
