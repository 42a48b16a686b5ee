#include "core/scene/data/datum.h"

#include "core/base/message.h"
#include "core/base/text.h"

#include <drawlane/memory.h>

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

drl_datum drl_datum_text(const char *text) {
    return (drl_datum){.kind = DRL_DATUM_TEXT, .text = text, .count = (uint32_t)strlen(text)};
}

drl_datum *drl_datum_find(const drl_datum *record, const char *key) {
    for (uint32_t i = 0; record->kind == DRL_DATUM_RECORD && i < record->count; i++) {
        if (strcmp(record->members[i].key, key) == 0) {
            return &record->members[i];
        }
    }
    return NULL;
}

drl_datum *drl_datum_grow(drl_arena *arena, drl_datum *datum, uint32_t count) {
    drl_datum *members = DRL_ARENA_NEW(arena, drl_datum, (size_t)datum->count + count);
    if (!members) {
        return NULL;
    }
    if (datum->count > 0) {
        memcpy(members, datum->members, datum->count * sizeof(*members));
    }
    drl_datum *added = memset(members + datum->count, 0, count * sizeof(*members));
    datum->members = members;
    datum->count += count;
    return added;
}

drl_result drl_datum_add(drl_arena *arena, drl_datum *record, const char *key, drl_datum value) {
    drl_datum *added = drl_datum_grow(arena, record, 1);
    if (!added) {
        return DRL_ERROR_MEMORY;
    }
    *added = value;
    added->key = key;
    return DRL_OK;
}

static int compare_keys(const void *first, const void *second) {
    return strcmp(((const drl_datum *)first)->key, ((const drl_datum *)second)->key);
}

void drl_datum_sort(drl_datum *record) {
    if (record->count > 1) {
        qsort(record->members, record->count, sizeof(drl_datum), compare_keys);
    }
}

typedef struct extent {
    size_t datums;
    size_t bytes;
} extent;

static void measure(const drl_datum *datum, extent *total) {
    total->datums++;
    total->bytes += datum->key ? strlen(datum->key) + 1 : 0;
    total->bytes += datum->text ? (size_t)datum->count + 1 : 0;
    for (uint32_t i = 0; drl_datum_has_members(datum) && i < datum->count; i++) {
        measure(&datum->members[i], total);
    }
}

/* What is still free in a block. */
typedef struct room {
    drl_datum *datums;
    char *bytes;
} room;

static const char *copy_text(const char *text, size_t length, room *left) {
    char *copy = memcpy(left->bytes, text, length);
    copy[length] = '\0';
    left->bytes += length + 1;
    return copy;
}

static void copy_into(drl_datum *copy, const drl_datum *datum, room *left) {
    *copy = *datum;
    copy->key = datum->key ? copy_text(datum->key, strlen(datum->key), left) : NULL;
    copy->text = datum->text ? copy_text(datum->text, datum->count, left) : NULL;
    if (drl_datum_has_members(datum)) {
        copy->members = left->datums;
        left->datums += datum->count;
        for (uint32_t i = 0; i < datum->count; i++) {
            copy_into(&copy->members[i], &datum->members[i], left);
        }
    }
}

drl_datum *drl_datum_copy(const drl_datum *datum, drl_arena *arena) {
    extent total = {0};
    measure(datum, &total);
    const size_t size = total.datums * sizeof(drl_datum) + total.bytes;
    drl_datum *block =
        arena ? drl_arena_allocate(arena, size, alignof(drl_datum)) : drl_allocate(size, 1);
    if (block) {
        copy_into(block, datum, &(room){block + 1, (char *)(block + total.datums)});
    }
    return block;
}

bool drl_datum_equal(const drl_datum *first, const drl_datum *second) {
    bool is_equal = first->kind == second->kind && first->count == second->count &&
                    first->bits == second->bits &&
                    drl_entity_equal(first->entity, second->entity) &&
                    (!first->text || memcmp(first->text, second->text, first->count) == 0);
    for (uint32_t i = 0; is_equal && drl_datum_has_members(first) && i < first->count; i++) {
        const drl_datum *left = &first->members[i];
        const drl_datum *right = &second->members[i];
        is_equal =
            (!left->key || strcmp(left->key, right->key) == 0) && drl_datum_equal(left, right);
    }
    return is_equal;
}

void drl_trail_spell(const drl_trail *trail, char *buffer, size_t size) {
    if (!trail) {
        return;
    }
    drl_trail_spell(trail->outer, buffer, size);
    if (trail->key) {
        drl_text_append(buffer, size, "%s%.100s", trail->outer ? "." : "", trail->key);
    } else if (trail->index == DRL_ANY_INDEX) {
        drl_text_append(buffer, size, "[]");
    } else {
        drl_text_append(buffer, size, "[%u]", trail->index);
    }
}

drl_result drl_datum_fail(const drl_datum *datum, const drl_trail *trail, const char *format, ...) {
    char cause[DRL_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof(cause), format, arguments);
    va_end(arguments);
    char place[512] = "";
    drl_trail_spell(trail, place, sizeof(place));
    return drl_fail(DRL_ERROR_FORMAT, "line %u: %s%s%s", datum->line, place, trail ? ": " : "",
                    cause);
}
