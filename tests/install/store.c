/* The store, with no other library. */
#include <drawlane/ecs.h>

#include "require.h"

typedef struct age {
    int frames;
} age;
DRL_COMPONENT_DEFINE(age);

static void grow(drl_span *span, const drl_tick *tick) {
    (void)tick;
    age *ages = drl_write(span, age);
    for (uint32_t i = 0; i < span->count; i++) {
        ages[i].frames++;
    }
}

int main(void) {
    drl_world *world = drl_world_create();
    const drl_entity entity = drl_create(world);
    REQUIRE(drl_set(world, entity, age, .frames = 41) == DRL_OK);
    drl_system_add(world, &(drl_system_desc){.writes = DRL_TYPES(age), .run = grow});
    REQUIRE(drl_world_advance(world, 1.0 / 60) == DRL_OK);
    REQUIRE(drl_get(world, entity, age)->frames == 42);
    drl_world_destroy(world);
    return 0;
}
