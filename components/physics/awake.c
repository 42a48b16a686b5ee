#include "components/physics/awake.h"

#include <stdlib.h>

void drl_mover_wake(drl_physics *physics, drl_mover *mover) {
    if (mover && !mover->is_awake) {
        mover->is_awake = true;
        mover->start = mover->origin;
        mover->awake_place = physics->awake.count;
        physics->awake.items[physics->awake.count++] = mover;
    }
}

void drl_mover_put_to_sleep(drl_physics *physics, drl_mover *mover) {
    if (mover->is_awake) {
        drl_mover *last = physics->awake.items[--physics->awake.count];
        physics->awake.items[mover->awake_place] = last;
        last->awake_place = mover->awake_place;
        mover->is_awake = false;
    }
}

void drl_awake_sort(drl_physics *physics, int (*compare)(const void *, const void *)) {
    drl_mover_list *awake = &physics->awake;
    qsort(awake->items, awake->count, sizeof(drl_mover *), compare);
    for (uint32_t i = 0; i < awake->count; i++) {
        awake->items[i]->awake_place = i;
    }
}
