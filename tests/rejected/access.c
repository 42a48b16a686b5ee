/* Mistakes that must not compile. With MISTAKE at 0 the file is sound; each other value adds
 * one wrong line. */
#include <drawlane/ecs.h>

#ifndef MISTAKE
#define MISTAKE 0
#endif

typedef struct apple {
    float weight;
} apple;

typedef struct pear {
    float weight;
} pear;

DRL_COMPONENT_DEFINE(apple);
DRL_COMPONENT_DEFINE(pear);
DRL_TAG_DEFINE(ripe);

void use(drl_world *world, drl_entity entity, drl_span *span) {
    const apple value = {1};
    drl_put(world, entity, apple, &value);
    drl_write(span, apple)->weight = drl_get(world, entity, apple)->weight;
    drl_add_tag(world, entity, ripe);
#if MISTAKE == 1
    drl_put(world, entity, pear, &value);
#elif MISTAKE == 2
    drl_put(world, entity, apple, (const void *)&value);
#elif MISTAKE == 3
    drl_get(world, entity, apple)->weight = 2;
#elif MISTAKE == 4
    drl_read(span, apple)->weight = 2;
#elif MISTAKE == 5
    drl_create_with(world, DRL_VALUE(pear, &value));
#elif MISTAKE == 6
    drl_emit(world, pear, &value);
#elif MISTAKE == 7
    drl_add_tag(world, entity, apple);
#elif MISTAKE == 8
    drl_get(world, entity, ripe);
#elif MISTAKE == 9
    drl_set(world, entity, apple, .colour = 1);
#elif MISTAKE == 10
    drl_add(world, entity, float);
#endif
}
