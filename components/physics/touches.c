#include "components/physics/touches.h"

#include "core/ecs/world.h"

#include <stdlib.h>

static int compare_numbers(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int compare_entities(drl_entity a, drl_entity b) {
    const int order = compare_numbers(a.index, b.index);
    return order ? order : compare_numbers(a.generation, b.generation);
}

int drl_collisions_compare(const drl_collision *first, const drl_collision *second) {
    int order = compare_entities(first->entity, second->entity);
    order = order ? order : compare_entities(first->other, second->other);
    return order ? order : compare_numbers(first->is_trigger, second->is_trigger);
}

static int compare_changes(const void *first, const void *second) {
    const drl_touch_change *a = first;
    const drl_touch_change *b = second;
    const int order = (a->time > b->time) - (a->time < b->time);
    return order ? order : drl_collisions_compare(&a->event, &b->event);
}

static uint64_t hash_of(const drl_collision *event) {
    return (uint64_t)event->entity.index << 32 | event->other.index;
}

bool drl_touches_reserve(drl_touches *touches, uint32_t added) {
    const size_t count = (size_t)touches->pool.slots.live_count + added;
    return DRL_SLOT_POOL_RESERVE(&touches->pool, added) &&
           drl_hash_map_reserve(&touches->by_pair, count) &&
           DRL_ARRAY_RESERVE(&touches->unsettled, count);
}

static void unsettle(drl_touches *touches, uint32_t index) {
    if (!touches->pool.items[index].is_unsettled) {
        touches->pool.items[index].is_unsettled = true;
        touches->unsettled.items[touches->unsettled.count++] = index;
    }
}

static uint32_t add(drl_touches *touches, const drl_collision *event) {
    drl_slot_handle handle = {0};
    drl_touch *touch = DRL_SLOT_POOL_ADD(&touches->pool, &handle);
    if (touch) {
        touch->event = *event;
        drl_hash_map_add(&touches->by_pair, hash_of(event), handle.index);
        unsettle(touches, handle.index);
    }
    return handle.index;
}

uint32_t drl_touches_hold(drl_touches *touches, const drl_collision *event, double time) {
    uint32_t index = 0;
    for (drl_hash_search search = drl_hash_map_search(&touches->by_pair, hash_of(event));
         index == 0 && drl_hash_search_next(&search);) {
        const drl_collision *known = &touches->pool.items[search.index].event;
        index = drl_collisions_compare(known, event) == 0 ? search.index : 0;
    }
    if (index == 0 && drl_touches_reserve(touches, 1)) {
        index = add(touches, event);
    }
    if (index == 0) {
        return 0;
    }
    drl_touch *touch = &touches->pool.items[index];
    if (!touch->was_seen || time < touch->time ||
        (time == touch->time && event->speed > touch->event.speed)) {
        touch->event = *event;
        touch->time = time;
    }
    touch->was_seen = true;
    touch->holder_count++;
    unsettle(touches, index);
    return index;
}

void drl_touches_release(drl_touches *touches, uint32_t index) {
    touches->pool.items[index].holder_count--;
    unsettle(touches, index);
}

void drl_touches_restore(drl_touches *touches, const drl_collision *event) {
    const uint32_t index = add(touches, event);
    touches->pool.items[index].is_reported = true;
}

/* Lists the touch's change, if it has one. Returns whether the next step must look at it again, as
 * it must to end or to free a touch that nothing holds. */
static bool settle(drl_touches *touches, uint32_t index) {
    drl_touch *touch = &touches->pool.items[index];
    const drl_collision *event = &touch->event;
    const bool does_touch = touch->was_seen || touch->holder_count > 0;
    if (!does_touch && !touch->is_reported) {
        drl_hash_map_remove(&touches->by_pair, hash_of(event), index);
        DRL_SLOT_POOL_REMOVE(&touches->pool, index);
        return false;
    }
    if (does_touch != touch->is_reported) {
        const drl_collision ending = {.stage = DRL_COLLISION_ENDED,
                                      .entity = event->entity,
                                      .other = event->other,
                                      .is_trigger = event->is_trigger};
        touches->changes.items[touches->changes.count++] =
            (drl_touch_change){does_touch ? *event : ending, does_touch ? touch->time : -1, index};
    }
    touch->was_seen = false;
    touch->is_unsettled = touch->holder_count == 0;
    return touch->is_unsettled;
}

drl_result drl_touches_emit(drl_touches *touches, drl_world *world) {
    if (!DRL_ARRAY_RESERVE(&touches->changes, touches->unsettled.count)) {
        return DRL_ERROR_MEMORY;
    }
    touches->changes.count = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < touches->unsettled.count; i++) {
        touches->unsettled.items[kept] = touches->unsettled.items[i];
        kept += settle(touches, touches->unsettled.items[i]);
    }
    touches->unsettled.count = kept;
    if (touches->changes.count > 1) {
        qsort(touches->changes.items, touches->changes.count, sizeof(drl_touch_change),
              compare_changes);
    }
    drl_result result = DRL_OK;
    for (uint32_t i = 0; i < touches->changes.count; i++) {
        const drl_touch_change *change = &touches->changes.items[i];
        bool *is_reported = &touches->pool.items[change->touch].is_reported;
        /* A listener may have loaded another game, which forgets the old one's touches. */
        if (*is_reported == (change->event.stage == DRL_COLLISION_ENDED)) {
            *is_reported = !*is_reported;
            result = drl_first_failure(result, drl_emit(world, drl_collision, &change->event));
        }
    }
    return result;
}

void drl_touches_free(drl_touches *touches) {
    DRL_SLOT_POOL_FREE(&touches->pool);
    drl_hash_map_free(&touches->by_pair);
    DRL_ARRAY_FREE(&touches->unsettled);
    DRL_ARRAY_FREE(&touches->changes);
}
