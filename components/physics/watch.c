#include "components/physics/watch.h"

#include "core/ecs/entities.h"
#include "core/ecs/reader.h"
#include "core/ecs/tree.h"
#include "core/math/affine.h"

enum {
    /* A query compares only this many of the latest suspects, unless a span may be being written.
     */
    RECENT_SUSPECTS = 64
};

drl_result drl_watch_init(drl_watch *watch, drl_world *world) {
    drl_type *const types[DRL_WATCH_COUNT] = {
        [DRL_WATCH_TRANSFORM] = DRL_TYPE(drl_transform),
        [DRL_WATCH_NODE] = DRL_TYPE(drl_node),
        [DRL_WATCH_BODY] = DRL_TYPE(drl_body),
        [DRL_WATCH_COLLIDER] = DRL_TYPE(drl_collider),
        [DRL_WATCH_CHARACTER] = DRL_TYPE(drl_character),
        [DRL_WATCH_HEIGHT_FIELD] = DRL_TYPE(drl_height_field),
        [DRL_WATCH_JOINT] = DRL_TYPE(drl_physics_joint),
    };
    drl_mutex_init(&watch->lock);
    for (int i = 0; i < DRL_WATCH_COUNT; i++) {
        watch->readers[i] = drl_reader_create(world, types[i]);
        if (!watch->readers[i]) {
            return drl_error_code();
        }
    }
    return DRL_OK;
}

void drl_watch_free(drl_watch *watch) {
    for (int i = 0; i < DRL_WATCH_COUNT; i++) {
        drl_reader_destroy(watch->readers[i]);
    }
    drl_mutex_destroy(&watch->lock);
    DRL_ARRAY_FREE(&watch->records);
    DRL_ARRAY_FREE(&watch->queue);
    DRL_ARRAY_FREE(&watch->faulty);
    DRL_ARRAY_FREE(&watch->suspects);
}

static bool is_watched(const drl_watch *watch, uint32_t index) {
    return index < watch->records.count && watch->records.items[index].is_watched;
}

bool drl_watch_add(drl_watch *watch, const drl_world *world, uint32_t index) {
    for (; index != 0; index = drl_node_at(world, index).parent) {
        const size_t count = (size_t)index + 1;
        if (!DRL_ARRAY_RESERVE(&watch->queue, count) || !DRL_ARRAY_RESERVE(&watch->faulty, count) ||
            !DRL_ARRAY_EXTEND(&watch->records, count)) {
            return false;
        }
        watch->records.items[index].is_watched = true;
    }
    return true;
}

void drl_watch_queue(drl_watch *watch, uint32_t index) {
    if (!watch->records.items[index].is_queued) {
        watch->records.items[index].is_queued = true;
        watch->queue.items[watch->queue.count++] = index;
    }
}

void drl_watch_queue_tree(drl_watch *watch, const drl_world *world, uint32_t root) {
    for (uint32_t index = root; index != 0;) {
        const bool enters = is_watched(watch, index) && !watch->records.items[index].is_tree_queued;
        if (enters) {
            drl_watch_queue(watch, index);
            watch->records.items[index].is_tree_queued = true;
        }
        index = drl_tree_next(world, root, index, enters);
    }
}

static drl_suspect read_suspect(const drl_watch *watch, uint32_t index) {
    const drl_pool *transforms = watch->readers[DRL_WATCH_TRANSFORM]->pool;
    const drl_pool *colliders = watch->readers[DRL_WATCH_COLLIDER]->pool;
    drl_suspect suspect = {.index = index};
    if (drl_pool_has(transforms, index)) {
        suspect.transform =
            *(const drl_transform *)drl_pool_value(transforms, transforms->rows[index]);
    }
    if (drl_pool_has(colliders, index)) {
        suspect.collider = *(const drl_collider *)drl_pool_value(colliders, colliders->rows[index]);
    }
    return suspect;
}

/* Makes the entity the latest suspect. */
static bool add_suspect(drl_watch *watch, uint32_t index) {
    uint32_t place = watch->records.items[index].suspect_place;
    const bool is_lent = place > watch->first_lent_suspect;
    if (place != 0 && !is_lent) {
        /* The last of the older entries fills its place, and it becomes the first lent one. */
        const drl_suspect older = watch->suspects.items[--watch->first_lent_suspect];
        watch->suspects.items[place - 1] = older;
        watch->records.items[older.index].suspect_place = place;
        place = watch->first_lent_suspect + 1;
    }
    if (place == 0 && !DRL_ARRAY_EXTEND(&watch->suspects, (size_t)watch->suspects.count + 1)) {
        return false;
    }
    drl_suspect *last = &watch->suspects.items[watch->suspects.count - 1];
    if (place != 0 && place != watch->suspects.count) {
        watch->suspects.items[place - 1] = *last;
        watch->records.items[last->index].suspect_place = place;
    }
    *last = read_suspect(watch, index);
    watch->records.items[index].suspect_place = watch->suspects.count;
    return true;
}

static void check_suspects(drl_watch *watch, const drl_world *world, uint32_t first) {
    for (uint32_t i = first; i < watch->suspects.count; i++) {
        drl_suspect *suspect = &watch->suspects.items[i];
        const drl_suspect now = read_suspect(watch, suspect->index);
        if (!drl_transforms_are_identical(&now.transform, &suspect->transform) ||
            !drl_colliders_are_identical(&now.collider, &suspect->collider)) {
            *suspect = now;
            drl_watch_queue_tree(watch, world, suspect->index);
        }
    }
}

/* Returns the first suspect that a query must compare. A span's pointers last until the next sync
 * point, and a program that edits entities one by one keeps few. */
static uint32_t first_live_suspect(drl_watch *watch, const drl_world *world) {
    const uint32_t count = watch->suspects.count;
    const uint32_t recent = count > RECENT_SUSPECTS ? count - RECENT_SUSPECTS : 0;
    const bool has_spans = drl_is_deferring(world) && !drl_in_script_scope(world);
    return has_spans && watch->first_lent_suspect < recent ? watch->first_lent_suspect : recent;
}

/* A step reads each suspect once more, whole, and after that no pointer to it is left. */
static void clear_suspects(drl_watch *watch, const drl_world *world) {
    check_suspects(watch, world, 0);
    for (uint32_t i = 0; i < watch->suspects.count; i++) {
        const uint32_t index = watch->suspects.items[i].index;
        watch->records.items[index].suspect_place = 0;
        drl_watch_queue(watch, index);
    }
    watch->suspects.count = 0;
    watch->first_lent_suspect = 0;
}

static bool collect_type(drl_watch *watch, const drl_world *world, drl_watched_type type,
                         bool is_for_query) {
    const bool is_placing = type == DRL_WATCH_TRANSFORM || type == DRL_WATCH_NODE;
    drl_changes changes = drl_reader_look(watch->readers[type]);
    for (uint32_t i = 0; i < changes.lost_count; i++) {
        if (is_watched(watch, changes.lost[i].index)) {
            drl_watch_queue_tree(watch, world, changes.lost[i].index);
        }
    }
    while (drl_changes_next(&changes)) {
        for (uint32_t i = 0; i < changes.count; i++) {
            const uint32_t index = changes.indices[i];
            if (is_placing && !is_watched(watch, index)) {
                continue;
            }
            /* A new parent must be watched too. */
            const bool is_known = type != DRL_WATCH_NODE && !changes.is_new;
            if ((!is_known && !drl_watch_add(watch, world, index)) ||
                (is_for_query && !add_suspect(watch, index))) {
                return false;
            }
            if (is_placing || changes.is_new) {
                drl_watch_queue_tree(watch, world, index);
            }
            drl_watch_queue(watch, index);
        }
    }
    return true;
}

static bool queue_everything(drl_watch *watch, const drl_world *world) {
    for (int type = DRL_WATCH_BODY; type < DRL_WATCH_COUNT; type++) {
        const drl_pool *pool = watch->readers[type]->pool;
        for (uint32_t row = 0; row < pool->count; row++) {
            if (!drl_watch_add(watch, world, pool->indices[row])) {
                return false;
            }
        }
    }
    for (uint32_t index = 1; index < watch->records.count; index++) {
        drl_watch_queue(watch, index);
    }
    return true;
}

bool drl_watch_collect(drl_watch *watch, const drl_world *world, bool is_for_query) {
    if (watch->has_lost_changes && !queue_everything(watch, world)) {
        return false;
    }
    if (is_for_query && watch->suspects_checked_in != world->deferral_number) {
        check_suspects(watch, world, watch->first_lent_suspect);
        watch->first_lent_suspect = watch->suspects.count;
        watch->suspects_checked_in = world->deferral_number;
    }
    /* Other systems of a stage may be writing the types that queries do not declare. */
    const int end = world->is_in_stage ? DRL_WATCH_CHARACTER : DRL_WATCH_COUNT;
    for (int type = 0; type < end; type++) {
        if (!collect_type(watch, world, (drl_watched_type)type, is_for_query)) {
            return false;
        }
    }
    if (is_for_query) {
        check_suspects(watch, world, first_live_suspect(watch, world));
    } else {
        clear_suspects(watch, world);
    }
    return true;
}

void drl_watch_skip_own_writes(const drl_watch *watch) {
    drl_reader_skip_changes(watch->readers[DRL_WATCH_TRANSFORM]);
    drl_reader_skip_changes(watch->readers[DRL_WATCH_BODY]);
    drl_reader_skip_changes(watch->readers[DRL_WATCH_CHARACTER]);
    drl_reader_skip_changes(watch->readers[DRL_WATCH_JOINT]);
}
